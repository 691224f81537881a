package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerRow;
import java.time.Duration;
import java.util.List;

/**
 * Keeps this process's worker range and length of lease in the name's recovery record, so that any process can recover
 * them. For the store's thread alone.
 */
final class SpanEnroller {
    /** A lease is recorded as at least this long, if its setting allows, so that the default one is recorded once. */
    private static final long LEAST_RECORDED_MILLIS = Duration.ofMinutes(30).toMillis();

    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final WorkerSpan range;
    private final boolean repeatable;
    private long recordedMillis;
    private boolean tidied;

    /** With {@code repeatable}, as in a test with a fixed clock, claims begin at the lowest number and not at a random one. */
    SpanEnroller(Context context, TimedSettings settings, TickClock clock, boolean repeatable) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.repeatable = repeatable;
        range = settings.range();
        recordedMillis = Math.min(settings.lease().toMillis(), LEAST_RECORDED_MILLIS);
    }

    /**
     * Says whether the record allows a reservation of this length. If not, the next {@link #enrol} makes it. A lease
     * reserves no more than its age, so a short run with a long {@code worker.lease} never lengthens later recoveries.
     */
    boolean isRecorded(long reservationMillis, List<String> entries) {
        while (recordedMillis < Math.min(settings.lease().toMillis(), 2 * reservationMillis)) {
            recordedMillis = Math.min(settings.lease().toMillis(), 2 * recordedMillis);
        }
        return SpansInUse.parse(entries).allows(range, recordedMillis);
    }

    Recoverer.Enrolment enrol(
            List<String> entries, String recoveryId, String lastPlan, boolean lossShows, BatchStore store) {
        SpansInUse recorded = SpansInUse.parse(entries);
        SpansInUse known = tidied || lossShows ? recorded : withoutEndedLeases(recorded, store);
        tidied = true;
        boolean isNew = !known.ranges().contains(range);
        if (isNew) {
            known = add(repeatable ? known : known.seededBy(recoveryId), lossShows, store);
        } else if (!known.allows(range, recordedMillis)) {
            known = known.withLease(range, recordedMillis);
        }
        // The last recovery did not know of this range, and so closed nothing in it. While that recovery is recent, a
        // lease in the range that the same failover forgot may still be running, so another recovery is needed.
        boolean missed =
                isNew && !lastPlan.isEmpty() && ClosingPlan.parse(lastPlan).until() >= clock.wallTick();
        return new Recoverer.Enrolment(known.equals(recorded) ? entries : known.entries(), missed);
    }

    /** Forgets leases that are longer than this process's, once no row is reserved that far. Their users would add them again. */
    private SpansInUse withoutEndedLeases(SpansInUse recorded, BatchStore store) {
        long own = Math.max(settings.lease().toMillis(), LEAST_RECORDED_MILLIS);
        if (recorded.longestMillis() <= own) {
            return recorded;
        }
        long horizon = clock.tickAt(context.platform().millis() + own);
        return allRows(store).stream().anyMatch(row -> !row.released() && row.mark() > horizon)
                ? recorded
                : recorded.cutTo(own);
    }

    /** A full record makes room by forgetting the ranges that nobody has used for a whole lease. */
    private SpansInUse add(SpansInUse known, boolean lossShows, BatchStore store) {
        SpansInUse more = known.withNew(range, recordedMillis);
        if (!more.fitsRecord() && !lossShows) {
            long idleBefore = clock.tickAt(context.platform().millis() - known.longestMillis());
            List<WorkerRow> rows = allRows(store);
            more = known.keeping(
                            other -> rows.stream().anyMatch(row -> other.has(row.worker()) && row.mark() >= idleBefore))
                    .withNew(range, recordedMillis);
        }
        if (!more.fitsRecord()) {
            throw new UidSettingsException("Generator " + context.name() + " has "
                    + known.ranges().size() + " worker ranges in use on one store, and a recovery could not cover "
                    + range.text() + " too. Processes that share a store need no ranges of their own: set "
                    + context.name().setting("worker.range") + " to one that is in use, such as "
                    + known.ranges().get(0).text() + ".");
        }
        return more;
    }

    private List<WorkerRow> allRows(BatchStore store) {
        return store.readRows(
                settings.pool(context.name()), 0, settings.layout().bits().maxWorker());
    }
}
