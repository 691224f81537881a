package io.github.uidkit.generator;

import java.util.concurrent.CompletableFuture;

/**
 * Issues 64-bit IDs, whether they are time-based or counted. Any thread may call. A call that cannot be served within
 * {@code uid.timeout} throws a {@code UidException}.
 */
public interface UidSource {
    /**
     * The next ID: unique, never negative, and larger than any that this thread was given before. Unless {@code
     * ordering=thread} is set, it is also larger than any that another thread of this process was given before the call.
     */
    long getUID();

    /**
     * Fills the array with increasing IDs. If this throws, use none of them.
     *
     * @throws IllegalArgumentException if the array is longer than 16,777,216
     */
    void getUIDs(long[] ids);

    /** {@link #getUID()} without blocking. With an ID in hand the future is complete already. */
    CompletableFuture<Long> getUIDAsync();

    /**
     * {@link #getUIDs} without blocking. With the IDs in hand the future is complete already.
     *
     * @throws IllegalArgumentException if the count is negative or above 16,777,216
     */
    CompletableFuture<long[]> getUIDsAsync(int count);

    /** A cursor, for a thread or a task that takes many IDs. That of a {@code counter} takes none ahead. */
    UidCursor cursor();
}
