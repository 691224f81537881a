package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A process that finds its store's contents gone creates nothing, since a restore may be putting them back. */
class EmptiedStoreTest extends Scenario {
    private static final String[] ALL = {
        "type=cached", "generators.c.type=counter", "generators.s.type=serial", "generators.s.pattern={key}{000}"
    };

    private Engine startAndEmpty() {
        store.cutReplication();
        Engine engine = node.start(store, ALL);
        Node.<AbstractGenerator>get(engine, "c").call(5, "");
        Node.<AbstractGenerator>get(engine, "s").call(5, "a");
        store.failOver();
        return engine;
    }

    @Test
    void runningGeneratorsCreateNothing() {
        Engine engine = startAndEmpty();
        assertThatThrownBy(() -> Node.<AbstractGenerator>get(engine, "s").call(1, "b"))
                .hasMessageContaining("has been emptied, or is being restored");
        assertThatThrownBy(() -> Node.<AbstractGenerator>get(engine, "c").call(1, ""))
                .isInstanceOf(UidUnavailableException.class);
        pass(120);
        assertThat(List.of(store.records, store.counters, store.rows("default")))
                .allMatch(Map::isEmpty);
    }

    @Test
    void nameThatTheProcessHasNotUsedYetCreatesNothingEither() {
        store.cutReplication();
        Engine engine = node.start(store, "generators.c.type=counter");
        store.failOver();
        assertThatThrownBy(() -> Node.get(engine, "default")).hasMessageContaining("uid recover --name default");
        assertThat(store.records).isEmpty();
    }

    @Test
    void theyGoOnOnceRecoveredByName() {
        Engine engine = startAndEmpty();
        pass(120);
        new Operator(engine).recover(engine.settings().of("default"), -1);
        new Operator(engine).recover(engine.settings().of("c"), 5);
        assertThat(Node.<UidGenerator>get(engine, "default").getUID()).isPositive();
        assertThat(Node.<UidCounter>get(engine, "c").getUID()).isGreaterThan(5);
    }

    @Test
    void counterIsNotRecoveredFromNothing() {
        assertThatThrownBy(() -> recoverByHand(-1, "type=counter")).hasMessageContaining("--largest-id");
        assertThat(store.records).isEmpty();
    }

    @Test
    void rebuildingWaitsUntilIdsAreWanted() {
        store.cutReplication();
        node.start(store, "type=cached", "generators.c.type=counter", "store.when-emptied=rebuild");
        store.restore();
        pass(300);
        assertThat(store.records).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cached", "snowflake"})
    void rebuildingKeepsNoCallWaitingForASecond(String type) {
        store.cutReplication();
        MemoryStore.Copy empty = store.copy();
        UidGenerator ids = node.generator(store, "type=" + type, "store.when-emptied=rebuild");
        List<Long> given = new ArrayList<>();
        for (int test = 0; test < 1000; test++) {
            store.putBack(empty);
            assertThat(timeOf(() -> given.add(ids.getUID()))).isLessThan(Duration.ofSeconds(1));
            world.run(Duration.ofMillis(test % 7 * 100));
        }
        assertIncreasing(given);
        assertThat(status(ids).problem()).isEmpty();
    }

    /** With no caller, the retry stands aside, so nothing but the next call can have the store tried again. */
    @ParameterizedTest
    @ValueSource(
            strings = {"type=counter", "type=segment step=2 max-step=2", "type=serial pattern={0+}", "type=cached"})
    void rebuildingAfterAFailedRoundKeepsNoCallWaiting(String settings) {
        MemoryStore.Copy empty = store.copy();
        AbstractGenerator ids =
                Node.get(node.start(store, (settings + " store.when-emptied=rebuild").split(" ")), "default");
        for (int test = 0; test < 10; test++) {
            store.always(MemoryStore.Fault.REFUSED);
            status(ids);
            pass(2);
            store.putBack(empty);
            store.always(MemoryStore.Fault.NONE);
            pass(2);
            assertThat(timeOf(() -> ids.call(50, ""))).isLessThan(Duration.ofSeconds(1));
        }
    }
}
