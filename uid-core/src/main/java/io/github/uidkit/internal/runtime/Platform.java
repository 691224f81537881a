package io.github.uidkit.internal.runtime;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** All that the protocols take from the machine. The simulation puts virtual time behind it. */
public interface Platform {
    /** The wall clock, which may step either way. */
    long millis();

    /** The monotonic clock. */
    long nanos();

    /** Whether a program has set the wall clock, as a test does. */
    default boolean hasGivenClock() {
        return false;
    }

    /** The host's time zone. */
    default ZoneId zone() {
        return ZoneOffset.UTC;
    }

    /** A random number from 0 up to, but not including, the bound. */
    int random(int bound);

    /** A text that no other call, in any process, returns. */
    String randomId();

    String name();

    long pid();

    /**
     * Runs a short task, which must not block, after a delay. Returns the action that cancels it. A task that runs out of memory,
     * here or on a {@link #newThread}, is run again after a pause.
     */
    Runnable schedule(Runnable task, long delayNanos);

    /** Starts a thread that runs tasks in order and is never interrupted. Tasks sent after close are dropped. */
    Executor newThread(String name);

    /** Runs the completion of a user's future, whose callbacks may block, away from UidKit's own threads. */
    void deliver(Runnable completion);

    /** Parks until the event completes, in any way, or the time is up. */
    void await(CompletableFuture<?> event, long nanos);

    /** Stops the threads once they have run what is queued, waiting for that no longer than given. */
    void close(long nanos);
}
