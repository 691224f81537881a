package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.stores.LockWaits;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the statements of a look on one connection, each within a time limit. It never writes. */
final class Queries {
    private static final int FETCH_ROWS = 10_000;

    /**
     * MySQL's states and codes for a view whose table, or whose defining user, is gone. An ordinary user is only told "access denied"
     * of the second. Such a view takes no inserts either.
     */
    private static final List<String> BROKEN_VIEW = List.of("HY000 1356", "HY000 1449", "28000 1045", "28000 1698");

    /** The databases that can be asked about many columns in one statement. */
    enum Product {
        POSTGRESQL,
        MYSQL,
        H2,
        OTHER
    }

    /** Takes in one row of a result. */
    interface Row {
        void take(ResultSet row) throws SQLException;
    }

    final DatabaseMetaData database;
    final Product product;
    private final Connection connection;

    /** The limit for each statement. */
    int seconds = 1;

    /** Whether {@link #each} is for many tables at once, and so must {@linkplain LockWaits give way}. */
    boolean spansTables;

    Queries(Connection connection) throws SQLException {
        this.connection = connection;
        database = connection.getMetaData();
        product = switch (database.getDatabaseProductName()) {
            case "PostgreSQL" -> Product.POSTGRESQL;
            case "MySQL", "MariaDB" -> Product.MYSQL;
            case "H2" -> Product.H2;
            default -> Product.OTHER;
        };
    }

    /** Gives a step each row of a query. */
    void each(String sql, List<String> parameters, Row step) throws SQLException {
        if (spansTables && product == Product.POSTGRESQL) {
            inTransaction(LockWaits.LIMIT + sql, parameters, statement -> {
                statement.execute();
                statement.getMoreResults();
                rows(statement.getResultSet(), step);
            });
        } else {
            run(sql, parameters, statement -> rows(statement.executeQuery(), step));
        }
    }

    /** The same for only the first rows, on a database whose way of saying that in SQL is not known. */
    void first(int most, String sql, Row step) throws SQLException {
        run(sql, List.of(), statement -> {
            statement.setMaxRows(most);
            rows(statement.executeQuery(), step);
        });
    }

    /** The same for a result that may be too large for memory. PostgreSQL's driver fetches in parts only within a transaction. */
    void stream(String sql, List<String> parameters, Row step) throws SQLException {
        long endNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        inTransaction(sql, parameters, statement -> {
            // Connector/J streams only for this one value.
            statement.setFetchSize(database.getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : FETCH_ROWS);
            rows(statement.executeQuery(), row -> {
                if (System.nanoTime() > endNanos) {
                    throw new SQLTimeoutException("it has too many rows to read in " + seconds + "s");
                }
                step.take(row);
            });
        });
    }

    private void inTransaction(String sql, List<String> parameters, Use use) throws SQLException {
        connection.setAutoCommit(false);
        try {
            run(sql, parameters, use);
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }

    /** What the driver says of a query's one column. */
    <T> T describe(String sql, Describer<T> describer) throws SQLException {
        List<T> described = new ArrayList<>();
        run(sql, List.of(), statement -> {
            try (ResultSet none = statement.executeQuery()) {
                described.add(describer.of(none.getMetaData()));
            }
        });
        return described.get(0);
    }

    /** Reads a result's description. */
    interface Describer<T> {
        T of(ResultSetMetaData described) throws SQLException;
    }

    /** Changes a setting of this session. */
    void set(String sql) throws SQLException {
        run(sql, List.of(), PreparedStatement::execute);
    }

    private interface Use {
        void of(PreparedStatement statement) throws SQLException;
    }

    private void run(String sql, List<String> parameters, Use use) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setString(i + 1, parameters.get(i));
            }
            int usual = statement.getQueryTimeout();
            statement.setQueryTimeout(seconds);
            try {
                use.of(statement);
            } finally {
                // H2 keeps the limit for the whole connection, which may be the application's.
                if (product == Product.H2) {
                    statement.setQueryTimeout(usual);
                }
            }
        } catch (RuntimeException e) {
            // A layer that parses SQL itself, such as ShardingSphere, says so that it knows no such table or syntax.
            throw new SQLException(e.getMessage(), "42000", e);
        }
    }

    private static void rows(ResultSet rows, Row step) throws SQLException {
        try (rows) {
            while (rows.next()) {
                step.take(rows);
            }
        }
    }

    /** Whether a failure says that something is missing or forbidden. Any other may hide values, and so is no answer. */
    static boolean isAbsence(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        // The states from 900 are H2's for a missing schema and a missing right, and those with S are SQL Server's.
        return state.matches("42...|3[DF]000|900(79|96|13)|S000[125]")
                || BROKEN_VIEW.contains(state + " " + failure.getErrorCode())
                || String.valueOf(failure.getMessage()).contains("no such ");
    }

    static boolean isMissingColumn(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("42703|42S22|42X04");
    }

    static String reason(SQLException failure) {
        return String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("(?:; SQL statement:|\\.)$", "");
    }
}
