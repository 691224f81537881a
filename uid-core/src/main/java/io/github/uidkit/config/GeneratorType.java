package io.github.uidkit.config;

/** The values of {@code uid.type}. */
public enum GeneratorType {
    /** Time-based IDs from a ring of ranges: the fastest. */
    CACHED,
    /** Time-based IDs, reading the clock on each call. */
    SNOWFLAKE,
    /** Dense numbers, reserved in batches. */
    SEGMENT,
    /** Dense numbers, one store round trip a call. */
    COUNTER,
    /** Business numbers made from a pattern. */
    SERIAL,
    /** UUIDs, with no store. */
    UUID
}
