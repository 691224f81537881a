package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.internal.stores.LockWaits;
import java.sql.SQLException;
import java.time.Duration;

/**
 * Which locks a transaction on PostgreSQL waits for once it holds some. To any other it {@linkplain LockWaits gives way}. Its first
 * statement must use one table. That one holds no other while it waits, and so always keeps its place in the queue.
 */
enum Patience {
    /** No limit is added: for a read, which lets go after each query, and for work that sets its own. */
    ANY_LOCK,

    /** A write's first try, since it costs least. */
    NO_LOCK,

    /**
     * Its later tries. Writers queue for a busy row, and one that kept leaving the queue would never be served. So each statement
     * after the first is planned under the limit, which locks its tables and no row, and is then run with none.
     */
    ROW_LOCKS;

    /** A whole transaction, which has been rolled back if it fails. */
    interface Write<T> {
        T with(Patience patience) throws SQLException;
    }

    /** Runs a write again each time that it has given way, for as long as a further try fits in the timeout. */
    static <T> T untilLetThrough(Duration timeout, Write<T> write) throws SQLException {
        long lastTryNanos = System.nanoTime()
                + timeout.minusMillis(LockWaits.LONGEST_MILLIS).toNanos();
        for (Patience patience = NO_LOCK; ; patience = ROW_LOCKS) {
            try {
                return write.with(patience);
            } catch (SQLException e) {
                if (!LockWaits.gaveWay(e) || System.nanoTime() - lastTryNanos >= 0) {
                    throw e;
                }
            }
        }
    }
}
