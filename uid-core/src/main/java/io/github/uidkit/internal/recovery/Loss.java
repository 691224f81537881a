package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.pace.Pace;
import io.github.uidkit.internal.pace.Skip;
import io.github.uidkit.internal.pace.UseNote;
import java.util.List;
import java.util.Optional;

/**
 * What is known when a recovery is planned.
 *
 * @param entries what processes have recorded of their settings
 * @param lastPlan the plan of the last recovery, which has been carried out; empty if there was none
 * @param sinceMillis when that recovery was planned, so that nothing older can have been lost; 0 if that is not known
 * @param highestSeen the highest value that a process saw before it found its counter damaged; otherwise 0
 * @param largestId the largest ID in use, if an operator gave it; otherwise -1
 * @param note what the surviving data says of a counting name's use
 * @param ageMillis the time since that data was last known to be current; -1 if there is no note
 * @param onlySuspected whether the one sign of a loss is that the name's processes never closed
 */
public record Loss(
        List<String> entries,
        String lastPlan,
        long sinceMillis,
        long nowMillis,
        long highestSeen,
        long largestId,
        boolean byHand,
        Optional<UseNote> note,
        long ageMillis,
        boolean onlySuspected) {
    /**
     * A recovery of worker numbers picks its point of resuming by the clock, and the picks go round once in this time. So if the store forgets
     * a recovery, the next one starts from the same data but resumes elsewhere.
     */
    public static final long CYCLE_MILLIS = 64_000;

    private static final double MILLIS_PER_EARNED_GAP = 12 * 3600 * 1000;

    /** What to skip, as a text with no semicolon; and the entries to record with it. */
    public record Plan(String text, List<String> entries) {}

    public Plan plan(String text) {
        return new Plan(text, entries);
    }

    /** The plan of a counting name, with a record of how many values it skips. */
    public Plan plan(String text, long skipped) {
        return new Plan(text, List.of(new LastSkip(earlierRecoveries() + 1, nowMillis, ageMillis, skipped).entry()));
    }

    /** How many recoveries a counting name has on record. */
    public long earlierRecoveries() {
        return LastSkip.countIn(entries);
    }

    /**
     * What a counting name must skip, given its gap and whether it is made of several series. A loss that is only
     * suspected is mostly a crash that lost nothing, so its gap is earned by the age of the data, and has no drift. That keeps all such
     * skips in some span of time below the one of a restore that loses the whole span. Some programs never close, and each of their starts
     * looks like a loss, so that gap also shrinks with each recovery on record.
     */
    public Skip skip(long gap, boolean manySeries) {
        long age = Math.max(0, ageMillis);
        long earned = (long) ((double) gap * Math.min(2, age / MILLIS_PER_EARNED_GAP));
        return new Skip(
                onlySuspected ? earned >> Math.min(2 * earlierRecoveries(), Long.SIZE - 1) : gap,
                !onlySuspected,
                note.map(UseNote::pace).orElse(Pace.NONE),
                age,
                manySeries ? note.map(UseNote::longestSeries).orElse(0L) : Long.MAX_VALUE);
    }

    /** A value that the name's only row is known to have had; otherwise 0. */
    public long reached() {
        return note.map(UseNote::reached).orElse(0L);
    }

    /** The time since the last recovery. Only writes that were made in this time can be missing. */
    public long elapsedMillis() {
        return Math.max(0, nowMillis - sinceMillis);
    }

    /**
     * How far the clock is through {@link #CYCLE_MILLIS}, from 0 up to 1. It is 0 for a recovery by hand, which an operator
     * watches and can repeat.
     */
    public double phase() {
        return byHand ? 0 : Math.floorMod(nowMillis, CYCLE_MILLIS) / (double) CYCLE_MILLIS;
    }
}
