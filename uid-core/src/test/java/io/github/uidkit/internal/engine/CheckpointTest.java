package io.github.uidkit.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidCursor;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A snapshot of a process holds nothing that two restored copies could both issue. */
class CheckpointTest extends Scenario {
    @ParameterizedTest
    @ValueSource(strings = {"type=cached", "type=snowflake", "type=segment", "type=counter", "ordering=thread"})
    void restoredCopyIssuesNothingUntilItHasReservedAnew(String setting) {
        Engine engine = node.start(store, setting, "timeout=3s");
        AbstractGenerator generator = Node.get(engine, "default");
        long before = Long.parseLong(generator.call(50, "").texts().get(49));
        engine.suspend();
        store.always(MemoryStore.Fault.REFUSED);
        engine.resume();
        assertThatThrownBy(() -> generator.call(1, "")).isInstanceOf(UidUnavailableException.class);
        store.always(MemoryStore.Fault.NONE);
        assertThat(Long.parseLong(generator.call(1, "").texts().get(0))).isGreaterThan(before);
    }

    @Test
    void cursorGivesUpItsPiece() {
        Engine engine = node.start(store, "timeout=3s");
        UidCursor cursor = Node.<UidGenerator>get(engine, "default").cursor();
        take(100, cursor::next);
        engine.suspend();
        assertThatThrownBy(cursor::next).isInstanceOf(UidUnavailableException.class);
        engine.resume();
        assertThat(cursor.next()).isPositive();
    }

    @Test
    void checkpointGivesTheWorkerNumberBack() {
        Engine engine = node.start(store);
        engine.suspend();
        assertThat(store.rows("default").values()).allMatch(WorkerRow::released);
    }

    @Test
    void storeIsLeftAloneUntilTheRestore() {
        Engine engine = node.start(store);
        engine.suspend();
        int calls = store.calls;
        pass(120);
        assertThat(store.calls).as("the store is left alone").isEqualTo(calls);
    }

    @Test
    void restoreClaimsUnderANewOwner() {
        Engine engine = node.start(store);
        String owner = store.rows("default").firstEntry().getValue().owner();
        engine.suspend();
        engine.resume();
        Node.<UidGenerator>get(engine, "default").getUID();
        assertThat(store.rows("default").values())
                .filteredOn(row -> !row.released())
                .singleElement()
                .matches(row -> !row.owner().equals(owner));
    }

    @Test
    void generatorThatIsFirstAskedForMeanwhileWaitsForTheRestore() {
        Engine engine = node.start(store, "generators.c.type=counter");
        engine.suspend();
        CompletableFuture<Long> id =
                engine.launched(engine.settings().of("default")).getUIDAsync();
        pass(2);
        assertThat(store.rows("default")).isEmpty();
        engine.resume();
        pass(1);
        assertThat(id).isCompleted();
    }

    @Test
    void ownAssignerIsAskedAgain() {
        AtomicLong numbers = new AtomicLong();
        Engine engine = new Engine(
                Settings.read(List.of(), null, Map.of("default", numbers::incrementAndGet), true),
                node,
                unused -> store.connect(node));
        UidGenerator generator = Node.get(engine, "default");
        engine.suspend();
        engine.resume();
        assertThat(generator.decode(generator.getUID()).worker()).isEqualTo(2);
    }

    @Test
    void timeBasedUuidsGetANewNode() {
        Engine engine = node.start(store, "type=uuid", "uuid-version=1");
        UuidGenerator uuids = Node.get(engine, "default");
        long before = uuids.next().node();
        engine.suspend();
        engine.resume();
        assertThat(uuids.next().node()).isNotEqualTo(before);
    }
}
