package io.github.uidkit.generator.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.ring.Dispenser;
import io.github.uidkit.ring.Range;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.TimeStatus;
import io.github.uidkit.worker.internal.Demand;
import io.github.uidkit.worker.internal.Reservation;
import io.github.uidkit.worker.internal.TickClock;
import io.github.uidkit.worker.internal.Workers;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What the two time-based types share: waiting for ticks, asking for more workers, status and release. */
public abstract class TimedGenerator extends Dispenser implements UidGenerator, Running {
    final BitsAllocator bits;
    final TickClock clock;
    final TickPlanner planner;

    private final Layout layout;
    private final Workers workers;
    private final Demand demand;

    /** Borrowing this many ticks is the sign to widen, well before {@code max-ahead} would stall the callers. */
    private final long pressingTicks;

    TimedGenerator(TimedParts parts, int stripes) {
        super(parts.context(), parts.below(), stripes);
        layout = parts.settings().layout();
        bits = layout.bits();
        clock = parts.clock();
        workers = parts.workers();
        demand = parts.demand();
        planner = new TickPlanner(parts.settings(), clock, workers, demand);
        pressingTicks = Math.max(1, clock.aheadMillis() / clock.tickMillis() / 2);
    }

    abstract OptionalDouble ringFill();

    @Override
    public final Layout layout() {
        return layout;
    }

    /** When the tick of a range's IDs is over. */
    final long endMillis(Range range) {
        return clock.startMillis(bits.tickOf(range.last()) + 1);
    }

    @Override
    protected void opened(Range spent, Range next) {
        long tick = bits.tickOf(next.last());
        boolean sameTick = tick == bits.tickOf(spent.last());
        boolean first = !spent.wasOffered();
        clock.reached(tick);
        if (!first && (sameTick || tick > clock.wallTick())) {
            demand.rangeUsedUp();
            if (!sameTick && tick - clock.tickAt(clock.presentMillis()) >= pressingTicks && demand.press(false)) {
                workers.wake();
            }
        }
    }

    @Override
    protected final long starved() {
        Range spent = openRange();
        if (stopMessage().isPresent()) {
            return 0;
        }
        if (ranOut(spent)) {
            throw new UidFatalException(TimedParts.ranOut(context.name(), layout));
        }
        long first = planner.reservedAfter(spent.last(), clock.wallTick());
        if (first == TickPlanner.NONE) {
            if (spent.wasOffered() && endMillis(spent) > context.host().millis()) {
                demand.press(true);
            }
            workers.wake();
            return LONG_NANOS;
        }
        long earlyMillis = clock.startMillis(bits.tickOf(first)) - clock.aheadMillis() - clock.presentMillis();
        if (earlyMillis <= 0) {
            return BRIEF_NANOS;
        }
        if (spent.wasOffered() && demand.press(true)) {
            workers.wake();
        }
        return Math.min(LONG_NANOS, TimeUnit.MILLISECONDS.toNanos(earlyMillis));
    }

    private boolean ranOut(Range spent) {
        return clock.wallTick() > clock.lastTick()
                || (bits.tickOf(spent.last()) >= clock.lastTick()
                        && planner.reservedAfter(spent.last(), 0) == TickPlanner.NONE);
    }

    @Override
    protected final String shortage() {
        if (planner.reservedAfter(openRange().last(), clock.wallTick()) != TickPlanner.NONE) {
            return "demand is above " + workersHeld() + " worker(s) of " + (bits.maxSequence() + 1)
                    + " IDs a tick. Raise " + context.name().key("worker.max-per-process")
                    + ", or move to a layout with more seq-bits.";
        }
        return longest()
                .map(held -> "worker " + held.worker() + " is reserved only to " + clock.startOf(held.mark() + 1) + ".")
                .orElse("no worker number is held.");
    }

    private Optional<Reservation> longest() {
        return workers.reserved().stream().max(Comparator.comparingLong(Reservation::mark));
    }

    private int workersHeld() {
        long nowTick = clock.wallTick();
        return (int) workers.reserved().stream()
                .filter(held -> held.mark() >= nowTick)
                .map(Reservation::worker)
                .distinct()
                .count();
    }

    @Override
    public final GeneratorStatus status() {
        long now = context.host().millis();
        Range open = openRange();
        Optional<String> obstacle = stopMessage();
        boolean inHand = !rangesInUse().isEmpty() && endMillis(open) > now;
        if (obstacle.isEmpty()
                && !inHand
                && planner.reservedAfter(open.last(), clock.tickAt(now)) == TickPlanner.NONE) {
            obstacle = Optional.of(
                    ranOut(open) ? TimedParts.ranOut(context.name(), layout) : "No ID can be issued: " + shortage());
            workers.wake();
        }
        long present = clock.presentMillis();
        long reservedTo = stopMessage().isPresent()
                ? present
                : longest().map(held -> clock.startMillis(held.mark() + 1)).orElse(present);
        TimeStatus time = new TimeStatus(
                Duration.ofMillis(Math.max(0, reservedTo - present)),
                Duration.ofMillis(Math.max(0, clock.startMillis(clock.usedTick()) - now)),
                Duration.ofMillis(
                        Math.max(0, layout.end().toEpochMilli() - Math.max(now, clock.startMillis(clock.usedTick())))),
                stopMessage().isPresent() ? 0 : workersHeld(),
                workers.free());
        return context.status(obstacle, issued(), ringFill(), OptionalLong.empty(), Optional.of(time));
    }

    @Override
    public final CompletableFuture<?> stop() {
        // Stop first: a mark lowered while calls go on would give away ticks that they are about to use.
        OptionalLong highest = stopIssuing(context.closed());
        return highest.isPresent()
                ? workers.release(bits.tickOf(highest.getAsLong()))
                : CompletableFuture.completedFuture(true);
    }
}
