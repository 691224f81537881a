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

    /** Stands for a number that has no row yet. */
    public static WorkerRow neverUsed(long worker) {
        return new WorkerRow(worker, 0, "", -1, "", 0);
    }

    /** Every number of a range in ascending order, with or without a row. */
    public static Stream<WorkerRow> all(List<WorkerRow> rows, long low, long high) {
        Map<Long, WorkerRow> byNumber = rows.stream().collect(Collectors.toMap(WorkerRow::worker, row -> row));
        return LongStream.rangeClosed(low, high).mapToObj(worker -> byNumber.getOrDefault(worker, neverUsed(worker)));
    }
}
