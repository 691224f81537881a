package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What operations do after the first failover: drills, second losses, crash loops and restarts. */
class RepeatedLossTest extends Scenario {
    private <T> T start(String... settings) {
        return Node.get(another().start(store, settings), "default");
    }

    private static long worker(UidGenerator generator) {
        return generator.decode(generator.getUID()).worker();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 30})
    void drillOfSwitchoversNeverTurnsRecoveryOff(int secondsApart) {
        UidCounter busy = start("type=counter");
        UidCounter other = start("type=counter");
        for (int i = 1; i <= 20; i++) {
            store.becomeServer(100 + i % 2);
            busy.getUID();
            other.getUID();
            pass(secondsApart);
        }
        store.cutReplication();
        long forgotten = other.getUID();
        store.restore();
        store.becomeServer(101);
        assertThat(busy.getUID()).isGreaterThan(forgotten);
    }

    @Test
    void clusterThatAnEarlierReleaseInferredIsNotTrusted() {
        UidCounter counter = start("type=counter");
        store.becomeServer(1);
        long before = counter.getUID();
        store.records.compute("default#recovery", (key, text) -> text.replaceFirst(",![^;]*;0;", ";9;"));
        store.becomeServer(0);
        assertThat(this.<UidCounter>start("type=counter").getUID()).isGreaterThan(before + 10_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=segment", "type=counter", "type=serial pattern={0+}"})
    void damageOutlastsARestartAndItsHighestValueIsAFloor(String line) {
        String[] settings = line.split(" ");
        AbstractGenerator noticing = start(settings);
        noticing.call(1, "");
        Map<BatchStore.Counter, Long> rows = Map.copyOf(store.counters);
        long highest = Long.parseLong(noticing.call(3_000_000, "").texts().get(2_999_999));
        pass(1);
        store.counters.putAll(rows);
        pass(25);
        assertThatThrownBy(() -> start(settings))
                .isInstanceOf(UidFatalException.class)
                .hasMessageContainingAll("went back", "uid recover");
        store.becomeServer(1);
        assertThatThrownBy(() -> start(settings)).as("even after a failover").hasMessageContaining("went back");
        recoverByHand(-1, settings);
        assertThat(Long.parseLong(this.<AbstractGenerator>start(settings)
                        .call(1, "")
                        .texts()
                        .get(0)))
                .isGreaterThan(highest);
    }

    @Test
    void processThatSawALossExplainsDamageThatAnotherFound() {
        UidCounter counter = start("type=counter");
        counter.getUID();
        store.cutReplication();
        pass(100);
        store.restore();
        AtomicBoolean sawTheLoss = new AtomicBoolean();
        store.faults = (caller, writes) -> {
            if (!writes && sawTheLoss.get()) {
                store.records.compute("default#recovery", (key, text) -> text.replace("/NONE/0/", "/DAMAGED/7/"));
            }
            sawTheLoss.compareAndSet(false, writes);
            return MemoryStore.Fault.NONE;
        };
        pass(70);
        assertThatThrownBy(counter::getUID).hasMessageContaining("after it had reached 7");
    }

    @Test
    void counterFoundBelowItsLastRecoveryStopsANewProcess() {
        this.<UidCounter>start("type=counter").getUID();
        recoverByHand(-1, "type=counter");
        store.counters.put(MemoryStore.tag("default"), 90L);
        assertThatThrownBy(() -> start("type=counter")).hasMessageContaining("went back from 10002 to 90");
    }

    @Test
    void twoRecoveriesFromOneStateGiveOutDifferentWorkers() {
        start();
        pass(3);
        store.cutReplication();
        store.failOver();
        store.cutReplication();
        UidGenerator first = start();
        long forgotten = worker(first);
        pass(2);
        store.failOver();
        assertThat(worker(start())).isGreaterThan(forgotten + 50);
        pass(20);
        assertThat(worker(first))
                .as("its number is neither held nor closed, so it takes another")
                .isNotEqualTo(forgotten);
        assertThat(status(first).problem()).isEmpty();
    }

    @Test
    void holderWhoseNumberWasGivenAwaySaysWhichIdsMayHaveRepeated() {
        start();
        store.cutReplication();
        UidGenerator forgotten = start();
        long id = forgotten.getUID();
        store.restore();
        start();
        pass(25);
        assertThat(status(forgotten).problem())
                .get()
                .asString()
                .contains("held worker 1", "may have repeated", "between " + (id >> 32 << 32));
    }

    @ParameterizedTest
    @CsvSource({"20, 15", "20, 1", "300, 10"})
    void crashLoopLeavesWorkersForNewcomers(int restarts, int secondsApart) {
        UidGenerator running = start();
        for (int i = 1; i <= restarts; i++) {
            store.becomeServer(i);
            status(running);
            pass(secondsApart);
        }
        assertThat(take(100, () -> worker(start()))).doesNotHaveDuplicates();
    }

    @Test
    void twentyRestartsSkipUnderAThirdOfWhatAnIntHasLeft() {
        String[] settings = {"type=segment", "max-id=" + Integer.MAX_VALUE};
        UidCounter segment = start(settings);
        store.counters.put(MemoryStore.tag("default"), 700_000_000L);
        for (int i = 1; i <= 20; i++) {
            store.becomeServer(i);
            status(segment);
            pass(15);
        }
        assertThat(status(segment).recoveries()).isEqualTo(20);
        assertThat(this.<UidCounter>start(settings).getUID())
                .isLessThan(700_000_000 + (Integer.MAX_VALUE - 700_000_000L) / 3);
    }

    @Test
    void largestIdIsAFloorForEveryKey() {
        String[] settings = {"type=serial", "pattern={key}-{0000}"};
        SerialGenerator serial = start(settings);
        ((AbstractGenerator) serial).call(6000, "big");
        serial.next("small");
        assertThat(recoverByHand(6000, settings)).contains("no key goes on below 6101");
        assertThat(Stream.of("big", "small", "new").map(serial::next))
                .containsExactly("big-6101", "small-6101", "new-6101");
    }

    @Test
    void growingPatternHasAGapThatSecondsCannotOutrun() {
        SerialGenerator serial = start("type=serial", "pattern={0+}");
        store.cutReplication();
        ((AbstractGenerator) serial).call(3000, "");
        store.failOver();
        assertThat(this.<SerialGenerator>start("type=serial", "pattern={0+}").next())
                .isEqualTo("10001");
    }
}
