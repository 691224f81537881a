package io.github.uidkit.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The worker rows of one generator name and datacenter, and their history. Rows are never deleted. */
public interface WorkerTable {
    /** The rows numbered from {@code low} to {@code high}, both included, in ascending order. */
    List<WorkerRow> read(long low, long high);

    /**
     * Inserts the row if its version is 1, and otherwise replaces the row whose version is one less.
     *
     * @param claim appended to the history in the same atomic write, unless null
     * @return false, having changed nothing, if the stored version is not the one expected
     */
    boolean compareAndSet(WorkerRow row, @Nullable WorkerClaim claim);

    /** Every claim on a number, oldest first. */
    List<WorkerClaim> claims(long worker);

    /** Summarises {@link #read}. Override this where the server can do so without sending every row. */
    default Census census(long low, long high, long tick, int limit) {
        List<WorkerRow> rows = read(low, high);
        List<WorkerRow> passed = rows.stream().filter(row -> row.mark() < tick).toList();
        return new Census(
                passed.subList(0, Math.min(limit, passed.size())),
                rows.size() - passed.size(),
                rows.isEmpty() ? low - 1 : rows.get(rows.size() - 1).worker());
    }

    /**
     * A range of numbers at a given tick.
     *
     * @param passed the lowest-numbered rows whose mark is below the tick, up to the limit
     * @param busy how many rows have a mark at or above the tick
     * @param highest the highest number that has a row, or one less than the range's first
     */
    record Census(List<WorkerRow> passed, long busy, long highest) {}
}
