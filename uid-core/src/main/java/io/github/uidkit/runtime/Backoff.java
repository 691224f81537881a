package io.github.uidkit.runtime;

/** The pauses between attempts on a failing store: 20 ms, doubling to 1 s. For one thread at a time. */
public final class Backoff {
    private static final long FIRST_NANOS = 20_000_000;
    private static final long LONGEST_NANOS = 1_000_000_000;

    private long nextNanos = FIRST_NANOS;

    public long nextNanos() {
        long pause = nextNanos;
        nextNanos = Math.min(2 * pause, LONGEST_NANOS);
        return pause;
    }

    public void reset() {
        nextNanos = FIRST_NANOS;
    }
}
