package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.stores.LockWaits;
import io.github.uidkit.store.BatchStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One transaction on one connection. Reads are made in one too, since most proxies then send them to the primary.
 *
 * <p>Where the dialect pipelines, BEGIN and any updates are sent together with the next query. Work that only reads sends COMMIT
 * with each query too, which halves its round trips. It sees the same, since at READ COMMITTED each query has its own snapshot.
 */
final class Session {
    private static final Sql BEGIN = Sql.of("BEGIN ISOLATION LEVEL READ COMMITTED;");
    private static final String NO_LIMIT = "SET LOCAL lock_timeout TO DEFAULT;";
    private static final Pattern HAS_PLAN = Pattern.compile("SELECT|INSERT|UPDATE|DELETE|WITH");
    private static final Sql NOTHING = Sql.of("");
    private static final int MOST_ROWS_SCANNED = 5 * BatchStore.Page.SIZE;

    /** Pgpool-II sends even a transaction's reads to a replica, unless they start with exactly this. No space may precede it. */
    private static final String ON_PRIMARY = "/*NO LOAD BALANCE*/";

    final Dialect dialect;
    private final Connection connection;
    private final boolean pipelines;
    private final boolean commitsEachQuery;

    private Patience patience;

    /** Whether the next statement may have to wait while the transaction holds a lock. */
    private boolean holdsLocks;

    /** Whether the server may keep its statements under names. */
    private boolean named;

    /** Statements that go out with the next one, in one round trip. */
    private Sql queued;

    /** How many of those give a plan, which nobody reads. */
    private int queuedPlans;

    private boolean begun;

    /** Reads the row at which a result stands. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** What is done in a transaction. */
    interface Work<T> {
        T in(Session session) throws SQLException;
    }

    private Session(Connection connection, Patience patience, boolean eachQueryAlone) throws SQLException {
        this.connection = connection;
        this.patience = patience;
        dialect = Dialect.of(connection);
        pipelines = dialect.pipelines();
        commitsEachQuery = pipelines && eachQueryAlone;
        if (connection.getAutoCommit() != pipelines) {
            connection.setAutoCommit(pipelines);
        }
        queued = pipelines ? BEGIN : NOTHING;
    }

    /** Commits the work, or rolls it back and throws. A connection that cannot even roll back is closed. */
    static <T> T transact(Connection connection, Patience patience, Work<T> work) throws SQLException {
        return run(new Session(connection, patience, false), work);
    }

    /** The same for work that writes nothing, and uses one table at a time. */
    static <T> T read(Connection connection, Work<T> work) throws SQLException {
        return run(new Session(connection, Patience.ANY_LOCK, true), work);
    }

    private static <T> T run(Session session, Work<T> work) throws SQLException {
        try {
            T result = work.in(session);
            session.end(true);
            return result;
        } catch (Throwable thrown) {
            try {
                session.end(false);
            } catch (SQLException dead) {
                thrown.addSuppressed(dead);
                session.connection.abort(Runnable::run);
            }
            throw thrown;
        }
    }

    /**
     * Runs one write that commits by itself, and gives a number for each row that it wrote: the first column where the dialect
     * pipelines, and otherwise the value that it gave to {@code LAST_INSERT_ID}.
     */
    static List<Long> alone(Connection connection, Dialect dialect, Sql sql, boolean named) throws SQLException {
        if (dialect.pipelines()) {
            Session session = new Session(connection, Patience.NO_LOCK, true);
            // It locks its own table, and then those of its fence.
            session.holdsLocks = true;
            session.named = named;
            return run(session, same -> same.query(sql, row -> row.getLong(1)));
        }
        if (!connection.getAutoCommit()) {
            connection.setAutoCommit(true);
        }
        try (PreparedStatement statement = connection.prepareStatement(sql.text(), Statement.RETURN_GENERATED_KEYS)) {
            List<Long> numbers = new ArrayList<>();
            if (bind(statement, sql).executeUpdate() > 0) {
                ResultSet rows = statement.getGeneratedKeys();
                while (rows.next()) {
                    numbers.add(rows.getLong(1));
                }
            }
            return numbers;
        }
    }

    private void end(boolean commit) throws SQLException {
        if (commit && commitsEachQuery) {
            return;
        }
        if (pipelines) {
            send(commit ? queued.then("COMMIT") : Sql.of("ROLLBACK"), rows -> true);
        } else if (commit) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    /** Runs a statement that returns nothing. Where the dialect pipelines, it is sent with the next query, and fails only then. */
    void update(Sql sql) throws SQLException {
        if (pipelines) {
            queued = queued.then(withPatience("", sql)).then(";");
        } else {
            query(sql, row -> true);
        }
    }

    /** The statement after its prefix, and around them whatever makes it wait as {@link #patience} says. */
    private Sql withPatience(String prefix, Sql sql) {
        boolean isLimited = holdsLocks && patience != Patience.ANY_LOCK;
        holdsLocks = true;
        Sql before = Sql.of(isLimited ? LockWaits.LIMIT : "");
        if (isLimited
                && patience == Patience.ROW_LOCKS
                && HAS_PLAN.matcher(sql.text()).lookingAt()) {
            queuedPlans++;
            before = before.then(ON_PRIMARY + "EXPLAIN ").then(sql).then(";" + NO_LIMIT);
        }
        return before.then(prefix).then(sql);
    }

    /** Does work on PostgreSQL under a limit of its own. The closing query sends what is still queued, so that its failure shows here. */
    <T> T waitingForNoLock(Work<T> work) throws SQLException {
        Patience usual = patience;
        patience = Patience.ANY_LOCK;
        update(Sql.of("SET LOCAL lock_timeout = 1"));
        T result = work.in(this);
        value("1");
        patience = usual;
        return result;
    }

    /** Runs a write at once, where the dialect does not pipeline, and says whether it changed one row. */
    boolean changesARow(Sql write) throws SQLException {
        begun = true;
        try (PreparedStatement statement = bound(connection.prepareStatement(write.text()), write)) {
            return statement.executeUpdate() == 1;
        }
    }

    /** Undoes such writes. What follows is a new transaction. */
    void rollBack() throws SQLException {
        connection.rollback();
        begun = false;
    }

    void insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows) throws SQLException {
        for (Sql statement : rows.isEmpty() ? List.<Sql>of() : dialect.insertNew(table, columns, keyColumns, rows)) {
            update(statement);
        }
    }

    <T> List<T> query(Sql sql, RowReader<T> reader) throws SQLException {
        return result(sql, rows -> {
                    List<T> all = new ArrayList<>();
                    while (rows.next()) {
                        all.add(reader.read(rows));
                    }
                    return all;
                })
                .orElse(List.of());
    }

    String value(String expression) throws SQLException {
        return query(Sql.of("SELECT " + expression), row -> String.valueOf(row.getString(1)))
                .get(0);
    }

    /** A page of a unique column's values, in the database's own order. */
    BatchStore.Page page(String table, String column, Optional<String> after) throws SQLException {
        return page(rest(table, column, after), column);
    }

    /** A page of the values that start with a prefix. */
    BatchStore.Page pageStarting(String table, String column, String prefix, Optional<String> after)
            throws SQLException {
        Sql starts = Sql.of(column + " LIKE ?", prefix + "%");
        return prefix.isEmpty() || dialect.findsPrefixesInIndex()
                ? page(rest(table, column, after).then(" AND ").then(starts), column)
                : pageWhere(table, column, starts, after);
    }

    /**
     * A page of the values that meet a condition which no index serves. It looks at a limited stretch of the key's index. One more
     * row of the result gives the end of that stretch, and its length.
     */
    BatchStore.Page pageWhere(String table, String column, Sql condition, Optional<String> after) throws SQLException {
        Sql stretch = Dialect.firstRows(rest(table, column, after).then(" ORDER BY " + column), MOST_ROWS_SCANNED);
        Map<Long, List<String>> byLength = query(
                        Sql.of("SELECT " + column + ", -1 FROM ")
                                .then(stretch)
                                .then(" a WHERE ")
                                .then(condition)
                                .then(" UNION ALL SELECT MAX(" + column + "), COUNT(*) FROM ")
                                .then(stretch)
                                .then(" b"),
                        row -> Map.entry(row.getLong(2), String.valueOf(row.getString(1))))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        return new BatchStore.Page(
                byLength.getOrDefault(-1L, List.of()),
                byLength.getOrDefault((long) MOST_ROWS_SCANNED, List.of()).stream()
                        .findFirst());
    }

    private static Sql rest(String table, String column, Optional<String> after) {
        return Sql.of("SELECT " + column + " FROM " + table + " WHERE " + column)
                .then(after.map(last -> Sql.of(" > ?", last)).orElse(Sql.of(" IS NOT NULL")));
    }

    private BatchStore.Page page(Sql values, String column) throws SQLException {
        return BatchStore.Page.ordered(query(
                Dialect.firstRows(values.then(" ORDER BY " + column), BatchStore.Page.SIZE), row -> row.getString(1)));
    }

    /** Gives the reader the whole result of a statement, if it has one. */
    <T> Optional<T> result(Sql sql, RowReader<T> reader) throws SQLException {
        // A write begins the transaction by itself, so a reservation costs no further round trip.
        if (!begun
                && dialect.announcesTransactions()
                && !sql.text().startsWith("UPDATE")
                && !sql.text().startsWith("INSERT")) {
            send(Sql.of("START TRANSACTION"), rows -> true);
        }
        begun = true;
        Sql all = pipelines ? queued.then(withPatience(ON_PRIMARY, sql)) : sql;
        queued = commitsEachQuery ? BEGIN : NOTHING;
        return send(commitsEachQuery ? all.then(";COMMIT") : all, reader);
    }

    private <T> Optional<T> send(Sql all, RowReader<T> reader) throws SQLException {
        int plans = queuedPlans;
        queuedPlans = 0;
        try (PreparedStatement statement = bound(connection.prepareStatement(all.text()), all)) {
            boolean rows = statement.execute();
            // Update counts and plans come before the result that is wanted.
            while (rows ? plans-- > 0 : statement.getUpdateCount() != -1) {
                rows = statement.getMoreResults();
            }
            return rows ? Optional.of(reader.read(statement.getResultSet())) : Optional.empty();
        }
    }

    /** Inserts, and returns the key that the server made in the column ID. */
    long insertForKey(Sql insert) throws SQLException {
        if (pipelines) {
            return query(insert.then(" RETURNING ID"), row -> row.getLong(1)).get(0);
        }
        try (PreparedStatement statement =
                bound(connection.prepareStatement(insert.text(), Statement.RETURN_GENERATED_KEYS), insert)) {
            statement.executeUpdate();
            ResultSet keys = statement.getGeneratedKeys();
            if (!keys.next()) {
                throw new UidSettingsException(
                        "The table of worker nodes gave no key. Make its column ID auto-increment.");
            }
            return keys.getLong(1);
        }
    }

    private PreparedStatement bound(PreparedStatement statement, Sql sql) throws SQLException {
        if (!named) {
            dialect.keepUnnamed(statement);
        }
        return bind(statement, sql);
    }

    private static PreparedStatement bind(PreparedStatement statement, Sql sql) throws SQLException {
        for (int i = 0; i < sql.values().size(); i++) {
            statement.setObject(i + 1, sql.values().get(i));
        }
        return statement;
    }
}
