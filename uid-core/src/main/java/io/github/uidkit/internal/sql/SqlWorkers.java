package io.github.uidkit.internal.sql;

import io.github.uidkit.layout.BitsAllocator;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span of worker numbers, both ends included. SQL's IDs differ from those of processes because their spans do not meet. */
public record SqlWorkers(long low, long high) {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,19}) *[-\u2013] *(\\d{1,19})");
    private static final int LEAST_WORKER_BITS = 6;

    /** The top sixteenth of a layout's numbers, if it has 64 or more. */
    public static Optional<SqlWorkers> setAside(BitsAllocator bits) {
        long all = bits.maxWorker() + 1;
        return bits.workerBits() < LEAST_WORKER_BITS
                ? Optional.empty()
                : Optional.of(new SqlWorkers(all - all / 16, all - 1));
    }

    /** Reads LOW-HIGH. What it throws continues a sentence that starts with the text. */
    public static SqlWorkers parse(String text, long maxWorker) {
        Matcher matcher = RANGE.matcher(text);
        if (!matcher.matches()
                || new BigInteger(matcher.group(1)).compareTo(new BigInteger(matcher.group(2))) > 0
                || new BigInteger(matcher.group(2)).compareTo(BigInteger.valueOf(maxWorker)) > 0) {
            throw new IllegalArgumentException(
                    "is not a range within 0-" + maxWorker + ". Write LOW-HIGH, the lower number first.");
        }
        return new SqlWorkers(Long.parseLong(matcher.group(1)), Long.parseLong(matcher.group(2)));
    }

    public long count() {
        return high - low + 1;
    }

    public boolean has(long worker) {
        return low <= worker && worker <= high;
    }

    public boolean meets(SqlWorkers other) {
        return low <= other.high && other.low <= high;
    }

    @Override
    public String toString() {
        return low + "-" + high;
    }
}
