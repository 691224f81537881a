package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.Looks;
import io.github.uidkit.internal.admission.StorePolicy;
import io.github.uidkit.internal.recovery.ServerWatch;
import io.github.uidkit.internal.recovery.Sightings;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.runtime.Routine;
import io.github.uidkit.internal.stores.Failures;
import io.github.uidkit.internal.stores.HeapStore;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread on which a store is called, so that a hung socket holds up no caller, and no caller's transaction or
 * interrupt reaches the store.
 *
 * <p>It works in rounds. A round gathers the {@link Task}s that are due, makes sure that each has a fence, and runs each
 * kind's {@link Protocol} on all of that kind together. Every 20 seconds all tasks join a round, so an idle generator
 * still learns of an outage or a failover. Other threads only add tasks and jobs, and wake the loop.
 */
public final class StoreLoop {
    private static final Logger LOG = LoggerFactory.getLogger(StoreLoop.class);
    private static final long HEARTBEAT_NANOS = 20_000_000_000L;
    private static final long LEAST_PROBE_GAP_NANOS = 1_000_000_000;
    private static final long LINGER_NANOS = 250_000_000;

    private static final long BUSY_LINGER_NANOS = 10_000_000_000L;
    private static final int PHASE_BOUND = 2_000_000_000;
    static final int MOST_ATTEMPTS = 4;

    private final Platform platform;
    private final BatchStore store;
    private final Failures failures;
    private final Executor thread;
    private final Routine routine;
    final ServerWatch server;
    final Fencing fencing;
    final Looks looks;
    private final StorePolicy policy;

    /** What examinations have seen of this store's counters. */
    public final Sightings sightings = new Sightings();

    private final long phaseNanos;
    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> jobs = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private volatile boolean closing;
    private volatile boolean probeWanted;
    private volatile boolean staysConnected;
    private long heartbeatNanos = Routine.UNTIL_WOKEN;
    private long nextProbeNanos = Long.MIN_VALUE;
    private long restNanos = Routine.UNTIL_WOKEN;

    private long busyUntilNanos = Long.MIN_VALUE;
    private boolean suspended;

    private boolean allReleased = true;

    /** The warner is run once, with the store's time, when the store has first been prepared. */
    public StoreLoop(
            Platform platform,
            BatchStore store,
            Failures failures,
            Executor thread,
            boolean trustsDurability,
            Looks looks,
            BiConsumer<StoreLoop, OptionalLong> warner) {
        this.looks = looks;
        this.platform = platform;
        this.failures = failures;
        this.store = store;
        this.thread = thread;
        policy = new StorePolicy(store, failures.store(), trustsDurability);
        server = new ServerWatch(store, this, platform, policy::forget, this::heartbeatWithin);
        fencing = new Fencing(this, store, platform, warner);
        routine = new Routine(platform, thread, this::work);
        phaseNanos = platform.random(PHASE_BOUND);
    }

    private long work() {
        if (closed.isDone()) {
            return Routine.UNTIL_WOKEN;
        }
        // Read the close flag and the jobs before the tasks. Whatever a thread asked of the tasks before it sent a
        // job, or closed, is then done before that job or close.
        boolean last = closing;
        int jobCount = jobs.size();
        if (suspended) {
            return whileSuspended(last);
        }
        long now = platform.nanos();
        boolean probe = now >= probeNanos() && !last;
        if (probe) {
            probeWanted = false;
            nextProbeNanos = now + LEAST_PROBE_GAP_NANOS;
        }
        if (probe || heartbeatNanos == Routine.UNTIL_WOKEN) {
            heartbeatNanos = beatNanos(HEARTBEAT_NANOS);
        }
        tasks.removeIf(task -> task.schedule.stopped && !task.holdsAnything());
        List<Task> due = new ArrayList<>();
        tasks.stream().filter(task -> task.join(now, probe)).forEach(due::add);
        if (!due.isEmpty()) {
            runRound(due, now);
        }
        for (int i = 0; i < jobCount; i++) {
            jobs.remove().run();
        }
        if (last) {
            closeStore();
            return Routine.UNTIL_WOKEN;
        }
        if (!due.isEmpty() || jobCount > 0) {
            restNanos =
                    staysConnected ? Routine.UNTIL_WOKEN : Math.max(platform.nanos() + LINGER_NANOS, busyUntilNanos);
        } else if (now >= restNanos) {
            restNanos = Routine.UNTIL_WOKEN;
            store.releaseConnection();
        }
        long next = tasks.isEmpty() ? restNanos : Math.min(restNanos, probeNanos());
        for (Task task : tasks) {
            next = Math.min(next, task.schedule.nextNanos());
        }
        return Math.max(now, next);
    }

    /** One turn of the loop during a checkpoint. It runs no round and no job, since either would open a connection. */
    private long whileSuspended(boolean last) {
        if (last) {
            closeStore();
        }
        return Routine.UNTIL_WOKEN;
    }

    private long probeNanos() {
        return probeWanted ? nextProbeNanos : heartbeatNanos;
    }

    private void runRound(List<Task> due, long beganNanos) {
        List<Task> unawaited = due.stream()
                .filter(task -> task.rebuilds() && !task.isAwaited())
                .toList();
        attemptUntilFenced(due);
        // A caller who has come meanwhile, after a cleaning, must not be refused for what was met during it.
        for (Task task : unawaited) {
            if (task.leftWith instanceof UidSettingsException met && mustLookAgain(task)) {
                task.leftWith = new UidUnavailableException(String.valueOf(met.getMessage()), met);
            }
        }
        long tookNanos = platform.nanos() - beganNanos;
        for (Task task : due) {
            if (task.isLastRound()) {
                tasks.remove(task);
                allReleased &= task.leftWith == null || task.notes().isPresent();
            } else if (task.leftWith != null) {
                task.failed(failures.classify(task.leftWith), tookNanos);
            } else if (task.inRound) {
                task.succeeded();
            }
        }
    }

    /** A task whose fence broke looks at the store again at once, and goes through the round anew. */
    private void attemptUntilFenced(List<Task> due) {
        List<Task> open = due;
        for (int attempt = 1; attempt <= MOST_ATTEMPTS && !open.isEmpty(); attempt++) {
            open.forEach(task -> task.inRound = true);
            open.forEach(task -> task.leftWith = null);
            attempt(open, batch -> {
                fencing.fence(batch);
                RecordRounds.writeNotes(batch, this);
                Admitting.whileServing(batch);
                Protocol.of(batch).forEach(protocol -> protocol.runWork(batch));
                batch.each(task -> task.notes().ifPresent(notes -> task.dueAt(notes.nextWriteNanos())));
            });
            open = open.stream().filter(StoreLoop::mustLookAgain).toList();
            open.forEach(task -> task.recovery.dropFence());
        }
    }

    /** A table that has been dropped shows as a fault that needs a person. A task that rebuilds makes the table anew. */
    private static boolean mustLookAgain(Task task) {
        return task.leftWith instanceof Fence.Broken
                || (task.leftWith instanceof UidSettingsException && task.admitted && task.rebuilds());
    }

    /** Whatever the steps throw, an Error too, becomes the failure of each task that was still in the round. */
    void attempt(List<Task> some, Consumer<Batch<Task>> steps) {
        try {
            steps.accept(Batch.of(store, some));
        } catch (Throwable thrown) {
            RuntimeException cause = thrown instanceof Fence.Broken broken ? broken : failures.classify(thrown);
            if (!(thrown instanceof Fence.Broken)) {
                server.countOutage();
            }
            some.stream().filter(task -> task.inRound).forEach(task -> task.leave(cause));
        }
    }

    /** Brings the next heartbeat forward. */
    private void heartbeatWithin(long nanos) {
        heartbeatNanos = Math.min(heartbeatNanos, platform.nanos() + nanos);
    }

    /** Has every task look at the store in the next round, even one that is pausing after a failure. */
    void probeAtOnce() {
        tasks.forEach(task -> task.schedule.unpause());
        heartbeatWithin(0);
        nextProbeNanos = Long.MIN_VALUE;
    }

    /** Runs a one-off job after the next round, unless its answer is withdrawn first. Any thread may call. */
    public <T> CompletableFuture<T> submit(Function<BatchStore, T> job) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        submit(job, answer, false);
        return answer;
    }

    private <T> void submit(Function<BatchStore, T> job, CompletableFuture<T> answer, boolean repeats) {
        jobs.add(() -> {
            try {
                if (!answer.isDone()) {
                    answer.complete(job.apply(store));
                }
            } catch (Throwable thrown) {
                UidException failure = failures.classify(thrown);
                if (repeats && failure instanceof UidUnavailableException) {
                    platform.schedule(() -> submit(job, answer, true), LINGER_NANOS);
                } else {
                    answer.completeExceptionally(failure);
                }
            }
        });
        wake();
    }

    /** The same for a job that may be repeated, which is tried again through an outage. Any thread may call. */
    public <T> CompletableFuture<T> submitUntilAnswered(Function<BatchStore, T> job) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        submit(job, answer, true);
        return answer;
    }

    void add(Task task) {
        tasks.add(task);
    }

    void remove(Task task) {
        tasks.remove(task);
    }

    void wake() {
        routine.wake();
    }

    /** Has every task check its store in the next round, but at most once a second. Any thread may call. */
    public void probe() {
        probeWanted = true;
        wake();
    }

    /** Has every task make sure that all is well, without the wait of {@link #probe}, and then runs a job. Any thread may call. */
    public <T> CompletableFuture<T> afterProbe(Function<BatchStore, T> job) {
        return submit(same -> {
                    nextProbeNanos = Long.MIN_VALUE;
                    probeWanted = true;
                    return true;
                })
                .thenCompose(asked -> submit(job));
    }

    /** Keeps the connection while idle, for a generator whose every call waits for the store. Any thread may call. */
    public void stayConnected() {
        staysConnected = true;
    }

    /**
     * Keeps the connection for some seconds after this round, because more work is likely. A login costs milliseconds of
     * processor time here and on the server, and on a small machine that takes the processor from callers.
     */
    public void expectMoreWork() {
        busyUntilNanos = platform.nanos() + BUSY_LINGER_NANOS;
    }

    /** Stops all rounds and jobs for a checkpoint. The event completes when none is under way. Any thread may call. */
    public CompletableFuture<Void> suspend() {
        return CompletableFuture.runAsync(() -> suspended = true, thread);
    }

    /** While it is suspended, gives back what the tasks hold and closes the connections. Any thread may call. */
    public CompletableFuture<Void> disconnect() {
        return CompletableFuture.runAsync(
                () -> {
                    List<Task> holders =
                            tasks.stream().filter(Task::holdsAnything).toList();
                    holders.forEach(Task::joinToRelease);
                    attemptUntilFenced(holders);
                    tasks.forEach(task -> task.recovery.dropFence());
                    fencing.storeClosed();
                    store.close();
                },
                thread);
    }

    /** Runs something between rounds, even while it is suspended. Any thread may call. */
    public void onOwnThread(Runnable action) {
        thread.execute(action);
    }

    /** Ends a suspension. Every task then looks at the store afresh. Any thread may call. */
    public void resume() {
        thread.execute(() -> {
            suspended = false;
            tasks.forEach(task -> task.schedule.unpause());
            tasks.forEach(Task::wake);
            wake();
        });
    }

    /** Closes the store after its stopped tasks' last round. The event says whether they gave everything back. */
    public CompletableFuture<Boolean> close() {
        closing = true;
        wake();
        return closed;
    }

    public boolean isClosed() {
        return closed.isDone();
    }

    private void closeStore() {
        try {
            store.close();
        } catch (RuntimeException e) {
            LOG.debug("{} did not close cleanly", this, failures.classify(e));
        } finally {
            closed.complete(allReleased);
        }
    }

    /** Whether the store lives and dies with this process, as one for tests does. */
    public boolean isInMemory() {
        return store instanceof HeapStore;
    }

    /** What the store says of itself, such as whether it is in this process's memory, and what follows from that. */
    public StorePolicy policy() {
        return policy;
    }

    /** The store, for calls that are too rare to batch. */
    public BatchStore store() {
        return store;
    }

    /** The time by the store's own clock, if it has one. */
    public OptionalLong clockMillis() {
        return server.clockMillis();
    }

    /**
     * When to repeat work that has the given period. The time may be up to half a period early, so that this store's tasks
     * fall into one round. Each process picks its own beat, so processes do not all call at once.
     */
    public long beatNanos(long periodNanos) {
        long due = platform.nanos() + periodNanos;
        return due - Math.floorMod(due - phaseNanos, Long.highestOneBit(periodNanos / 2));
    }

    @Override
    public String toString() {
        return failures.store();
    }
}
