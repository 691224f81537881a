package io.github.uidkit.internal.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A thread that runs tasks by their due time, and outlives whatever they throw.
 *
 * <p>The JDK's pools lose their thread when the heap is short while it waits, and hand over tasks under a lock that a
 * paused caller could hold. Here neither waiting nor retrying allocates, and nothing locks.
 */
final class TaskThread implements Executor {
    private static final long RETRY_NANOS = 100_000_000;

    private final ConcurrentSkipListMap<Due, Runnable> tasks = new ConcurrentSkipListMap<>();
    private final AtomicLong order = new AtomicLong();
    private final long origin = System.nanoTime();
    private final Thread thread;
    private volatile long sleepsUntil = Long.MAX_VALUE;
    private volatile long closedAt = Long.MAX_VALUE;
    private @Nullable Runnable current;

    private record Due(long nanos, long order) implements Comparable<Due> {
        @Override
        public int compareTo(Due other) {
            return nanos == other.nanos ? Long.compare(order, other.order) : Long.compare(nanos, other.nanos);
        }
    }

    TaskThread(String name) {
        thread = SystemPlatform.daemon(name).newThread(this::loop);
        thread.start();
    }

    @Override
    public void execute(Runnable task) {
        schedule(task, 0);
    }

    Runnable schedule(Runnable task, long delayNanos) {
        Due due = new Due(now() + Math.max(0, delayNanos), order.incrementAndGet());
        tasks.put(due, task);
        if (due.nanos < sleepsUntil) {
            LockSupport.unpark(thread);
        }
        return () -> tasks.remove(due);
    }

    /** Ends the thread once it has run what is due now. */
    void close() {
        closedAt = now();
        LockSupport.unpark(thread);
    }

    void join(long nanos) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, nanos);
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    private void loop() {
        boolean more = true;
        while (more) {
            try {
                more = step();
            } catch (Throwable thrown) {
                LockSupport.parkNanos(RETRY_NANOS);
                more = closedAt == Long.MAX_VALUE;
                retryLater(thrown);
            }
        }
    }

    /**
     * Runs a task again later if it ran out of memory, which is the only failure that passes by itself. If even this fails,
     * the task stays current, and is the next to run.
     */
    @SuppressWarnings("EmptyCatch")
    private void retryLater(Throwable thrown) {
        try {
            boolean again = thrown instanceof OutOfMemoryError;
            if (current != null && again) {
                schedule(current, RETRY_NANOS);
            }
            current = null;
            LoggerFactory.getLogger(TaskThread.class)
                    .error("Background work failed{}.", again ? ", and is tried again" : "", thrown);
        } catch (Throwable stillShortOfMemory) {
            // The loop comes back here.
        }
    }

    private boolean step() {
        if (current == null) {
            // Say that the thread may sleep for ever before looking at the queue. Any task added from now on then
            // wakes it; in the other order, one could be missed.
            sleepsUntil = Long.MAX_VALUE;
            long end = closedAt;
            Map.Entry<Due, Runnable> first = tasks.firstEntry();
            long due = first == null ? Long.MAX_VALUE : first.getKey().nanos;
            if (due > end) {
                return false;
            }
            long now = now();
            if (first == null || due > now) {
                sleepsUntil = due;
                Thread.interrupted();
                LockSupport.parkNanos(due - now);
                return true;
            }
            sleepsUntil = 0;
            current = tasks.remove(first.getKey());
        }
        if (current != null) {
            current.run();
            current = null;
        }
        return true;
    }
}
