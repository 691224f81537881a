package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.layout.Layout;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Turns the host's clocks into ticks, and says how far a generator may go. Any thread may call; nothing locks.
 *
 * <p>The <em>present</em> is the wall clock, except after that has stepped back behind the tick in use. Then the present
 * runs on from where it was at the pace of the monotonic clock, but never gets far past the tick in use, so the wall
 * clock catches up when traffic is light. Uniqueness does not depend on anything here.
 */
public final class TickClock {
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** How far the paced present may lead the tick in use: enough that coarse timers do not slow millisecond ticks. */
    private static final long LEAD_MILLIS = 100;

    private final Platform platform;
    private final long epochMillis;
    private final long tickMillis;
    private final long lastTick;
    private final long aheadMillis;
    private final AtomicLong usedTick = new AtomicLong(-1);

    /** Added to the monotonic clock, this gives the paced present. Rounded so that it never passes a sound wall clock. */
    private final AtomicLong paceOffsetMillis = new AtomicLong(Long.MIN_VALUE / 2);

    public TickClock(Platform platform, TimedSettings settings) {
        Layout layout = settings.layout();
        this.platform = platform;
        epochMillis = layout.epoch().toEpochMilli();
        tickMillis = layout.tick().toMillis();
        lastTick = tickAt(settings.end().toEpochMilli()) - 1;
        aheadMillis = settings.maxAhead().toMillis();
    }

    /** A clock that has reached a time. It refuses a layout that cannot be used then. */
    public static TickClock startingAt(long nowMillis, Context context, TimedSettings settings) {
        TickClock clock = new TickClock(context.platform(), settings);
        LayoutCheck.require(context.name(), settings, Instant.ofEpochMilli(nowMillis), clock);
        clock.reached(clock.tickAt(nowMillis));
        return clock;
    }

    public long tickMillis() {
        return tickMillis;
    }

    public long aheadMillis() {
        return aheadMillis;
    }

    /** The last tick of the layout's life. */
    public long lastTick() {
        return lastTick;
    }

    /** When the last tick is over. */
    public Instant end() {
        return startOf(lastTick + 1);
    }

    public long tickAt(long millis) {
        return Math.floorDiv(millis - epochMillis, tickMillis);
    }

    public long startMillis(long tick) {
        return epochMillis + tick * tickMillis;
    }

    public Instant startOf(long tick) {
        return Instant.ofEpochMilli(startMillis(tick));
    }

    public long wallTick() {
        return tickAt(platform.millis());
    }

    /** The highest tick that the generator has reached. */
    public long usedTick() {
        return usedTick.get();
    }

    public void reached(long tick) {
        if (tick > usedTick.get()) {
            usedTick.accumulateAndGet(tick, Math::max);
        }
    }

    /** The highest tick that may go into an ID now. */
    public long limitTick() {
        return Math.min(lastTick, tickAt(presentMillis() + aheadMillis));
    }

    public long presentMillis() {
        long usedMillis = startMillis(usedTick.get());
        long before = Math.floorDiv(platform.nanos(), NANOS_PER_MILLI);
        long wall = platform.millis();
        long after = Math.floorDiv(platform.nanos(), NANOS_PER_MILLI) + 1;
        if (wall >= usedMillis) {
            paceOffsetMillis.set(wall - after);
            return wall;
        }
        long least = Math.max(wall, usedMillis - aheadMillis);
        long most = usedMillis + tickMillis + LEAD_MILLIS;
        long known = paceOffsetMillis.get();
        long offset = Math.min(Math.max(known, least - after), most - before);
        paceOffsetMillis.compareAndSet(known, offset);
        return Math.max(least, before + offset);
    }
}
