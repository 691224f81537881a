package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.NodeTable;
import java.sql.PreparedStatement;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.KeyHolder;

/** The {@link PlainStore}'s statements on Baidu UidGenerator's table. */
record PlainNodes(PlainDatabase database, PlainTables tables, String table) implements NodeTable {
    static final String STANDARD = "WORKER_NODE";

    @Override
    public long insert(String host, String process, int count, Fence fence) {
        tables.require(table, "worker-node.sql", STANDARD);
        return database.write(Stream.of(fence), jdbc -> {
            long key = insert(jdbc, host, process);
            for (int i = 1; i < count; i++) {
                key = insert(jdbc, host, process);
            }
            return key;
        });
    }

    private long insert(JdbcTemplate jdbc, String host, String process) {
        KeyHolder keys = new GeneratedKeyHolder();
        jdbc.update(
                connection -> {
                    // TYPE 2 is what Baidu writes for a plain host. SQL Server has no CURRENT_DATE.
                    PreparedStatement insert = connection.prepareStatement(
                            "INSERT INTO " + table
                                    + " (HOST_NAME, PORT, TYPE, LAUNCH_DATE, MODIFIED, CREATED) VALUES (?, ?, 2, ?, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP)",
                            new String[] {"ID"});
                    insert.setString(1, host);
                    insert.setString(2, process);
                    insert.setDate(3, java.sql.Date.valueOf(LocalDate.now(ZoneOffset.UTC)));
                    return insert;
                },
                keys);
        Number key = keys.getKey();
        if (key == null) {
            throw new UidSettingsException(
                    "The table " + table + " gave no key. Make its column ID an identity column.");
        }
        return key.longValue();
    }

    @Override
    public OptionalLong highest() {
        return tables.find(table).isEmpty()
                ? OptionalLong.empty()
                : database.read(
                        jdbc -> Stream.ofNullable(jdbc.queryForObject("SELECT MAX(ID) FROM " + table, Long.class))
                                .mapToLong(Long::longValue)
                                .findFirst());
    }

    /** Only one spelling can be read without quotes, so the answer is unknown if the catalog lists any other. */
    @Override
    public OptionalLong highestOfAnySpelling() {
        int listed = tables.spellings(table).size();
        return listed > (tables.find(table).isPresent() ? 1 : 0)
                ? OptionalLong.empty()
                : OptionalLong.of(highest().orElse(-1));
    }

    @Override
    public List<NodeTable.Node> read(long low, long high) {
        return tables.find(table).isEmpty()
                ? List.of()
                : database.read(jdbc -> jdbc.query(
                        "SELECT ID, HOST_NAME, PORT FROM " + table + " WHERE ID BETWEEN ? AND ? ORDER BY ID",
                        (row, i) -> new NodeTable.Node(
                                row.getLong(1), PlainDatabase.text(row, 2), PlainDatabase.text(row, 3)),
                        low,
                        high));
    }
}
