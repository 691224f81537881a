package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds tables and creates missing ones. It refuses a table that cannot keep a commit, and never makes a twin: a table whose
 * name differs from another's only in case, and which would count from the start again.
 */
final class Tables {
    private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

    /** When processes create the tables at the same moment, PostgreSQL fails all but one. The others find them on a later attempt. */
    private static final int CREATE_ATTEMPTS = 6;

    private final Database database;
    private final boolean mayCreate;
    private final Map<String, Table> examined = new HashMap<>();

    /** A table's name as SQL must write it, and the {@link Types JDBC types} of its columns by their names in lower case. */
    record Table(String name, Map<String, Integer> columns) {}

    /** A table as the catalog lists it, with what keeps it from being safe, if anything. */
    record Listed(String name, @Nullable String flaw) {}

    Tables(Database database, boolean mayCreate) {
        this.database = database;
        this.mayCreate = mayCreate;
    }

    void forget() {
        examined.clear();
    }

    /** The table of a name, or empty if there is none under any spelling. The key is the setting that names it. */
    Optional<Table> find(String name, String key) {
        if (examined.containsKey(name)) {
            return Optional.of(examined.get(name));
        }
        List<Listed> listed = spellings(name);
        String bare = name.substring(name.indexOf('.') + 1);
        boolean folds = database.dialect().foldsNames();
        Optional<Table> plain = isUnlisted(listed) ? Optional.empty() : describe(name);
        Optional<Table> found = plain.or(() -> folds && listed.stream().anyMatch(each -> each.name.equals(bare))
                ? describe(quoted(name, bare))
                : Optional.empty());
        String stored = folds && plain.isPresent() ? bare.toLowerCase(Locale.ROOT) : bare;
        List<Listed> twins =
                listed.stream().filter(each -> !each.name.equals(stored)).toList();
        if (found.isEmpty() && !twins.isEmpty()) {
            throw new UidSettingsException(database + " has no table " + name + ", but has " + twins.get(0).name
                    + ", and a twin beside that would repeat its IDs. "
                    + (key.isEmpty() ? "Rename it to " + name + "." : "Set " + key + "=" + twins.get(0).name + "."));
        }
        if (found.isPresent() && listed.size() > 1) {
            LOG.warn(
                    "{} has both {} and {}. UidKit uses the first; if other software uses the second, their IDs can meet.",
                    database,
                    stored,
                    twins.get(0).name);
        }
        for (Listed each : listed) {
            if (found.isPresent() && each.flaw != null && (listed.size() == 1 || each.name.equals(stored))) {
                throw new UidSettingsException("The table " + name + " in " + database
                        + " cannot keep a commit, so it would repeat IDs: it " + each.flaw + ".");
            }
        }
        found.ifPresent(table -> examined.put(name, table));
        return found;
    }

    /** Refuses a table beside which there is another whose name differs only in case. */
    void requireNoTwin(String name) {
        List<Listed> listed = spellings(name);
        if (listed.size() > 1) {
            throw new UidSettingsException(database + " has both " + listed.get(0).name + " and " + listed.get(1).name
                    + ", so it is unclear which holds the counters in use. Drop or rename the one that does not.");
        }
    }

    /** Whether the result of {@link #spellings} proves that the table does not exist, rather than that it is hidden from this user. */
    boolean isUnlisted(List<Listed> listed) {
        return listed.isEmpty() && database.dialect().listsEveryTable(database);
    }

    /** The tables whose names differ from this one in case at most. */
    List<Listed> spellings(String name) {
        int dot = name.indexOf('.');
        return database.read(session -> {
            Optional<Sql> query =
                    session.dialect.tablesNamed(name.substring(0, Math.max(0, dot)), name.substring(dot + 1));
            return query.isEmpty()
                    ? List.of()
                    : session.query(query.get(), row -> new Listed(row.getString(1), row.getString(2)));
        });
    }

    /** A table's name with its last part spelt exactly so, as PostgreSQL needs it written. */
    static String quoted(String name, String spelling) {
        return name.substring(0, name.indexOf('.') + 1) + '"' + spelling + '"';
    }

    private Optional<Table> describe(String name) {
        return database.readOr(
                Optional.empty(),
                SqlErrors::isMissingOrHidden,
                session -> session.result(Sql.of("SELECT * FROM " + name + " WHERE 1 = 0"), rows -> {
                    ResultSetMetaData described = rows.getMetaData();
                    Map<String, Integer> columns = new HashMap<>();
                    for (int i = 1; i <= described.getColumnCount(); i++) {
                        columns.put(
                                described.getColumnLabel(i).toLowerCase(Locale.ROOT),
                                session.dialect.columnType(described, i));
                    }
                    return new Table(name, columns);
                }));
    }

    /** Finds a table. If it is missing, the shipped script is first edited by the given function and run. */
    Table require(String name, String key, String script, UnaryOperator<String> edit) {
        createUnless(() -> find(name, key).isPresent(), name, script, edit);
        return find(name, key).orElseThrow();
    }

    void createUnless(BooleanSupplier present, String table, String script, UnaryOperator<String> edit) {
        for (int attempt = 1; !present.getAsBoolean(); attempt++) {
            database.server.requireWritable();
            String path = database.dialect().script(script);
            String remedy = "Have a DBA create it as " + path
                    + " in the uid-worker-assigner jar does, and grant this user its use.";
            if (!mayCreate) {
                throw SqlStore.mayNotCreate(table, database, remedy);
            }
            if (attempt > CREATE_ATTEMPTS) {
                throw new UidSettingsException("The table " + table + " cannot be read in " + database + ". " + remedy);
            }
            try {
                run(edit.apply(read(path)));
            } catch (UidSettingsException e) {
                if (attempt == CREATE_ATTEMPTS) {
                    throw new UidSettingsException(
                            "Cannot create the table " + table + " in " + database + ": "
                                    + (e.getCause() == null ? e : e.getCause()).getMessage() + ". " + remedy,
                            e.getCause());
                }
            }
        }
    }

    private void run(String script) {
        database.write(session -> {
            for (String statement : script.replaceAll("--.*", "").strip().split(";", 0)) {
                session.update(Sql.of(statement));
            }
            return true;
        });
    }

    static String read(String path) {
        try (InputStream in = Objects.requireNonNull(Tables.class.getResourceAsStream("/" + path), path)) {
            return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
