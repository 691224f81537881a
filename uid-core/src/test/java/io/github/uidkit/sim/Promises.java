package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.status.TimeStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** Makes a simulation's calls, and checks each against the five promises. */
final class Promises {
    private static final List<String> KEYS = List.of("1", "2", "3");

    long widenedCalls;
    long failedCalls;
    long waitedCalls;
    long checkpoints;

    /** The limit of the manual that a loss in this run has passed; empty while none has. */
    String passedLimit = "";

    /** How many IDs came twice after that. */
    long repeatsOutsideLimits;

    private final World world;
    private final GeneratorSettings settings;
    private final TimedSettings timed;
    private final Set<Long> seen = new HashSet<>();
    private final List<String> broken = new ArrayList<>();
    private final List<CompletableFuture<?>> promised = new ArrayList<>();
    private long highestAnywhere = -1;

    Promises(World world, GeneratorSettings settings) {
        this.world = world;
        this.settings = settings;
        timed = settings.timed();
    }

    Set<Long> seen() {
        return seen;
    }

    String drawKey() {
        return settings.serial() != null && settings.serial().pattern().keyed()
                ? KEYS.get(world.random.nextInt(KEYS.size()))
                : "";
    }

    /** Returns whether the call gave its IDs at its return. */
    boolean call(Simulation.Process process, int count) {
        Node node = process.node;
        String key = drawKey();
        // A lane further down the one real stack cannot run until this call returns, so then it waits without blocking.
        if (node.busyLanes > 0 || (world.depth > 0 && world.random.nextInt(8) == 0)) {
            return callWithoutBlocking(process, count, key);
        }
        long pausedBefore = node.pausedNanos;
        Optional<TimeStatus> before = world.random.nextInt(4) > 0
                ? Optional.empty()
                : process.generator.status().time();
        long floor = floor(process, key);
        boolean closed = process.engine == null;
        long startNanos = world.nowNanos;
        Instant start = node.now();
        int callNumber = ++process.calls;
        boolean alone = process.callsUnderWay++ == 0;
        long[] ids = new long[count];
        boolean served = bounded(process, () -> take(process, ids, key));
        alone &= --process.callsUnderWay == 0 && process.calls == callNumber;
        boolean undisturbed = alone
                && !process.clockJumped
                && node.pausedThreads == 0
                && node.pausedNanos == pausedBefore
                && node.resumedAtNanos < startNanos - 100_000_000;
        if (!served) {
            failedCalls++;
            boolean reserved = before.filter(time -> time.reservedLeft()
                                    .compareTo(settings.timeout()
                                            .plus(timed.maxAhead())
                                            .plusSeconds(2))
                            > 0)
                    .isPresent();
            requireWithinLimits(
                    !(reserved && undisturbed && count == 1 && !process.closing),
                    "a call failed while its reservation lasted");
            return false;
        }
        require(!closed, "an ID was issued after close");
        widenedCalls += before.filter(time -> time.workersHeld() > 1).isPresent() ? 1 : 0;
        record(process, key, ids, floor, alone);
        LongStream.of(ids).forEach(id -> checkValue(id, undisturbed, start, node.now()));
        return true;
    }

    private boolean callWithoutBlocking(Simulation.Process process, int count, String key) {
        long floor = floor(process, key);
        boolean closed = process.engine == null;
        int callNumber = ++process.calls;
        boolean alone = process.callsUnderWay++ == 0;
        CompletableFuture<List<String>> answer = process.generator.callAsync(count, key, Call::texts);
        waitedCalls += answer.isDone() ? 0 : 1;
        promised.add(answer.handle((texts, thrown) -> {
            boolean stillAlone = --process.callsUnderWay == 0 && process.calls == callNumber && alone;
            if (thrown == null) {
                require(!closed, "an ID was issued after close");
                record(process, key, texts.stream().mapToLong(this::asNumber).toArray(), floor, stillAlone);
            } else {
                require(
                        isStopOutsideLimits(thrown)
                                || thrown instanceof UidUnavailableException
                                || thrown instanceof CancellationException
                                || process.closing
                                || process.node.dead,
                        "unexpected " + thrown);
            }
            return true;
        }));
        process.promised.add(answer);
        if (world.random.nextInt(10) == 0) {
            world.after(world.random.nextLong(100_000_000), () -> answer.cancel(false));
        }
        return answer.isDone() && !answer.isCompletedExceptionally();
    }

    private long floor(Simulation.Process process, String key) {
        return settings.type() == GeneratorType.COUNTER && settings.stores().size() == 1
                ? highestAnywhere
                : process.highest.getOrDefault(key, -1L);
    }

    private void record(Simulation.Process process, String key, long[] ids, long floor, boolean alone) {
        // All calls run on one real thread, so those that overlap share a cell that real threads would not.
        boolean sharedCell = !alone && settings.ring().cells() > 0 && settings.type() != GeneratorType.COUNTER;
        long last = sharedCell ? -1 : floor;
        for (long id : ids) {
            boolean isNew = seen.add(id);
            repeatsOutsideLimits += isNew || passedLimit.isEmpty() ? 0 : 1;
            requireWithinLimits(isNew, "Unique: " + id + " came twice");
            requireWithinLimits(id > last, "Increasing: " + id + " came after " + last);
            last = id;
        }
        process.highest.put(key, sharedCell ? -1 : Math.max(last, process.highest.getOrDefault(key, -1L)));
        highestAnywhere = Math.max(highestAnywhere, last);
    }

    private void checkValue(long id, boolean undisturbed, Instant start, Instant end) {
        if (settings.counted() != null) {
            int increment = settings.counted().increment();
            require(
                    id > 0 && settings.stores().containsKey((int) ((id - 1) % increment) + 1),
                    "Valid: " + id + " is at no store's offset");
        } else if (timed != null && undisturbed) {
            Instant time = timed.layout().decode(id).time();
            if (time.isBefore(start.minus(timed.layout().tick()).minusMillis(100))
                    || time.isAfter(end.plus(timed.maxAhead()))) {
                require(false, "True time: " + time + " was issued from " + start + " to " + end);
            }
        }
    }

    private void take(Simulation.Process process, long[] ids, String key) {
        if (process.generator instanceof SerialGenerator) {
            List<String> texts = process.generator.call(ids.length, key).texts();
            Arrays.setAll(ids, i -> asNumber(texts.get(i)));
        } else if (ids.length > 1) {
            process.generator.getUIDs(ids);
        } else {
            ids[0] = process.generator instanceof UidCounter counter
                    ? counter.getUID()
                    : ((UidGenerator) process.generator).getUID();
        }
    }

    /** A run stays within one month, so a serial's year and month are left out to make it fit. */
    private long asNumber(String text) {
        boolean dated = settings.serial() != null
                && settings.serial().pattern().toString().contains("{yy");
        return Long.parseLong(dated ? text.replaceFirst("^(\\d?)2606", "$1") : text);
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
        return bounded(process, settings.timeout(), action);
    }

    /** The same for a start, which the manual gives three times as long. */
    boolean startIsBounded(Simulation.Process process) {
        return bounded(process, settings.timeout().multipliedBy(3), process.engine::startConfigured);
    }

    private boolean bounded(Simulation.Process process, Duration limit, Runnable action) {
        long start = world.nowNanos - process.node.pausedNanos;
        boolean succeeded = false;
        try {
            action.run();
            succeeded = true;
        } catch (UidUnavailableException e) {
            require(e.getMessage() != null, "a failure has no message");
        } catch (RuntimeException e) {
            require(
                    isStopOutsideLimits(e) || process.node.dead || (process.closing && e instanceof UidFatalException),
                    "unexpected " + e);
        }
        long took = world.nowNanos - process.node.pausedNanos - start;
        require(took <= limit.toNanos(), "Bounded: " + took / 1_000_000 + " ms");
        return succeeded;
    }

    /** Notes a broken promise. Throwing here could be swallowed by a future further down the stack. */
    void require(boolean kept, String otherwise) {
        if (!kept) {
            broken.add(otherwise + " at " + world.nowNanos / 1_000_000 + " ms");
        }
    }

    /** Notes a broken promise, unless a loss has passed a limit that the manual states. */
    void requireWithinLimits(boolean kept, String otherwise) {
        require(kept || !passedLimit.isEmpty(), otherwise);
    }

    /** After such a loss a counter may find that it went back, or that a stepped store is new, and stop. */
    private boolean isStopOutsideLimits(Throwable thrown) {
        return !passedLimit.isEmpty()
                && thrown instanceof UidException
                && thrown.getMessage().matches("(?s).*(uid recover|needs a spare offset).*");
    }

    void finish() {
        assertThat(promised).noneMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(broken).as("%s", settings).isEmpty();
    }
}
