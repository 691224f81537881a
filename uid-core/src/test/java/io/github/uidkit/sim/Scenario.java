package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.status.GeneratorStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A world and a store for one test, and short ways to use them. */
public abstract class Scenario {
    protected final World world = new World(1);
    protected final MemoryStore store = new MemoryStore();
    protected final Node node = new Node(world);

    /** Settings for a layout with small fields, and any others. */
    protected static String[] small(int workerBits, int seqBits, String... more) {
        Stream<String> widths = Stream.of(
                "time-bits=31",
                "worker-bits=" + workerBits,
                "seq-bits=" + seqBits,
                "total-bits=" + (31 + workerBits + seqBits));
        return Stream.concat(widths, Stream.of(more)).toArray(String[]::new);
    }

    protected static List<Long> take(int count, LongSupplier source) {
        return LongStream.generate(source).limit(count).boxed().collect(Collectors.toCollection(ArrayList::new));
    }

    protected static void assertIncreasing(List<Long> ids) {
        assertThat(ids).isSorted().doesNotHaveDuplicates();
    }

    protected static GeneratorStatus status(Object generator) {
        GeneratorStatus status = ((AbstractGenerator) generator).status();
        ((AbstractGenerator) generator).tasks().forEach(task -> task.loop().probe());
        return status;
    }

    /** Does what {@code uid recover} does, in a process of its own. */
    protected String recoverByHand(long largestId, String... settings) {
        Node process = another();
        Engine engine = new Engine(Node.settings(settings), process, unused -> store.connect(process));
        return new Operator(engine).recover(engine.settings().of("default"), largestId);
    }

    protected Node another() {
        return new Node(world);
    }

    protected void pass(long seconds) {
        world.run(Duration.ofSeconds(seconds));
    }

    protected Duration timeOf(Runnable action) {
        long start = world.nowNanos;
        action.run();
        return Duration.ofNanos(world.nowNanos - start);
    }
}
