package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.config.internal.GeneratorSettings;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.ring.Dispenser;
import io.github.uidkit.status.TimeStatus;
import io.github.uidkit.worker.internal.TimedSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Makes a simulation's calls, and checks each against the five promises. */
final class Promises {
    long widenedCalls;
    long failedCalls;
    long lossyFailovers;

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
        long[] ids = new long[settings.serial() == null ? count : 1];
        // A lane further down the one real stack cannot run until this call returns, so the call must not wait for it.
        if (node.busyLanes > 0
                && (count > 1
                        || !Set.of(GeneratorType.CACHED, GeneratorType.SEGMENT).contains(settings.type()))) {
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
        process.callsUnderWay++;
        boolean served = bounded(process, () -> take(process.generator, ids, polling));
        // All calls run on one real thread, so those that overlap share a cell that real threads would not.
        boolean sharedCell = (--process.callsUnderWay > 0 || process.calls != callNumber)
                && settings.ring().cells() > 0;
        if (sharedCell && settings.type() != GeneratorType.COUNTER) {
            process.highest = -1;
            floor = -1;
        }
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
            process.highest = sharedCell ? -1 : Math.max(process.highest, id);
            highestAnywhere = Math.max(highestAnywhere, id);
            checkValue(id, undisturbed && process.calls == callNumber, start, node.now());
        }
        return true;
    }

    private void checkValue(long id, boolean undisturbed, Instant start, Instant end) {
        if (settings.serial() != null) {
            return;
        }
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
        if (undisturbed && !onTime) {
            require(false, "True time: " + time + " was issued from " + start + " to " + end);
        }
    }

    private void take(Running generator, long[] ids, boolean polling) {
        if (polling) {
            CompletableFuture<long[]> answer = generator instanceof UidCounter counter
                    ? counter.getUIDsAsync(1)
                    : ((UidGenerator) generator).getUIDsAsync(1);
            ids[0] = answer.cancel(false) ? Dispenser.NONE : Futures.result(answer)[0];
        } else if (generator instanceof SerialGenerator serial) {
            ids[0] = Long.parseLong(serial.next(settings.serial().pattern().keyed() ? "7" : ""));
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
            require(process.node.dead || (process.closing && e instanceof UidFatalException), "unexpected " + e);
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
