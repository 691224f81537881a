package io.github.uidkit.cli.move;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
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
}
