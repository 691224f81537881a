package io.github.uidkit.worker.internal;

import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds worker numbers to claim, best first. It only reads. For the lane alone. */
final class Vacancies {
    private final WorkerTable table;
    private final TimedSettings settings;
    private final TickClock clock;
    private long free;
    private long soonestMark;

    Vacancies(WorkerTable table, TimedSettings settings, TickClock clock) {
        this.table = table;
        this.settings = settings;
        this.clock = clock;
    }

    /** How many numbers nobody held at the last look. */
    long free() {
        return free;
    }

    /** When the next number comes free, as of the last search that found none. */
    Instant soonest() {
        return clock.startOf(soonestMark + 1);
    }

    void count() {
        census(clock.wallTick(), 0);
    }

    /** Up to {@code limit} rows whose mark has passed or that were never used; failing those, released ones near enough. */
    List<WorkerRow> find(int limit) {
        long nowTick = clock.wallTick();
        WorkerTable.Census census = census(nowTick, limit);
        List<WorkerRow> found = new ArrayList<>(census.passed());
        addUnused(found, census.highest() + 1, settings.high(), limit);
        if (!found.isEmpty()) {
            return found;
        }
        // Only a range with its last number taken costs a read of every row.
        List<WorkerRow> rows = table.read(settings.low(), settings.high());
        long next = settings.low();
        for (WorkerRow row : rows) {
            addUnused(found, next, row.worker() - 1, limit);
            next = row.worker() + 1;
        }
        if (!found.isEmpty()) {
            return found;
        }
        long limitTick = clock.limitTick();
        soonestMark = rows.stream().mapToLong(WorkerRow::mark).min().orElse(nowTick);
        return rows.stream()
                .filter(row -> row.released() && row.mark() <= limitTick && row.mark() < clock.lastTick())
                .sorted(Comparator.comparingLong(WorkerRow::mark))
                .limit(limit)
                .toList();
    }

    private WorkerTable.Census census(long nowTick, int limit) {
        WorkerTable.Census census = table.census(settings.low(), settings.high(), nowTick, limit);
        free = settings.workerCount() - census.busy();
        return census;
    }

    private static void addUnused(List<WorkerRow> found, long from, long to, int limit) {
        for (long worker = from; worker <= to && found.size() < limit; worker++) {
            found.add(Lease.neverUsed(worker));
        }
    }
}
