package io.github.uidkit.assigner.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.uidkit.error.UidSettingsException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * Finds the {@link PlainStore}'s tables, and creates missing ones. Standard SQL has no {@code IF NOT EXISTS}, so each table is
 * looked for, and only its own statement of the shipped script is run.
 */
final class PlainTables {
    /** Derby can deadlock on its catalog when one thread looks for a table that another is creating. */
    private static final Object CATALOG = new Object();

    private final PlainDatabase database;
    private final boolean mayCreate;
    private final Map<String, Map<String, Integer>> known = new HashMap<>();

    PlainTables(PlainDatabase database, boolean mayCreate) {
        this.database = database;
        this.mayCreate = mayCreate;
    }

    void forget() {
        known.clear();
    }

    /** The {@link java.sql.Types JDBC types} of a table's columns, by their names in lower case. Empty if it is missing or hidden. */
    Optional<Map<String, Integer>> find(String table) {
        if (!known.containsKey(table)) {
            synchronized (catalogLock()) {
                database.readIfThere(jdbc -> requireNonNull(
                                jdbc.query("SELECT * FROM " + table + " WHERE 1 = 0", PlainTables::columns)))
                        .ifPresent(columns -> known.put(table, columns));
            }
        }
        return Optional.ofNullable(known.get(table));
    }

    private Object catalogLock() {
        return database.product == PlainProduct.DERBY ? CATALOG : this;
    }

    private static Map<String, Integer> columns(ResultSet rows) throws SQLException {
        ResultSetMetaData described = rows.getMetaData();
        Map<String, Integer> columns = new HashMap<>();
        for (int i = 1; i <= described.getColumnCount(); i++) {
            columns.put(described.getColumnLabel(i).toLowerCase(Locale.ROOT), described.getColumnType(i));
        }
        return columns;
    }

    /** The names under which the catalog lists a table, in any case. */
    List<String> spellings(String table) {
        int dot = table.indexOf('.');
        ConnectionCallback<List<String>> list = connection -> {
            List<String> names = new ArrayList<>();
            DatabaseMetaData catalog = connection.getMetaData();
            String named = table.substring(0, Math.max(0, dot));
            String schema = dot < 0
                    ? connection.getSchema()
                    : catalog.storesUpperCaseIdentifiers() ? named.toUpperCase(Locale.ROOT) : named;
            try (ResultSet rows = catalog.getTables(connection.getCatalog(), schema, "%", new String[] {"TABLE"})) {
                while (rows.next()) {
                    names.add(rows.getString("TABLE_NAME"));
                }
            }
            return names;
        };
        synchronized (catalogLock()) {
            return database.read(jdbc -> requireNonNull(jdbc.execute(list))).stream()
                    .filter(table.substring(dot + 1)::equalsIgnoreCase)
                    .toList();
        }
    }

    /** Finds a table. If it is missing, it is created as a shipped script creates the table {@code model}. */
    Map<String, Integer> require(String table, String script, String model) {
        if (find(table).isEmpty()) {
            synchronized (catalogLock()) {
                create(table, database.product.script(script), model);
            }
        }
        return find(table)
                .orElseThrow(() -> new UidSettingsException(
                        "The table " + table + " cannot be read in " + database + ". Grant this user its use."));
    }

    private void create(String table, String path, String model) {
        String remedy = "Have a DBA create it as " + path
                + " in the uid-worker-assigner jar does, and grant this user its use.";
        if (!mayCreate) {
            throw SqlStore.mayNotCreate(table, database, remedy);
        }
        List<String> listed = spellings(table);
        if (find(table).isPresent()) {
            return;
        }
        if (!listed.isEmpty()) {
            throw new UidSettingsException(database + " has a table " + listed.get(0) + " that cannot be read as "
                    + table + ", and a second one would repeat its IDs. Rename it to " + table
                    + " without quotes, or grant this user its use.");
        }
        String statement = database.product.adapt(Tables.read(path)
                .replaceFirst("(?s).*CREATE TABLE " + model + " ([^;]*;).*", "CREATE TABLE " + table + " $1"));
        try {
            database.change(jdbc -> new ResourceDatabasePopulator(new ByteArrayResource(statement.getBytes(UTF_8)))
                    .execute(requireNonNull(jdbc.getDataSource())));
        } catch (UidSettingsException | CompletionException e) {
            // Another process may have created it first.
            if (find(table).isEmpty()) {
                throw new UidSettingsException(
                        "Cannot create the table " + table + " in " + database + ": "
                                + NestedExceptionUtils.getMostSpecificCause(e).getMessage() + ". " + remedy,
                        e);
            }
        }
    }
}
