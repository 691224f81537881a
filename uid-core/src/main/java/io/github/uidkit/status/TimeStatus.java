package io.github.uidkit.status;

import java.time.Duration;
import java.util.OptionalLong;

/**
 * The figures that only time-based generators have.
 *
 * @param reservedLeft how long calls can go on if the store never answers again
 * @param ahead how far the latest ID's time is ahead of the clock
 * @param lifetimeLeft time until the layout runs out
 * @param workersHeld worker numbers that this process can issue from
 * @param workersFree numbers that nobody held at the last claim or renewal; for leased workers
 */
public record TimeStatus(
        Duration reservedLeft, Duration ahead, Duration lifetimeLeft, int workersHeld, OptionalLong workersFree) {}
