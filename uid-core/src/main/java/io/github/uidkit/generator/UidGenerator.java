package io.github.uidkit.generator;

import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;

/**
 * Issues time-based 64-bit IDs: the types {@code cached} and {@code snowflake}.
 */
public interface UidGenerator extends UidSource {
    /**
     * The next ID of a layout with {@code shard-bits}. Its lowest bits are the key's, so with four of them
     * {@code id % 16 == key % 16}. On such a layout the calls that take no key are refused.
     *
     * @throws IllegalArgumentException if the layout has no shard
     */
    long getShardedUID(long key);

    /** The lowest bits of an ID, which are those of the key that it was made with. */
    default long shardOf(long id) {
        return layout().bits().shardOf(id);
    }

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
