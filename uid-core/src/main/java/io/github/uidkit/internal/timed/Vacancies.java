package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.worker.Assigner;
import java.time.Instant;
import java.util.List;

/**
 * Finds worker numbers to claim. They go in order from a number that the record gives, which a recovery relies on.
 * It only reads. For the store's thread alone.
 */
final class Vacancies {
    private static final long COUNT_EVERY_NANOS = 30_000_000_000L;

    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Recovery recovery;
    private volatile long free = -1;
    private volatile boolean countDue;
    private long countAtNanos = Long.MIN_VALUE;
    private int limit;
    private List<WorkerRow> found = List.of();
    private long soonestMark;

    Vacancies(Context context, TimedSettings settings, TickClock clock, Recovery recovery) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.recovery = recovery;
    }

    /** Finds rows whose mark has passed or that were never used; failing those, released ones that are near enough. */
    static void find(Batch<Vacancies> all) {
        all.ask(
                each -> each.search(each.resumesAt(), each.limit),
                BatchStore::search,
                (each, census) -> each.found = census.free());
        all.where(each -> each.found.isEmpty() && each.resumesAt() > each.settings.low())
                .ask(
                        each -> each.search(each.settings.low(), each.limit),
                        BatchStore::search,
                        (each, census) -> each.found = census.free());
        // Only a range that is full costs a read of every row.
        all.where(each -> each.found.isEmpty()).each(each -> each.findAmongAll(all.store()));
    }

    static void count(Batch<Vacancies> all) {
        all.ask(Vacancies::census, BatchStore::search, (each, census) -> {
            each.free = each.settings.workerCount() - census.busy();
            each.countDue = false;
            each.countAtNanos = each.context.platform().nanos() + COUNT_EVERY_NANOS;
        });
    }

    BatchStore.Search census() {
        return search(settings.low(), 0);
    }

    private BatchStore.Search search(long from, int most) {
        return new BatchStore.Search(
                settings.pool(context.name()), from, settings.high(), clock.wallTick(), most, most == 0);
    }

    private long resumesAt() {
        return SpansInUse.parse(recovery.entries()).startOf(settings.range());
    }

    private void findAmongAll(BatchStore store) {
        BatchStore.Search search = search(settings.low(), limit);
        List<WorkerRow> rows = store.readRows(search.pool(), search.low(), search.high());
        found = BatchStore.Census.of(rows, search).free();
        if (found.isEmpty()) {
            long reach = Math.min(clock.limitTick(), clock.lastTick() - 1);
            soonestMark = rows.stream().mapToLong(WorkerRow::mark).min().orElse(search.tick());
            found = rows.stream()
                    .filter(row -> row.released() && row.mark() <= reach)
                    .limit(limit)
                    .toList();
        }
    }

    /** Sets how many rows the next search is for. */
    void seek(int most) {
        limit = most;
    }

    /** Processes that start together all want the same number, so each lost race widens the choice, but only well inside what a recovery closes. */
    void seekAfterRaces(int lost) {
        long widest = Math.max(1, LeaseRecovery.enough(settings.workerCount(), recovery.elapsedMillis()) / 4);
        seek((int) Math.min(widest, 1L << Math.min(4 * lost, Integer.SIZE)));
    }

    List<WorkerRow> found() {
        return found;
    }

    /** How many numbers nobody held at the last count; -1 before the first. */
    long free() {
        return free;
    }

    /** The same for any thread. A claim stops at the first free number, so the first count is made only for those who ask. */
    long askFree() {
        if (free < 0) {
            countDue = true;
        }
        return free;
    }

    void countIfStale() {
        if (context.platform().nanos() >= countAtNanos) {
            countDue = true;
        }
    }

    boolean isCountDue() {
        return countDue;
    }

    void taken() {
        long before = free;
        free = before > 0 ? before - 1 : before;
    }

    /** Why the last search found nothing. */
    String noneFree() {
        Instant soonest = clock.startOf(soonestMark + 1);
        if (settings.assigner() == Assigner.FIXED) {
            return "Worker " + settings.low() + " may have been used until " + soonest
                    + ". Correct the clock if it is behind, or wait until then. If a clock was ahead, set another "
                    + context.name().setting("worker.id") + "; or, if no ID with such a time is in use, delete "
                    + FixedWorkerFile.path(context.name(), settings) + ".";
        }
        boolean ahead = soonest.toEpochMilli()
                > context.platform().millis()
                        + settings.lease().plus(Recovery.SKEW).plusMinutes(1).toMillis();
        return "All " + settings.workerCount() + " worker numbers are taken; the next comes free at " + soonest
                + " unless it is renewed. "
                + (ahead
                        ? "If this host's clock is right, a wrong one took them: stop that host, and run "
                                + context.name().command("workers", "--free-ahead") + "."
                        : "Stop a process, or move to a layout with more worker-bits.");
    }
}
