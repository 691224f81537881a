package io.github.uidkit.internal.backfill;

import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.layout.Layout;
import java.time.Duration;
import java.time.Instant;

/** Which times a generator's layout and {@code min-id} allow a backfill, and which ticks belong to each second. */
public final class Seconds {
    /** Tables have auto-increment keys below this, so no backfilled ID is. */
    private static final long SMALLEST_ID = 1L << 36;

    private final GeneratorName name;
    private final TimedSettings settings;
    private final long firstOfLayout;
    private final long firstAboveMinId;

    public Seconds(GeneratorName name, TimedSettings settings) {
        this.name = name;
        this.settings = settings;
        Layout layout = settings.layout();
        // A narrow layout would take years to pass that ID, so it loses one day at most.
        long skippedMillis = Math.min(
                Duration.ofDays(1).toMillis(),
                ceilDiv(SMALLEST_ID, layout.bits().allocate(1, 0, 0, 0))
                        * layout.tick().toMillis());
        firstOfLayout = ceilDiv(layout.epoch().toEpochMilli() + skippedMillis, 1000);
        firstAboveMinId = settings.minId() < 0
                ? firstOfLayout
                : startOf(layout, layout.bits().tickOf(settings.minId())).getEpochSecond() + 1;
    }

    /** The first tick that starts in a second, or after it. */
    static long firstTick(Layout layout, long second) {
        return ceilDiv(
                second * 1000 - layout.epoch().toEpochMilli(), layout.tick().toMillis());
    }

    /** When a tick starts, or when the layout ends if that is sooner. */
    static Instant startOf(Layout layout, long tick) {
        long life = Duration.between(layout.epoch(), layout.end()).toMillis()
                / layout.tick().toMillis();
        return layout.epoch().plusMillis(Math.min(tick, life) * layout.tick().toMillis());
    }

    /** The second of a time. Refuses one that the settings alone rule out, so that such a call records nothing in the store. */
    public long of(Instant time) {
        long second = time.getEpochSecond();
        if (second < firstOfLayout) {
            throw new IllegalArgumentException(time + " is before " + Instant.ofEpochSecond(firstOfLayout)
                    + ", the first second for which " + name
                    + " has IDs too large to be a table's auto-increment keys. If that generator has never been used, set "
                    + name.setting("epoch")
                    + " to a date before your oldest row. If it has, its epoch cannot change:"
                    + " give older rows that first second, or use a new generator with an earlier epoch.");
        }
        if (second < firstAboveMinId) {
            throw new IllegalArgumentException(
                    "An ID for " + time + " could be at or below " + name.setting("min-id") + "=" + settings.minId()
                            + ", among the IDs of an earlier generator. Give " + Instant.ofEpochSecond(firstAboveMinId)
                            + " or later, or use a new generator with an earlier epoch.");
        }
        return second;
    }

    /** Refuses a second that the clock alone rules out, which likewise records nothing. */
    public void requirePast(long second, long nowMillis) {
        if (second >= firstTooRecent(nowMillis)) {
            throw new IllegalArgumentException(Instant.ofEpochSecond(second) + " is too late for a backfill of " + name
                    + ". Give a time that is over " + Recovery.SKEW.toSeconds()
                    + " seconds ago and before the generator's first use, or take a live ID.");
        }
    }

    /** A process whose clock is behind may yet make its first claim for this second. */
    static long firstTooRecent(long nowMillis) {
        return Math.floorDiv(nowMillis - Recovery.SKEW.toMillis(), 1000);
    }

    private static long ceilDiv(long dividend, long divisor) {
        return -Math.floorDiv(-dividend, divisor);
    }
}
