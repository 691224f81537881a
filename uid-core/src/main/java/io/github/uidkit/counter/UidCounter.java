package io.github.uidkit.counter;

/**
 * Issues dense numbers: the types {@code segment} and {@code counter}. Any thread may call. A call that cannot be served
 * within {@code uid.timeout} throws a {@code UidException}.
 */
public interface UidCounter {
    /** The next number: unique, and larger than any this process was given before the call. */
    long getUID();

    /**
     * Fills the array with increasing numbers. If this throws, use none of them.
     *
     * @throws IllegalArgumentException if the array is longer than 16,777,216
     */
    void getUIDs(long[] ids);
}
