package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule of recovery, on a store that forgets. */
class FailoverTest extends Scenario {
    private static final String[] LEASES = small(6, 2, "worker.lease=40s", "worker.max-per-process=1");

    private static long worker(UidGenerator generator) {
        return generator.decode(generator.getUID()).worker();
    }

    private WorkerRow row(long worker) {
        return store.rows("default").get(worker);
    }

    private Instant until(long worker) {
        return Layout.DEFAULT.epoch().plusSeconds(row(worker).mark() + 1);
    }

    private LongSupplier ids(Node process, String... settings) {
        Object generator = Node.get(process.start(store, settings), "default");
        return generator instanceof UidCounter counter
                ? counter::getUID
                : generator instanceof UidGenerator timed
                        ? timed::getUID
                        : () -> Long.parseLong(((SerialGenerator) generator).next());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type=cached",
                "type=snowflake",
                "type=segment",
                "type=counter",
                "type=serial pattern={yyMMdd}{00000}",
                "type=serial pattern={00000}"
            })
    void processesFromBeforeDuringAndAfterNeverMeetUnlessTheyTrust(String type) {
        assertThat(acrossAFailover(type + " store.after-failover=recover")).doesNotHaveDuplicates();
        assertThat(new FailoverTest().acrossAFailover(type + " store.after-failover=trust"))
                .as("what trust gives")
                .matches(all -> new HashSet<>(all).size() < all.size());
    }

    private List<Long> acrossAFailover(String line) {
        String[] settings =
                (line.matches(".*(cached|snowflake).*") ? line + " " + String.join(" ", LEASES) : line).split(" ");
        List<LongSupplier> processes = new ArrayList<>(List.of(ids(node, settings)));
        List<Long> all = take(5, processes.get(0));
        store.cutReplication();
        processes.add(ids(another(), settings));
        processes.forEach(each -> all.addAll(take(5, each)));
        pass(1);
        store.failOver();
        processes.add(0, ids(another(), settings));
        for (int second = 0; second < (line.contains("trust") ? 1 : 100); second++) {
            processes
                    .subList(0, line.contains("trust") ? 1 : 3)
                    .forEach(each -> all.addAll(take(line.matches(".*segment.*trust") ? 2000 : 3, each)));
            pass(1);
        }
        return all;
    }

    @Test
    void writeOnANewIncarnationDoesNothingUntilItHasRecovered() {
        LongSupplier counter = ids(node, "type=counter");
        store.cutReplication();
        long forgotten = ids(another(), "type=counter").getAsLong();
        store.failOver();
        assertThat(counter.getAsLong()).isEqualTo(forgotten + 10_000);
    }

    @Test
    void claimsGoLowestFirstEvenPastGaps() {
        another().start(store, small(6, 2, "worker.range=40-63"));
        assertThat(take(3, () -> worker(another().generator(store, LEASES)))).containsExactly(0L, 1L, 2L);
    }

    @Test
    void heldNumberKeepsItsOwnerAndLeapsToTheLongestLeasePlusTheMargin() {
        UidGenerator holder = node.generator(store, LEASES);
        another().start(store, small(6, 2, "worker.lease=10m")).close();
        pass(1);
        WorkerRow before = row(0);
        store.cutReplication();
        store.failOver();
        another().start(store, LEASES);
        assertThat(row(0).owner()).isEqualTo(before.owner());
        assertThat(row(0).version()).isGreaterThan(before.version() + 1_000_000);
        assertThat(until(0)).isAfterOrEqualTo(node.now().plusSeconds(610));
        pass(100);
        assertThat(worker(holder)).isZero();
        assertThat(status(holder).recoveries()).isOne();
    }

    @Test
    void lapsedNumberIsClosedAndTakenFromItsOwnerWhereverItLies() {
        Node dead = another();
        dead.start(store, small(6, 2, "worker.lease=40s", "worker.range=50-50"));
        dead.kill();
        node.start(store, LEASES);
        another()
                .start(store, small(6, 2, "worker.lease=40s", "worker.range=0-63"))
                .close();
        store.rows("default").put(60L, new WorkerRow(60, 7, "paused", row(50).mark(), "pod", 1));
        pass(200);
        store.cutReplication();
        store.failOver();
        pass(15);
        assertThat(row(60).released()).isTrue();
        assertThat(until(60)).isAfter(node.now().plusSeconds(40));
    }

    @Test
    void numbersThatCameFreeLatelyDoNotCountAsEnough() {
        List<Engine> crowd =
                Stream.generate(() -> another().start(store, LEASES)).limit(12).toList();
        crowd.forEach(Engine::close);
        pass(15);
        store.cutReplication();
        store.failOver();
        another().start(store, LEASES);
        assertThat(store.rows("default").values())
                .as("12 that were held when last seen, then an eighth of 60")
                .filteredOn(row -> row.host().equals("(recovery)"))
                .hasSize(19);
    }

    @Test
    void everyRangeInUseIsClosed() {
        another().start(store, small(6, 2, "worker.range=32-63")).close();
        node.start(store, LEASES).close();
        store.cutReplication();
        store.failOver();
        another().start(store, LEASES);
        assertThat(row(36).host()).isEqualTo("(recovery)");
    }

    @Test
    void repeatedFailoversNeverCloseEveryNumber() {
        node.start(store, LEASES).close();
        for (int i = 0; i < 15; i++) {
            store.cutReplication();
            store.failOver();
            another().start(store, LEASES).close();
        }
        assertThat(worker(another().generator(store, LEASES))).isGreaterThan(50);
    }

    @Test
    void recoveryThatDiesHalfWayIsFinishedByTheNextProcess() {
        node.start(store, LEASES).close();
        store.cutReplication();
        long forgotten = worker(another().generator(store, LEASES));
        store.failOver();
        Node dying = another();
        AtomicInteger writes = new AtomicInteger();
        store.faults = (caller, write) -> caller == dying && write && writes.incrementAndGet() > 1
                ? MemoryStore.Fault.REFUSED
                : MemoryStore.Fault.NONE;
        assertThatThrownBy(() -> dying.start(store, small(6, 2, "worker.lease=40s", "timeout=100ms")))
                .isInstanceOf(UidUnavailableException.class);
        assertThat(worker(another().generator(store, LEASES))).isGreaterThan(forgotten + 7);
    }

    @Test
    void holderWhoseLeaseIsNearItsEndGivesUpItsNumber() {
        UidGenerator holder = node.generator(store, LEASES);
        store.cutReplication();
        store.faults = (caller, write) -> caller == node ? MemoryStore.Fault.REFUSED : MemoryStore.Fault.NONE;
        pass(33);
        store.failOver();
        store.always(MemoryStore.Fault.NONE);
        pass(10);
        assertThat(worker(holder)).isPositive();
    }

    @Test
    void rowThatWentBackStartsARecoveryAndANumberWithAnotherOwnerIsDropped() {
        node.start(store, LEASES);
        store.cutReplication();
        UidGenerator forgotten = another().generator(store, LEASES);
        store.restore();
        assertThat(worker(another().generator(store, LEASES))).isEqualTo(worker(forgotten));
        pass(15);
        assertThat(worker(forgotten)).isGreaterThan(8);
        assertThat(status(forgotten).recoveries()).isOne();
    }

    @Test
    void counterJumpsOnceHoweverManyNoticeAndKeepsItsResidue() {
        String[] settings = {"type=counter", "increment=3", "stores.2.url=memory:1", "recovery-gap=100"};
        List<UidCounter> crowd = Stream.generate(
                        () -> Node.<UidCounter>get(another().start(store, settings), "default"))
                .limit(5)
                .toList();
        store.cutReplication();
        store.failOver();
        List<CompletableFuture<Long>> ids =
                crowd.stream().map(UidCounter::getUIDAsync).toList();
        pass(1);
        assertThat(ids.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(302L, 305L, 308L, 311L, 314L);
    }

    @Test
    void gapThatWasTooSmallIsSaidAndSteppedOver() {
        UidCounter counter = Node.get(node.start(store, "type=counter", "recovery-gap=10"), "default");
        store.cutReplication();
        take(50, counter::getUID);
        store.failOver();
        another().start(store, "type=counter", "recovery-gap=10");
        assertThat(counter.getUID()).isEqualTo(51);
        assertThat(status(counter).problem()).get().asString().contains("may have repeated", "recovery-gap");
    }

    @ParameterizedTest
    @CsvSource({"segment, stop", "counter, stop", "segment, recover", "counter, recover"})
    void stoppedOrDamagedCounterGoesOnAfterRecoveryByHand(String type, String policy) {
        String[] settings = {"type=" + type, "step=10", "store.after-failover=" + policy};
        LongSupplier counter = ids(node, settings);
        store.cutReplication();
        take(500, counter);
        if (policy.equals("stop")) {
            store.failOver();
        } else {
            store.counters.put(MemoryStore.tag("default"), 1L);
        }
        assertThatThrownBy(() -> take(100_000, counter))
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("uid recover");
        assertThat(recoverByHand(7_000_000, settings)).contains("skipped");
        pass(2);
        assertThat(counter.getAsLong()).isGreaterThan(7_000_000);
    }

    @Test
    void keyThatWasItselfForgottenDoesNotBeginAgain() {
        String[] settings = {"type=serial", "pattern={key}-{yyyy}-{0000}"};
        SerialGenerator early = Node.get(node.start(store, settings), "default");
        early.next("OLD");
        store.cutReplication();
        List<String> given = List.of(early.next("OLD"), early.next("NEW"));
        store.failOver();
        SerialGenerator late = Node.get(another().start(store, settings), "default");
        assertThat(given).containsExactly("OLD-2026-0002", "NEW-2026-0001");
        assertThat(List.of(late.next("OLD"), late.next("NEW"), early.next("NEW")))
                .containsExactly("OLD-2026-0102", "NEW-2026-0101", "NEW-2026-0102");
    }

    @Test
    void forgottenKeyThatTheSkipCoversRaisesNoAlarm() {
        SerialGenerator serial = Node.get(node.start(store, "type=serial", "pattern={key}-{0000}"), "default");
        serial.next("OLD");
        store.cutReplication();
        serial.next("NEW");
        store.failOver();
        serial.next("NEW");
        assertThat(status(serial).problem()).isEmpty();
    }

    @Test
    void youngSegmentKeepsWhatItFetchesWellInsideTheGap() {
        UidCounter counter = Node.get(node.start(store, "type=segment"), "default");
        for (int second = 0; second < 60; second++) {
            long before = store.counters.get(MemoryStore.tag("default"));
            counter.getUIDs(new long[10_000]);
            pass(1);
            assertThat(store.counters.get(MemoryStore.tag("default")) - before).isLessThanOrEqualTo(250_000);
        }
    }

    @Test
    void failoverInTheMiddleOfAFirstUseLeavesNoRecordWithoutItsCounter() {
        store.cutReplication();
        store.faults = (caller, write) -> {
            if (write && !store.counters.isEmpty()) {
                store.always(MemoryStore.Fault.NONE);
                store.failOver();
            }
            return MemoryStore.Fault.NONE;
        };
        assertThat(ids(node, "type=counter").getAsLong()).isOne();
    }

    @Test
    void serialCallThatSleptThroughAFailoverLeavesItsOldPeriod() {
        String[] settings = {"type=serial", "pattern={yyMMddHHmmss}{000}", "timeout=1m"};
        SerialGenerator sleeper = Node.get(node.start(store, settings), "default");
        sleeper.next();
        store.cutReplication();
        String forgotten = Node.<SerialGenerator>get(another().start(store, settings), "default")
                .next();
        store.faults = (caller, write) -> {
            store.always(MemoryStore.Fault.NONE);
            caller.pause(Duration.ofSeconds(30), true);
            store.failOver();
            return MemoryStore.Fault.NONE;
        };
        assertThat(sleeper.next()).isGreaterThan(forgotten);
    }
}
