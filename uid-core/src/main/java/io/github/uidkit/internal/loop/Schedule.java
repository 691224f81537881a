package io.github.uidkit.internal.loop;

import io.github.uidkit.internal.runtime.Routine;

/** When a task next wants a round. For the store's thread alone, except that any thread may wake or stop it. */
final class Schedule {
    private static final long FIRST_PAUSE_NANOS = 20_000_000;
    private static final long LONGEST_PAUSE_NANOS = 1_000_000_000;

    volatile boolean stopped;
    private volatile boolean woken;
    /** Whether a caller who is in no queue, as one of a gap-free series, has asked since its last good round for the store to be rebuilt. */
    boolean wanted;

    private long dueNanos = Routine.UNTIL_WOKEN;
    private long pausedUntilNanos = Long.MIN_VALUE;
    private long pauseNanos = FIRST_PAUSE_NANOS;

    void wake() {
        woken = true;
    }

    void dueAt(long nanos) {
        dueNanos = Math.min(dueNanos, nanos);
    }

    /** Keeps the task out of all rounds until a time, even if it is woken. */
    void pauseUntil(long nanos) {
        pausedUntilNanos = nanos;
        dueAt(nanos);
    }

    void unpause() {
        pausedUntilNanos = Long.MIN_VALUE;
    }

    /** On the monotonic clock. A stopped task wants its last round at once. */
    long nextNanos() {
        return stopped ? Long.MIN_VALUE : Math.max(pausedUntilNanos, woken ? Long.MIN_VALUE : dueNanos);
    }

    /** Says whether the task takes part in a round that begins now. If so, all that it had asked for is used up. */
    boolean takeTurn(long nowNanos, boolean allTasksJoin) {
        boolean due = nextNanos() <= nowNanos || (allTasksJoin && pausedUntilNanos <= nowNanos);
        if (due) {
            woken = false;
            dueNanos = Routine.UNTIL_WOKEN;
        }
        return due;
    }

    /**
     * The pause after a failed round. It backs off from 20 ms to 1 s, and is at least as long as the failed round took, so
     * that an overloaded store is not tried again at once.
     */
    long nextPauseNanos(long tookNanos) {
        long pause = Math.min(LONGEST_PAUSE_NANOS, Math.max(pauseNanos, tookNanos));
        pauseNanos = Math.min(LONGEST_PAUSE_NANOS, 2 * pause);
        return pause;
    }

    void resetPause() {
        pauseNanos = FIRST_PAUSE_NANOS;
    }
}
