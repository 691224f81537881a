package io.github.uidkit.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.store.WorkerRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaseTest extends Scenario {
    @Test
    void podsRacingForOneNumberGetDifferentWorkers() {
        List<UidGenerator> rival = new ArrayList<>();
        node.start(store).close();
        // The rival's whole claim, equal in all but its token, lands between this process's read and its write.
        store.faults = (caller, writes) -> {
            if (writes) {
                store.always(MemoryStore.Fault.NONE);
                rival.add(another().generator(store));
            }
            return MemoryStore.Fault.NONE;
        };
        UidGenerator mine = another().generator(store);
        assertThat(worker(mine)).isNotEqualTo(worker(rival.get(0)));
    }

    @Test
    void everyNumberCanBeClaimedAndTheNextClaimFailsClearly() {
        List<Long> workers = take(960, () -> worker(another().generator(store, small(10, 4, "timeout=1s"))));
        assertThat(workers).doesNotHaveDuplicates();
        Duration took = timeOf(() -> assertThatThrownBy(() -> node.start(store, small(10, 4, "timeout=1s")))
                .isInstanceOf(UidUnavailableException.class)
                .hasMessageContaining("All 960 worker numbers are taken; the next comes free at 2026-06-01T00:01:01Z"));
        assertThat(took).isLessThanOrEqualTo(Duration.ofSeconds(3));
    }

    @Test
    void twoThousandRestartsFitTenBits() {
        assertThat(take(2000, () -> oneIdFrom(another(), small(10, 4)))).doesNotHaveDuplicates();
    }

    @Test
    void numbersOfKilledHoldersComeFreeWhenTheirLeasesEnd() {
        for (int i = 0; i < 8; i++) {
            Node holder = another();
            holder.start(store, small(3, 4));
            holder.kill();
        }
        assertThatThrownBy(() -> node.start(store, small(3, 4))).hasMessageContaining("are taken");
        pass(52);
        assertThat(worker(another().generator(store, small(3, 4)))).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cached", "snowflake"})
    void pausedHolderStopsAtItsMarkAndGoesOnUnderANewNumber(String type) {
        String[] settings = small(1, 2, "type=" + type);
        UidGenerator paused = node.generator(store, settings);
        List<Long> ids = take(4, paused::getUID);
        world.after(80_000_000_000L, () -> ids.addAll(take(12, another().generator(store, settings)::getUID)));
        node.beforeStep = () -> {
            node.beforeStep = () -> {};
            node.pause(Duration.ofSeconds(90), true);
        };
        List<Long> resumed = take(12, paused::getUID);
        ids.addAll(resumed);
        assertThat(ids).hasSize(28).doesNotHaveDuplicates();
        assertThat(paused.decode(resumed.get(11)).worker()).isOne();
    }

    @Test
    void nextHolderWithASlowClockIssuesOnlyAboveTheMark() {
        long first = oneIdFrom(node, small(0, 2));
        Node slow = another();
        slow.jump(Duration.ofSeconds(-5));
        UidGenerator next = slow.generator(store, small(0, 2));
        assertThat(next.decode(next.getUID()).time()).isAfter(next.decode(first).time());
    }

    @Test
    void releaseKeepsBorrowedTicks() {
        Engine engine = node.start(store, small(0, 2));
        List<Long> ids = take(12, Node.<UidGenerator>get(engine, "default")::getUID);
        engine.close();
        ids.addAll(take(12, another().generator(store, small(0, 2))::getUID));
        assertIncreasing(ids);
    }

    @Test
    void releaseNeverGoesBelowTheMarkInherited() {
        long first = oneIdFrom(node, small(0, 2));
        another().start(store, small(0, 2)).close();
        assertThat(oneIdFrom(another(), small(0, 2))).isGreaterThan(first);
    }

    @Test
    void nothingIsIssuedOnceTheReleaseIsSent() {
        Engine engine = node.start(store, small(0, 2));
        UidGenerator generator = Node.get(engine, "default");
        generator.getUID();
        List<Throwable> outcomes = new ArrayList<>();
        store.faults = (caller, writes) -> {
            outcomes.add(catchThrowable(generator::getUID));
            return MemoryStore.Fault.NONE;
        };
        engine.close();
        assertThat(outcomes).isNotEmpty().allMatch(UidFatalException.class::isInstance);
    }

    @Test
    void releaseLeavesANewerHoldersRowAlone() {
        Engine old = node.start(store, small(0, 2));
        Node fast = another();
        fast.jump(Duration.ofMinutes(2));
        fast.start(store, small(0, 2));
        WorkerRow taken = store.rows("default").get(0L);
        old.close();
        assertThat(store.rows("default").get(0L)).isEqualTo(taken);
    }

    @Test
    void renewalAfterTheClockStepsBackDoesNotLowerTheMark() {
        node.start(store);
        pass(30);
        long mark = store.rows("default").get(0L).mark();
        node.jump(Duration.ofSeconds(-25));
        pass(7);
        assertThat(store.rows("default").get(0L).mark()).isEqualTo(mark);
    }

    @Test
    void renewalOfUnknownOutcomeReservesNothing() {
        UidGenerator generator = node.generator(store);
        store.always(MemoryStore.Fault.REFUSED);
        pass(60);
        assertThat(status(generator).canIssue()).isTrue();
        generator.getUID();
        pass(2);
        assertThat(status(generator).canIssue()).isFalse();
        assertThatThrownBy(generator::getUID)
                .isInstanceOf(UidUnavailableException.class)
                .hasMessageContainingAll(
                        "No ID within 10s for \"default\"",
                        "worker 0 is reserved only to 2026-06-01T00:01:01Z",
                        "connection refused");
        store.always(MemoryStore.Fault.NONE);
        assertThat(worker(generator)).isZero();
        assertThat(status(generator).problem()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"UNACKNOWLEDGED", "LATE"})
    void writeThatLandedUnseenIsRecognised(MemoryStore.Fault fault) {
        store.lateBy = Duration.ofMillis(5);
        UidGenerator generator = node.generator(store);
        store.nextWrite(fault);
        pass(200);
        assertThat(worker(generator)).isZero();
        assertThat(store.rows("default")).hasSize(1);
    }

    @Test
    void twoNamesKeepTheirNumbersThroughThreeLeases() {
        Engine engine = node.start(store, "generators.a.worker.lease=2m", "generators.b.worker.lease=2m");
        pass(400);
        assertThat(Stream.of("a", "b").map(name -> worker(Node.get(engine, name))))
                .containsExactly(0L, 0L);
    }

    @Test
    void closeReleasesEveryName() {
        Engine engine = node.start(store, "generators.a.worker.lease=2m", "generators.b.worker.lease=2m");
        pass(400);
        engine.close();
        assertThat(List.of(store.rows("a").get(0L), store.rows("b").get(0L))).allMatch(WorkerRow::released);
        assertThat(store.rows("default")).isEmpty();
    }

    @Test
    void reservationGrowsWithAgeUpToTheLease() {
        UidGenerator generator = node.generator(store);
        assertThat(reservedLeft(generator)).isBetween(Duration.ofSeconds(60), Duration.ofSeconds(61));
        pass(7200);
        assertThat(reservedLeft(generator)).isBetween(Duration.ofMinutes(27), Duration.ofSeconds(1801));
    }

    @ParameterizedTest
    @ValueSource(strings = {"epoch=2026-02-01", "layout=js-safe", "tick=500ms", "type=segment"})
    void processThatDisagreesIsRefusedWithBothShown(String difference) {
        node.start(store);
        assertThatThrownBy(() -> another().start(store, difference))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContainingAll(
                        "recorded:     time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased",
                        "this process: ");
    }

    @Test
    void whoisStaysRightAfterANumberIsReused() {
        node.hostName = "first";
        long early = oneIdFrom(node, small(0, 2));
        pass(10);
        Node second = another();
        second.hostName = "second";
        Engine engine = second.start(store, small(0, 2));
        UidGenerator generator = Node.get(engine, "default");
        long late = generator.getUID();
        LongFunction<Optional<String>> host = id -> new Operator(engine)
                .inspect(engine.settings().of("default"), asked -> asked.whois(generator.decode(id)))
                .map(UidOrigin::host);
        assertThat(host.apply(early)).contains("first");
        assertThat(host.apply(late)).contains("second");
        assertThat(List.of(early - 4, early + 8, late + 4000))
                .allMatch(id -> host.apply(id).isEmpty());
    }

    private long oneIdFrom(Node process, String[] settings) {
        Engine engine = process.start(store, settings);
        long id = Node.<UidGenerator>get(engine, "default").getUID();
        engine.close();
        return id;
    }

    private static Duration reservedLeft(UidGenerator generator) {
        return status(generator).time().orElseThrow().reservedLeft();
    }

    private static long worker(UidGenerator generator) {
        return generator.decode(generator.getUID()).worker();
    }
}
