package io.github.uidkit.internal.pace;

import java.util.Arrays;

/**
 * Counts what one process takes from a name, until that is reported in the name's {@link UseNote}. For the store's thread alone.
 *
 * <p>A recovery of a serial with keys skips the same amount in every key, so what matters there is the use of the busiest key,
 * and not the sum. The keys are therefore hashed into a fixed number of cells, each with its own levels of a {@link Pace}, and
 * only a rise of the highest level is reported. Keys that share a cell can make that too high, but never too low.
 */
public final class UseTally {
    private static final int CELLS_FOR_KEYS = 1024;

    /** By cell: what has been taken since the last report. */
    private final long[] unreported;

    /** By scale and cell: the levels as of the last report. */
    private final double[][] levels;

    private long mostUnreported;
    private long longestSeries;

    public UseTally(boolean keyed) {
        unreported = new long[keyed ? CELLS_FOR_KEYS : 1];
        levels = new double[Pace.SCALES][unreported.length];
    }

    /** Counts values that were reserved for a key, which is empty if the name has none. */
    public void add(String key, long count) {
        // The multiplication spreads keys that differ only in a digit or two.
        int cell = ((key.hashCode() * 0x9E3779B9) >>> 16) % unreported.length;
        unreported[cell] += count;
        mostUnreported = Math.max(mostUnreported, unreported[cell]);
    }

    /** Notes how many numbers one series of a serial has given, to all processes together. */
    public void seriesHasGiven(long count) {
        longestSeries = Math.max(longestSeries, count);
    }

    long longestSeries() {
        return longestSeries;
    }

    /** What the busiest key has taken since the last report. */
    public long unreported() {
        return mostUnreported;
    }

    /** What a report must pour into each bucket of the name's pace, so long after the last one. */
    double[] toReport(long elapsedMillis) {
        double[] poured = new double[Pace.SCALES];
        for (int scale = 0; scale < poured.length; scale++) {
            double remaining = Pace.remaining(scale, elapsedMillis);
            double without = 0;
            double with = 0;
            for (int cell = 0; cell < unreported.length; cell++) {
                without = Math.max(without, levels[scale][cell] * remaining);
                with = Math.max(with, levels[scale][cell] * remaining + (double) unreported[cell]);
            }
            poured[scale] = with - without;
        }
        return poured;
    }

    /** Takes in that the store has accepted that report. */
    public void reported(long elapsedMillis) {
        for (int scale = 0; scale < levels.length; scale++) {
            double remaining = Pace.remaining(scale, elapsedMillis);
            for (int cell = 0; cell < unreported.length; cell++) {
                levels[scale][cell] = levels[scale][cell] * remaining + (double) unreported[cell];
            }
        }
        Arrays.fill(unreported, 0);
        mostUnreported = 0;
    }
}
