package io.github.uidkit;

import io.github.uidkit.config.GeneratorOptions;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.generator.UidBackfill;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.admin.Tools;
import io.github.uidkit.internal.admin.WholeStores;
import io.github.uidkit.internal.backfill.Backfiller;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.LateSettings;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.settings.SettingsFile;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.internal.timed.WorkerInspector;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.layout.UidRange;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.StoredName;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.unstable.FilledField;
import io.github.uidkit.unstable.UidTools;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The generators of one process. Open one at start-up, share it between threads, and close it at the end.
 *
 * <pre>{@code
 * try (Uids uids = Uids.load(Path.of("uid.properties"))) {
 *     long uid = uids.generator().getUID();
 * }
 * }</pre>
 *
 * <p>Names match whatever their case, dashes or underscores. An unknown name, or a generator of another type than the
 * method serves, throws {@link UidSettingsException}.
 */
public final class Uids implements AutoCloseable {
    private static final String DEFAULT = GeneratorName.DEFAULT.written();
    private static final Set<GeneratorType> COUNTED = Set.of(GeneratorType.SEGMENT, GeneratorType.COUNTER);

    private final Engine engine;
    private final Operator operator;
    private final Tools tools;
    private final Map<String, PublicIds> publicIds = new ConcurrentHashMap<>();

    private Uids(Engine engine) {
        this.engine = engine;
        operator = new Operator(engine);
        tools = new Tools(engine);
    }

    /** Starts the generators that a UTF-8 properties file describes. */
    public static Uids load(Path file) {
        return builder().load(file).build();
    }

    /** Starts the generators that the {@code uid.*} keys describe. */
    public static Uids from(Properties properties) {
        return builder().properties(properties).build();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The time-based generator named {@code default}. */
    public UidGenerator generator() {
        return generator(DEFAULT);
    }

    /** A generator of type {@code cached} or {@code snowflake}. */
    public UidGenerator generator(String name) {
        return (UidGenerator) engine.get(require(name, Tools.TIMED, "generator()"));
    }

    /** A generator of type {@code segment} or {@code counter}. */
    public UidCounter counter(String name) {
        return (UidCounter) engine.get(require(name, COUNTED, "counter()"));
    }

    /** A generator of type {@code serial}. */
    public SerialGenerator serial(String name) {
        return (SerialGenerator) engine.get(require(name, Set.of(GeneratorType.SERIAL), "serial()"));
    }

    /** A generator of type {@code uuid}. */
    public UuidGenerator uuids(String name) {
        return (UuidGenerator) engine.get(require(name, Set.of(GeneratorType.UUID), "uuids()"));
    }

    /** The next value of a generator of any type, as text. */
    public String next(String name) {
        return next(name, 1, "").get(0);
    }

    /**
     * The next values of a generator of any type, as text.
     *
     * @param key the series of a serial whose pattern has {@code {key}}, or the shard key in digits; otherwise empty
     * @throws IllegalArgumentException if the count is out of bounds, or the key does not suit the generator
     */
    public List<String> next(String name, int count, String key) {
        return engine.launched(tools.checked(name, count, key)).call(count, key).texts();
    }

    /** {@link #next(String, int, String)} without blocking, even if the generator has yet to start. */
    public CompletableFuture<List<String>> nextAsync(String name, int count, String key) {
        GeneratorSettings each = tools.checked(name, count, key);
        try {
            AbstractGenerator generator = engine.launched(each);
            // A gap-free series refuses every asynchronous call, and says why.
            return each.serial() != null && each.serial().gapFree()
                    ? ((SerialGenerator) generator).nextAsync(key).thenApply(List::of)
                    : generator.callAsync(count, key, Call::texts);
        } catch (UidException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** IDs for past times, in the layout of a time-based generator with leased workers. This does not start the generator. */
    public UidBackfill backfill(String name) {
        return tools.backfiller(name);
    }

    /**
     * Recovers a generator from a loss of writes that nothing could detect, or that {@code store.after-failover=stop} has
     * left to you, and says what was closed or skipped. Running processes go on without a restart.
     */
    public String recover(String name) {
        return operator.recover(engine.settings().of(name), -1);
    }

    /** The same for a counter or a serial, going on from above the largest ID, or the period's largest number, in use. */
    public String recover(String name, long largestId) {
        if (largestId < 0) {
            throw new IllegalArgumentException(largestId + " is not an ID: an ID is never negative.");
        }
        return operator.recover(
                require(
                        name,
                        Set.of(GeneratorType.SEGMENT, GeneratorType.COUNTER, GeneratorType.SERIAL),
                        "a largest ID"),
                largestId);
    }

    /**
     * Recovers every name that the settings' stores know, and returns a line for each. A name that these settings lack is
     * marked, so that its own processes recover it before they reserve anything more.
     *
     * @throws UidSettingsException if the stores know no name, and so are likely the wrong ones
     * @throws io.github.uidkit.error.UidFatalException if a name could not be recovered, after all the others were
     */
    public List<String> recoverAll() {
        return new WholeStores(engine).recoverAll();
    }

    /**
     * Makes a number exactly the next of a counter, or of one series in its present period. A {@code segment} first gives
     * out what running processes have in hand.
     *
     * @param key the series of a serial whose pattern has {@code {key}}; otherwise empty
     * @throws UidSettingsException if it is past that number already, since it never goes back
     */
    public void advance(String name, String key, long next) {
        operator.advance(
                require(name, EnumSet.range(GeneratorType.SEGMENT, GeneratorType.SERIAL), "advance()"), key, next);
    }

    /** Turns a generator's IDs into encrypted text for URLs, and back. It needs {@code secret}, and does not start the generator. */
    public PublicIds publicIds(String name) {
        GeneratorSettings each = require(name, Tools.NUMBERS, "a public ID");
        return publicIds.computeIfAbsent(each.name().scope(), scope -> each.publicIds());
    }

    /** A time-based generator's layout. This does not start it. */
    public Layout layout(String name) {
        return timed(name, "layout()").layout();
    }

    /** The lowest and highest ID that a time-based generator can have returned during a span. This does not start it. */
    public UidRange range(String name, Instant from, Instant to) {
        TimedSettings timed = timed(name, "range()");
        return timed.layout().range(from, to, timed.maxAhead());
    }

    /** Who holds a time-based generator's worker numbers, in its datacenter. This only reads the store. */
    public WorkerReport workers(String name) {
        return operator.inspect(require(name, Tools.TIMED, "workers()"), WorkerInspector::workers);
    }

    /**
     * The process that had reserved an ID, or empty if the store never reserved it. This only reads the store.
     *
     * @throws IllegalArgumentException if the number is no ID of the generator's layout
     */
    public Optional<UidOrigin> whois(String name, long uid) {
        TimedSettings timed = timed(name, "whois()");
        UidParts parts = timed.layout().decode(uid);
        if (timed.minId() >= 0 && uid <= timed.minId()) {
            throw new IllegalArgumentException(
                    uid + " is not above min-id, so an earlier layout made it. Ask with that layout's settings.");
        }
        GeneratorSettings each = engine.settings().of(name);
        return Backfiller.whois(engine, each, parts)
                .or(() -> operator.inspect(each, inspector -> inspector.whois(parts)));
    }

    /** Says what this set-up would survive, and what would stop it, for every name in its stores. This writes nothing, takes no ID and starts nothing. */
    public List<Finding> check() {
        return new WholeStores(engine).check();
    }

    /** Every name that the settings' stores know, with where its counters stand. This only reads the stores. */
    public List<StoredName> storedNames() {
        return new WholeStores(engine).storedNames();
    }

    /** Gives an action every position of a stored name, however many keys it has. This only reads the store. */
    public void forEachPosition(StoredName stored, Consumer<StoredName.Position> action) {
        new WholeStores(engine).forEachPosition(stored, action);
    }

    /** The figures of every generator that has started, or has tried to and met a problem. */
    public List<GeneratorStatus> status() {
        return engine.settings().generators().values().stream()
                .flatMap(each -> engine.status(each).stream())
                .toList();
    }

    /**
     * Asks every store for the news on which {@link #verdicts()} rest. Callers that ask at about the same time share one
     * look. The future never fails, and completes when all stores have answered or the patience is used up. A store that
     * stays silent for 1.5 seconds is judged to be down. A start that had failed is tried again; nothing else is started.
     */
    public CompletableFuture<Void> askStores(Duration patience) {
        return tools.judge.askStores(patience);
    }

    /** Whether each generator, started or not, could serve a call now. This does not wait: call {@link #askStores} first. */
    public List<Verdict> verdicts() {
        return engine.settings().generators().values().stream()
                .map(tools.judge::verdict)
                .toList();
    }

    /** What UidKit's own command, service and integrations need besides. Unlike the rest of this class, it may change in any release. */
    public UidTools unstable() {
        return tools;
    }

    /** Stops issuing and gives back the worker numbers, within {@code uid.timeout}. It may be called again. */
    @Override
    public void close() {
        engine.close();
    }

    private TimedSettings timed(String name, String method) {
        return Objects.requireNonNull(require(name, Tools.TIMED, method).timed());
    }

    private GeneratorSettings require(String name, Set<GeneratorType> types, String method) {
        return engine.settings().of(name).require(types, method);
    }

    /** Gathers settings; a later call overrides an earlier one. Its typed methods set the generator {@code default}. */
    public static final class Builder extends GeneratorOptions<Builder> {
        private final List<Setting> written = new ArrayList<>();
        private final Map<String, WorkerIdAssigner> assigners = new HashMap<>();
        private @Nullable DataSource dataSource;
        private InstantSource clock = InstantSource.system();
        private Supplier<List<FilledField>> fields = List::of;
        private boolean lazy;
        private int layer;

        private Builder() {}

        /** Adds the {@code uid.*} keys of a UTF-8 properties file, with each {@code ${VARIABLE}} filled in. */
        public Builder load(Path file) {
            written.addAll(SettingsFile.read(file, ++layer));
            return this;
        }

        /** Adds the {@code uid.*} keys of the properties, their defaults included. */
        public Builder properties(Properties properties) {
            Map<String, String> all = new TreeMap<>();
            properties.stringPropertyNames().forEach(key -> all.put(key, properties.getProperty(key)));
            properties.forEach((key, value) -> all.put(key.toString(), value.toString()));
            layer++;
            all.forEach((key, value) -> written.add(new Setting(key, value, layer)));
            return this;
        }

        @Override
        public Builder set(String key, String value) {
            Setting whole = new Setting(key, value, ++layer);
            written.add(whole.isOurs() ? whole : new Setting("uid." + key, value, layer));
            return this;
        }

        @Override
        public Builder workerIdAssigner(WorkerIdAssigner assigner) {
            assigners.put(DEFAULT, assigner);
            return this;
        }

        /** Configures a named generator. Its type is {@code cached} unless one is set. */
        public Builder generator(String name, Consumer<GeneratorOptions<?>> options) {
            written.add(0, new Setting("uid.generators." + name + ".type", "cached", 0));
            options.accept(new Named(this, name));
            return this;
        }

        /**
         * Uses a SQL database as the store of each generator that has no {@code store.url}, and as the place of all key columns. From a HikariCP, Druid or
         * Tomcat pool only the settings are taken, for a connection of UidKit's own; any other source lends one for each
         * store call.
         */
        public Builder dataSource(DataSource source) {
            dataSource = source;
            return this;
        }

        /** For an integration: the fields that its framework fills. It is asked before each start, on the thread that starts. */
        public Builder filledFields(Supplier<List<FilledField>> found) {
            fields = found;
            return this;
        }

        /** Replaces the wall clock. A {@link java.time.Clock}'s zone is not used. */
        public Builder clock(InstantSource wallClock) {
            clock = wallClock;
            return this;
        }

        /** Starts each generator when it is first asked for. A program that only reads IDs then needs no store. */
        public Builder startOnFirstUse() {
            lazy = true;
            return this;
        }

        /** Checks the settings, reporting all faults together, and starts the configured generators. */
        public Uids build() {
            Engine engine = new Engine(Settings.read(written, dataSource, assigners, !lazy), clock);
            List<Setting> given = List.copyOf(written);
            Map<String, WorkerIdAssigner> own = Map.copyOf(assigners);
            DataSource source = dataSource;
            engine.follow(new LateSettings(
                    engine.settings(), fields, found -> Settings.read(given, source, own, false, found)));
            if (!lazy) {
                engine.startConfigured();
            }
            return new Uids(engine);
        }
    }

    private static final class Named extends GeneratorOptions<Named> {
        private final Builder builder;
        private final String name;

        Named(Builder builder, String name) {
            this.builder = builder;
            this.name = name;
        }

        @Override
        public Named set(String key, String value) {
            builder.set("generators." + name + "." + key, value);
            return this;
        }

        @Override
        public Named workerIdAssigner(WorkerIdAssigner assigner) {
            builder.assigners.put(new GeneratorName(name).scope(), assigner);
            return this;
        }
    }
}
