package io.github.uidkit.internal.pace;

import java.time.Duration;

/**
 * How many values a recovery of a counter or a series skips. This is pure arithmetic.
 *
 * <p>The <em>least</em> skip keeps the promise: the gap, and twice what the name has ever given in a stretch as long as the data
 * is old. Where there is room, two amounts are added, so that a later recovery from the same data lands above all that was given
 * after an earlier one. The first grows with the logarithm of the age, and serves a name with no history too. The second makes
 * the whole skip grow at twice the pace of the name's busiest hour.
 *
 * <p>No part depends on earlier skips, and no part falls as the age grows.
 *
 * @param gap what a recovery skips of data that is current
 * @param drifts whether the first of the two amounts is added
 * @param ageMillis the time since the data was last known to be current
 * @param mostOfOneSeries the most that one key or period has ever given, or {@link Long#MAX_VALUE} if the name is one series
 */
public record Skip(long gap, boolean drifts, Pace pace, long ageMillis, long mostOfOneSeries) {
    /** The lost time may have been this many times as busy as any before it. */
    private static final double BUSIER = 2;

    /** The first amount is half a gap for each factor of e by which the age exceeds this: 1.7 gaps at a minute, 5.3 at a day. */
    private static final double DRIFT_MILLIS = 2000;

    private static final double WEEK_MILLIS = Duration.ofDays(7).toMillis();

    /** The same for data of another age. */
    public Skip atAge(long millis) {
        return new Skip(gap, drifts, pace, millis, mostOfOneSeries);
    }

    /** If this many are not left, only a person can tell where to go on. */
    public long least() {
        return (long) Math.ceil((double) gap + forPromise());
    }

    private double forPromise() {
        return BUSIER * Math.min(pace.mostIn(ageMillis), (double) mostOfOneSeries);
    }

    /** The skip in a room that must last for ever. The second amount takes less than an eighth of it. */
    public long within(long room) {
        return within(room, ageMillis, (double) ageMillis / ((double) ageMillis + WEEK_MILLIS) / 8);
    }

    /**
     * The skip in the room of a period, of which some has passed. Both amounts count only the time since the period began, and the
     * second takes up to half of the room as the period goes by.
     */
    public long withinPeriod(long room, long passedMillis, long lengthMillis) {
        long lostMillis = Math.max(0, Math.min(ageMillis, passedMillis));
        return within(room, lostMillis, Math.min(1, (double) lostMillis / (double) lengthMillis) / 2);
    }

    private long within(long room, long lostMillis, double share) {
        if (least() >= room) {
            return room;
        }
        double spare = (double) (room - least());
        double drift = !drifts ? 0 : (double) gap / 2 * Math.log1p((double) lostMillis / DRIFT_MILLIS);
        double climb = BUSIER * pace.mostAtHourlyPaceIn(ageMillis) - forPromise();
        return least() + (long) (Math.min(drift, spare / 4) + Math.min(climb, spare * share));
    }
}
