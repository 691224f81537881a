package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.SqlAccess;
import java.util.Optional;

/** What the SQL stores share, whether or not their product has a {@link Dialect}. */
abstract class SqlStore implements BatchStore, SqlAccess {
    /** Comes before any advice to make the tables. */
    private static final String DOUBT =
            "If the store has been used before, this is the wrong database or schema, and new tables would"
                    + " repeat its IDs: correct the URL. Is the store new? ";

    private static final String OR_ALLOW = " Or set uid.store.create-schema=true.";

    private final Database database;

    SqlStore(Database database) {
        this.database = database;
    }

    /** What {@code uid check} says of tables that are missing and may not be created. */
    static Finding tablesAreMissing(String script) {
        return Finding.fail(
                "rights",
                "UidKit's tables are missing or hidden, and uid.store.create-schema is false.",
                DOUBT + "Have " + dbaRuns(script) + OR_ALLOW);
    }

    static UidSettingsException mayNotCreate(String table, Object database, String remedy) {
        return new UidSettingsException("The table " + table + " is missing from " + database
                + ", and uid.store.create-schema is false. " + DOUBT + remedy + OR_ALLOW);
    }

    static String dbaRuns(String script) {
        return "a DBA run " + script + " from the uid-worker-assigner jar.";
    }

    @Override
    public final Optional<SqlAccess> sql() {
        return Optional.of(this);
    }

    @Override
    public final <T> T lend(Work<T> work) {
        return database.lend(work);
    }

    @Override
    public final void close() {
        database.close();
    }
}
