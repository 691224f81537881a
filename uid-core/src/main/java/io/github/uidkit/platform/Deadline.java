package io.github.uidkit.platform;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The end of a wait that {@code uid.timeout} bounds. It falls a little early, to leave time to report. */
public final class Deadline {
    private static final long MOST_MARGIN_NANOS = 100_000_000;

    private final Platform platform;

    private final long endNanos;

    public Deadline(Platform platform, long startNanos, Duration timeout) {
        this.platform = platform;

        endNanos = startNanos + timeout.toNanos() - Math.min(timeout.toNanos() / 20, MOST_MARGIN_NANOS);
    }

    public long nanosLeft() {
        return Math.max(0, endNanos - platform.nanos());
    }

    public boolean passed() {
        return nanosLeft() == 0;
    }

    /** Waits for the event until the deadline, and says whether it came. */
    public boolean await(CompletableFuture<?> event) {
        while (!event.isDone() && !passed()) {
            platform.await(event, nanosLeft());
        }
        return event.isDone();
    }
}
