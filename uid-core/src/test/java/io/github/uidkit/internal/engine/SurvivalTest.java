package io.github.uidkit.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.runtime.SystemPlatform;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.timed.WorkerInspector;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.sim.World;
import io.github.uidkit.status.WorkerReport;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must not stop a generator for good. */
class SurvivalTest extends Scenario {
    @ParameterizedTest
    @ValueSource(strings = {"cached", "segment", "counter", "serial"})
    void errorOnTheStoreThreadIsReportedAndOutlived(String type) {
        AbstractGenerator generator = Node.get(
                node.start(store, "type=" + type, type.equals("serial") ? "pattern={0+}" : "zone=UTC"), "default");
        store.faults = (caller, writes) -> {
            throw new OutOfMemoryError("Java heap space");
        };
        CompletableFuture<?> drained = generator.callAsync(5000, "", Call::texts);
        pass(3600);
        assertThat(drained).isDone();
        assertThat(generator.status().canIssue()).isFalse();
        assertThat(generator.status().problem()).get().asString().contains("OutOfMemoryError");
        store.always(MemoryStore.Fault.NONE);
        pass(2);
        CompletableFuture<List<String>> ids = generator.callAsync(5000, "", Call::texts);
        pass(2);
        assertThat(ids.join()).hasSize(5000);
        assertThat(generator.status().problem()).isEmpty();
    }

    @Test
    void timerThatFiresBeforeItsRoundHasEndedIsNotLost() {
        UidGenerator generator = node.generator(store, "worker.lease=60s");
        node.afterScheduling = nanos -> {
            node.afterScheduling = later -> {};
            node.pause(Duration.ofNanos(nanos).plusSeconds(1), false);
        };
        pass(600);
        assertThat(status(generator).time().orElseThrow().reservedLeft()).isPositive();
    }

    @Test
    void realThreadOutlivesAnError() {
        Platform platform = new SystemPlatform(InstantSource.system());
        AtomicInteger runs = new AtomicInteger();
        CompletableFuture<Boolean> ran = new CompletableFuture<>();
        platform.newThread("uid-test").execute(() -> {
            if (runs.incrementAndGet() < 3) {
                throw new OutOfMemoryError("Java heap space");
            }
            ran.complete(true);
        });
        assertThat(ran.join()).isTrue();
        platform.close(0);
    }

    @Test
    void taskThatThrowsIsLoggedWithItsStackAndNotRunAgain() {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        Platform platform = new SystemPlatform(InstantSource.system());
        AtomicInteger runs = new AtomicInteger();
        CompletableFuture<Boolean> later = new CompletableFuture<>();
        try {
            platform.schedule(
                    () -> {
                        throw new IllegalStateException("run " + runs.incrementAndGet());
                    },
                    0);
            platform.schedule(() -> later.complete(true), 500_000_000);
            later.join();
        } finally {
            System.setErr(before);
            platform.close(0);
        }
        assertThat(runs).hasValue(1);
        assertThat(log.toString(UTF_8)).contains("IllegalStateException: run 1", "SurvivalTest.java");
    }

    @Test
    void callThatAlsoWaitsForTheStartHasOneDeadline() {
        Engine engine = new Engine(Node.settings("type=counter"), node, unused -> store.connect(node));
        store.always(MemoryStore.Fault.REFUSED);
        world.after(
                8_000_000_000L,
                () -> store.faults = (caller, writes) ->
                        writes && store.records.size() > 1 ? MemoryStore.Fault.REFUSED : MemoryStore.Fault.NONE);
        assertThat(timeOf(() -> assertThatThrownBy(() ->
                                engine.launched(engine.settings().of("default")).call(1, ""))
                        .isInstanceOf(UidUnavailableException.class)))
                .isLessThanOrEqualTo(Duration.ofSeconds(10));
    }

    @Test
    void staleReadDoesNotStopACounter() {
        UidCounter counter = Node.get(node.start(store, "type=counter"), "default");
        take(10, counter::getUID);
        store.faults = (caller, writes) -> {
            store.counters.put(MemoryStore.tag("default"), writes ? 11L : 4L);
            return MemoryStore.Fault.NONE;
        };
        status(counter);
        pass(1);
        assertThat(status(counter).canIssue()).isTrue();
        assertThat(counter.getUID()).isEqualTo(11);
    }

    @Test
    void numbersTakenByAFutureClockAreMarkedAndCanBeFreed() {
        String[] settings = small(1, 2, "timeout=1s");
        for (int i = 0; i < 2; i++) {
            Node wrong = another().at("2060-01-01T00:00:00Z");
            wrong.start(store, settings);
            wrong.kill();
        }
        assertThatThrownBy(() -> node.start(store, settings)).hasMessageContaining("uid workers --free-ahead");
        Operator operator = new Operator(new Engine(Node.settings(settings), node, unused -> store.connect(node)));
        GeneratorSettings each = operator.engine().settings().of("default");
        assertThat(operator.inspect(each, WorkerInspector::workers).holders())
                .hasSize(2)
                .allMatch(WorkerReport.Holder::ahead);
        assertThat(operator.inspect(each, WorkerInspector::freeAhead)).hasSize(2);
        assertThat(another().generator(store, settings).getUID()).isPositive();
    }

    @Test
    void thousandGeneratorsStartInFewRoundTrips() {
        node.start(
                store,
                IntStream.range(0, 1000)
                        .mapToObj(i -> "generators.g" + i + ".type=" + (i % 2 == 0 ? "cached" : "segment"))
                        .toArray(String[]::new));
        assertThat(store.calls).isLessThan(100);
    }

    @Test
    void thousandGeneratorsRenewInFewRoundTrips() {
        node.start(
                store,
                IntStream.range(0, 1000)
                        .mapToObj(i -> "generators.g" + i + ".type=" + (i % 2 == 0 ? "cached" : "segment"))
                        .toArray(String[]::new));
        int before = store.calls;
        pass(60);
        assertThat(store.calls - before).isLessThan(100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void statusShowsTheIdsLeftBelowMaxId(String type) {
        UidCounter counter = Node.get(
                node.start(store, "type=" + type, "start=2147483000", "max-id=2147483647", "step=100"), "default");
        assertThat(status(counter).idsLeft().orElseThrow()).isBetween(400L, 648L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    void maxIdIsNeverPassed(String type) {
        UidCounter counter = Node.get(
                node.start(store, "type=" + type, "start=2147483000", "max-id=2147483647", "step=100"), "default");
        assertThat(take(648, counter::getUID)).endsWith((long) Integer.MAX_VALUE);
        assertThatThrownBy(counter::getUID)
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("max-id=2147483647");
        assertThat(status(counter).canIssue()).isFalse();
    }

    @Test
    void memoryStoreWithAFixedClockGivesTheSameIdsOnEveryRun() {
        Supplier<List<String>> run = () -> {
            try (Uids uids = Uids.builder()
                    .storeUrl("memory")
                    .clock(InstantSource.fixed(World.START))
                    .build()) {
                assertThat(uids.generator().getUIDAsync()).isCompleted();
                return uids.next("default", 5, "");
            }
        };
        assertThat(run.get()).doesNotHaveDuplicates().isEqualTo(run.get());
    }

    @Test
    void firstStatusAfterAQuietOutageTellsOfIt() {
        Engine engine = node.start(
                store,
                "generators.a.type=counter",
                "generators.b.type=segment",
                "generators.c.type=serial",
                "generators.c.pattern={0+}");
        store.always(MemoryStore.Fault.REFUSED);
        pass(23);
        assertThat(List.of("a", "b", "c"))
                .allMatch(name -> engine.status(engine.settings().of(name))
                        .orElseThrow()
                        .problem()
                        .isPresent());
    }

    @Test
    void arrayIsLeftAloneOnceItsCallHasFailed() {
        UidGenerator generator = node.generator(store, small(0, 3, "max-ahead=0s", "timeout=1500ms"));
        generator.getUIDs(new long[8]);
        long[] ids = new long[12];
        assertThatThrownBy(() -> generator.getUIDs(ids)).isInstanceOf(UidUnavailableException.class);
        pass(5);
        assertThat(ids).as("no other thread ever writes to it").containsOnly(0L);
    }
}
