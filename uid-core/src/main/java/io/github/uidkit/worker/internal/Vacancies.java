package io.github.uidkit.worker.internal;

import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.internal.BulkStore;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds worker numbers to claim, lowest first, which recovery relies on. It only reads. For the store's thread alone. */
final class Vacancies {
    private final WorkerPool pool;
    private final TimedSettings settings;
    private volatile long free = -1;
    private long soonestMark;

    Vacancies(WorkerPool pool) {
        this.pool = pool;
        settings = pool.settings();
    }

    /** How many numbers nobody held at the last count; -1 before the first. Any thread may call. */
    long free() {
        return free;
    }

    void taken() {
        free = free > 0 ? free - 1 : free;
    }

    /** When the next number comes free, as of the last search that found none. */
    Instant soonest() {
        return pool.clock().startOf(soonestMark + 1);
    }

    CompletableFuture<BulkStore.Census> count() {
        return search(pool.clock().wallTick(), 0, true);
    }

    /** Up to {@code limit} rows whose mark has passed or that were never used; failing those, released ones near enough. */
    CompletableFuture<List<WorkerRow>> find(int limit, boolean count) {
        long nowTick = pool.clock().wallTick();
        // Only a range that is full costs a read of every row.
        return search(nowTick, limit, count)
                .thenCompose(census -> !census.free().isEmpty()
                        ? CompletableFuture.completedFuture(census.free())
                        : pool.store()
                                .call(store -> store.readRows(pool.key(), settings.low(), settings.high()))
                                .thenApply(rows -> among(rows, nowTick, limit)));
    }

    private List<WorkerRow> among(List<WorkerRow> rows, long nowTick, int limit) {
        List<WorkerRow> found =
                BulkStore.Census.of(rows, question(nowTick, limit, false)).free();
        if (!found.isEmpty()) {
            return found;
        }
        long reach = Math.min(pool.clock().limitTick(), pool.clock().lastTick() - 1);
        soonestMark = rows.stream().mapToLong(WorkerRow::mark).min().orElse(nowTick);
        return rows.stream()
                .filter(row -> row.released() && row.mark() <= reach)
                .limit(limit)
                .toList();
    }

    private BulkStore.Search question(long nowTick, int limit, boolean count) {
        return new BulkStore.Search(pool.key(), settings.low(), settings.high(), nowTick, limit, count);
    }

    private CompletableFuture<BulkStore.Census> search(long nowTick, int limit, boolean count) {
        return pool.store().search(question(nowTick, limit, count)).thenApply(census -> {
            free = census.busy() < 0 ? free : settings.workerCount() - census.busy();
            return census;
        });
    }
}
