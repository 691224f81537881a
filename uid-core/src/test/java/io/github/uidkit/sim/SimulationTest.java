package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** {@code -Dsim.seeds=N} runs more seeds, from {@code -Dsim.first}; {@code -Dsim.seed=S} replays one. {@code -Dsim.record=FILE}
 * writes down every store write of 300 seeds, so that a change that should alter no behaviour can be compared.
 */
class SimulationTest {
    @Test
    void everySeedKeepsThePromises() {
        Long only = Long.getLong("sim.seed");
        LongStream seeds = only == null
                ? LongStream.range(0, Long.getLong("sim.seeds", 1000)).map(seed -> seed + Long.getLong("sim.first", 0))
                : LongStream.of(only);
        LongAdder ids = new LongAdder();
        LongAdder widened = new LongAdder();
        LongAdder failed = new LongAdder();
        Map<String, Long> within = new ConcurrentSkipListMap<>();
        Map<String, Long> outside = new ConcurrentSkipListMap<>();
        Map<String, Long> repeated = new ConcurrentSkipListMap<>();
        LongAdder waited = new LongAdder();
        LongAdder checkpoints = new LongAdder();
        seeds.parallel().forEach(seed -> {
            Simulation simulation = run(seed);
            Promises promises = simulation.promises;
            ids.add(promises.seen().size());
            widened.add(promises.widenedCalls);
            failed.add(promises.failedCalls);
            simulation.lossesWithinLimits.forEach(kind -> within.merge(kind, 1L, Long::sum));
            if (!promises.passedLimit.isEmpty()) {
                outside.merge(promises.passedLimit, 1L, Long::sum);
                repeated.merge(promises.passedLimit, promises.repeatsOutsideLimits > 0 ? 1L : 0L, Long::sum);
            }
            waited.add(promises.waitedCalls);
            checkpoints.add(promises.checkpoints);
        });
        System.out.println(ids + " IDs; " + widened + " sampled calls on several workers; " + failed
                + " calls failed by faults; " + waited + " calls waited beside others; " + checkpoints
                + " checkpoints\nLosses within the limits: " + within + "\nRuns that passed a limit: " + outside
                + "\nOf those, runs that repeated an ID: " + repeated);
        assertThat(ids.sum()).isPositive();
        if (only == null) {
            assertThat(List.of(widened.sum(), failed.sum(), waited.sum(), checkpoints.sum()))
                    .as("the faults and widening were reached")
                    .allMatch(count -> count > 50);
            assertThat(within)
                    .as("every kind of loss was met within the limits")
                    .containsKeys(Limits.KINDS);
            assertThat(repeated.values()).as("the limits are real").anyMatch(count -> count > 0);
        }
    }

    @Test
    void aSeedReplaysExactly() throws IOException {
        List<String> writes = writesOf(20);
        assertThat(writes).isNotEmpty().isEqualTo(writesOf(20));
        if (System.getProperty("sim.record") != null) {
            Files.write(Path.of(System.getProperty("sim.record")), writesOf(300));
        }
    }

    private static List<String> writesOf(int seeds) {
        List<String> writes = new ArrayList<>();
        for (long seed = 0; seed < seeds; seed++) {
            Simulation simulation = new Simulation(seed);
            simulation.recordWrites(writes::add);
            simulation.run();
        }
        return writes;
    }

    private static Simulation run(long seed) {
        Simulation simulation = new Simulation(seed);
        try {
            simulation.run();
            return simulation;
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Replay with: mvn -pl uid-core test -Dtest=SimulationTest -Dsim.seed=" + seed + "\n"
                            + e.getMessage(),
                    e);
        }
    }
}
