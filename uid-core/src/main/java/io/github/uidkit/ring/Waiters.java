package io.github.uidkit.ring;

import io.github.uidkit.platform.Platform;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Calls that found no ID, served first come, first served. Whoever joins the queue serves it, and so does a timer.
 *
 * <p>While anybody waits, a caller who finds the open range spent joins the back instead of opening the next. A scarce
 * range is opened a share at a time, for one waiter each, whose thread then runs until that share is spent. So threads
 * in tight loops take turns. If a share is not spent within a millisecond, all the rest are served from it.
 */
final class Waiters {
    private static final long TURN_NANOS = 1_000_000;

    private final Platform platform;
    private final OpenRange open;
    private final Runnable afterOpening;
    private final Deque<Waiter> queue = new ConcurrentLinkedDeque<>();
    private final AtomicInteger count = new AtomicInteger();
    private final AtomicReference<Runnable> cancelTimer = new AtomicReference<>(() -> {});

    private static final class Waiter {
        final long[] ids;
        final CompletableFuture<long[]> answer = new CompletableFuture<>();

        /** Touched only by the thread that has taken the waiter off the queue. */
        int filled;

        Waiter(long[] ids, int filled) {
            this.ids = ids;
            this.filled = filled;
        }
    }

    Waiters(Platform platform, OpenRange open, Runnable afterOpening) {
        this.platform = platform;
        this.open = open;
        this.afterOpening = afterOpening;
    }

    boolean any() {
        return count.get() > 0;
    }

    /** Queues a call for the rest of an array. Completing the answer from outside withdraws it. */
    CompletableFuture<long[]> join(long[] ids, int filled) {
        Waiter waiter = new Waiter(ids, filled);
        queue.add(waiter);
        count.incrementAndGet();
        serve();
        return waiter.answer;
    }

    void serve() {
        for (Waiter waiter = queue.poll(); waiter != null; waiter = queue.poll()) {
            long pauseNanos = 0;
            try {
                pauseNanos = waiter.answer.isDone() ? 0 : serve(waiter);
            } catch (Throwable thrown) {
                waiter.answer.completeExceptionally(thrown);
            }
            if (waiter.answer.isDone()) {
                count.decrementAndGet();
            }
            if (pauseNanos > 0 && open.get() != OpenRange.STOPPED) {
                // The new timer is set before the old is cancelled, so one always stands.
                cancelTimer
                        .getAndSet(platform.schedule(this::serve, pauseNanos))
                        .run();
                return;
            }
        }
    }

    /** Completes the waiter or puts it back, and returns how long to pause before serving the next. */
    private long serve(Waiter waiter) {
        boolean ownShare = false;
        while (true) {
            Range range = open.get();
            int taken = range.takeInto(waiter.ids, waiter.filled);
            waiter.filled += taken;
            if (waiter.filled == waiter.ids.length) {
                waiter.answer.complete(waiter.ids);
                return ownShare && range.left() > 0 ? TURN_NANOS : 0;
            }
            if (taken > 0) {
                queue.addLast(waiter);
                return 0;
            }
            int shares = count.get();
            if (!open.advance(range, shares)) {
                long pauseNanos = open.source.starved(range);
                queue.addFirst(waiter);
                return pauseNanos;
            }
            afterOpening.run();
            ownShare = shares > 1 && open.source.scarce(open.get());
        }
    }
}
