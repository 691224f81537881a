package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Ledger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.OptionalLong;

/**
 * The statements that take gap-free numbers on a caller's connection, for each kind of server. They name their tables
 * with the store's schema, so they also work on a connection that is set to a tenant's. Whether a statement is kept on
 * the server is left to the caller's driver settings, as it is for the caller's own statements.
 */
abstract class LedgerSql {
    /** The store's schema, quoted, with a dot after it. */
    final String schema;

    private LedgerSql(String schema) {
        this.schema = schema + ".";
    }

    /** Examines the store. This runs on the store's thread. */
    static LedgerSql of(Database store) {
        Dialect dialect = store.dialect();
        if (dialect instanceof PostgresDialect) {
            return new Postgres(store.read(session -> session.value(
                    "relnamespace::regnamespace::text FROM pg_catalog.pg_class WHERE oid = 'uid_counter'::regclass")));
        }
        if (dialect instanceof MySqlDialect) {
            String schema = store.read(session -> session.value("CONCAT('`', REPLACE(DATABASE(), '`', '``'), '`')"));
            return store.server.ask("@@innodb_snapshot_isolation").isPresent()
                    ? new MariaDb(schema)
                    : new MySql(schema);
        }
        return new H2(store.read(session -> session.value("QUOTE_IDENT(SCHEMA())")));
    }

    /** Adds to a counter and returns the sum. Empty, with nothing changed, if the counter is too high or not to be seen. */
    abstract OptionalLong add(Connection connection, Ledger.Request request) throws SQLException;

    /**
     * Whether a caller makes a new series' row, in its own transaction. If not, the store commits the row first: on MySQL
     * and MariaDB, a caller that made it and rolled back would leave those that wait for it in a deadlock.
     */
    boolean callerOpens() {
        return false;
    }

    /** Makes a counter and adds to it, or only adds if a rival has made it meanwhile. Only where {@link #callerOpens}. */
    OptionalLong openAndAdd(Connection connection, Ledger.Request request, Ledger.Opening opening) throws SQLException {
        throw new UnsupportedOperationException();
    }

    /** The counter's value, as the caller's transaction sees it. */
    final OptionalLong read(Connection connection, Ledger.Request request) throws SQLException {
        return run(connection, 0, "SELECT max_id FROM " + table(request) + " WHERE biz_tag = ?", tag(request));
    }

    final String table(Ledger.Request request) {
        return schema + request.counter().table();
    }

    final String update(Ledger.Request request) {
        return "UPDATE " + table(request) + " SET max_id = max_id + ? WHERE biz_tag = ? AND max_id <= ?";
    }

    private static String tag(Ledger.Request request) {
        return request.counter().tag();
    }

    /** The highest value that the counter may have for the request's numbers to fit. */
    private static long highest(Ledger.Request request) {
        return request.largest() - request.count() + 1;
    }

    /** JDBC counts a statement's limit in whole seconds, and takes 0 for none. */
    private static int secondsLeft(Ledger.Request request) {
        return (int) Math.max(1, Math.round(request.timeLeft().toMillis() / 1000.0));
    }

    /** Returns the first value that a statement gives, or the count of rows if it gives no rows. */
    private static OptionalLong run(Connection connection, int seconds, String sql, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            if (seconds > 0) {
                statement.setQueryTimeout(seconds);
            }
            return execute(statement, values);
        }
    }

    private static OptionalLong execute(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        if (!statement.execute()) {
            return OptionalLong.of(statement.getUpdateCount());
        }
        try (ResultSet row = statement.getResultSet()) {
            return row.next() ? OptionalLong.of(row.getLong(1)) : OptionalLong.empty();
        }
    }

    /** Above READ COMMITTED a transaction cannot see a row that the store commits after it began, so it makes its own. */
    private static final class Postgres extends LedgerSql {
        Postgres(String schema) {
            super(schema);
        }

        private static OptionalLong runInTime(
                Connection connection, Ledger.Request request, String sql, Object... values) throws SQLException {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                TimeLimit limit = TimeLimit.on(statement, request.timeLeft());
                try (limit) {
                    return execute(statement, values);
                }
            }
        }

        @Override
        OptionalLong add(Connection connection, Ledger.Request request) throws SQLException {
            return runInTime(
                    connection,
                    request,
                    update(request) + " RETURNING max_id",
                    (long) request.count(),
                    tag(request),
                    highest(request));
        }

        @Override
        boolean callerOpens() {
            return true;
        }

        /** The log is written from the counter's result, so every caller takes the two locks in the same order. */
        @Override
        OptionalLong openAndAdd(Connection connection, Ledger.Request request, Ledger.Opening opening)
                throws SQLException {
            BatchStore.NewCounter fresh = opening.counter();
            if (fresh.value() > highest(request)) {
                return OptionalLong.empty();
            }
            return runInTime(
                    connection,
                    request,
                    "WITH taken AS (INSERT INTO " + table(request) + " AS c (biz_tag, max_id, step) VALUES (?, ?, ?)"
                            + " ON CONFLICT (biz_tag) DO UPDATE SET max_id = c.max_id + ? WHERE c.max_id <= ? RETURNING max_id),"
                            + " logged AS (INSERT INTO " + schema
                            + "uid_record (record_key, content) SELECT ?, ? FROM taken"
                            + " ON CONFLICT (record_key) DO UPDATE SET content = EXCLUDED.content)"
                            + " SELECT max_id FROM taken",
                    tag(request),
                    fresh.value() + request.count(),
                    fresh.step(),
                    (long) request.count(),
                    highest(request),
                    opening.log().key(),
                    opening.log().text());
        }
    }

    /**
     * Only an INSERT can return a row here, so the addition is the update of an upsert. Snapshot isolation is off for that
     * one statement: it would fail the transaction whenever another had taken a number since its first read.
     */
    private static final class MariaDb extends LedgerSql {
        private static final int OUT_OF_RANGE = 1690;

        /** What the upsert inserts if the counter is missing. No counter has this value. */
        private static final long MISSING = 0;

        MariaDb(String schema) {
            super(schema);
        }

        @Override
        OptionalLong add(Connection connection, Ledger.Request request) throws SQLException {
            OptionalLong sum;
            try {
                // A counter that is too high is made to overflow, since an unchanged value would look like a sum.
                sum = run(
                        connection,
                        0,
                        "SET STATEMENT innodb_snapshot_isolation=0,max_statement_time=" + secondsLeft(request)
                                + " FOR INSERT " + table(request) + "(biz_tag,max_id,step)VALUES(?," + MISSING + ",1)"
                                + "ON DUPLICATE KEY UPDATE max_id=max_id+IF(max_id<=?,?," + Long.MAX_VALUE
                                + ")RETURNING max_id",
                        tag(request),
                        highest(request),
                        (long) request.count());
            } catch (SQLException e) {
                if (e.getErrorCode() == OUT_OF_RANGE) {
                    return OptionalLong.empty();
                }
                throw e;
            }
            if (sum.orElse(MISSING) == MISSING) {
                takeBack(connection, request);
                return OptionalLong.empty();
            }
            return sum;
        }

        /** If the row cannot be deleted, the transaction must not commit it. */
        private void takeBack(Connection connection, Ledger.Request request) throws SQLException {
            try {
                run(connection, 0, "DELETE FROM " + table(request) + " WHERE biz_tag = ?", tag(request));
            } catch (SQLException e) {
                connection.abort(Runnable::run);
                throw e;
            }
        }
    }

    /**
     * MySQL, and a MariaDB too old to have snapshot isolation. The only way to get a value out of one UPDATE there is
     * through LAST_INSERT_ID, which would silently replace the key of the caller's own last insert. So it takes two.
     */
    private static final class MySql extends LedgerSql {
        MySql(String schema) {
            super(schema);
        }

        @Override
        OptionalLong add(Connection connection, Ledger.Request request) throws SQLException {
            OptionalLong updated = run(
                    connection,
                    secondsLeft(request),
                    update(request),
                    (long) request.count(),
                    tag(request),
                    highest(request));
            return updated.orElse(0) == 1 ? read(connection, request) : OptionalLong.empty();
        }
    }

    /** H2 would keep a statement's time limit for the whole connection, and has a limit of its own for locks. */
    private static final class H2 extends LedgerSql {
        H2(String schema) {
            super(schema);
        }

        @Override
        OptionalLong add(Connection connection, Ledger.Request request) throws SQLException {
            return run(
                    connection,
                    0,
                    "SELECT max_id FROM FINAL TABLE (" + update(request) + ")",
                    (long) request.count(),
                    tag(request),
                    highest(request));
        }
    }
}
