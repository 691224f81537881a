package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.config.internal.GeneratorSettings;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.ring.Dispenser;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.status.TimeStatus;
import io.github.uidkit.worker.internal.TimedSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Makes a simulation's calls, and checks each against the five promises. */
final class Promises {
    long widenedCalls;
    long failedCalls;

    private final World world;
    private final GeneratorSettings settings;
    private final TimedSettings timed;
    private final Set<Long> seen = new HashSet<>();
    private final List<String> broken = new ArrayList<>();
    private long highestAnywhere = -1;

    Promises(World world, GeneratorSettings settings) {
        this.world = world;
        this.settings = settings;
        timed = settings.timed();
    }

    Set<Long> seen() {
        return seen;
    }

    /** Returns whether the call gave its IDs. */
    boolean call(Simulation.Process process, int count) {
        Node node = process.node;
        long[] ids = new long[count];
        // A lane further down the one real stack cannot run until this call returns, so the call must not wait for it.
        if (node.busyLanes > 0
                && (count > 1
                        || settings.type() == GeneratorType.SNOWFLAKE
                        || !(process.generator instanceof Dispenser))) {
            return false;
        }
        long pausedBefore = node.pausedNanos;
        boolean polling = node.busyLanes > 0;
        Optional<TimeStatus> before = polling || world.random.nextInt(4) > 0
                ? Optional.empty()
                : process.generator.status().time();
        long floor =
                settings.type() == GeneratorType.COUNTER && settings.stores().size() == 1
                        ? highestAnywhere
                        : process.highest;
        boolean closed = process.closing && !process.generator.status().canIssue() && process.engine == null;
        long startNanos = world.nowNanos;
        Instant start = node.now();
        int callNumber = ++process.calls;
        boolean served = bounded(process, () -> take(process.generator, ids, polling));
        boolean undisturbed = !process.clockJumped
                && node.pausedThreads == 0
                && node.pausedNanos == pausedBefore
                && node.resumedAtNanos < startNanos - 100_000_000;
        if (!served || ids[0] == Dispenser.NONE) {
            failedCalls += served ? 0 : 1;
            boolean reserved = before.filter(time -> time.reservedLeft()
                                    .compareTo(settings.timeout()
                                            .plus(timed.maxAhead())
                                            .plusSeconds(2))
                            > 0)
                    .isPresent();
            require(
                    !(reserved && undisturbed && count == 1 && !process.closing && process.calls == callNumber),
                    "a call failed while its reservation lasted");
            return false;
        }
        require(!closed, "an ID was issued after close");
        widenedCalls += before.filter(time -> time.workersHeld() > 1).isPresent() ? 1 : 0;
        for (long id : ids) {
            require(seen.add(id), "Unique: " + id + " came twice");
            require(id > floor, "Increasing: " + id + " came after " + floor);
            floor = id;
            process.highest = Math.max(process.highest, id);
            highestAnywhere = Math.max(highestAnywhere, id);
            checkValue(id, undisturbed && process.calls == callNumber, start, node.now());
        }
        return true;
    }

    private void checkValue(long id, boolean undisturbed, Instant start, Instant end) {
        if (timed == null) {
            int increment = settings.counted().increment();
            require(
                    id > 0 && settings.stores().containsKey((int) ((id - 1) % increment) + 1),
                    "Valid: " + id + " is at no store's offset");
            return;
        }
        Instant time = timed.layout().decode(id).time();
        boolean onTime = !time.isBefore(start.minus(timed.layout().tick()).minusMillis(100))
                && !time.isAfter(end.plus(timed.maxAhead()));
        require(onTime || !undisturbed, "True time: " + time + " was issued from " + start + " to " + end);
    }

    private static void take(Running generator, long[] ids, boolean polling) {
        if (polling) {
            ids[0] = ((Dispenser) generator).poll();
        } else if (generator instanceof UidCounter counter) {
            take(ids, counter::getUID, counter::getUIDs);
        } else {
            take(ids, ((UidGenerator) generator)::getUID, ((UidGenerator) generator)::getUIDs);
        }
    }

    private static void take(long[] ids, LongSupplier one, Consumer<long[]> many) {
        if (ids.length == 1) {
            ids[0] = one.getAsLong();
        } else {
            many.accept(ids);
        }
    }

    /** Closes a process while its other threads go on calling, and has one call afterwards. */
    void close(Simulation.Process process) {
        process.closing = true;
        for (int i = 0; i < 3; i++) {
            world.after(i * world.random.nextLong(1_000_000), () -> {
                if (!process.node.frozen()) {
                    call(process, 1);
                }
            });
        }
        require(bounded(process, process.engine::close), "close failed");
        process.engine = null;
        call(process, 1);
    }

    /** Runs a start, a call or a close, and returns whether it succeeded. */
    boolean bounded(Simulation.Process process, Runnable action) {
        long start = world.nowNanos - process.node.pausedNanos;
        boolean succeeded = false;
        try {
            action.run();
            succeeded = true;
        } catch (UidUnavailableException e) {
            require(e.getMessage() != null, "a failure has no message");
        } catch (RuntimeException e) {
            require(process.closing && e instanceof UidFatalException, "unexpected " + e);
        }
        long took = world.nowNanos - process.node.pausedNanos - start;
        require(took <= settings.timeout().toNanos(), "Bounded: " + took / 1_000_000 + " ms");
        return succeeded;
    }

    /** Notes a broken promise. Throwing here could be swallowed by a future further down the stack. */
    void require(boolean kept, String otherwise) {
        if (!kept) {
            broken.add(otherwise + " at " + world.nowNanos / 1_000_000 + " ms");
        }
    }

    void finish() {
        assertThat(broken).as("%s", settings).isEmpty();
    }
}
