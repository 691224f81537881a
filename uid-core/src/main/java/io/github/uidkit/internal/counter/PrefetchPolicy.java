package io.github.uidkit.internal.counter;

import io.github.uidkit.internal.runtime.Platform;
import java.time.Duration;

/**
 * Decides how many IDs a segment generator should have in hand. It aims for ten minutes' worth at the recent rate, and never
 * less than two first steps. A process that stops wastes what it holds, so it keeps at most eight times what it has used.
 *
 * <p>Where a failover can forget recent fetches, those must add up to less than a recovery skips. So one batch is at most a
 * quarter of that, and the stock is built up slowly. If callers alone use more than the gap within the replication lag,
 * building slowly would protect nothing, and it fetches freely.
 */
final class PrefetchPolicy {
    static final Duration RESERVE = Duration.ofMinutes(10);

    private static final double RESERVE_NANOS = (double) RESERVE.toNanos();
    private static final long RATE_WINDOW_NANOS = 30_000_000_000L;
    private static final int MOST_TIMES_USED = 8;

    /** The stock is looked at each time a range is opened, so a range is a small part of it. */
    private static final int RANGES_PER_STOCK = 64;

    /** Building the stock may take one recovery gap in this time. */
    private static final double GAP_NANOS = 200e9;

    /** The replication lag that the gap should cover. */
    private static final double LAG_NANOS = 15e9;

    private final Platform platform;
    private final long bornNanos;
    private final long step;
    private final long maxStep;
    private volatile Sample older;
    private volatile Sample newer;
    private volatile long target;

    private record Sample(long nanos, long used) {}

    PrefetchPolicy(Platform platform, CounterSettings settings) {
        this.platform = platform;
        bornNanos = platform.nanos();
        step = settings.step();
        maxStep = settings.maxStep();
        newer = new Sample(bornNanos, 0);
        older = newer;
        target = 2 * step;
    }

    long rangeSize() {
        return Math.max(1, Math.max(step / 4, target / RANGES_PER_STOCK));
    }

    /**
     * How many IDs to fetch now, or 0. For one thread at a time.
     *
     * @param left how many IDs the counter has left
     */
    long shortfall(long used, long inHand, CounterSet.Cover cover, long left) {
        long gap = cover.gap();
        long now = platform.nanos();
        if (now - newer.nanos() >= RATE_WINDOW_NANOS) {
            older = newer;
            newer = new Sample(now, used);
        }
        double reserve = (double) (used - older.used()) * RESERVE_NANOS / (double) Math.max(1, now - older.nanos());
        reserve = Math.min(reserve, Math.min((double) used * MOST_TIMES_USED, left / 16.0));
        if (gap > 0
                && (double) (used - older.used()) * LAG_NANOS / Math.max(1e9, (double) (now - older.nanos()))
                        < (double) gap) {
            reserve = Math.min(reserve, used / 4.0 + (double) gap * (0.1 + (double) (now - bornNanos) / GAP_NANOS));
        }
        long largest = gap > 0 ? Math.min(maxStep, Math.max(1, Math.max(gap / 4, cover.busiestMinute() / 2))) : maxStep;
        // Near max-id a whole step could be all that is left, and a restart would waste it.
        long unit = Math.min(Math.min(step, largest), Math.max(1, left / 16));
        long wanted = Math.max(2 * unit, (long) reserve);
        target = wanted;
        long missing = wanted - inHand;
        if (missing > Math.max(unit, wanted / 4)) {
            return used == 0 ? unit : Math.min(largest, missing / unit * unit);
        }
        return 0;
    }
}
