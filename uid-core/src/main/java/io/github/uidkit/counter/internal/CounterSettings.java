package io.github.uidkit.counter.internal;

/**
 * The checked settings of a {@code segment} or {@code counter}.
 *
 * @param minId every ID must exceed this; -1 if not set
 * @param maxId no ID may exceed this; {@code Long.MAX_VALUE} if not set
 * @param recoveryGap 0 for the type's default
 * @param mayCreate false for a row that must be there already
 */
public record CounterSettings(
        boolean batched,
        long start,
        long minId,
        long maxId,
        String table,
        String tag,
        int step,
        int maxStep,
        int increment,
        long recoveryGap,
        boolean mayCreate) {
    public static final String DEFAULT_TABLE = "uid_counter";

    /** The same settings on an existing row of another table. */
    public CounterSettings onRow(String otherTable, String otherTag) {
        return new CounterSettings(
                batched, start, minId, maxId, otherTable, otherTag, step, maxStep, increment, recoveryGap, false);
    }

    /** How many IDs a recovery skips, from a counter that stands at a value. */
    long gapAt(long value) {
        if (recoveryGap > 0) {
            return recoveryGap;
        }
        return batched ? Math.max(Math.max(1_000_000, 10L * step), (value - start) / increment / 10) : 10_000;
    }

    /** How many IDs there are from a value on. */
    long leftAt(long value) {
        return value > maxId ? 0 : Math.min((Long.MAX_VALUE - value) / increment - 1, (maxId - value) / increment) + 1;
    }

    /** What the first use of a name records in the store at an offset. This is a stored format: do not reword it. */
    String terms(int offset) {
        return "counted; table " + table + "; tag " + tag + "; increment " + increment + "; offset " + offset;
    }
}
