package io.github.uidkit.generator.internal;

import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.worker.internal.Demand;
import io.github.uidkit.worker.internal.Reservation;
import io.github.uidkit.worker.internal.TickClock;
import io.github.uidkit.worker.internal.TimedSettings;
import io.github.uidkit.worker.internal.Workers;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Picks the range that follows an ID: one worker's share of one tick. It keeps no state, so any thread may call.
 *
 * <p>Every time-based ID passes the check here, which is on the tick that goes into the ID. A check on the clock would
 * be out of date after a pause, and let the process step past its mark.
 */
final class TickPlanner {
    static final long NONE = -1;

    private final BitsAllocator bits;
    private final long datacenter;
    private final TickClock clock;
    private final Workers workers;
    private final Demand demand;

    TickPlanner(TimedSettings settings, TickClock clock, Workers workers, Demand demand) {
        this.bits = settings.layout().bits();
        this.datacenter = settings.datacenter();
        this.clock = clock;
        this.workers = workers;
        this.demand = demand;
    }

    /** The first ID of the next range that may be issued now, or {@link #NONE}. */
    long firstAfter(long lastId) {
        long first = reservedAfter(lastId, clock.wallTick());
        if (first == NONE || bits.tickOf(first) > clock.limitTick()) {
            return NONE;
        }
        long spread = (bits.maxSequence() + 1) / 16;
        if (spread < 2 || demand.underLoad()) {
            return first;
        }
        // Were every quiet tick to start at 0, `id % shards` would send nearly all rows to shard 0.
        return first + new SplittableRandom(first).nextLong(spread);
    }

    long lastOf(long first) {
        return first | bits.maxSequence();
    }

    /** The lowest reserved ID that starts a range after {@code lastId}, no earlier than a tick; or {@link #NONE}. */
    long reservedAfter(long lastId, long nowTick) {
        long lastTick = bits.tickOf(lastId);
        long lastWorker = bits.workerOf(lastId);
        long bestTick = Long.MAX_VALUE;
        long bestWorker = NONE;
        List<Reservation> reserved = workers.reserved();
        for (int i = 0; i < reserved.size(); i++) {
            Reservation reservation = reserved.get(i);
            long unused = reservation.worker() > lastWorker ? lastTick : lastTick + 1;
            long tick = Math.max(Math.max(unused, nowTick), reservation.firstTick());
            if (tick <= reservation.mark() && tick < bestTick) {
                bestTick = tick;
                bestWorker = reservation.worker();
            }
        }
        return bestWorker == NONE || bestTick > clock.lastTick()
                ? NONE
                : bits.allocate(bestTick, datacenter, bestWorker, 0);
    }
}
