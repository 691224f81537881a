package io.github.uidkit.internal.admin;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidException;
import io.github.uidkit.generator.UidSource;
import io.github.uidkit.internal.backfill.Backfiller;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.health.Judge;
import io.github.uidkit.internal.runtime.Bulk;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.timed.WorkerInspector;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.unstable.GeneratorInfo;
import io.github.uidkit.unstable.LeafTable;
import io.github.uidkit.unstable.UidTools;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** The {@link UidTools} of one engine. It also holds what is made once for that engine and shared: its judge and its backfills. */
public final class Tools implements UidTools {
    public static final Set<GeneratorType> TIMED = Set.of(GeneratorType.CACHED, GeneratorType.SNOWFLAKE);
    public static final Set<GeneratorType> NUMBERS = EnumSet.range(GeneratorType.CACHED, GeneratorType.COUNTER);

    public final Judge judge;
    private final Engine engine;
    private final Operator operator;
    private final StoreIdentities identities;
    private final Map<String, Backfiller> backfills = new ConcurrentHashMap<>();
    private final Map<String, LeafTable> leafTables = new ConcurrentHashMap<>();

    public Tools(Engine engine) {
        this.engine = engine;
        operator = new Operator(engine);
        judge = new Judge(engine);
        identities = new StoreIdentities(engine);
    }

    @Override
    public void start(String name) {
        engine.get(engine.settings().of(name));
    }

    @Override
    public void start() {
        engine.startConfigured();
    }

    @Override
    public List<String> names() {
        return engine.settings().generators().values().stream()
                .map(each -> each.name().written())
                .toList();
    }

    @Override
    public GeneratorType type(String name) {
        return engine.settings().of(name).type();
    }

    @Override
    public GeneratorInfo describe(String name) {
        return engine.settings().of(name).describe();
    }

    @Override
    public UidSource numbers(String name) {
        return (UidSource) engine.get(require(name, NUMBERS, "a 64-bit ID"));
    }

    @Override
    public CompletableFuture<List<String>> nextAtAsync(String name, Instant time, int count, String key) {
        Backfiller backfiller = backfiller(name);
        checked(name, count, key);
        try {
            return backfiller
                    .takeAsync(time, count, key)
                    .thenApply(
                            ids -> LongStream.of(ids).mapToObj(Long::toString).toList());
        } catch (UidException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public LeafTable leafTable(String table) {
        return leafTables.computeIfAbsent(table, unused -> judge.include(new LeafRows(engine, judge, table)));
    }

    @Override
    public SerialParts parseSerial(String name, String number) {
        return Objects.requireNonNull(require(name, Set.of(GeneratorType.SERIAL), "parseSerial()")
                        .serial())
                .pattern()
                .parse(number);
    }

    @Override
    public boolean hasReserved(String name, String value) {
        return operator.hasReserved(
                require(name, EnumSet.range(GeneratorType.SEGMENT, GeneratorType.SERIAL), "hasReserved()"), value);
    }

    @Override
    public List<WorkerReport.Holder> freeWorkersAhead(String name) {
        return operator.inspect(require(name, TIMED, "freeWorkersAhead()"), WorkerInspector::freeAhead);
    }

    @Override
    public Optional<GeneratorStatus> status(String name) {
        return engine.status(engine.settings().of(name));
    }

    @Override
    public Verdict verdict(String name) {
        return judge.verdict(engine.settings().of(name));
    }

    @Override
    public CompletableFuture<String> storeIdentity(String name) {
        return identities.of(engine.settings().of(name));
    }

    /** A generator's settings, once a call's count and key have been found to suit it. */
    public GeneratorSettings checked(String name, int count, String key) {
        GeneratorSettings each = engine.settings().of(name);
        Bulk.check(count);
        each.requireKey(key);
        return each;
    }

    public Backfiller backfiller(String name) {
        GeneratorSettings each = require(name, TIMED, "a backfill");
        return backfills.computeIfAbsent(each.name().scope(), scope -> new Backfiller(engine, each));
    }

    private GeneratorSettings require(String name, Set<GeneratorType> types, String method) {
        return engine.settings().of(name).require(types, method);
    }
}
