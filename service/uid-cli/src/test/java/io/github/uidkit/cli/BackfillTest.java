package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class BackfillTest {
    private static final Instant OLD = Instant.parse("2019-05-01T09:30:00.700Z");

    /** Four workers of 16 IDs a second, so that a backfill soon meets every number that a live ID can have. */
    private static final String TINY = "time-bits=31 worker-bits=2 seq-bits=4 total-bits=37";

    /** The same, and a second name with that layout. */
    private static final String TWINS = TINY + (" epoch=2015-01-01 " + TINY).replace(" ", " generators.other.");

    private final Address store = Kind.H2.fresh();

    @TempDir
    Path directory;

    private static Uids.Builder builder(Address store, String keys) {
        return Uids.builder()
                .properties(store.settings(("epoch=2015-01-01 " + keys).strip().split(" ")))
                .startOnFirstUse();
    }

    private Uids open(String keys) {
        return builder(store, keys).build();
    }

    private static List<Long> untilUsedUp(LongSupplier backfill) {
        List<Long> ids = new ArrayList<>();
        assertThatThrownBy(() -> LongStream.generate(backfill).limit(100_000).forEach(ids::add))
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("used up");
        return ids;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "layout=js-safe",
                "layout=twitter epoch=2010-11-04T01:42:54.657Z",
                "tick=7ms time-bits=41 seq-bits=10",
                "epoch=2015-01-01T00:00:00.900Z"
            })
    void idsInAnyOrderAreDistinctWithTheRightSecond(String keys) {
        try (Uids one = open(keys);
                Uids two = open(keys)) {
            long[] ids = IntStream.range(0, 40_000)
                    .parallel()
                    .mapToLong(i -> {
                        Instant time = OLD.plusMillis(i * 7919L % 50 * 86_400_123);
                        long id = (i % 2 == 0 ? one : two).backfill("default").idAt(time);
                        assertThat(one.layout("default").decode(id).time().getEpochSecond())
                                .isEqualTo(time.getEpochSecond());
                        return id;
                    })
                    .toArray();
            assertThat(LongStream.of(ids).distinct().count()).isEqualTo(ids.length);
        }
    }

    @Test
    void everyPositionOfASecondIsGivenOnce() {
        try (Uids uids = open(TINY + " tick=300ms")) {
            assertThat(untilUsedUp(() -> uids.backfill("default").idAt(OLD)))
                    .hasSize(3 * 64)
                    .doesNotHaveDuplicates()
                    .allMatch(id -> uids.layout("default").decode(id).time().getEpochSecond() == OLD.getEpochSecond())
                    .allMatch(id -> uids.whois("default", id).orElseThrow().backfilled());
        }
    }

    @Test
    void twoNamesOfOneLayoutNeverMeet() {
        try (Uids uids = open(TWINS)) {
            AtomicInteger calls = new AtomicInteger();
            assertThat(untilUsedUp(() -> uids.backfill(calls.incrementAndGet() % 2 == 0 ? "default" : "other")
                            .idAt(OLD)))
                    .hasSize(64)
                    .doesNotHaveDuplicates();
        }
    }

    private long liveIdAt(Instant time, String keys) {
        try (Uids past = builder(store, keys).clock(InstantSource.fixed(time)).build()) {
            return past.generator().getUID();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void newNameAvoidsTheWorkersOfAnOldOneWithItsLayout(boolean async) {
        long live = liveIdAt(OLD, TINY);
        try (Uids uids = open(TWINS)) {
            Layout layout = uids.layout("default");
            List<Long> ids = async
                    ? uids.unstable().nextAtAsync("other", OLD, 48, "").join().stream()
                            .map(Long::valueOf)
                            .toList()
                    : untilUsedUp(() -> uids.backfill("other").idAt(OLD));
            assertThat(ids)
                    .hasSize(48)
                    .noneMatch(id ->
                            layout.decode(id).worker() == layout.decode(live).worker());
        }
    }

    /** Each store begins at a random place in the layout. */
    @RepeatedTest(40)
    void asyncCallWastesNoFreeId() {
        newNameAvoidsTheWorkersOfAnOldOneWithItsLayout(true);
    }

    @Test
    void workerOfAFirstClaimThatWasLostIsAvoided() {
        long live = liveIdAt(OLD, TINY);
        store.sql("DELETE FROM uid_worker_node", "DELETE FROM uid_worker_claim");
        try (Uids uids = open(TINY)) {
            uids.recover("default");
            assertThat(untilUsedUp(() -> uids.backfill("default").idAt(OLD)))
                    .isNotEmpty()
                    .doesNotContain(live);
        }
    }

    @Test
    void timesEndAtTheFirstUse() {
        liveIdAt(OLD, "");
        try (Uids uids = open("")) {
            uids.recover("default");
            assertThat(uids.backfill("default").idAt(OLD.minusSeconds(1))).isPositive();
            assertThatThrownBy(() -> uids.backfill("default").idAt(OLD.minusMillis(700)))
                    .hasMessageContaining("too late");
            assertThatThrownBy(() -> uids.backfill("default").idAt(Instant.MAX)).hasMessageContaining("too late");
        }
    }

    @Test
    void nameThatTheFirstReleaseUsedKnowsItsFirstUse() throws IOException {
        Path released = Path.of("../../uid-worker-assigner/src/test/resources/released/0.1.0");
        Files.copy(released.resolve("uid.mv.db"), directory.resolve("uid.mv.db"));
        try (Uids uids = Uids.builder()
                .load(released.resolve("uid.properties"))
                .storeUrl("embedded:" + directory)
                .startOnFirstUse()
                .build()) {
            Instant first = Pattern.compile("\\d{17,}")
                    .matcher(Files.readString(released.resolve("embedded.ids")))
                    .results()
                    .map(id -> uids.layout("default")
                            .decode(Long.parseLong(id.group()))
                            .time())
                    .findFirst()
                    .orElseThrow();
            assertThatThrownBy(() -> uids.backfill("default").idAt(first)).hasMessageContaining("too late");
            assertThat(uids.backfill("default").idAt(first.minusSeconds(3600))).isPositive();
        }
    }

    @Test
    void trialRunIsNoFirstUse() {
        AtomicReference<Instant> now = new AtomicReference<>(OLD);
        try (Uids uids = builder(store, "").clock(now::get).build()) {
            uids.backfill("default").idAt(OLD.minusSeconds(60));
            assertThatThrownBy(() -> uids.backfill("default").idAt(OLD)).hasMessageContaining("too late");
            now.set(OLD.plusSeconds(60));
            assertThat(uids.backfill("default").idAt(OLD)).isPositive();
        }
    }

    @Test
    void backfillFixesTheLayout() {
        try (Uids job = open("");
                Uids application = open("epoch=2026-01-01")) {
            job.backfill("default").idAt(OLD);
            assertThatThrownBy(application::generator).hasMessageContaining("epoch 2015-01-01");
        }
    }

    @Test
    void timeBeforeTheEpochLeavesTheEpochOpen() {
        try (Uids hasty = open("epoch=2026-01-01");
                Uids mended = open("")) {
            assertThatThrownBy(() -> hasty.backfill("default").idAt(OLD)).hasMessageContaining("uid.epoch");
            assertThat(mended.backfill("default").idAt(OLD)).isPositive();
        }
    }

    @Test
    void timeInTheFutureLeavesTheEpochOpen() {
        try (Uids hasty = open("epoch=2026-01-01");
                Uids mended = open("")) {
            assertThatThrownBy(
                            () -> hasty.backfill("default").idAt(Instant.now().plusSeconds(3600)))
                    .hasMessageContaining("too late");
            assertThat(mended.backfill("default").idAt(OLD)).isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "layout=js-safe", "layout=twitter"})
    void earliestIdIsAboveAutoIncrementKeys(String keys) {
        try (Uids uids = open(keys)) {
            Instant epoch = uids.layout("default").epoch();
            Throwable refusal = catchThrowable(() -> uids.backfill("default").idAt(epoch));
            assertThat(refusal).hasMessageContaining("auto-increment");
            Instant advised = Instant.parse(refusal.getMessage().replaceFirst(".* is before (\\S+), .*", "$1"));
            assertThat(uids.backfill("default").idAt(advised)).isGreaterThanOrEqualTo(1L << 36);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2019-03-31 02:30", "2019-10-27 02:30"})
    void localTimeThatAChangeOfClocksSkipsOrRepeatsIsRefused(String time) {
        Path config = Run.file(directory, store.settings("epoch=2015-01-01T00:00Z", "zone=Europe/Berlin"));
        assertThat(Run.uid("next", "--config", config, "--at", time).refusal()).contains("offset");
        assertThat(Run.uid("next", "--config", config, "--at", time + " UTC").result())
                .matches("\\d+");
    }

    @Test
    void countBeyondTheRoomTakesNothing() {
        Path config = Run.file(directory, store.settings(("epoch=2015-01-01 " + TINY).split(" ")));
        assertThat(Run.uid("next", "--config", config, "--at", OLD, "--count", 65)
                        .refusal())
                .contains("room for 64");
        assertThat(Run.uid("next", "--config", config, "--at", OLD, "--count", 64)
                        .result()
                        .lines())
                .hasSize(64);
    }

    @Test
    void noIdIsAtOrBelowMinId() {
        long minId;
        try (Uids uids = open("")) {
            minId = uids.layout("default").firstIdAt(OLD.minusMillis(700)) + 5;
        }
        try (Uids uids = open("min-id=" + minId)) {
            assertThatThrownBy(() -> uids.backfill("default").idAt(OLD)).hasMessageContaining("min-id");
            assertThat(uids.backfill("default").idAt(OLD.plusSeconds(1))).isGreaterThan(minId);
        }
    }

    @Test
    void workerRangeIsKept() {
        try (Uids low = open(TINY + " worker.range=0-1");
                Uids high = open(TINY + " worker.range=2-3");
                Uids across = open(TINY + " worker.range=1-2")) {
            assertThat(untilUsedUp(() -> low.backfill("default").idAt(OLD)))
                    .hasSize(32)
                    .allMatch(id -> low.layout("default").decode(id).worker() < 2);
            assertThatThrownBy(() -> across.backfill("default").idAt(OLD)).hasMessageContaining("worker.range to 0-1");
            assertThat(untilUsedUp(() -> high.backfill("default").idAt(OLD)))
                    .hasSize(32)
                    .allMatch(id -> low.layout("default").decode(id).worker() >= 2);
        }
    }

    @Test
    void shardComesFromTheKey() {
        try (Uids uids = open("seq-bits=16 shard-bits=4")) {
            assertThat(uids.backfill("default").shardedIdAt(OLD, 21) % 16).isEqualTo(5);
            assertThat(Long.parseLong(uids.unstable()
                                    .nextAtAsync("default", OLD, 1, "22")
                                    .join()
                                    .get(0))
                            % 16)
                    .isEqualTo(6);
            assertThatThrownBy(() -> uids.backfill("default").idAt(OLD)).hasMessageContaining("shard key");
        }
    }

    @Test
    void workersThatAreNotLeasedAreRefused() {
        try (Uids uids = open("worker.assigner=disposable")) {
            assertThatThrownBy(() -> uids.backfill("default")).hasMessageContaining("leased");
        }
    }

    @Test
    void backfilledKeysLetTheGeneratorStart() {
        try (Uids uids = open("column=orders.id")) {
            store.sql("CREATE TABLE orders (id BIGINT PRIMARY KEY)");
            long old = uids.backfill("default").idAt(Instant.now().minusSeconds(15));
            store.sql("INSERT INTO orders VALUES (" + old + ")");
            assertThat(uids.generator().getUID()).isGreaterThan(old);
        }
    }

    private List<Long> job(Address on) {
        try (Uids uids = builder(on, "").build()) {
            return Stream.generate(() -> uids.backfill("default").idAt(OLD))
                    .limit(50_000)
                    .toList();
        }
    }

    @Test
    void recoveryStepsOverWhatARestoreForgot() {
        List<Long> ids = new ArrayList<>(job(store));
        store.sql("UPDATE uid_counter SET max_id = 10");
        try (Uids uids = open("")) {
            uids.recoverAll();
        }
        ids.addAll(job(store));
        assertThat(new HashSet<>(ids)).hasSameSizeAs(ids);
    }

    @Test
    void hundredRecoveriesLeaveMostOfTheRoom() {
        for (int recovery = 0; recovery < 100; recovery++) {
            try (Uids uids = open("layout=js-safe")) {
                uids.backfill("default").idAt(OLD);
                uids.recoverAll();
            }
        }
        String[] tag = store.sql("SELECT biz_tag FROM uid_counter").get(0).split(":");
        assertThat(Long.parseLong(store.sql("SELECT max_id FROM uid_counter").get(0)))
                .isLessThan(Long.parseLong(tag[tag.length - 1]) / 2);
    }

    @Test
    void backfillGoesOnAfterAMove() {
        Address next = Kind.ZOOKEEPER.fresh();
        List<Long> ids = new ArrayList<>(job(store));
        Run.uid("move", "--config", Run.file(directory, store.settings()), "--to", Run.file(directory, next.settings()))
                .result();
        assertThatThrownBy(() -> job(store)).hasMessageContaining("retired");
        ids.addAll(job(next));
        assertThat(new HashSet<>(ids)).hasSameSizeAs(ids);
        try (Uids uids = builder(next, "").build()) {
            assertThat(uids.whois("default", ids.get(0)).orElseThrow().backfilled())
                    .isTrue();
        }
    }

    @Test
    void whoisTellsBackfilledIdsFromLiveOnes() {
        Path config = Run.file(directory, store.settings("epoch=2015-01-01"));
        String live = Run.uid("next", "--config", config).result();
        String old =
                Run.uid("next", "--config", config, "--at", "2019-05-01 09:30").result();
        assertThat(Run.uid("whois", "--json", "--config", config, old).result())
                .contains("\"backfilled\":true", "2019-05-01T09:30:00Z");
        assertThat(Run.uid("whois", "--json", "--config", config, live).result())
                .contains("host")
                .doesNotContain("backfilled");
        assertThat(Run.uid("whois", "--config", config, Long.parseLong(old) ^ (1L << 27))
                        .exit())
                .isEqualTo(1);
    }
}
