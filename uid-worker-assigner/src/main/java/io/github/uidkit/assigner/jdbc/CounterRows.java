package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The statements on counter tables. Of Leaf's columns only {@code biz_tag} and {@code max_id} must be there. */
final class CounterRows {
    private static final String KEY = "the generator's table";

    /** In this table, callers' transactions lock the rows of gap-free series. A statement that scanned it would wait for those locks. */
    private static final String OWN_TABLE = "uid_counter";

    private static final Set<Integer> TIMES = Set.of(Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE, Types.DATE);
    private static final List<String> TIME_COLUMNS = List.of("update_time", "updated_at");

    private final Database database;
    private final Tables tables;
    private final SingleWrites singleWrites;

    CounterRows(Database database, Tables tables) {
        this.database = database;
        this.tables = tables;
        singleWrites = new SingleWrites(database);
    }

    Optional<Tables.Table> find(String table) {
        Optional<Tables.Table> found = tables.find(table, KEY);
        for (String column : List.of("biz_tag", "max_id")) {
            if (found.isPresent() && !found.get().columns().containsKey(column)) {
                throw new UidSettingsException("The table " + table + " in " + database + " has no column " + column
                        + ". Name a table with Leaf's biz_tag and max_id.");
            }
        }
        return found;
    }

    /** The positions of the counters in each table that exists. */
    private Map<Tables.Table, List<Integer>> byTable(List<BatchStore.Counter> counters) {
        Map<Tables.Table, List<Integer>> found = new LinkedHashMap<>();
        Map<String, List<Integer>> byName = new TreeMap<>();
        for (int i = 0; i < counters.size(); i++) {
            byName.computeIfAbsent(counters.get(i).table(), name -> new ArrayList<>())
                    .add(i);
        }
        byName.forEach((name, items) -> find(name).ifPresent(table -> found.put(table, items)));
        return found;
    }

    List<OptionalLong> read(List<BatchStore.Counter> counters) {
        List<OptionalLong> values = new ArrayList<>(Collections.nCopies(counters.size(), OptionalLong.empty()));
        byTable(counters).forEach((table, items) -> {
            Map<Integer, String> tags = new TreeMap<>();
            items.forEach(i -> tags.put(i, counters.get(i).tag()));
            Sql query = database.dialect()
                    .lookUp(table.name(), "biz_tag", "max_id", tags)
                    .orElseGet(() -> Sql.join(
                            " UNION ALL ",
                            tags.entrySet(),
                            tag -> Sql.of(
                                    "SELECT " + tag.getKey() + ", max_id FROM " + table.name() + " WHERE biz_tag = ?",
                                    tag.getValue())));
            database.read(session -> session.query(query, row -> note(row, counters, values)));
        });
        return values;
    }

    private int note(ResultSet row, List<BatchStore.Counter> counters, List<OptionalLong> values) throws SQLException {
        int item = row.getInt(1);
        long value = row.getLong(2);
        if (row.wasNull() || values.set(item, OptionalLong.of(value)).isPresent()) {
            throw faulty(
                    counters.get(item),
                    row.wasNull()
                            ? "has a NULL max_id. Set it above the largest ID ever issued."
                            : "is in two rows. Keep the higher, and make biz_tag unique.");
        }
        return item;
    }

    private UidSettingsException faulty(BatchStore.Counter counter, String how) {
        return new UidSettingsException(
                "The tag \"" + counter.tag() + "\" in " + counter.table() + " of " + database + " " + how);
    }

    void insert(List<BatchStore.NewCounter> counters) {
        counters.stream()
                .collect(Collectors.groupingBy(each -> each.counter().table()))
                .forEach((name, rows) -> {
                    Tables.Table table =
                            tables.require(name, KEY, "schema.sql", script -> Dialect.counterTable(script, name));
                    Map<String, Function<BatchStore.NewCounter, Sql>> cells = new LinkedHashMap<>();
                    cells.put("biz_tag", row -> Sql.of("?", row.counter().tag()));
                    cells.put("max_id", row -> Sql.of("?", row.value()));
                    cells.put("step", row -> Sql.of("?", row.step()));
                    TIME_COLUMNS.forEach(column ->
                            cells.put(column, row -> Sql.of(isTime(table, column) ? "CURRENT_TIMESTAMP" : "0")));
                    cells.keySet().retainAll(table.columns().keySet());
                    database.write(database.server.fenced(
                            rows.stream().map(BatchStore.NewCounter::fence).toList(), session -> {
                                session.insertNew(
                                        table.name(),
                                        List.copyOf(cells.keySet()),
                                        1,
                                        rows.stream()
                                                .map(row -> cells.values().stream()
                                                        .map(cell -> cell.apply(row))
                                                        .toList())
                                                .toList());
                                return true;
                            }));
                });
    }

    private static boolean isTime(Tables.Table table, String column) {
        return TIMES.contains(table.columns().getOrDefault(column, Types.NULL));
    }

    /** The update locks the rows until the commit, so no rival can add between it and the read that follows. Leaf does the same. */
    List<OptionalLong> add(List<BatchStore.Addition> additions) {
        List<BatchStore.Counter> counters =
                additions.stream().map(BatchStore.Addition::counter).toList();
        Map<Tables.Table, List<Integer>> byTable = byTable(counters);
        if (additions.size() == 1 && byTable.size() == 1) {
            OptionalLong sum = addAlone(byTable.keySet().iterator().next(), additions.get(0), Sql.of(""));
            if (sum.isPresent()) {
                return List.of(sum);
            }
        }
        database.server.chooseProbe();
        return database.write(session -> {
            List<OptionalLong> sums = new ArrayList<>(Collections.nCopies(additions.size(), OptionalLong.empty()));
            for (Map.Entry<Tables.Table, List<Integer>> each : byTable.entrySet()) {
                session.update(update(
                        each.getKey(),
                        each.getValue().stream().map(additions::get).toList()));
                readBack(session, each.getKey(), each.getValue(), additions, sums);
            }
            if (sums.contains(OptionalLong.empty())) {
                database.server.checkFences(
                        session,
                        additions.stream().map(BatchStore.Addition::fence).toList());
            }
            return sums;
        });
    }

    /** The row stays locked from the read to the commit. */
    OptionalLong addUpTo(BatchStore.Addition addition, long ceiling) {
        List<BatchStore.Counter> counters = List.of(addition.counter());
        Optional<Tables.Table> table = find(addition.counter().table());
        long most = ceiling - addition.amount();
        OptionalLong sum = table.isPresent() && addition.floor() <= most
                ? addAlone(table.get(), addition, Sql.of(" AND max_id <= ?", most))
                : OptionalLong.empty();
        if (sum.isPresent()) {
            return OptionalLong.of(sum.getAsLong() - addition.amount());
        }
        return database.write(database.server.fenced(List.of(addition.fence()), session -> {
            List<OptionalLong> found = new ArrayList<>(List.of(OptionalLong.empty()));
            if (table.isPresent()) {
                session.query(
                        Sql.of(
                                "SELECT 0, max_id FROM " + table.get().name() + " WHERE biz_tag = ? FOR UPDATE",
                                addition.counter().tag()),
                        row -> note(row, counters, found));
            }
            if (found.get(0).isEmpty()) {
                return OptionalLong.empty();
            }
            long before = Math.max(found.get(0).getAsLong(), addition.floor());
            if (before <= most) {
                session.update(update(table.orElseThrow(), List.of(addition)));
                readBack(
                        session,
                        table.get(),
                        List.of(0),
                        List.of(addition),
                        new ArrayList<>(List.of(OptionalLong.empty())));
            }
            return OptionalLong.of(before);
        }));
    }

    /**
     * One addition as one statement, which writes only if its fence and a further condition hold. Empty if nothing was added, and
     * a transaction must find out why.
     */
    private OptionalLong addAlone(Tables.Table table, BatchStore.Addition addition, Sql condition) {
        boolean returnsRows = database.dialect().pipelines();
        // A table of Leaf's may have a tag twice, or too narrow a column. Only reading the rows shows that.
        if (!returnsRows && !table.name().equals(OWN_TABLE)) {
            return OptionalLong.empty();
        }
        return singleWrites.send(() -> update(
                        table,
                        returnsRows
                                ? sum(addition)
                                : Sql.of("LAST_INSERT_ID(").then(sum(addition)).then(")"))
                .then(
                        " WHERE biz_tag = ? AND max_id >= 0 AND ",
                        addition.counter().tag())
                .then(database.server.holds(addition.fence()))
                .then(condition)
                .then(returnsRows ? " RETURNING max_id" : ""));
    }

    boolean insertWithRecord(BatchStore.NewCounter counter, long amount, BatchStore.RecordWrite record) {
        if (database.dialect().isInProcess()
                || !counter.counter().table().equals(OWN_TABLE)
                || find(OWN_TABLE).isEmpty()) {
            return false;
        }
        Sql values = Sql.of("?, ?, ?", counter.counter().tag(), Math.addExact(counter.value(), amount), counter.step());
        CounterWithRecord both = new CounterWithRecord(database, values, record);
        return database.dialect().pipelines()
                ? singleWrites.send(both::asOneStatement).isPresent()
                : both.writeInOneTransaction();
    }

    private String target(Tables.Table table) {
        return table.name().equals(OWN_TABLE) ? database.dialect().byPrimaryKey(OWN_TABLE) : table.name();
    }

    private static Sql sum(BatchStore.Addition addition) {
        long floor = addition.floor();
        return floor == 0
                ? Sql.of("max_id + ?", addition.amount())
                : Sql.of("CASE WHEN max_id < ? THEN ? ELSE max_id END + ?", floor, floor, addition.amount());
    }

    private Sql update(Tables.Table table, Sql value) {
        return Sql.of("UPDATE " + target(table) + " SET max_id = ")
                .then(value)
                .then(isTime(table, "update_time") ? ", update_time = CURRENT_TIMESTAMP" : "");
    }

    private Sql update(Tables.Table table, List<BatchStore.Addition> additions) {
        return update(
                        table,
                        Sql.choose(
                                additions,
                                each -> Sql.of("biz_tag = ?", each.counter().tag()),
                                CounterRows::sum))
                .then(" WHERE biz_tag IN (")
                .then(Sql.join(
                        ", ", additions, each -> Sql.of("?", each.counter().tag())))
                .then(")");
    }

    /** Reads the new values, and checks the fences in the same statement, which saves a round trip. */
    private void readBack(
            Session session,
            Tables.Table table,
            List<Integer> items,
            List<BatchStore.Addition> additions,
            List<OptionalLong> sums)
            throws SQLException {
        List<BatchStore.Counter> counters =
                additions.stream().map(BatchStore.Addition::counter).toList();
        Set<String> rows = new HashSet<>();
        Map<Integer, String> fences = new HashMap<>();
        List<String> states = session.query(
                Sql.join(
                        " UNION ALL ",
                        items,
                        i -> Sql.of(
                                "SELECT " + i
                                        + ", max_id, biz_tag, (SELECT content FROM uid_record WHERE record_key = ?), "
                                        + (i.equals(items.get(0)) ? database.server.stateSql() : "NULL") + " FROM "
                                        + table.name()
                                        + " WHERE biz_tag = ?",
                                additions.get(i).fence().key(),
                                counters.get(i).tag())),
                row -> {
                    int item = note(row, counters, sums);
                    long sum = row.getLong(2);
                    if (!rows.add(row.getString(3))) {
                        throw faulty(counters.get(item), "was added to twice in one statement.");
                    }
                    // Outside its strict mode, MySQL stops at a column's limit without an error.
                    if (table.columns().getOrDefault("max_id", Types.NULL) == Types.INTEGER
                            && (sum == Integer.MAX_VALUE || sum == 0xFFFF_FFFFL)) {
                        throw faulty(
                                counters.get(item), "has reached the limit of its max_id column. Make that a BIGINT.");
                    }
                    fences.put(item, row.getString(4));
                    return row.getString(5);
                });
        if (states.size() == items.size()) {
            String incarnation = ServerState.writable(
                    states.stream().filter(Objects::nonNull).findFirst().orElse(null));
            items.forEach(i -> additions.get(i).fence().check(fences.get(i), incarnation));
        }
    }

    BatchStore.Page listTags(String table, String prefix, Optional<String> from) {
        return find(table)
                .map(found -> database.read(session -> session.pageStarting(found.name(), "biz_tag", prefix, from)))
                .orElse(BatchStore.Page.whole(List.of()));
    }

    void delete(String table, List<String> tags) {
        find(table)
                .ifPresent(found -> database.write(database.server.fenced(List.of(), session -> {
                    // One tag at a time. Given a list, MariaDB scans a small table, and waits for any row that a caller
                    // has locked.
                    for (String tag : tags) {
                        session.update(Sql.of("DELETE FROM " + found.name() + " WHERE biz_tag = ?", tag));
                    }
                    return true;
                })));
    }
}
