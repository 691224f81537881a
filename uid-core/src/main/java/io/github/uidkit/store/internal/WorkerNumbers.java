package io.github.uidkit.store.internal;

import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Lets a worker number that has no row be treated like one that has. */
public final class WorkerNumbers {
    private WorkerNumbers() {}

    /** Every number of a range in ascending order, with or without a row. */
    public static Stream<WorkerRow> all(List<WorkerRow> rows, long low, long high) {
        Map<Long, WorkerRow> byNumber = rows.stream().collect(Collectors.toMap(WorkerRow::worker, row -> row));
        return LongStream.rangeClosed(low, high)
                .mapToObj(worker -> byNumber.getOrDefault(worker, WorkerRow.neverUsed(worker)));
    }
}
