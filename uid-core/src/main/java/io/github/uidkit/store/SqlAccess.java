package io.github.uidkit.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** The parts of a store that only a SQL database has. The rules of {@link BatchStore} apply. */
public interface SqlAccess {
    /** Lends the store's connection, in auto-commit, to work that only reads. The user's ID columns are read through it. */
    <T> T lend(Work<T> work);

    /** The table of the name given, or {@code WORKER_NODE} for an empty name. */
    NodeTable nodeTable(String table);

    /** The way into callers' transactions, if this store can have one. This call does no I/O. */
    default Optional<Ledger> ledger() {
        return Optional.empty();
    }

    /** What is done with the connection. */
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }
}
