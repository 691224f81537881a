package io.github.uidkit.generator;

import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;

/**
 * Issues time-based 64-bit IDs: the types {@code cached} and {@code snowflake}. Any thread may call. A call that cannot
 * be served within {@code uid.timeout} throws a {@code UidException}.
 */
public interface UidGenerator {
    /** The next ID: unique, never negative, and larger than any this process was given before the call. */
    long getUID();

    /**
     * Fills the array with increasing IDs. If this throws, use none of them.
     *
     * @throws IllegalArgumentException if the array is longer than 16,777,216
     */
    void getUIDs(long[] ids);

    /** The layout of this generator's IDs. */
    Layout layout();

    /** See {@link Layout#parseUID}. */
    default String parseUID(long uid) {
        return layout().parseUID(uid);
    }

    /** See {@link Layout#decode}. */
    default UidParts decode(long uid) {
        return layout().decode(uid);
    }
}
