package io.github.uidkit.internal.pace;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How fast a name has been used, in a few numbers that bound its busiest stretch of any length.
 *
 * <p>Think of a leaking bucket for each of several time scales: a minute, an hour, a day, a month and for ever. Every value that
 * the name gives is poured into all of them, and each drains in proportion to its level, by 63% in its own time. A bucket whose
 * level has never passed some peak cannot have been given more than that peak times (1 + length / scale) in any stretch: what
 * it can hold, and what can have drained meanwhile. Steady use is bounded best by the short scales, and a nightly job by the
 * long ones.
 *
 * @param levels each bucket's level now, shortest scale first
 * @param peaks the highest that each level has been
 */
public record Pace(List<Double> levels, List<Double> peaks) {
    private static final double MINUTE_MILLIS = 60_000;
    private static final double HOUR_MILLIS = 60 * MINUTE_MILLIS;
    private static final double[] SCALE_MILLIS = {
        MINUTE_MILLIS, HOUR_MILLIS, 24 * HOUR_MILLIS, 30 * 24 * HOUR_MILLIS, Double.POSITIVE_INFINITY
    };

    static final int SCALES = SCALE_MILLIS.length;

    /** How many of the scales are no longer than an hour. */
    private static final int SHORT_SCALES = 2;

    /** Use is reported up to a minute late, and by clocks that differ, so a stretch of use can look that much longer. */
    private static final double LATENESS_MILLIS = MINUTE_MILLIS + Moment.SKEW.toMillis();

    /** Of a name that has given nothing. */
    public static final Pace NONE = new Pace(each(scale -> 0), each(scale -> 0));

    private static List<Double> each(IntToDoubleFunction value) {
        return IntStream.range(0, SCALES).mapToDouble(value).boxed().toList();
    }

    /** The share of a bucket's level that is still there after some time. */
    static double remaining(int scale, long elapsedMillis) {
        return Math.exp(-(double) elapsedMillis / SCALE_MILLIS[scale]);
    }

    /** The pace some time later, with an amount poured into each bucket. */
    Pace after(long elapsedMillis, double[] poured) {
        List<Double> now = each(scale -> levels.get(scale) * remaining(scale, elapsedMillis) + poured[scale]);
        return new Pace(now, each(scale -> Math.max(peaks.get(scale), now.get(scale))));
    }

    /** With the peaks of another pace wherever those are higher. */
    Pace withPeaksOf(Pace other) {
        return new Pace(levels, each(scale -> Math.max(peaks.get(scale), other.peaks.get(scale))));
    }

    /** About the most that the name has given in a minute. */
    public long busiestMinute() {
        return peaks.get(0).longValue();
    }

    /** Whether pouring an amount, some time later, would pass the busiest minute by a quarter. */
    public boolean wouldPassBusiestMinute(long elapsedMillis, long amount) {
        return levels.get(0) * remaining(0, elapsedMillis) + (double) amount > 1.25 * peaks.get(0);
    }

    /** No stretch of this length has given more. */
    double mostIn(long millis) {
        return bound(SCALES, millis);
    }

    /** The same if the name had been as busy throughout as in its busiest hour. This is never less, and it grows faster. */
    double mostAtHourlyPaceIn(long millis) {
        return bound(SHORT_SCALES, millis);
    }

    private double bound(int scales, long millis) {
        return IntStream.range(0, scales)
                .mapToDouble(
                        scale -> peaks.get(scale) * (1 + ((double) millis + LATENESS_MILLIS) / SCALE_MILLIS[scale]))
                .min()
                .orElseThrow();
    }

    /** The levels and then the peaks, apart by spaces. This is a stored format. */
    String text() {
        return Stream.concat(levels.stream(), peaks.stream())
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    static Pace parse(String text) {
        List<Double> all = Arrays.stream(text.split(" ")).map(Double::valueOf).toList();
        if (!all.stream().allMatch(value -> value >= 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException("no pace");
        }
        return new Pace(all.subList(0, SCALES), all.subList(SCALES, 2 * SCALES));
    }
}
