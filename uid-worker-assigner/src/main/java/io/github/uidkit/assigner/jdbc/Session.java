package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One transaction on one connection. Reads are made in one too, so that a proxy sends them to the primary.
 *
 * <p>PostgreSQL's driver keeps named statements on the server, its own COMMIT among them, and behind a pooler in
 * transaction mode those cross between clients. So there nothing is named, and BEGIN and COMMIT are sent as plain text.
 */
final class Session {
    final Dialect dialect;
    private final Connection connection;
    private final boolean postgres;

    /** Statements that go out with the next one, in one round trip. */
    private Sql queued;

    /** Reads the row at which a result stands. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** What is done in a transaction. */
    interface Work<T> {
        T in(Session session) throws SQLException;
    }

    private Session(Connection connection) throws SQLException {
        this.connection = connection;
        dialect = Dialect.of(connection);
        postgres = dialect == Dialect.POSTGRESQL;
        if (connection.getAutoCommit() != postgres) {
            connection.setAutoCommit(postgres);
        }
        queued = Sql.of(postgres ? "BEGIN; " : "");
    }

    /** Commits the work, or rolls it back and throws. A connection that cannot even roll back is closed. */
    static <T> T transact(Connection connection, Work<T> work) throws SQLException {
        Session session = new Session(connection);
        try {
            T result = work.in(session);
            session.end(true);
            return result;
        } catch (Throwable thrown) {
            try {
                session.queued = Sql.of("");
                session.end(false);
            } catch (SQLException dead) {
                thrown.addSuppressed(dead);
                connection.abort(Runnable::run);
            }
            throw thrown;
        }
    }

    private void end(boolean commit) throws SQLException {
        if (postgres) {
            query(Sql.of(commit ? "COMMIT" : "ROLLBACK"), row -> true);
        } else if (commit) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    /** Runs a statement whose count is of no interest. Its failure may show only with the next. */
    void update(Sql sql) throws SQLException {
        if (postgres) {
            queued = queued.then(sql).then("; ");
        } else {
            query(sql, row -> true);
        }
    }

    void insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows) throws SQLException {
        for (Sql statement : dialect.insertNew(table, columns, keyColumns, rows)) {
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

    /** Gives the reader the whole result of a statement, if it has one. */
    <T> Optional<T> result(Sql sql, RowReader<T> reader) throws SQLException {
        Sql all = queued.then(sql);
        queued = Sql.of("");
        try (PreparedStatement statement = bound(connection.prepareStatement(all.text()), all)) {
            boolean rows = statement.execute();
            while (!rows && statement.getUpdateCount() != -1) {
                rows = statement.getMoreResults();
            }
            return rows ? Optional.of(reader.read(statement.getResultSet())) : Optional.empty();
        }
    }

    /** Inserts, and returns the key that the server made in the column ID. */
    long insertForKey(Sql insert) throws SQLException {
        if (postgres) {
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
        if (postgres) {
            keepUnnamed(statement);
        }
        for (int i = 0; i < sql.values().size(); i++) {
            statement.setObject(i + 1, sql.values().get(i));
        }
        return statement;
    }

    private static void keepUnnamed(PreparedStatement statement) throws SQLException {
        Optional<Class<?>> own = Beans.type("org.postgresql.PGStatement", statement);
        if (own.isPresent() && statement.isWrapperFor(own.get())) {
            try {
                own.get().getMethod("setPrepareThreshold", int.class).invoke(statement.unwrap(own.get()), 0);
            } catch (ReflectiveOperationException e) {
                throw new UidSettingsException(
                        "This PostgreSQL driver cannot turn off named statements. Use a current one.", e);
            }
        }
    }
}
