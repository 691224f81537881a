package io.github.uidkit.layout;

/** The IDs from {@code lowest} to {@code highest}, both included, as SQL's {@code BETWEEN} takes them. */
public record UidRange(long lowest, long highest) {}
