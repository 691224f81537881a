package io.github.uidkit.store.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.platform.Platform;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Background work on a store that runs one at a time: when woken, when it asked to, and after each failure, with pauses
 * that grow from 20 ms to 1 s. Any thread may wake it; nothing locks.
 *
 * <p>{@code wanted} is cleared as a run begins and read after {@code turn} is freed, so no wake-up is lost. A failed run
 * keeps the turn through its pause, so that starved callers cannot hurry the retry.
 */
public final class Routine {
    /** A run's answer: not again until woken. */
    public static final long REST = -1;

    /** A run's answer: again after a pause, as if it had failed. */
    public static final long RETRY = -2;

    private static final int FIRST_PAUSE_NANOS = 20_000_000;
    private static final int LONGEST_PAUSE_NANOS = 1_000_000_000;

    private final Platform platform;
    private final Supplier<Run> next;
    private final Consumer<UidException> onFailure;
    private final AtomicReference<@Nullable Object> turn = new AtomicReference<>();
    private volatile boolean wanted;
    private volatile boolean stopped;
    private volatile Runnable cancelTimer = () -> {};
    private int pauseNanos = FIRST_PAUSE_NANOS;

    /** A job and where it runs. It answers with the nanoseconds until the next run, {@link #REST} or {@link #RETRY}. */
    public record Run(StoreClient store, Supplier<CompletableFuture<Long>> job) {}

    public Routine(Platform platform, Supplier<Run> next, Consumer<UidException> onFailure) {
        this.platform = platform;
        this.next = next;
        this.onFailure = onFailure;
    }

    public void wake() {
        wanted = true;
        Object mine = turn.get() == null && !stopped ? new Object() : null;
        if (mine == null || !turn.compareAndSet(null, mine)) {
            return;
        }
        try {
            Run run = next.get();
            long sentNanos = platform.nanos();
            run.store.thread().run(() -> begin(mine, run), delay -> ended(mine, delay), failure -> {
                onFailure.accept(failure);
                // A store that is slow to say no is overrun, and asking again at once would keep it so.
                pauseNanos = (int) Math.min(LONGEST_PAUSE_NANOS, Math.max(pauseNanos, platform.nanos() - sentNanos));
                ended(mine, RETRY);
            });
        } catch (Throwable notSent) {
            turn.compareAndSet(mine, null);
            throw notSent;
        }
    }

    public void stop() {
        stopped = true;
        cancelTimer.run();
    }

    private CompletableFuture<Long> begin(Object mine, Run run) {
        if (stopped || !mine.equals(turn.get())) {
            return CompletableFuture.completedFuture(REST);
        }
        wanted = false;
        return run.job.get();
    }

    private void ended(Object mine, long delayNanos) {
        if (delayNanos == RETRY) {
            // Scattered, so that a crowd that was turned away together does not come back together.
            int pause = pauseNanos - platform.random(pauseNanos / 2);
            pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
            platform.schedule(
                    () -> {
                        turn.compareAndSet(mine, null);
                        wake();
                    },
                    pause);
        } else if (mine.equals(turn.get())) {
            pauseNanos = FIRST_PAUSE_NANOS;
            cancelTimer.run();
            cancelTimer = delayNanos == REST ? () -> {} : platform.schedule(this::wake, delayNanos);
            turn.set(null);
            if (wanted) {
                wake();
            }
        }
    }
}
