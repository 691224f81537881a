package io.github.uidkit.generator.internal;

import io.github.uidkit.ring.Range;
import io.github.uidkit.ring.RangeRing;
import io.github.uidkit.ring.RingSettings;
import io.github.uidkit.ring.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cached} type: ranges wait in a ring, and a call never reads the clock.
 *
 * <p>Planning a range needs no I/O, so the caller who opens one refills the ring too, and no hand-over to another
 * thread lies on a caller's path. The timer has one job: to close ranges whose tick is over. It clears {@code watching}
 * before it looks, so a range exposed meanwhile is either seen or sets the timer anew.
 */
public final class CachedUidGenerator extends TimedGenerator {
    /** Short ticks are left open this long after their end, to spare the timer a wake-up every millisecond. */
    private static final long GRACE_MILLIS = 20;

    /** A per-thread range may appear that is older than those the timer saw, so with them it looks this often. */
    private static final long STRIPED_WATCH_MILLIS = 40;

    /** The wall clock may jump while the timer sleeps. */
    private static final long LONGEST_WATCH_MILLIS = 1000;

    private final RangeRing ring;
    private final AtomicBoolean watching = new AtomicBoolean();
    private final long graceMillis;
    private final long watchMillis;

    /** The last ID published. Only the thread that is refilling touches it. */
    private long planned;

    public CachedUidGenerator(TimedParts parts, RingSettings settings) {
        super(parts, settings.stripes());
        planned = parts.below();
        graceMillis = clock.tickMillis() < GRACE_MILLIS ? GRACE_MILLIS : 0;
        watchMillis = settings.stripes() > 0 ? STRIPED_WATCH_MILLIS : LONGEST_WATCH_MILLIS;
        ring = new RangeRing(settings, 1, this::plan);
    }

    private boolean plan(Slot into) {
        long first = planner.firstAfter(planned);
        if (first == TickPlanner.NONE) {
            return false;
        }
        planned = planner.lastOf(first);
        into.set(planned, planned - first + 1);
        return true;
    }

    @Override
    protected @Nullable Range successor(Range spent) {
        long nowTick = clock.wallTick();
        return nowTick > clock.lastTick() ? null : ring.after(spent, bits.allocate(Math.max(0, nowTick), 0, 0, 0));
    }

    @Override
    protected void opened(Range spent, Range next) {
        super.opened(spent, next);
        ring.opened(next);
    }

    @Override
    protected void exposed() {
        if (!watching.get() && watching.compareAndSet(false, true)) {
            // The timer works out the real delay itself, which keeps the clock off this thread.
            context.host().schedule(this::closeStaleRanges, 0);
        }
    }

    private void closeStaleRanges() {
        watching.set(false);
        long delayMillis = watchMillis;
        boolean anyOpen = true;
        long startNanos = context.host().nanos();
        try {
            long now = context.host().millis();
            List<Range> open = new ArrayList<>();
            for (Range range : rangesInUse()) {
                if (endMillis(range) <= now) {
                    discard(range);
                } else {
                    open.add(range);
                    delayMillis = Math.min(delayMillis, endMillis(range) - now + graceMillis);
                }
            }
            anyOpen = !open.isEmpty();
        } finally {
            if (anyOpen && watching.compareAndSet(false, true)) {
                // If this thread was paused after reading the clock, the delay has partly gone by.
                long goneNanos = context.host().nanos() - startNanos;
                context.host().schedule(this::closeStaleRanges, TimeUnit.MILLISECONDS.toNanos(delayMillis) - goneNanos);
            }
        }
    }

    @Override
    OptionalDouble ringFill() {
        return OptionalDouble.of(ring.fill());
    }
}
