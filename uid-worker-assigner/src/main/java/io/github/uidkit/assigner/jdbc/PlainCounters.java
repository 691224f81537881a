package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** The {@link PlainStore}'s statements on counter tables. Sums are worked out here, since SQLite's overflow without an error. */
record PlainCounters(PlainDatabase database, PlainTables tables) {
    private static final Set<Integer> NUMBERS = Set.of(Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.DECIMAL);

    /** A table's columns, or empty if it is missing. Inside a transaction, call it only for a table that has been found before. */
    Optional<Map<String, Integer>> find(String table) {
        Optional<Map<String, Integer>> columns = tables.find(table);
        if (columns.isPresent() && !columns.get().keySet().containsAll(List.of("biz_tag", "max_id"))) {
            throw new UidSettingsException("The table " + table + " in " + database
                    + " lacks a column. Name a table with Leaf's biz_tag and max_id.");
        }
        return columns;
    }

    /** Those of the counters' tables that exist. */
    private Set<String> existing(Stream<BatchStore.Counter> counters) {
        return counters.map(BatchStore.Counter::table)
                .distinct()
                .filter(table -> find(table).isPresent())
                .collect(Collectors.toSet());
    }

    List<OptionalLong> read(List<BatchStore.Counter> counters) {
        Set<String> there = existing(counters.stream());
        return database.read(jdbc -> counters.stream()
                .map(each -> there.contains(each.table()) ? value(jdbc, each) : OptionalLong.empty())
                .toList());
    }

    private OptionalLong value(JdbcTemplate jdbc, BatchStore.Counter counter) {
        List<Long> values = jdbc.queryForList(
                "SELECT max_id FROM " + counter.table() + " WHERE biz_tag = ?", Long.class, counter.tag());
        if (values.size() > 1 || values.contains(null)) {
            throw faulty(counter, "must be in one row, whose max_id is above the largest ID ever issued and not NULL.");
        }
        return values.stream().mapToLong(Long::longValue).findFirst();
    }

    private UidSettingsException faulty(BatchStore.Counter counter, String how) {
        return new UidSettingsException(
                "The tag \"" + counter.tag() + "\" in " + counter.table() + " of " + database + " " + how);
    }

    private static boolean lock(JdbcTemplate jdbc, BatchStore.Counter counter) {
        return PlainDatabase.lock(jdbc, counter.table(), "max_id", "biz_tag = ?", counter.tag());
    }

    void insert(List<BatchStore.NewCounter> counters) {
        counters.forEach(each -> tables.require(each.counter().table(), "schema.sql", "uid_counter"));
        database.write(
                counters.stream().map(BatchStore.NewCounter::fence),
                jdbc -> PlainDatabase.inKeyOrder(
                        counters,
                        each -> each.counter().toString(),
                        each -> lock(jdbc, each.counter()) || insert(jdbc, each)));
    }

    private boolean insert(JdbcTemplate jdbc, BatchStore.NewCounter fresh) {
        String table = fresh.counter().table();
        Map<String, Object> cells =
                new TreeMap<>(Map.of("biz_tag", fresh.counter().tag(), "max_id", fresh.value(), "step", fresh.step()));
        cells.keySet().retainAll(find(table).orElseThrow().keySet());
        String stamp = hasUpdateTime(table) ? ", CURRENT_TIMESTAMP" : "";
        return jdbc.update(
                        "INSERT INTO " + table + " (" + String.join(", ", cells.keySet())
                                + (stamp.isEmpty() ? "" : ", update_time") + ") VALUES (?"
                                + ", ?".repeat(cells.size() - 1) + stamp + ")",
                        cells.values().toArray())
                > 0;
    }

    /** Leaf's column of that name, unless it has been made a number. */
    private boolean hasUpdateTime(String table) {
        return !NUMBERS.contains(find(table).orElseThrow().getOrDefault("update_time", Types.INTEGER));
    }

    List<OptionalLong> add(List<BatchStore.Addition> additions) {
        Set<String> there = existing(additions.stream().map(BatchStore.Addition::counter));
        return database.write(
                additions.stream().map(BatchStore.Addition::fence),
                jdbc -> PlainDatabase.inKeyOrder(
                        additions,
                        each -> each.counter().toString(),
                        each -> there.contains(each.counter().table()) ? add(jdbc, each) : OptionalLong.empty()));
    }

    private OptionalLong add(JdbcTemplate jdbc, BatchStore.Addition addition) {
        OptionalLong before = addUpTo(jdbc, addition, Long.MAX_VALUE);
        if (before.orElse(0) > Long.MAX_VALUE - addition.amount()) {
            throw faulty(addition.counter(), "has reached the largest 64-bit number. Begin another counter.");
        }
        return before.stream().map(value -> value + addition.amount()).findFirst();
    }

    OptionalLong addUpTo(BatchStore.Addition addition, long ceiling) {
        boolean there = find(addition.counter().table()).isPresent();
        return database.write(
                Stream.of(addition.fence()), jdbc -> there ? addUpTo(jdbc, addition, ceiling) : OptionalLong.empty());
    }

    private OptionalLong addUpTo(JdbcTemplate jdbc, BatchStore.Addition addition, long ceiling) {
        BatchStore.Counter counter = addition.counter();
        if (!lock(jdbc, counter)) {
            return OptionalLong.empty();
        }
        long before = Math.max(value(jdbc, counter).orElseThrow(), addition.floor());
        if (before <= ceiling - addition.amount()) {
            jdbc.update(
                    "UPDATE " + counter.table() + " SET max_id = ?"
                            + (hasUpdateTime(counter.table()) ? ", update_time = CURRENT_TIMESTAMP" : "")
                            + " WHERE biz_tag = ?",
                    before + addition.amount(),
                    counter.tag());
        }
        return OptionalLong.of(before);
    }

    void delete(String table, List<String> tags) {
        if (find(table).isPresent()) {
            database.change(jdbc -> tags.stream()
                    .sorted()
                    .forEachOrdered(tag -> jdbc.update("DELETE FROM " + table + " WHERE biz_tag = ?", tag)));
        }
    }
}
