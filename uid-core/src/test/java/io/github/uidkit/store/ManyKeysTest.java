package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.internal.admin.LeafRows;
import io.github.uidkit.internal.admin.WholeStores;
import io.github.uidkit.internal.backfill.Backfiller;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.health.Judge;
import io.github.uidkit.internal.runtime.SystemPlatform;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.stores.HeapStore;
import io.github.uidkit.status.StoredName;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * No work on a store's thread grows with the number of a serial's keys. Whenever the store is called, another counter is asked for
 * a number, and the tests count the rows that the store handles before that call is served.
 */
class ManyKeysTest {
    private static final int KEYS = 20_000;
    private static final int MOST_ROWS = 5 * BatchStore.Page.SIZE;
    private static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");
    private static final String OLD = "serial:default:2026-01-01T00:00:";

    private final HeapStore.Contents contents = new HeapStore.Contents();
    private final AtomicInteger rows = new AtomicInteger();
    private final AtomicInteger longestWait = new AtomicInteger();
    private final AtomicInteger deleted = new AtomicInteger();
    private volatile Instant now = NOW;
    private volatile UidCounter other;
    private boolean waiting;
    private int rowsWhileWaiting;
    private Engine engine;

    private void start(String... pairs) {
        if (engine != null) {
            other = null;
            engine.close();
        }
        waiting = false;
        List<Setting> settings = Stream.concat(
                        Stream.of("store.url=memory", "zone=UTC", "generators.other.type=counter"), Stream.of(pairs))
                .map(pair -> pair.split("=", 2))
                .map(pair -> new Setting("uid." + pair[0], pair[1], 0))
                .toList();
        engine = new Engine(
                Settings.read(settings, null, Map.of(), false), new SystemPlatform(() -> now), unused -> counted());
        other = (UidCounter) engine.get(engine.settings().of("other"));
    }

    @SuppressWarnings({"FutureReturnValueIgnored", "unchecked"})
    private BatchStore counted() {
        HeapStore real = new HeapStore(contents);
        return (BatchStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {BatchStore.class}, (self, method, arguments) -> {
                    if (method.getName().equals("sql") && hasLedger) {
                        return Optional.of(sqlWithLedger((BatchStore) self));
                    }
                    Object result = method.invoke(real, arguments);
                    int count = result instanceof List<?> list
                            ? list.size()
                            : result instanceof BatchStore.Page page
                                    ? page.items().size()
                                    : 0;
                    if (method.getName().equals("deleteCounters")) {
                        count = ((List<?>) arguments[1]).size();
                        deleted.addAndGet(count);
                    } else if (method.getName().equals("listNameKeys")) {
                        count = real.listKeys((Optional<String>) arguments[0])
                                .items()
                                .size();
                    }
                    rows.addAndGet(count);
                    if (method.getName().equals("add")
                            && arguments[0].toString().contains("tag=other")) {
                        waiting = false;
                    } else if (other != null && (count > 1 || waiting)) {
                        rowsWhileWaiting = (waiting ? rowsWhileWaiting : 0) + count;
                        longestWait.accumulateAndGet(rowsWhileWaiting, Math::max);
                        waiting = true;
                        other.getUIDAsync();
                    }
                    return result;
                });
    }

    private volatile boolean hasLedger;

    /** The only work for which it lends a connection is that of asking which database it is. */
    private static SqlAccess sqlWithLedger(BatchStore store) {
        return (SqlAccess) Proxy.newProxyInstance(
                SqlAccess.class.getClassLoader(),
                new Class<?>[] {SqlAccess.class},
                (self, method, arguments) -> method.getName().equals("ledger")
                        ? Optional.of(ledger(store))
                        : "database " + UUID.randomUUID());
    }

    /** All that a start asks of a ledger is to raise counters. */
    private static Ledger ledger(BatchStore store) {
        return (Ledger) Proxy.newProxyInstance(
                Ledger.class.getClassLoader(),
                new Class<?>[] {Ledger.class},
                (self, method, arguments) -> method.getName().equals("raise")
                        ? store
                                .add(List.of(new BatchStore.Addition(
                                        (BatchStore.Counter) arguments[0], (long) arguments[1], 0, Fence.NONE)))
                                .get(0)
                                .stream()
                                .boxed()
                                .findFirst()
                                .orElseThrow()
                        : null);
    }

    /** Gives the serial its first use, and then the rows that many keys would have left. The last key is used up. */
    private void startWithKeys(String pattern, String tagStart, String... more) {
        hasLedger = List.of(more).contains("gap-free=true");
        String[] settings = Stream.concat(Stream.of("type=serial", "pattern=" + pattern), Stream.of(more))
                .toArray(String[]::new);
        start(settings);
        engine.get(engine.settings().of("default"));
        engine.close();
        for (int i = 1; i <= KEYS; i++) {
            contents.counters()
                    .put(new BatchStore.Counter("uid_counter", tagStart + "k" + i + ".0"), i == KEYS ? 10_000L : 2L);
            contents.records().put("default/k" + i + ".0", "2026-01-01T00:00 whole 2026-01-01T00:00");
        }
        start(settings);
    }

    @AfterEach
    void otherCounterNeverWaitedLong() {
        other = null;
        engine.close();
        assertThat(longestWait).hasValueLessThan(MOST_ROWS);
    }

    @Test
    void healthProbeReadsAFixedNumberOfRows() {
        startWithKeys("{key}-{0000}", "serial:default:");
        engine.get(engine.settings().of("default"));
        rows.set(0);
        new Judge(engine).askStores(Duration.ofMinutes(1)).join();
        assertThat(rows).hasValueLessThan(MOST_ROWS);
    }

    @Test
    void checkLooksAtEveryKey() {
        startWithKeys("{key}-{0000}", "serial:default:");
        assertThat(new WholeStores(engine).check().toString()).contains("Calls fail for the key k" + KEYS + ".");
    }

    @Test
    void namesHoldsOnlySomeOfTheKeys() {
        startWithKeys("{key}-{0000}", "serial:default:");
        assertThat(new WholeStores(engine).storedNames().get(0).positions()).hasSize(1000);
    }

    @Test
    void sweepDeletesEveryOldKey() {
        now = Instant.parse("2026-01-01T12:00:00Z");
        startWithKeys("{key}-{yyyyMMdd}-{0000}", OLD);
        SerialGenerator serial = (SerialGenerator) engine.get(engine.settings().of("default"));
        // This store has no clock, so a row is old only once eight later dates have been used.
        for (int day = 0; day < 9; day++) {
            now = NOW.plus(Duration.ofDays(day));
            serial.next("a");
        }
        while (deleted.get() < KEYS) {
            now = now.plusSeconds(3600);
            serial.next("a");
        }
        engine.close();
        assertThat(contents.counters().keySet())
                .noneMatch(counter -> counter.tag().startsWith(OLD));
    }

    @Test
    void newSerialStillFindsTheNameThatHasItsPattern() {
        startWithKeys("{key}-{0000}", "serial:default:");
        contents.records().put("older", contents.records().get("default").replace("{key}", "X{key}"));
        start("generators.renamed.type=serial", "generators.renamed.pattern=X{key}-{0000}");
        assertThatThrownBy(() -> engine.get(engine.settings().of("renamed")))
                .hasMessageContaining("\"older\", which has the same pattern");
    }

    @Test
    void backfillBeginsBesideManyKeys() {
        startWithKeys("{key}-{0000}", "serial:default:", "generators.ids.type=cached");
        assertThat(new Backfiller(engine, engine.settings().of("ids")).idAt(NOW.minusSeconds(3600)))
                .isPositive();
    }

    @Test
    void leafTableIsListedInPages() {
        startWithKeys("{key}-{0000}", "serial:default:");
        assertThat(new LeafRows(engine, new Judge(engine), "uid_counter").tagsPast(9999))
                .containsExactly("serial:default:k" + KEYS + ".0");
    }

    @Test
    void everyPositionCanBeHad() {
        startWithKeys("{key}-{0000}", "serial:default:");
        WholeStores stores = new WholeStores(engine);
        StoredName stored = stores.storedNames().get(0);
        Set<StoredName.Position> positions = new HashSet<>();
        stores.forEachPosition(stored, positions::add);
        assertThat(stored.positionCount()).isEqualTo(KEYS);
        assertThat(positions)
                .hasSize(KEYS)
                .contains(new StoredName.Position(Optional.empty(), Optional.of("k" + KEYS), 10_000));
    }

    @Test
    void healthProbesGoOnThroughTheKeys() {
        startWithKeys("{key}-{0000}", "serial:default:");
        engine.get(engine.settings().of("default"));
        contents.counters().put(new BatchStore.Counter("uid_counter", "serial:default:k10300.0"), 10_000L);
        Judge judge = new Judge(engine);
        for (int probe = 0; probe < 6; probe++) {
            judge.askStores(Duration.ofMinutes(1)).join();
        }
        assertThat(judge.verdict(engine.settings().of("default")).problem().orElse(""))
                .contains("k10300");
    }

    @Test
    void raisedStartOfAGapFreeSerialReachesEveryKey() {
        startWithKeys("{key}-{0000}", "serial:default:", "gap-free=true");
        start("type=serial", "pattern={key}-{0000}", "gap-free=true", "start=500");
        engine.get(engine.settings().of("default"));
        engine.close();
        assertThat(contents.counters().entrySet())
                .filteredOn(row -> row.getKey().tag().startsWith("serial:"))
                .hasSize(KEYS)
                .allMatch(row -> row.getValue() >= 500);
    }
}
