package io.github.uidkit.store;

/**
 * One entry in the history of a worker number.
 *
 * @param version the version that the claim gave the row
 * @param inheritedMark the mark it found, or -1 on a new row: where the claim before it ended
 * @param firstTick the first tick that the claimant may use
 */
public record WorkerClaim(long worker, long version, long inheritedMark, long firstTick, String host, long pid) {}
