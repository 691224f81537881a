package io.github.uidkit.store;

import java.sql.Connection;
import java.util.List;
import java.util.OptionalLong;

/**
 * Counters that are added to in a caller's own transaction, which is what a gap-free series needs. Only a SQL store has
 * one. A call that cannot be served so throws {@code UidSettingsException} with the reason.
 */
public interface Ledger {
    /** Says which database the store is. This is called as the store's other methods are. */
    Database database();

    /** The connections of the transactions that a framework has open on the calling thread. Any thread may call. */
    List<Connection> currentTransactions();

    /** One database. Any thread may call. */
    interface Database {
        /**
         * Adds to a counter that has been committed, and keeps it locked until the transaction ends.
         *
         * @param transactions the caller's, of which the one on this database is used
         * @return the first number taken; or empty, having taken none, if the last would be above the largest
         */
        OptionalLong take(List<Connection> transactions, BatchStore.Counter counter, int count, long largest);
    }
}
