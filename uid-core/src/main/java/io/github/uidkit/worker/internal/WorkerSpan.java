package io.github.uidkit.worker.internal;

import java.util.List;

/**
 * The worker numbers from {@code low} to {@code high}. A recovery record lists one for each range in use, as
 * {@code LOW-HIGH/LEASE-MILLIS}. One with a lease of 0 says where claims in a range resume since the last recovery.
 */
record WorkerSpan(long low, long high) {
    static WorkerSpan parse(String text) {
        String[] ends = text.split("[-/]", -1);
        return new WorkerSpan(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
    }

    /** The number after the slash in a span's text. */
    static long suffix(String text) {
        return Long.parseLong(text.substring(text.indexOf('/') + 1));
    }

    String text() {
        return low + "-" + high;
    }

    String text(long suffix) {
        return text() + "/" + suffix;
    }

    long count() {
        return high - low + 1;
    }

    boolean has(long worker) {
        return low <= worker && worker <= high;
    }

    /** The number from which claims go upward, before they wrap round to the lowest. */
    long resumesAt(List<String> users) {
        return users.stream()
                .filter(user -> suffix(user) == 0)
                .map(WorkerSpan::parse)
                .filter(rest -> rest.high == high && has(rest.low))
                .findFirst()
                .orElse(this)
                .low;
    }
}
