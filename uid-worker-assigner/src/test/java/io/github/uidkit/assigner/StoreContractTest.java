package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.WorkerNumbers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every store must do. A new store joins by becoming a {@link Kind}. */
@ParameterizedClass
@EnumSource(Kind.class)
class StoreContractTest {
    private final Kind kind;
    private final List<Store> opened = new CopyOnWriteArrayList<>();
    private Address address;

    StoreContractTest(Kind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void emptyStore() {
        address = kind.fresh();
    }

    @AfterEach
    void closeAll() {
        opened.parallelStream().forEach(Store::close);
    }

    private Store connect() {
        StoreSettings settings = new StoreSettings(
                address.url(), address.user(), address.password(), null, true, false, Duration.ofSeconds(20));
        Store store = ServiceLoader.load(StoreProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.accepts(settings))
                .findFirst()
                .orElseThrow()
                .open(settings);
        opened.add(store);
        return store;
    }

    private Store prepared() {
        Store store = connect();
        store.prepare();
        return store;
    }

    private static WorkerRow row(long worker, long version, String owner, long mark) {
        return new WorkerRow(worker, version, owner, mark, "h\u00F4te 'one'", 42);
    }

    @Test
    void manyPrepareAtOnceAndTheFirstRecordStands() {
        assertThat(connect().readRecord("name")).isEmpty();
        List<String> seen = Crowd.run(6, i -> {
            Store store = prepared();
            store.insertRecord("name", "text " + i);
            return store.readRecord("name").orElseThrow();
        });
        assertThat(Set.copyOf(seen)).hasSize(1);
    }

    @Test
    void rowChangesOnlyFromTheVersionBeforeAndItsClaimOnlyWithIt() {
        WorkerTable table = prepared().workers("name", 0);
        WorkerClaim first = new WorkerClaim(5, 1, -1, 7, "a b", 1);
        WorkerClaim second = new WorkerClaim(5, 3, 9, 10, "c", 2);
        assertThat(table.compareAndSet(row(5, 2, "x", 1), null)).isFalse();
        assertThat(table.compareAndSet(row(5, 1, "a", Long.MAX_VALUE - 1), first))
                .isTrue();
        assertThat(table.compareAndSet(row(5, 1, "x", 1), new WorkerClaim(5, 1, -1, 0, "x", 0)))
                .isFalse();
        assertThat(table.compareAndSet(row(5, 3, "x", 1), second)).isFalse();
        assertThat(table.read(5, 5)).containsExactly(row(5, 1, "a", Long.MAX_VALUE - 1));
        assertThat(table.compareAndSet(row(5, 2, "", 9), null)).isTrue();
        assertThat(table.compareAndSet(row(5, 2, "", 9), null))
                .as("the same write again")
                .isFalse();
        assertThat(table.read(0, 9)).containsExactly(row(5, 2, "", 9));
        assertThat(table.compareAndSet(row(5, 3, "b", 20), second)).isTrue();
        assertThat(connect().workers("name", 0).claims(5)).containsExactly(first, second);
    }

    @Test
    void oneOfManyRivalsWinsEachVersion() {
        prepared();
        List<WorkerTable> tables =
                Stream.generate(() -> connect().workers("name", 0)).limit(4).toList();
        for (long version = 1; version <= 4; version++) {
            long next = version;
            assertThat(Crowd.run(4, i -> tables.get(i).compareAndSet(row(0, next, "owner" + i, next), null)))
                    .containsOnlyOnce(true);
        }
    }

    @Test
    void rowsAreReadAndCountedWithinTheirScopeAndRange() {
        Store store = prepared();
        WorkerTable table = store.workers("name", 1);
        Map.of(10L, 5L, 2L, 4L, 9L, 3L, 30L, 1L)
                .forEach((worker, mark) -> table.compareAndSet(row(worker, 1, "a", mark), null));
        assertThat(table.read(2, 10)).extracting(WorkerRow::worker).containsExactly(2L, 9L, 10L);
        assertThat(table.census(0, 20, 5, 1)).isEqualTo(new WorkerTable.Census(List.of(row(2, 1, "a", 4)), 1, 10));
        assertThat(table.census(40, 50, 5, 1)).isEqualTo(new WorkerTable.Census(List.of(), 0, 39));
        assertThat(store.workers("name", 0).read(0, 99)).isEmpty();
        assertThat(store.workers("other", 1).read(0, 99)).isEmpty();
    }

    @Test
    void searchFindsTheLowestFreeNumbersWhereverTheGapsAre() {
        Store store = prepared();
        Random random = new Random(1);
        List<BulkStore.Search> searches = new ArrayList<>();
        for (int gapsInTen : new int[] {0, 1, 8}) {
            BulkStore.Pool pool = new BulkStore.Pool("name", gapsInTen);
            ((BulkStore) store)
                    .writeRows(LongStream.range(0, 100)
                            .filter(worker -> random.nextInt(10) >= gapsInTen)
                            .mapToObj(worker -> new BulkStore.RowWrite(
                                    pool,
                                    WorkerNumbers.neverUsed(worker),
                                    row(worker, 1, "a", random.nextInt(20)),
                                    null,
                                    Fence.NONE))
                            .toList());
            for (int i = 0; i < 20; i++) {
                searches.add(new BulkStore.Search(
                        pool,
                        random.nextInt(40),
                        40 + random.nextInt(100),
                        random.nextInt(4),
                        random.nextInt(20),
                        i % 2 == 0));
            }
        }
        Iterator<BulkStore.Census> answers =
                ((BulkStore) store).search(searches).iterator();
        for (BulkStore.Search search : searches) {
            BulkStore.Census expected = BulkStore.Census.of(
                    store.workers("name", search.pool().datacenter()).read(search.low(), search.high()), search);
            BulkStore.Census found = answers.next();
            assertThat(found.free()).as("%s", search).isEqualTo(expected.free());
            assertThat(found.busy()).as("%s", search).isIn(expected.busy(), search.countBusy() ? expected.busy() : -1L);
        }
    }

    @Test
    void counterAddsExactlyAndIsNeverCreatedOrWrappedByAnAdd() {
        CounterTable table = prepared().counters("uid_counter");
        assertThat(table.add("tag", 1)).isEmpty();
        assertThat(table.read("tag")).isEmpty();
        table.insert("tag", 1L << 53, 1);
        table.insert("tag", 5, 1);
        assertThat(table.add("tag", 1)).hasValue((1L << 53) + 1);
        assertThatThrownBy(() -> table.add("tag", Long.MAX_VALUE)).isInstanceOf(RuntimeException.class);
        assertThat(table.read("tag")).hasValue((1L << 53) + 1);
        table.delete("tag");
        table.delete("tag");
        assertThat(table.add("tag", 1)).isEmpty();
    }

    @Test
    void concurrentAddsNeverShareAValue() {
        prepared().counters("own_table").insert("tag", 0, 1);
        List<List<Long>> sums = Crowd.run(4, i -> {
            CounterTable table = connect().counters("own_table");
            return Stream.generate(() -> table.add("tag", 1).orElseThrow())
                    .limit(15)
                    .toList();
        });
        assertThat(sums.stream().flatMap(List::stream).sorted())
                .containsExactlyElementsOf(LongStream.rangeClosed(1, 60).boxed().toList());
    }

    @Test
    void tagsStayText() {
        CounterTable table = prepared().counters("uid_counter");
        List<String> tags = List.of(
                "orders", "Orders", "ord\u00E9rs", "x'); --", "../a/b", "..", "#{tag}${table}", "%_*", "s:1", "s:2");
        tags.forEach(tag -> table.insert(tag, tags.indexOf(tag), 1));
        tags.forEach(tag -> assertThat(table.add(tag, 100)).as(tag).hasValue(100 + tags.indexOf(tag)));
        assertThat(table.tags("s:")).containsExactlyInAnyOrder("s:1", "s:2");
    }

    @Test
    void everyTypeServesRivalProcessesAndAnOperator() {
        Properties settings = address.settings(
                "timeout=30s",
                "type=cached",
                "generators.flake.type=snowflake",
                "generators.segment.type=segment",
                "generators.segment.step=10",
                "generators.counter.type=counter",
                "generators.serial.type=serial",
                "generators.serial.pattern=N{yyyy}{0000}");
        List<List<String>> values = Crowd.run(3, i -> {
            try (Uids uids = Uids.from(settings)) {
                assertThat(uids.whois("default", uids.generator().getUID()))
                        .get()
                        .extracting(UidOrigin::process)
                        .isEqualTo(Long.toString(ProcessHandle.current().pid()));
                return Stream.generate(() -> Stream.of(
                                "a" + uids.generator().getUID(),
                                "b" + uids.generator("flake").getUID(),
                                "c" + uids.counter("segment").getUID(),
                                "d" + uids.counter("counter").getUID(),
                                uids.serial("serial").next()))
                        .limit(12)
                        .flatMap(round -> round)
                        .toList();
            }
        });
        assertThat(values.stream().flatMap(List::stream))
                .hasSize(180)
                .doesNotHaveDuplicates()
                .contains("d36");
    }

    @Test
    void seriesStartGrowAndKeepKeysApartAndRecover() {
        try (Uids uids = Uids.from(address.settings(
                "timeout=30s",
                "type=serial",
                "pattern={key}-{00+}",
                "generators.invoice.type=serial",
                "generators.invoice.pattern=INV-{0000+}",
                "generators.invoice.start=9999"))) {
            SerialGenerator shops = uids.serial("default");
            assertThat(uids.next("invoice", 2, "")).containsExactly("INV-9999", "INV-10000");
            assertThat(Stream.of("bj", "BJ", "Bj", "bj", "b_", "bj-01").map(shops::next))
                    .containsExactly("bj-01", "BJ-01", "Bj-01", "bj-02", "b_-01", "bj-01-01");
            assertThat(shops.parse("bj-01-01")).isEqualTo(new SerialParts(Optional.empty(), 1, Optional.of("bj-01")));
            uids.recover("default");
            uids.recover("invoice", 20_000);
            assertThat(List.of(shops.next("bj"), uids.next("invoice"))).containsExactly("bj-13", "INV-20101");
        }
    }

    @Test
    void recoveryByHandClosesNumbersAndKeepsTheHolders() {
        try (Uids uids = Uids.from(address.settings("timeout=30s"))) {
            assertThat(uids.recover("default")).contains("closed 512 worker numbers, and kept 1");
            assertThat(uids.workers("default").holders())
                    .filteredOn(WorkerReport.Holder::closed)
                    .hasSize(512);
            try (Uids next = Uids.from(address.settings("timeout=30s"))) {
                assertThat(next.generator().decode(next.generator().getUID()).worker())
                        .isEqualTo(513);
            }
        }
    }
}
