package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.StoreTraits;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/** H2, which has no failover to notice. */
final class H2Dialect extends Dialect {
    static final Dialect INSTANCE = new H2Dialect();

    private H2Dialect() {
        super("com.h2database:h2", "org.h2.Driver", "h2");
    }

    @Override
    List<Sql> insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows) {
        return rows.stream()
                .map(row -> Sql.of("INSERT INTO " + table + " (" + String.join(", ", columns) + ") SELECT ")
                        .then(Sql.join(", ", row, cell -> cell))
                        .then(" WHERE NOT EXISTS (SELECT 1 FROM " + table + " WHERE ")
                        .then(Sql.join(
                                " AND ",
                                IntStream.range(0, keyColumns).boxed().toList(),
                                i -> Sql.of(columns.get(i) + " = ").then(row.get(i))))
                        .then(")"))
                .toList();
    }

    @Override
    String place(Connection connection) {
        return "SELECT COALESCE(DATABASE_PATH(), ''), DATABASE() || '.' || SCHEMA(), DATABASE()";
    }

    @Override
    boolean isInProcess() {
        return true;
    }

    @Override
    StoreTraits traits(Database database, boolean prepared) {
        return LocalDatabases.forTestsOnly(database.url());
    }

    /** In these two modes H2 has no LIMIT, and as Oracle it stores an empty text as NULL. */
    @Override
    boolean serves(Connection connection) throws SQLException {
        return !List.of("Oracle", "MSSQLServer").contains(mode(connection));
    }

    /** The product that H2 has been told to imitate. */
    static String mode(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT * FROM INFORMATION_SCHEMA.SETTINGS")) {
            // H2 2 renamed the two columns, so they are read by position.
            while (row.next()) {
                if (row.getString(1).equals("MODE")) {
                    return row.getString(2);
                }
            }
            return "";
        }
    }
}
