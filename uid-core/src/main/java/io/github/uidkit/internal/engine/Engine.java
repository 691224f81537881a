package io.github.uidkit.internal.engine;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Deadline;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.runtime.Rethrow;
import io.github.uidkit.internal.runtime.SystemPlatform;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.stores.Providers;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.worker.Assigner;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts, holds and stops generators. {@code Uids} is its public face.
 *
 * <p>A start belongs to no caller: it runs in the background until it succeeds or needs a person, and callers only wait
 * for it. So a slow one is never thrown away, and interrupting one caller harms no other. A generator is entered in
 * {@code launches} before it does anything, under the lock that {@code close} takes, so a close finds and stops every
 * generator, however far its start has got.
 */
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private volatile Settings settings;
    private volatile Supplier<Settings> latest = this::settings;
    private final Platform platform;
    private final OpenStores stores;
    private final Map<String, Launch> launches = new ConcurrentHashMap<>();
    private final Object closing = new Object();
    private boolean closed;
    private boolean suspended;

    @SuppressWarnings("UnusedVariable") // It keeps the registration alive.
    private @Nullable Checkpoints checkpoints;

    private record Launch(GeneratorSettings settings, Context context, AbstractGenerator generator) {
        boolean hasFailed() {
            return context.startup().outcome().isCompletedExceptionally();
        }
    }

    public Engine(Settings settings, InstantSource clock) {
        this(settings, new SystemPlatform(clock), Providers::open);
        checkpoints = Checkpoints.register(this);
    }

    public Engine(Settings settings, Platform platform, Function<StoreSettings, BatchStore> opener) {
        this.settings = settings;
        this.platform = platform;
        stores = new OpenStores(platform, opener);
    }

    public Settings settings() {
        return settings;
    }

    /** Has the settings asked for again before each start. Call it before the first. */
    public void follow(Supplier<Settings> later) {
        latest = later;
    }

    public Platform platform() {
        return platform;
    }

    /** Starts every configured generator, together, or none. */
    public void startConfigured() {
        settings = latest.get();
        Settings.refuse(settings.configured().stream()
                .flatMap(each -> each.startFaults().stream())
                .distinct()
                .toList());
        // Disposable workers go last: their rows in WORKER_NODE would make a new leased name look like a move from
        // Baidu.
        Map<Boolean, List<GeneratorSettings>> disposable = settings.configured().stream()
                .collect(Collectors.partitioningBy(
                        each -> each.timed() != null && each.timed().assigner() == Assigner.DISPOSABLE));
        List<Launch> first = new ArrayList<>();
        Map<Duration, Deadline> deadlines = new HashMap<>();
        long began = platform.nanos();
        try {
            disposable.getOrDefault(false, List.of()).forEach(each -> first.add(launch(each)));
            // Opening a store loads its driver, which is no wait for that store.
            began = platform.nanos();
            awaitAll(first, began, deadlines);
            awaitAll(
                    disposable.getOrDefault(true, List.of()).stream()
                            .map(this::launch)
                            .toList(),
                    began,
                    deadlines);
        } catch (RuntimeException | Error e) {
            close(began);
            throw e;
        }
    }

    private void awaitAll(List<Launch> group, long beganNanos, Map<Duration, Deadline> deadlines) {
        JointRefusal refusal = new JointRefusal();
        for (Launch launch : group) {
            Deadline deadline = deadlines.computeIfAbsent(
                    launch.context.startLimit(), limit -> new Deadline(platform, beganNanos, limit));
            refusal.await(launch.generator, () -> await(launch, deadline));
        }
        refusal.throwIfAny();
    }

    /** A generator that has started. */
    public AbstractGenerator get(GeneratorSettings each) {
        Launch launch = launch(each);
        if (!launch.context.startup().isOver() || launch.hasFailed()) {
            await(launch, new Deadline(platform, platform.nanos(), launch.context.startLimit()));
        }
        return launch.generator;
    }

    /** A generator that may still be starting. Its calls wait for that within their own time. */
    public AbstractGenerator launched(GeneratorSettings each) {
        return launch(each).generator;
    }

    /** Begins a start, unless one is under way or has succeeded, and returns its outcome. */
    public CompletableFuture<Boolean> beginStart(GeneratorSettings each) {
        return launch(each).context.startup().outcome();
    }

    public boolean hasFailedToStart(GeneratorSettings each) {
        Launch launch = launches.get(each.name().scope());
        return launch != null && launch.hasFailed();
    }

    /** A generator's work on its stores; none if nobody has asked it to start. */
    public List<? extends Task> tasks(GeneratorSettings each) {
        Launch launch = launches.get(each.name().scope());
        return launch == null ? List.of() : launch.generator.tasks();
    }

    private void await(Launch launch, Deadline deadline) {
        Context context = launch.context;
        if (!deadline.await(context.startup().outcome())) {
            String where = launch.settings.stores().values().stream()
                    .map(StoreSettings::toString)
                    .collect(Collectors.joining(", "));
            UidUnavailableException silence = new UidUnavailableException(
                    "No answer from " + (launch.settings.needsStore() ? where : "the source of worker numbers")
                            + ". Check that it is up and reachable, or raise uid.timeout.");
            if (context.health().problem().isEmpty()) {
                context.health().storeFailed(silence);
            }
            throw new UidUnavailableException(
                    "Generator " + context.name() + " did not start within " + Durations.format(context.startLimit())
                            + ". " + context.health().problem().orElse(""));
        }
        Rethrow.result(context.startup().outcome());
    }

    /** A start that needed a person is made anew by the next call. Until then it stays, for the status. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private Launch launch(GeneratorSettings each) {
        Launch known = launches.get(each.name().scope());
        if (known != null && !known.hasFailed()) {
            return known;
        }
        Settings now = latest.get();
        settings = now;
        GeneratorSettings present = now.generators().values().stream()
                .filter(other -> other.name().equals(each.name()))
                .findFirst()
                .orElse(each);
        synchronized (this) {
            known = launches.get(each.name().scope());
            if (known != null && !known.hasFailed()) {
                return known;
            }
            if (known != null) {
                stop(known);
            }
            Context context = context(each);
            requireOpen(context);
            Launch launch = new Launch(present, context, Assembler.build(present, context, stores));
            launches.put(each.name().scope(), launch);
            if (suspended) {
                launch.generator.suspend();
            }
            launch.generator.start();
            context.startup()
                    .outcome()
                    .whenComplete(
                            (started, failure) -> Optional.ofNullable(failure).ifPresent(any -> stop(launch)));
            return launch;
        }
    }

    public Context context(GeneratorSettings each) {
        return new Context(each.name(), platform, each.timeout(), each.whenEmptied());
    }

    /** The tasks that a generator would have, for a command or an examination. They are never started. */
    public synchronized List<? extends Task> tasksAlone(GeneratorSettings each, Context context) {
        requireOpen(context);
        return Assembler.tasks(each, context, stores);
    }

    private void requireOpen(Context context) {
        if (closed) {
            throw context.startup().whyStopped();
        }
    }

    /** The loop of a generator's only store. */
    public synchronized StoreLoop loop(GeneratorSettings each) {
        requireOpen(context(each));
        if (each.stores().isEmpty()) {
            Settings.refuse(each.startFaults());
        }
        return stores.get(each.store());
    }

    public synchronized StoreLoop loop(StoreSettings store) {
        if (closed) {
            throw new UidFatalException(
                    "The generators are closed. Keep their Uids open for as long as IDs are needed.");
        }
        return stores.get(store);
    }

    /** A thread on which a generator's own work may block. */
    public Executor blockingThread(GeneratorSettings each) {
        return stores.assignerThread(each.name());
    }

    private void stop(Launch launch) {
        launch.generator.stop();
        launch.generator.tasks().forEach(task -> stores.release(task.loop()));
    }

    /** The figures of a generator that has started, or has trouble starting. Asking sends for fresh news. */
    public Optional<GeneratorStatus> status(GeneratorSettings each) {
        Launch launch = launches.get(each.name().scope());
        if (launch == null
                || (!launch.context.startup().isOver()
                        && launch.context.health().problem().isEmpty())) {
            return Optional.empty();
        }
        GeneratorStatus status = launch.generator.status();
        launch.generator.tasks().forEach(task -> task.loop().probe());
        return Optional.of(status);
    }

    /**
     * Gives up all that is in hand and closes the connections, before a checkpoint. Calls then wait for {@link #resume}.
     * First the stores' threads come to rest, so that nothing new arrives; then the generators drop what they have; and
     * only then is that given back. If a store's thread does not come to rest in time, or restored copies could
     * not share a store, this throws, and all goes on.
     */
    public void suspend() {
        List<StoreLoop> loops;
        synchronized (this) {
            if (closed || suspended) {
                return;
            }
            settings.generators().values().stream()
                    .filter(each -> each.startFaults().isEmpty())
                    .forEach(each -> Sharing.requireForCheckpoint(each, stores));
            loops = stores.suspend();
        }
        Deadline deadline = new Deadline(platform, platform.nanos(), longestTimeout());
        boolean atRest =
                loops.stream().map(StoreLoop::suspend).toList().stream().allMatch(deadline::await);
        synchronized (this) {
            if (!atRest) {
                stores.resume();
                throw new UidUnavailableException(
                        "A store has not answered, so the process may hold IDs that a snapshot would copy. Take the checkpoint again when the store is well.");
            }
            suspended = true;
            launches.values().forEach(launch -> launch.generator.suspend());
        }
        Deadline releasing = new Deadline(platform, platform.nanos(), longestTimeout());
        if (!loops.stream().map(StoreLoop::disconnect).toList().stream().allMatch(releasing::await)) {
            LOG.warn(
                    "Not every store answered before the checkpoint. Worker numbers that were not released come free when their leases end.");
        }
    }

    /** Reserves anew after a restore, or after a checkpoint that failed. */
    public synchronized void resume() {
        if (suspended && !closed) {
            suspended = false;
            launches.values().stream()
                    .map(Launch::generator)
                    .filter(generator -> !generator.isStopped())
                    .forEach(AbstractGenerator::resume);
            stores.resume();
        }
    }

    private Duration longestTimeout() {
        return settings.generators().values().stream()
                .map(GeneratorSettings::timeout)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** A second caller waits for the first: it may be a shutdown hook, on whose return the JVM halts. */
    public void close() {
        long began = platform.nanos();
        synchronized (closing) {
            close(began);
        }
    }

    private void close(long beganNanos) {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        Deadline deadline = new Deadline(platform, beganNanos, longestTimeout());
        boolean anyStarted = launches.values().stream()
                .anyMatch(launch -> launch.context.startup().isOver() && !launch.hasFailed());
        // An interrupt often comes with a shutdown, and should not cost the release.
        boolean interrupted = Thread.interrupted();
        try {
            for (Launch launch : launches.values()) {
                launch.context.startup().fail(launch.context.startup().whyStopped());
                stop(launch);
            }
            long unreleased = stores.close().stream()
                    .filter(done -> !deadline.await(done) || !done.join())
                    .count();
            if (unreleased > 0 && anyStarted) {
                LOG.warn(
                        "Not every store answered while closing. Worker numbers that were not released come free when their leases end.");
            }
        } catch (UidUnavailableException interruptedAgain) {
            LOG.debug("Left the release to finish in the background", interruptedAgain);
        } finally {
            platform.close(deadline.sleepNanos());
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
