package io.github.uidkit.internal.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The end of a wait. It falls a little early, to leave time to report. */
public final class Deadline {
    private static final long MOST_MARGIN_NANOS = 100_000_000;

    private final Platform platform;
    private final long endNanos;

    public Deadline(Platform platform, long startNanos, Duration limit) {
        this.platform = platform;
        endNanos = startNanos + limit.toNanos() - Math.min(limit.toNanos() / 40, MOST_MARGIN_NANOS);
    }

    /** How long to sleep before asking again; 0 once the time is up. */
    public long sleepNanos() {
        return Math.max(0, endNanos - platform.nanos());
    }

    /** Waits for the event until the deadline, and says whether it came. */
    public boolean await(CompletableFuture<?> event) {
        for (long nanos; !event.isDone() && (nanos = sleepNanos()) > 0; ) {
            platform.await(event, nanos);
        }
        return event.isDone();
    }
}
