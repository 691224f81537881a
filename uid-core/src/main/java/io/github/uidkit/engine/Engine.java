package io.github.uidkit.engine;

import io.github.uidkit.config.internal.GeneratorSettings;
import io.github.uidkit.config.internal.Settings;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Deadline;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.platform.SystemPlatform;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.StoreClient;
import io.github.uidkit.text.Durations;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.internal.TimedSettings;
import io.github.uidkit.worker.internal.WorkerInspector;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts, holds and stops generators. {@code Uids} is its public face.
 *
 * <p>A start belongs to no caller: it runs in the background, and callers only wait for it, so interrupting one harms no
 * other. A generator is entered in {@code launches} before it does anything, under the lock that {@code close} takes, so
 * a close finds and stops every generator, however far its start has got.
 */
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final Settings settings;
    private final Platform platform;
    private final OpenStores stores;
    private final Map<String, Launch> launches = new ConcurrentHashMap<>();
    private final Map<Context, CompletableFuture<?>> stopping = new ConcurrentHashMap<>();
    private final Object closing = new Object();
    private volatile boolean closed;

    private record Launch(Context context, Running generator, CompletableFuture<Running> started) {
        Optional<Running> ifStarted() {
            return started.isDone() && !started.isCompletedExceptionally() ? Optional.of(generator) : Optional.empty();
        }
    }

    public Engine(Settings settings, InstantSource clock) {
        this(settings, new SystemPlatform(clock), OpenStores::fromProvider);
    }

    public Engine(Settings settings, Platform platform, Function<StoreSettings, Store> opener) {
        this.settings = settings;
        this.platform = platform;
        stores = new OpenStores(platform, opener);
    }

    public Settings settings() {
        return settings;
    }

    /** Starts every configured generator, together, or none. */
    public void startConfigured() {
        long began = platform.nanos();
        // Disposable workers go last: their rows in WORKER_NODE would make a new leased name look like a move from
        // Baidu.
        Map<Boolean, List<GeneratorSettings>> disposable = settings.configured().stream()
                .collect(Collectors.partitioningBy(
                        each -> each.timed() != null && each.timed().assigner() == Assigner.DISPOSABLE));
        try {
            for (List<GeneratorSettings> group : disposable.values()) {
                group.stream().map(each -> launch(each, began)).toList().forEach(this::await);
            }
        } catch (RuntimeException | Error e) {
            close(began);
            throw e;
        }
    }

    /** A generator, started if it was not. */
    public Running get(GeneratorSettings each) {
        return await(launch(each, platform.nanos()));
    }

    /** The same without waiting. */
    public CompletableFuture<Running> getAsync(GeneratorSettings each) {
        return Futures.attempt(() -> {
            Launch launch = launch(each, platform.nanos());
            return launch.context.promise(launch.started.copy(), () -> "it is still starting.");
        });
    }

    private Running await(Launch launch) {
        if (!launch.started.isDone() && !launch.context.newDeadline().await(launch.started)) {
            launch.started.completeExceptionally(notStarted(launch.context));
        }
        return Futures.result(launch.started);
    }

    private Launch launch(GeneratorSettings each, long beganNanos) {
        Launch known = launches.get(each.name().scope());
        if (known != null && !known.started.isCompletedExceptionally()) {
            return known;
        }
        Context context = context(each);
        Launch launch;
        synchronized (this) {
            known = launches.get(each.name().scope());
            if (known != null && !known.started.isCompletedExceptionally()) {
                return known;
            }
            launch = new Launch(context, build(each, context), new CompletableFuture<>());
            launches.put(each.name().scope(), launch);
            Runnable cancelTimer = platform.schedule(
                    () -> launch.started.completeExceptionally(notStarted(context)),
                    new Deadline(platform, beganNanos, each.timeout()).nanosLeft());
            Futures.whenOver(launch.started, () -> {
                cancelTimer.run();
                launch.ifStarted().ifPresentOrElse(generator -> context.health().markStarted(), () -> stop(launch));
            });
            CompletableFuture<Running> start =
                    Futures.attempt(() -> launch.generator.start().thenApply(ready -> launch.generator));
            Futures.whenOver(start, () -> Futures.pass(start, launch.started));
        }
        return launch;
    }

    private Context context(GeneratorSettings each) {
        return new Context(each.name(), platform, each.timeout());
    }

    private synchronized Running build(GeneratorSettings each, Context context) {
        if (closed) {
            throw context.closed();
        }
        return Assembler.build(each, context, stores);
    }

    private UidUnavailableException notStarted(Context context) {
        String where =
                settings
                        .generators()
                        .getOrDefault(context.name().scope(), settings.of("default"))
                        .stores()
                        .values()
                        .stream()
                        .map(StoreSettings::toString)
                        .collect(Collectors.joining(", "));
        return new UidUnavailableException(
                "Generator " + context.name() + " did not start within " + Durations.format(context.timeout()) + ". "
                        + context.health()
                                .problem()
                                .orElse("No answer from " + (where.isEmpty() ? "the source of worker numbers" : where)
                                        + ". Check that it is up and reachable, or raise uid.timeout."));
    }

    private void stop(Launch launch) {
        CompletableFuture<?> stopped = launch.generator.stop();
        stopping.putIfAbsent(launch.context, stopped);
        Futures.whenOver(stopped, () -> {
            if (!closed) {
                stopping.remove(launch.context);
            }
        });
    }

    /** Recovers a generator by hand, started or not. Every process, this one too, notices at its next write. */
    public String recover(GeneratorSettings each, long largestId) {
        Context context = context(each);
        Running unstarted = build(each, context);
        try {
            return context.await(unstarted.recover(largestId), () -> "its recovery has not ended. Run it again.");
        } finally {
            started(each).ifPresent(Running::status);
        }
    }

    /** Puts a question to a generator's store, without starting the generator. */
    public synchronized <T> CompletableFuture<T> ask(GeneratorSettings each, Function<BulkStore, T> question) {
        Context context = context(each);
        if (closed) {
            throw context.closed();
        }
        if (each.stores().isEmpty()) {
            Settings.refuse(each.startFaults());
        }
        StoreClient store = stores.get(each.store());
        return context.promise(
                store.thread().submit(() -> store.call(question)),
                () -> store + " has not answered. Check that it is up and reachable.");
    }

    /** Asks about a time-based generator's worker numbers. */
    public <T> T inspect(GeneratorSettings each, Function<WorkerInspector, T> question) {
        TimedSettings timed = Objects.requireNonNull(each.timed());
        if (!timed.needsStore()) {
            throw new UidSettingsException(
                    "Generator " + each.name()
                            + " takes its worker number from no store, so none knows who holds it. Decode the ID to see the number.");
        }
        return await(
                each,
                ask(
                        each,
                        store -> question.apply(new WorkerInspector(
                                each.name(),
                                timed,
                                platform,
                                store,
                                each.store().toString()))));
    }

    /** Waits for an answer of a generator's, within its timeout. */
    public <T> T await(GeneratorSettings each, CompletableFuture<T> answer) {
        return context(each).await(answer, () -> "its store has not answered. Check that it is up and reachable.");
    }

    public Optional<Running> started(GeneratorSettings each) {
        return Optional.ofNullable(launches.get(each.name().scope())).flatMap(Launch::ifStarted);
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
        Duration timeout = settings.generators().values().stream()
                .map(GeneratorSettings::timeout)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Deadline deadline = new Deadline(platform, beganNanos, timeout);
        // An interrupt often comes with a shutdown, and should not cost the release.
        boolean interrupted = Thread.interrupted();
        try {
            for (Launch launch : launches.values()) {
                launch.started.completeExceptionally(launch.context.closed());
                stop(launch);
            }
            CompletableFuture<?> released =
                    CompletableFuture.allOf(stopping.values().toArray(CompletableFuture<?>[]::new));
            CompletableFuture<?> storesClosed = stores.close();
            if ((!deadline.await(released) || released.isCompletedExceptionally())
                    && launches.values().stream()
                            .anyMatch(launch -> launch.ifStarted().isPresent())) {
                LOG.warn("Not every worker number could be released. They come free when their leases end.");
            }
            deadline.await(storesClosed);
        } catch (UidUnavailableException interruptedAgain) {
            LOG.debug("Left the release to finish in the background", interruptedAgain);
        } finally {
            platform.close(deadline.nanosLeft());
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
