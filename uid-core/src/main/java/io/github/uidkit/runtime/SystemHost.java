package io.github.uidkit.runtime;

import io.github.uidkit.error.UidUnavailableException;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The real machine. Its threads are daemons, so a program that forgets {@code close()} still exits. */
public final class SystemHost implements Host {
    private final InstantSource clock;
    private final ScheduledThreadPoolExecutor timer;
    private final List<ExecutorService> executors = new CopyOnWriteArrayList<>();

    public SystemHost(InstantSource clock) {
        this.clock = clock;
        timer = new ScheduledThreadPoolExecutor(1, daemon("uid-timer"), new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        executors.add(timer);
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
    public int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    @Override
    public String token() {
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
        Future<?> scheduled = timer.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }

    @Override
    public Executor newThread(String name) {
        ExecutorService executor = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                daemon(name),
                new ThreadPoolExecutor.DiscardPolicy());
        executors.add(executor);
        return executor;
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
        executors.forEach(ExecutorService::shutdown);
        try {
            for (ExecutorService executor : executors) {
                executor.awaitTermination(end - nanos(), TimeUnit.NANOSECONDS);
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
