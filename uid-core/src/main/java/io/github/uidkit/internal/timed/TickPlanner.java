package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.issue.Range;
import io.github.uidkit.internal.issue.RangeSource;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of a time-based generator: each is one worker's share of one tick. Any thread may call.
 *
 * <p>Every time-based ID passes the check here, which is on the tick that goes into the ID. A check on the clock would
 * be out of date after a pause, and let the process step past its mark.
 */
final class TickPlanner implements RangeSource {
    private static final long NONE = -1;

    /** How long waiters sleep while the store is asked; an answer ends that sooner. */
    private static final long STORE_WAIT_NANOS = 100_000_000;

    private static final long BRIEF_NANOS = 50_000;

    /** Short ticks are left open this long after their end, to spare the timer a wake-up every millisecond. */
    private static final long GRACE_MILLIS = 20;

    /** The wall clock may jump while the timer sleeps. */
    private static final long LONGEST_LIFE_MILLIS = 1000;

    private final Context context;
    private final Layout layout;
    private final BitsAllocator bits;
    private final long datacenter;
    final TickClock clock;
    final Workers workers;
    private final Demand demand;
    private final boolean repeatable;

    /** Makes this process scatter its ticks unlike any other, even one with the same worker number on another store. */
    private volatile long salt;

    /**
     * When IDs run this many ticks ahead of the clock, the generator asks for more worker numbers. That is well before {@code
     * max-ahead} would make callers wait.
     */
    private final long pressingTicks;

    TickPlanner(
            Context context,
            TimedSettings settings,
            TickClock clock,
            Workers workers,
            Demand demand,
            boolean repeatable) {
        this.repeatable = repeatable;
        this.context = context;
        this.clock = clock;
        this.workers = workers;
        this.demand = demand;
        layout = settings.layout();
        bits = layout.bits().withoutShard();
        datacenter = settings.datacenter();
        pressingTicks = Math.max(1, clock.aheadMillis() / clock.tickMillis() / 2);
        drawSalt();
    }

    void drawSalt() {
        salt = repeatable ? 0 : context.platform().random(Integer.MAX_VALUE);
    }

    @Override
    public @Nullable Range after(long lastId) {
        long first = reservedAfter(lastId, clock.wallTick());
        if (first == NONE || bits.tickOf(first) > clock.limitTick()) {
            return null;
        }
        long last = first | bits.maxSequence();
        long spread = fullSize() / 16;
        if (spread >= 2 && bits.sequenceOf(first) == 0 && !demand.underLoad()) {
            // Were every quiet tick to start at 0, `id % shards` would send nearly all rows to shard 0.
            first += new SplittableRandom(first + salt).nextLong(spread);
        }
        return new Range(last, last - first + 1, 1);
    }

    /** The lowest reserved ID above {@code lastId}, no earlier than a tick; or {@link #NONE}. */
    private long reservedAfter(long lastId, long nowTick) {
        long lastTick = bits.tickOf(lastId);
        long lastWorker = bits.workerOf(lastId);
        boolean partUsed = bits.sequenceOf(lastId) < bits.maxSequence();
        long bestTick = Long.MAX_VALUE;
        long bestWorker = NONE;
        List<Reservation> reserved = workers.reserved();
        for (int i = 0; i < reserved.size(); i++) {
            Reservation reservation = reserved.get(i);
            long unused = reservation.worker() > (partUsed ? lastWorker - 1 : lastWorker) ? lastTick : lastTick + 1;
            long tick = Math.max(Math.max(unused, nowTick), reservation.firstTick());
            if (tick <= reservation.mark() && tick < bestTick) {
                bestTick = tick;
                bestWorker = reservation.worker();
            }
        }
        return bestWorker == NONE || bestTick > clock.lastTick()
                ? NONE
                : Math.max(lastId + 1, bits.allocate(bestTick, datacenter, bestWorker, 0));
    }

    @Override
    public boolean usable(Range range) {
        long worker = bits.workerOf(range.last());
        long tick = bits.tickOf(range.last());
        List<Reservation> reserved = workers.reserved();
        for (int i = 0; i < reserved.size(); i++) {
            if (reserved.get(i).covers(worker, tick)) {
                return !expired(range);
            }
        }
        return false;
    }

    @Override
    public boolean expired(Range range) {
        return endMillis(range) <= context.platform().millis();
    }

    /** When the tick of a range's IDs is over. */
    private long endMillis(Range range) {
        return clock.startMillis(bits.tickOf(range.last()) + 1);
    }

    @Override
    public long lifeNanos(Range range) {
        long millis =
                endMillis(range) - context.platform().millis() + (clock.tickMillis() < GRACE_MILLIS ? GRACE_MILLIS : 0);
        return TimeUnit.MILLISECONDS.toNanos(Math.max(0, Math.min(LONGEST_LIFE_MILLIS, millis)));
    }

    @Override
    public boolean scarce(Range range) {
        return bits.tickOf(range.last()) >= clock.limitTick();
    }

    @Override
    public long fullSize() {
        return bits.maxSequence() + 1;
    }

    @Override
    public void opened(Range spent, Range next) {
        long tick = bits.tickOf(next.last());
        boolean sameTick = tick == bits.tickOf(spent.last());
        clock.reached(tick);
        if (spent.size() > 0
                && bits.sequenceOf(spent.last()) == bits.maxSequence()
                && (sameTick || tick > clock.wallTick())) {
            demand.rangeUsedUp();
            if (!sameTick && tick - clock.tickAt(clock.presentMillis()) >= pressingTicks && demand.press(false)) {
                workers.askForMore();
            }
        }
    }

    @Override
    public long starved(Range spent) {
        if (ranOut(spent)) {
            throw new UidFatalException(LayoutCheck.ranOut(context.name(), layout, clock));
        }
        long first = reservedAfter(spent.last(), clock.wallTick());
        if (first == NONE) {
            if (spent.size() > 0 && !expired(spent)) {
                demand.press(true);
            }
            workers.askForMore();
            return STORE_WAIT_NANOS;
        }
        long earlyMillis = clock.startMillis(bits.tickOf(first)) - clock.aheadMillis() - clock.presentMillis();
        if (earlyMillis <= 0) {
            return BRIEF_NANOS;
        }
        if (spent.size() > 0 && demand.press(true)) {
            workers.askForMore();
        }
        return Math.min(STORE_WAIT_NANOS, TimeUnit.MILLISECONDS.toNanos(earlyMillis));
    }

    private boolean ranOut(Range spent) {
        return clock.wallTick() > clock.lastTick()
                || (bits.tickOf(spent.last()) >= clock.lastTick() && reservedAfter(spent.last(), 0) == NONE);
    }

    /** Why nothing can follow a range, however long a caller waits for the clock. */
    Optional<String> obstacle(Range spent) {
        if (reservedAfter(spent.last(), clock.wallTick()) != NONE) {
            return Optional.empty();
        }
        workers.askForMore();
        return Optional.of(
                ranOut(spent)
                        ? LayoutCheck.ranOut(context.name(), layout, clock)
                        : "No ID can be issued: " + shortage(spent));
    }

    @Override
    public String shortage(Range spent) {
        if (reservedAfter(spent.last(), clock.wallTick()) != NONE) {
            return "demand is above " + workersHeld() + " worker(s) of " + fullSize() + " IDs a tick. Raise "
                    + context.name().setting("worker.max-per-process") + ", or move to a layout with more seq-bits.";
        }
        return longest()
                .map(held -> "worker " + held.worker() + " is reserved only to " + clock.startOf(held.mark() + 1) + ".")
                .orElse("no worker number is held.");
    }

    Optional<Reservation> longest() {
        return workers.reserved().stream().max(Comparator.comparingLong(Reservation::mark));
    }

    int workersHeld() {
        long nowTick = clock.wallTick();
        return (int) workers.reserved().stream()
                .filter(held -> held.mark() >= nowTick)
                .map(Reservation::worker)
                .distinct()
                .count();
    }
}
