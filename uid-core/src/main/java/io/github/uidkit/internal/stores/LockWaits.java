package io.github.uidkit.internal.stores;

import java.sql.SQLException;

/**
 * Keeps UidKit out of deadlocks on PostgreSQL. Work on several tables holds one while it asks for the next, and so does a user's
 * migration or cleaner. After a second the server would end either of the two. So UidKit gives way well before that: its
 * transaction fails, which lets go of all that it holds.
 */
public final class LockWaits {
    public static final int LONGEST_MILLIS = 250;

    /** Sets the limit until the transaction ends. */
    public static final String LIMIT = "SET LOCAL lock_timeout = " + LONGEST_MILLIS + ";";

    private LockWaits() {}

    /** Whether a statement failed at that limit. */
    public static boolean gaveWay(SQLException failure) {
        return "55P03".equals(failure.getSQLState());
    }
}
