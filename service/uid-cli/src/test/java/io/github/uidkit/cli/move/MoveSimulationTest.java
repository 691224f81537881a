package io.github.uidkit.cli.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.World;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** {@code -Dsim.seeds=N} runs more seeds, from {@code -Dsim.first}. */
class MoveSimulationTest {
    @Test
    void everySeedEndsWithOneStoreServingAndNoRepeat() {
        Map<String, Integer> reached = new TreeMap<>();
        long first = Long.getLong("sim.first", 0);
        for (long seed = first; seed < first + Long.getLong("sim.seeds", 300); seed++) {
            MoveSimulation simulation = new MoveSimulation(seed);
            try {
                simulation.run();
            } catch (AssertionError e) {
                throw new AssertionError("Replay with -Dsim.seeds=1 -Dsim.first=" + seed + "\n" + e.getMessage(), e);
            }
            simulation.reached.forEach(what -> reached.merge(what, 1, Integer::sum));
        }
        System.out.println(reached);
        assertThat(reached)
                .containsKeys(
                        "a kill",
                        "two commands at once",
                        "a name that began meanwhile",
                        "a failover of the old store",
                        "a failover of the new store",
                        "a finished move",
                        "an undone move",
                        "an abort that came too late");
    }

    @Test
    void restoredStoreIsRetiredAgainThoughItsSuccessorHasMovedOn() {
        Node node = new Node(new World(1));
        List<MemoryStore> stores = List.of(new MemoryStore(), new MemoryStore(), new MemoryStore());
        IntFunction<Side> side = i -> new Side(stores.get(i).connect(node), "store " + i);
        IntFunction<List<String>> moveOn =
                i -> new StoreMove(side.apply(i), new Plan(Map.of(), List.of(), false, false), (doing, items) -> {})
                        .run(side.apply(i + 1));
        node.start(stores.get(0), "type=counter").close();
        MemoryStore.Copy backup = stores.get(0).copy();
        moveOn.apply(0);
        moveOn.apply(1);
        stores.get(0).load(backup);
        assertThatThrownBy(() -> moveOn.apply(0)).hasMessageContaining("store 2");
        assertThatThrownBy(() -> node.start(stores.get(0), "type=counter")).hasMessageContaining("retired");
    }
}
