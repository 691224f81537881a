package io.github.uidkit.config.internal;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.internal.RoundTripCounter;
import io.github.uidkit.counter.internal.SegmentCounter;
import io.github.uidkit.counter.internal.SerialCounter;
import io.github.uidkit.counter.internal.SteppedCounter;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.internal.CachedUidGenerator;
import io.github.uidkit.generator.internal.SnowflakeUidGenerator;
import io.github.uidkit.generator.internal.TimedParts;
import io.github.uidkit.generator.internal.Uuids;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.Host;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.runtime.SystemHost;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.internal.OpenStore;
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
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts, holds and stops the generators that settings describe. {@code Uids} is its public face. */
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final Settings settings;
    private final Host host;
    private final OpenStores stores;
    private final Map<String, Running> running = new ConcurrentHashMap<>();

    /** A start under way, which other threads that want the same generator wait for. */
    private final Map<String, CompletableFuture<Running>> starting = new ConcurrentHashMap<>();

    private final AtomicBoolean closed = new AtomicBoolean();

    public Engine(Settings settings, InstantSource clock) {
        this(settings, new SystemHost(clock), OpenStores::fromProvider);
    }

    public Engine(Settings settings, Host host, Function<StoreSettings, Store> opener) {
        this.settings = settings;
        this.host = host;
        stores = new OpenStores(host, opener);
    }

    public Settings settings() {
        return settings;
    }

    /** Starts every configured generator, or none. */
    public void startConfigured() {
        long began = host.nanos();
        // Disposable workers go last: their rows in WORKER_NODE would make a new leased name look like a move from
        // Baidu.
        List<GeneratorSettings> order = settings.configured().stream()
                .sorted(Comparator.comparing(
                        each -> each.timed() != null && each.timed().assigner() == Assigner.DISPOSABLE))
                .toList();
        for (GeneratorSettings each : order) {
            Deadline deadline = new Deadline(host, began, each.timeout());
            try {
                start(each, deadline);
            } catch (RuntimeException e) {
                close(deadline);
                throw e;
            }
        }
    }

    /** A generator of one of the given types, started if it was not. */
    public Running get(String name, Set<GeneratorType> types, String method) {
        GeneratorSettings found = require(name, types, method);
        Running known = running.get(found.name().scope());
        return known != null ? known : start(found, new Deadline(host, host.nanos(), found.timeout()));
    }

    public GeneratorSettings require(String name, Set<GeneratorType> types, String method) {
        GeneratorSettings found = settings.of(name);
        if (!types.contains(found.type())) {
            throw new UidSettingsException("Generator " + found.name() + " has the type "
                    + Values.words(Stream.of(found.type())) + ", but " + method + " is for: "
                    + Values.words(types.stream().sorted()) + ". Use the call for its type, or change "
                    + found.name().key("type") + ".");
        }
        return found;
    }

    private Running start(GeneratorSettings each, Deadline deadline) {
        String scope = each.name().scope();
        Context context = new Context(each.name(), host, each.timeout());
        CompletableFuture<Running> mine = new CompletableFuture<>();
        CompletableFuture<Running> theirs = starting.putIfAbsent(scope, mine);
        if (theirs != null) {
            if (!deadline.await(theirs)) {
                throw context.timedOut("it is still starting.");
            }
            return Lane.join(theirs);
        }
        try {
            if (closed.get()) {
                throw context.closed();
            }
            Running started = create(each, context, deadline);
            context.markStarted();
            running.put(scope, started);
            // A close that began meanwhile may have missed it.
            if (closed.get()) {
                deadline.await(started.stop());
                throw context.closed();
            }
            mine.complete(started);
            return started;
        } catch (RuntimeException e) {
            starting.remove(scope);
            mine.completeExceptionally(e);
            throw e;
        }
    }

    private Running create(GeneratorSettings each, Context context, Deadline deadline) {
        Settings.refuse(each.startFaults());
        return switch (each.type()) {
            case CACHED -> new CachedUidGenerator(timed(each, context, deadline), each.ring());
            case SNOWFLAKE -> new SnowflakeUidGenerator(timed(each, context, deadline));
            case SEGMENT ->
                SegmentCounter.start(
                        context,
                        Objects.requireNonNull(each.counted()),
                        each.ring(),
                        stepped(each, context, deadline),
                        deadline);
            case COUNTER -> new RoundTripCounter(context, stepped(each, context, deadline));
            case SERIAL ->
                SerialCounter.start(
                        context, Objects.requireNonNull(each.pattern()), each.zone(), store(each), deadline);
            case UUID -> new Uuids(context, each.uuidVersion());
        };
    }

    private TimedParts timed(GeneratorSettings each, Context context, Deadline deadline) {
        TimedSettings timed = Objects.requireNonNull(each.timed());
        return TimedParts.start(
                context,
                timed,
                deadline,
                start -> timed.needsStore() ? start.on(store(each)) : start.without(stores.local()));
    }

    private SteppedCounter stepped(GeneratorSettings each, Context context, Deadline deadline) {
        SortedMap<Integer, OpenStore> open = new TreeMap<>();
        each.stores().forEach((offset, store) -> open.put(offset, stores.get(store)));
        return SteppedCounter.start(context, Objects.requireNonNull(each.counted()), open, deadline);
    }

    private OpenStore store(GeneratorSettings each) {
        return stores.get(Objects.requireNonNull(each.stores().get(1)));
    }

    /** Reads a time-based generator's store, without starting the generator. */
    public <T> T inspect(GeneratorSettings each, Function<WorkerInspector, T> question) {
        TimedSettings timed = Objects.requireNonNull(each.timed());
        if (closed.get()) {
            throw new Context(each.name(), host, each.timeout()).closed();
        }
        if (!timed.needsStore()) {
            throw new UidSettingsException(
                    "Generator " + each.name()
                            + " takes its worker number from no store, so none knows who holds it. Decode the ID to see the number.");
        }
        if (each.stores().isEmpty()) {
            Settings.refuse(each.startFaults());
        }
        OpenStore open = store(each);
        return open.lane()
                .call(
                        new Deadline(host, host.nanos(), each.timeout()),
                        () -> question.apply(new WorkerInspector(each.name(), timed, host, open)));
    }

    /** The generators that have started, in the settings' order. */
    public List<Running> started() {
        return settings.generators().keySet().stream()
                .map(running::get)
                .filter(Objects::nonNull)
                .toList();
    }

    public Optional<Running> started(String name) {
        return Optional.ofNullable(running.get(settings.of(name).name().scope()));
    }

    public void close() {
        Duration timeout = settings.generators().values().stream()
                .map(GeneratorSettings::timeout)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        close(new Deadline(host, host.nanos(), timeout));
    }

    private void close(Deadline deadline) {
        if (!closed.compareAndSet(false, true)) {
            return;
        }
        // An interrupt often comes with a shutdown, and should not cost the release.
        boolean interrupted = Thread.interrupted();
        try {
            CompletableFuture<?> released = CompletableFuture.allOf(
                    started().stream().map(Running::stop).toArray(CompletableFuture<?>[]::new));
            CompletableFuture<?> storesClosed =
                    CompletableFuture.allOf(stores.close().toArray(CompletableFuture<?>[]::new));
            if (!deadline.await(released) || released.isCompletedExceptionally()) {
                LOG.warn("Not every worker number could be released. They come free when their leases end.");
            }
            deadline.await(storesClosed);
        } catch (UidUnavailableException interruptedAgain) {
            LOG.debug("Left the release to finish in the background", interruptedAgain);
        } finally {
            host.close(deadline.nanosLeft());
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
