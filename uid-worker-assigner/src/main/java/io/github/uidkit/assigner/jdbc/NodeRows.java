package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.NodeTable;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * The statements on Baidu UidGenerator's table.
 *
 * @param given its name in the settings, or empty
 */
record NodeRows(Database database, Tables tables, String given) implements NodeTable {
    private static final String STANDARD = "WORKER_NODE";
    private static final String KEY = "uid.worker.table";

    private String name() {
        return given.isEmpty() ? STANDARD : given;
    }

    @Override
    public long insert(String host, String process, int count, Fence fence) {
        List<Tables.Listed> spellings = given.isEmpty() ? tables.spellings(STANDARD) : List.of();
        if (spellings.size() > 1) {
            throw new UidSettingsException(
                    database + " has both " + spellings.get(0).name() + " and "
                            + spellings.get(1).name() + ", which give the same worker numbers. Set " + KEY
                            + " to the one that Baidu UidGenerator uses, and move its next ID above the other's highest.");
        }
        String table = tables.require(name(), KEY, "worker-node.sql", script -> script.replace(STANDARD, name()))
                .name();
        // TYPE 2 is what Baidu writes for a plain host.
        return database.write(database.server.fenced(
                List.of(fence),
                session -> session.insertForKey(Sql.of("INSERT INTO " + table
                                + " (HOST_NAME, PORT, TYPE, LAUNCH_DATE, MODIFIED, CREATED) VALUES ")
                        .then(Sql.join(
                                ", ",
                                Collections.nCopies(count, host),
                                each -> Sql.of(
                                        "(?, ?, 2, CURRENT_DATE, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP)",
                                        each,
                                        process))))));
    }

    @Override
    public OptionalLong highest() {
        long highest = tables.find(name(), KEY)
                .map(table -> highestIn(table.name()).orElse(-1))
                .orElse(-1L);
        return highest < 0 ? OptionalLong.empty() : OptionalLong.of(highest);
    }

    @Override
    public OptionalLong highestOfAnySpelling() {
        boolean folds = database.dialect().foldsNames();
        String schema = name().substring(0, name().indexOf('.') + 1);
        List<Tables.Listed> spellings = tables.spellings(name());
        if (schema.isEmpty() && tables.isUnlisted(spellings)) {
            return OptionalLong.of(-1);
        }
        List<String> listed = spellings.stream()
                .map(each -> folds ? Tables.quoted(name(), each.name()) : schema + each.name())
                .toList();
        List<OptionalLong> found = (listed.isEmpty() ? List.of(name()) : listed)
                .stream().map(this::highestIn).toList();
        return found.contains(OptionalLong.empty())
                ? OptionalLong.empty()
                : found.stream().mapToLong(OptionalLong::getAsLong).max();
    }

    /** -1 for a table that is missing or has no rows; empty if it may not be read. */
    private OptionalLong highestIn(String table) {
        return database.use(false, connection -> {
            try {
                return Session.read(
                        connection,
                        session ->
                                OptionalLong.of(Long.parseLong(session.value("COALESCE(MAX(ID), -1) FROM " + table))));
            } catch (SQLException e) {
                if (SqlErrors.isMissingTable(e) || SqlErrors.isDenied(e)) {
                    return SqlErrors.isDenied(e) ? OptionalLong.empty() : OptionalLong.of(-1);
                }
                throw e;
            }
        });
    }

    @Override
    public List<Node> read(long low, long high) {
        return tables.find(name(), KEY)
                .map(table -> database.read(session -> session.query(
                        Sql.of(
                                "SELECT ID, HOST_NAME, PORT FROM " + table.name()
                                        + " WHERE ID BETWEEN ? AND ? ORDER BY ID",
                                low,
                                high),
                        row -> new Node(row.getLong(1), row.getString(2), row.getString(3)))))
                .orElse(List.of());
    }
}
