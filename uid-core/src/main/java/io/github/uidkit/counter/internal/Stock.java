package io.github.uidkit.counter.internal;

import io.github.uidkit.runtime.Host;

/**
 * Decides how many IDs a segment generator should have in hand: ten minutes' worth at the recent rate, but at most eight
 * times what it has used, since a process that stops wastes them all; and at least two first steps.
 */
final class Stock {
    private static final double RESERVE_NANOS = 600e9;
    private static final long RATE_WINDOW_NANOS = 30_000_000_000L;
    private static final int MOST_TIMES_USED = 8;

    /** The stock is looked at each time a range is opened, so a range is a small part of it. */
    private static final int RANGES_PER_STOCK = 64;

    private final Host host;
    private final long step;
    private final long maxStep;
    private volatile Sample older;
    private volatile Sample newer;
    private volatile long target;

    private record Sample(long nanos, long used) {}

    Stock(Host host, CounterSettings settings) {
        this.host = host;
        step = settings.step();
        maxStep = settings.maxStep();
        newer = new Sample(host.nanos(), 0);
        older = newer;
        target = 2 * step;
    }

    long rangeSize() {
        return Math.max(1, Math.max(step / 4, target / RANGES_PER_STOCK));
    }

    /** How many IDs to fetch now: a whole number of steps, or 0. For one thread at a time. */
    long shortfall(long used, long inHand) {
        long now = host.nanos();
        if (now - newer.nanos() >= RATE_WINDOW_NANOS) {
            older = newer;
            newer = new Sample(now, used);
        }
        double reserve = (double) (used - older.used()) * RESERVE_NANOS / (double) Math.max(1, now - older.nanos());
        long wanted = Math.max(2 * step, (long) Math.min(reserve, (double) used * MOST_TIMES_USED));
        target = wanted;
        long missing = wanted - inHand;
        return missing > Math.max(step, wanted / 4) ? Math.min(maxStep, missing / step * step) : 0;
    }
}
