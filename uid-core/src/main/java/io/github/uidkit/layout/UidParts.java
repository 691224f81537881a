package io.github.uidkit.layout;

import java.time.Instant;

/**
 * A time-based ID, taken apart.
 *
 * @param time when the ID's tick starts
 */
public record UidParts(Instant time, long datacenter, long worker, long sequence) {}
