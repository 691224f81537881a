package io.github.uidkit.ring;

/**
 * How ranges reach callers.
 *
 * @param size slots in the ring, a power of two
 * @param refillPercent the ring is refilled when less full than this
 * @param stripes how many per-thread ranges there are, a power of two; 0 keeps one order for the whole process
 */
public record RingSettings(int size, int refillPercent, int stripes) {}
