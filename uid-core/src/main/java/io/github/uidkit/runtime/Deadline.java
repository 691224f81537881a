package io.github.uidkit.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The end of a wait that {@code uid.timeout} bounds. It falls a little early, to leave time to report. */
public final class Deadline {
    private static final long MOST_MARGIN_NANOS = 100_000_000;

    private final Host host;
    private final Duration timeout;
    private final long endNanos;

    public Deadline(Host host, long startNanos, Duration timeout) {
        this.host = host;
        this.timeout = timeout;
        endNanos = startNanos + timeout.toNanos() - Math.min(timeout.toNanos() / 20, MOST_MARGIN_NANOS);
    }

    public long nanosLeft() {
        return Math.max(0, endNanos - host.nanos());
    }

    public boolean passed() {
        return nanosLeft() == 0;
    }

    /** Waits for the event until the deadline, and says whether it came. */
    public boolean await(CompletableFuture<?> event) {
        while (!event.isDone() && !passed()) {
            host.await(event, nanosLeft());
        }
        return event.isDone();
    }

    /** Waits for the given time, or until the deadline if that is sooner. */
    public void sleep(long nanos) {
        host.await(new CompletableFuture<>(), Math.min(nanos, nanosLeft()));
    }

    /** The timeout, as the settings write it. */
    @Override
    public String toString() {
        return Durations.format(timeout);
    }
}
