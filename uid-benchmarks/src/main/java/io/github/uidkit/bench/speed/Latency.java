package io.github.uidkit.bench.speed;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** Times each call at a steady 500,000 a second, from when it was due: a stall then counts against every call that it holds up. */
final class Latency {
    private static final long INTERVAL_NANOS = 2000;

    private static long longestCall;

    private Latency() {}

    /** Reports the median, p99.99 and the longest, then the longest time inside one call, in nanoseconds. */
    public static void main(String[] arguments) {
        long calls = (long) (Double.parseDouble(arguments[1]) * 1e9 / INTERVAL_NANOS);
        Histogram nanos = new Histogram(TimeUnit.MINUTES.toNanos(1), 3);
        try (Source source = Subject.valueOf(arguments[0]).open(Jvm.store())) {
            for (int warmUp = 0; warmUp < 20; warmUp++) {
                time(source.ids(), calls / 80, nanos);
            }
            nanos.reset();
            longestCall = 0;
            time(source.ids(), calls, nanos);
        }
        Jvm.report(
                (double) nanos.getValueAtPercentile(50),
                (double) nanos.getValueAtPercentile(99.99),
                (double) nanos.getMaxValue(),
                (double) longestCall);
    }

    private static void time(LongSupplier ids, long calls, Histogram nanos) {
        long due = System.nanoTime();
        for (long call = 0; call < calls; call++) {
            due += INTERVAL_NANOS;
            long before = System.nanoTime();
            while (before - due < 0) {
                before = System.nanoTime();
            }
            if (ids.getAsLong() < 0) {
                throw new IllegalStateException("A negative ID");
            }
            long after = System.nanoTime();
            nanos.recordValue(after - due);
            longestCall = Math.max(longestCall, after - before);
        }
    }
}
