package io.github.uidkit.internal.counter;

import io.github.uidkit.internal.admission.Columns;

/**
 * The checked settings of a {@code segment} or {@code counter}.
 *
 * @param minId every ID must exceed this; -1 if not set
 * @param maxId no ID may exceed this; {@code Long.MAX_VALUE} if not set
 * @param recoveryGap 0 for the type's default
 * @param startGiven whether the user set {@code start}. If so it is a floor, and a row may be made in any table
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
        boolean startGiven,
        Columns columns) {
    public static final String DEFAULT_TABLE = "uid_counter";

    /** The same settings on an existing row of another table. */
    public CounterSettings onRow(String otherTable, String otherTag) {
        return new CounterSettings(
                batched,
                start,
                minId,
                maxId,
                otherTable,
                otherTag,
                step,
                maxStep,
                increment,
                recoveryGap,
                false,
                Columns.NONE);
    }

    /**
     * What a recovery skips of data that is current. The default is sized to the room. A segment's is large, so it shrinks to a
     * tenth as recoveries mount up: on a store where every restart counts as one, they would otherwise use up an {@code INT}.
     */
    long gap(long earlierRecoveries) {
        if (recoveryGap > 0) {
            return recoveryGap;
        }
        long room = leftAt(start);
        if (!batched) {
            return Math.max(10, Math.min(10_000, room / 100));
        }
        long full = Math.min(Math.max(1_000_000, 10L * step), room / 400);
        return Math.max(10, Math.max(full / 10, full * 4 / (4 + earlierRecoveries)));
    }

    /** The first value of a new counter in the store at an offset. */
    long first(int offset) {
        return atOffset(start, offset);
    }

    /** The number that a row with this value gives next: {@code start}, if that is set and higher. */
    long next(long value, int offset) {
        return startGiven ? Math.max(value, first(offset)) : value;
    }

    /** The lowest value from a number on that belongs to the store at an offset, or the highest that there is. */
    long atOffset(long least, int offset) {
        long from = Math.min(least, Long.MAX_VALUE - increment + 1);
        return from + Math.floorMod(offset - from, increment);
    }

    boolean isLimited() {
        return maxId != Long.MAX_VALUE;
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
