package io.github.uidkit.store;

import java.util.List;
import java.util.OptionalLong;

/** Named counters. Each holds the first value that nobody has reserved, as Leaf's {@code max_id} does. */
public interface CounterTable {
    /** A counter's value, or empty if the counter or its table does not exist. */
    OptionalLong read(String tag);

    /**
     * Creates a counter, unless it exists.
     *
     * @param step a hint kept for Leaf servers that share the table
     */
    void insert(String tag, long value, int step);

    /** Adds atomically and returns the sum; empty if the counter does not exist. Fails rather than overflow. */
    OptionalLong add(String tag, long amount);

    /** The tags that start with a prefix of letters, digits and colons, all read at one moment. */
    List<String> tags(String prefix);

    /** Removes a counter, if it exists. */
    void delete(String tag);
}
