package io.github.uidkit.internal.runtime;

import io.github.uidkit.error.UidUnavailableException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The real machine. Its threads are daemons, so a program that forgets {@code close()} still exits. */
public final class SystemPlatform implements Platform {

    private final InstantSource clock;

    /** Unlike a generator with a seed in the heap, this gives each restored copy of a process its own numbers. */
    private final SecureRandom random = new SecureRandom();

    private final TaskThread timer = new TaskThread("uid-timer");
    private final List<TaskThread> threads = new CopyOnWriteArrayList<>(List.of(timer));

    private final Callbacks callbacks = new Callbacks();

    public SystemPlatform(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public long millis() {
        return clock.millis();
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public boolean hasGivenClock() {
        return !clock.equals(InstantSource.system())
                && !clock.equals(Clock.systemUTC())
                && !clock.equals(Clock.system(ZoneId.systemDefault()));
    }

    @Override
    public ZoneId zone() {
        return ZoneId.systemDefault();
    }

    @Override
    public int random(int bound) {
        return random.nextInt(bound);
    }

    @Override
    public String randomId() {
        return UUID.randomUUID().toString();
    }

    @Override
    public String name() {
        return HostName.get();
    }

    @Override
    public long pid() {
        return ProcessHandle.current().pid();
    }

    @Override
    public Runnable schedule(Runnable task, long delayNanos) {
        return timer.schedule(task, delayNanos);
    }

    @Override
    public Executor newThread(String name) {
        TaskThread thread = new TaskThread(name);
        threads.add(thread);
        return thread;
    }

    @Override
    public void deliver(Runnable completion) {
        callbacks.execute(completion);
    }

    @Override
    public void await(CompletableFuture<?> event, long nanos) {
        try {
            event.get(nanos, TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException expected) {
            // The caller looks at the event itself.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UidUnavailableException("The thread was interrupted while it waited for UidKit.", e);
        }
    }

    @Override
    public void close(long nanos) {
        long end = nanos() + nanos;
        threads.forEach(TaskThread::close);
        callbacks.close();
        try {
            for (TaskThread thread : threads) {
                thread.join(end - nanos());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Makes named daemon threads. */
    public static ThreadFactory daemon(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
