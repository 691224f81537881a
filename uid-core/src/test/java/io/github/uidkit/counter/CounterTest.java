package io.github.uidkit.counter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CounterTest extends Scenario {
    private final MemoryStore second = new MemoryStore();
    private final MemoryStore third = new MemoryStore();

    private UidCounter start(String type, String... more) {
        String[] settings =
                Stream.concat(Stream.of("type=" + type), Stream.of(more)).toArray(String[]::new);
        return Node.get(
                another()
                        .start(
                                Map.of("memory", store, "memory:1", store, "memory:2", second, "memory:3", third)::get,
                                settings),
                "default");
    }

    @Test
    void slowStoreCausesNoErrorAndNoDisorder() {
        store.faults = (caller, writes) -> {
            caller.pause(Duration.ofMillis(50), false);
            return MemoryStore.Fault.NONE;
        };
        assertThat(take(5000, start("segment", "step=50")::getUID))
                .isEqualTo(LongStream.rangeClosed(1, 5000).boxed().toList());
    }

    @Test
    void thirtySecondOutageAfterTenSecondsOfUseIsNotNoticed() {
        for (int warmMillis : new int[] {10_000, 10_700, 11_400, 12_100}) {
            store.always(MemoryStore.Fault.NONE);
            UidCounter counter = start("segment", "recovery-gap=1000000");
            long[] ids = new long[200];
            for (int millis = 0; millis < warmMillis + 30_000; millis++) {
                store.always(millis < warmMillis ? MemoryStore.Fault.NONE : MemoryStore.Fault.REFUSED);
                assertThat(timeOf(() -> counter.getUIDs(ids))).isZero();
                world.run(Duration.ofMillis(1));
            }
            assertThat(status(counter).canIssue()).isTrue();
            assertThat(status(counter).problem()).get().asString().contains("connection refused");
        }
    }

    @Test
    void stockStaysWithinEightTimesWhatWasUsed() {
        UidCounter counter = start("segment", "step=100");
        assertThat(store.counters).containsEntry(MemoryStore.tag("default"), 101L);
        for (long used = 1; used <= 20_000; used++) {
            counter.getUID();
            world.run(Duration.ofMillis(1));
            assertThat(store.counters.get(MemoryStore.tag("default")) - 1 - used)
                    .isLessThanOrEqualTo(Math.max(200, 8 * used));
        }
        assertThat(status(counter).waits()).isZero();
        assertThat(store.calls).isLessThan(60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void rangeOfAFailedCommitIsNotUsed(String type) {
        UidCounter counter = start(type, "step=10");
        long unacknowledged = store.counters.get(MemoryStore.tag("default"));
        store.nextWrite(MemoryStore.Fault.UNACKNOWLEDGED);
        assertThat(take(50, counter::getUID)).isSorted().doesNotContain(unacknowledged);
    }

    @ParameterizedTest
    @CsvSource({"segment,vanished", "segment,went back", "counter,vanished", "counter,went back"})
    void damagedCounterIsAnErrorAndNeverARepeat(String type, String damage) {
        UidCounter counter = start(type, "step=10");
        List<Long> ids = take(25, counter::getUID);
        store.counters.compute(MemoryStore.tag("default"), (tag, value) -> damage.equals("vanished") ? null : 20L);
        assertThatThrownBy(() -> take(1000, () -> {
                    ids.add(counter.getUID());
                    return 0;
                }))
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining(damage);
        assertIncreasing(ids);
        assertThatThrownBy(counter::getUID).hasMessageContaining(damage);
        assertThat(status(counter).canIssue()).isFalse();
    }

    @Test
    void counterThatVanishedBetweenRunsIsNotCreatedAgain() {
        start("counter").getUID();
        store.counters.clear();
        assertThatThrownBy(() -> start("counter")).hasMessageContaining("has vanished");
    }

    @Test
    void counterIncreasesAcrossProcessesWithoutGaps() {
        List<UidCounter> counters = List.of(start("counter", "start=500"), start("counter"));
        AtomicInteger turn = new AtomicInteger();
        assertThat(take(6, () -> counters.get(turn.getAndIncrement() % 2).getUID()))
                .containsExactly(500L, 501L, 502L, 503L, 504L, 505L);
    }

    @Test
    void callsThatWaitTogetherShareOneWrite() {
        UidCounter counter = start("counter");
        int before = store.calls - store.noteWrites;
        List<CompletableFuture<Long>> calls =
                Stream.generate(counter::getUIDAsync).limit(64).toList();
        world.run(Duration.ofMillis(100));
        assertThat(calls)
                .map(call -> call.getNow(-1L))
                .isEqualTo(LongStream.rangeClosed(1, 64).boxed().toList());
        assertThat(store.calls - store.noteWrites - before).isOne();
    }

    @Test
    void counterHealthFollowsItsStoreWithoutCalls() {
        UidCounter counter = start("counter");
        store.always(MemoryStore.Fault.REFUSED);
        status(counter);
        pass(1);
        assertThat(status(counter).canIssue()).isFalse();
        store.always(MemoryStore.Fault.NONE);
        pass(2);
        assertThat(status(counter).canIssue()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void counterBelowMinIdIsRefused(String type) {
        assertThatThrownBy(() -> start(type, "min-id=5")).hasMessageContaining("uid.start=6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void endOfTheLongsIsAnError(String type) {
        UidCounter counter = start(type, "min-id=5", "start=" + (Long.MAX_VALUE - 3));
        assertThat(take(3, counter::getUID)).endsWith(Long.MAX_VALUE - 1);
        assertThatThrownBy(counter::getUID)
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("no IDs left");
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void steppedStoresYieldTheirOffsets(String type) {
        assertThat(take(3, start(type, "increment=2", "stores.1.url=memory:1")::getUID))
                .containsExactly(1L, 3L, 5L);
        assertThat(take(3, start(type, "increment=2", "stores.2.url=memory:2")::getUID))
                .containsExactly(2L, 4L, 6L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void otherStoreServesAboveTheLastIdWhileOneIsDown(String type) {
        String[] settings = {"step=5", "increment=3", "stores.1.url=memory:1", "stores.2.url=memory:2"};
        UidCounter counter = start(type, settings);
        List<Long> ids = take(100, counter::getUID);
        store.always(MemoryStore.Fault.REFUSED);
        ids.addAll(take(2000, counter::getUID));
        assertThat(ids.get(2099) % 3).isEqualTo(2);
        assertThat(start(type, settings).getUID() % 3)
                .as("a start during the outage")
                .isEqualTo(2);
        store.always(MemoryStore.Fault.NONE);
        pass(3);
        ids.addAll(take(30_000, counter::getUID));
        assertThat(ids.get(ids.size() - 1) % 3).isOne();
        assertIncreasing(ids);
    }

    @Test
    void clashesOfOffsetAreRefused() {
        start("counter", "increment=3", "stores.1.url=memory:1", "stores.2.url=memory:2");
        assertThatThrownBy(() -> start("counter", "increment=3", "stores.2.url=memory:1"))
                .hasMessageContainingAll("increment 3; offset 1", "increment 3; offset 2");
        assertThatThrownBy(() -> start("counter", "increment=2", "stores.1.url=memory:1"))
                .hasMessageContaining("increment 2");
        assertThatThrownBy(() -> start("counter", "increment=3", "stores.1.url=memory:3", "stores.2.url=memory:2"))
                .hasMessageContaining("Two different stores have offset 1");
    }

    @Test
    void spareOffsetCanBeAdded() {
        start("counter", "increment=3", "stores.1.url=memory:1", "stores.2.url=memory:2");
        third.records.clear();
        third.counters.clear();
        assertThat(start("counter", "increment=3", "stores.3.url=memory:3", "stores.2.url=memory:2")
                        .getUID())
                .isEqualTo(2);
    }

    @Test
    void busySegmentKeepsItsConnection() {
        UidCounter segment = Node.get(node.start(store, "type=segment"), "default");
        for (int second = 0; second < 20; second++) {
            take(5000, segment::getUID);
            pass(1);
        }
        assertThat(store.connectionsReleased).isZero();
    }

    @Test
    void segmentGivesUpItsConnectionOnceIdle() {
        UidCounter segment = Node.get(node.start(store, "type=segment"), "default");
        for (int second = 0; second < 20; second++) {
            take(5000, segment::getUID);
            pass(1);
        }
        pass(15);
        assertThat(store.connectionsReleased).isPositive();
    }
}
