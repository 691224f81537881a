package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.recovery.Loss;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.internal.stores.Batches;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Recovers leased worker numbers. A forgotten renewal can be on any number that has an owner, and a forgotten claim only
 * on the numbers that were next to be claimed. So those are closed for as long as their leases can last.
 *
 * <p>Time bounds both: soon after the last recovery few claims can have been made, and each is young and reserves little.
 * Time also picks where claims resume, so that if this recovery is lost too, the next gives out other numbers.
 *
 * <ul>
 *   <li>Claims go upwards from a point that comes from a random seed in the record, so it is known even for a span that the store forgot. A
 *       process that loses a race picks among the next few numbers, within a quarter of what a recovery closes. Otherwise a forgotten claim
 *       could lie where nothing is closed.
 *   <li>A number that was held at the last surviving write keeps its owner, so that no live holder is put out. One that had lapsed is taken
 *       from its owner, whom a forgotten claim may have replaced.
 *   <li>Only numbers that were free before the loss count towards the quota, or forgotten claims would be missed.
 *   <li>A holder goes on only if its reservation outlasts the difference between clocks. Otherwise another clock may have seen the lease end,
 *       and made a claim that was then forgotten.
 * </ul>
 */
final class LeaseRecovery implements Recoverer {
    /** The host of a row that recovery closed. */
    static final String HOST = "(recovery)";

    private static final long SKEW_MILLIS = Recovery.SKEW.toMillis();
    private static final int MOST_CLOSED = 512;
    private static final int CLAIMS_AT_ONCE = 32;
    private static final int MILLIS_PER_CLAIM = 500;
    private static final int MOST_PASSES = 8;

    /**
     * A recovery moves each row's version by this much or more. Adding only one could give a version that the store had
     * forgotten, and the holder who knows that version could then write as if nothing had happened.
     */
    private static final int LEAP = 1 << 30;

    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final BatchStore store;
    private final SpanEnroller enroller;

    LeaseRecovery(Context context, TimedSettings settings, TickClock clock, BatchStore store, SpanEnroller enroller) {
        this.enroller = enroller;
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.store = store;
    }

    /** How many free numbers of a range are closed at most, so long after the last recovery. */
    static long enough(long workerCount, long elapsedMillis) {
        return Math.max(
                1, Math.min(Math.min(MOST_CLOSED, workerCount / 8), CLAIMS_AT_ONCE + elapsedMillis / MILLIS_PER_CLAIM));
    }

    @Override
    public boolean isCounter() {
        return false;
    }

    @Override
    public void requireReadable(List<String> entries, String plan) {
        SpansInUse.parse(entries);
        if (!plan.isEmpty()) {
            ClosingPlan.parse(plan);
        }
    }

    @Override
    public Enrolment enrol(List<String> entries, String recoveryId, String lastPlan, boolean lossShows) {
        return enroller.enrol(entries, recoveryId, lastPlan, lossShows, store);
    }

    @Override
    public Loss.Plan plan(Loss loss) {
        SpansInUse inUse = SpansInUse.parse(loss.entries());
        // The store may also have forgotten that processes with these settings had come to reserve their whole lease.
        long longestMillis = Math.max(inUse.longestMillis(), settings.lease().toMillis());
        List<WorkerRow> rows = allRows();
        long nowMillis = context.platform().millis();

        long until = endOfForgottenLease(nowMillis, longestMillis);
        long youngUntil = Math.min(until, endOfForgottenLease(nowMillis, longestYoungLease(loss)));
        long survivedTo = lastTickThatSurvived(rows, until, loss, nowMillis, longestMillis);
        long claimableTo = clock.tickAt(nowMillis + SKEW_MILLIS + clock.aheadMillis());
        ClosingPlan closing = new ClosingPlan(until, survivedTo, claimableTo, new ArrayList<>());
        for (WorkerSpan range : inUse.ranges()) {
            closeNextToBeClaimed(closing, rows, range, inUse.startOf(range), loss, youngUntil);
        }

        SpansInUse resumed = inUse.withStarts(inUse.ranges().stream()
                .map(range -> new WorkerSpan(
                        resumePoint(closing, rows, range, inUse.seededStart(range), loss.phase()), range.high()))
                .toList());
        return new Loss.Plan(closing.text(), (resumed.fitsRecord() ? resumed : inUse.withStarts(List.of())).entries());
    }

    /** The last tick that a lease can reach which was renewed just before the loss, by a clock that runs ahead. */
    private long endOfForgottenLease(long nowMillis, long leaseMillis) {
        return Math.min(clock.lastTick(), clock.tickAt(nowMillis + leaseMillis + SKEW_MILLIS));
    }

    /** A lease reserves about as much as its age, and one that was claimed since the last recovery is no older than that. */
    private long longestYoungLease(Loss loss) {
        long first = new LeaseLengths(context.platform(), settings, clock).reservationMillis(true, 0);
        return Math.max(Math.max(loss.elapsedMillis() + SKEW_MILLIS, first), LeaseLengths.FIRST_RESERVATION_MILLIS);
    }

    /**
     * A tick up to which the store certainly has every write. Two writes are known to have survived: the last recovery, and
     * the one that set the newest mark, which was made at most one lease before that mark. Marks that no lease could reach
     * came from a wrong clock, and are ignored. The skew is taken off twice: the writer's clock may have been ahead, and the
     * clock of a holder whose mark is compared with the result may be behind.
     */
    private long lastTickThatSurvived(List<WorkerRow> rows, long until, Loss loss, long nowMillis, long longestMillis) {
        long newestMark = rows.stream()
                .mapToLong(WorkerRow::mark)
                .filter(mark -> mark <= until)
                .max()
                .orElse(0);
        long lastWriteMillis = Math.max(loss.sinceMillis(), clock.startMillis(newestMark) - longestMillis);
        return clock.tickAt(Math.min(nowMillis, lastWriteMillis - SKEW_MILLIS) - SKEW_MILLIS);
    }

    /** Closes the free numbers of a range that forgotten claims would have taken: upward from its start, then from its lowest. */
    private static void closeNextToBeClaimed(
            ClosingPlan closing, List<WorkerRow> rows, WorkerSpan range, long start, Loss loss, long youngUntil) {
        List<WorkerRow> busy = rows.stream()
                .filter(row -> range.has(row.worker()) && !closing.wasFree(row))
                .toList();
        long free = range.count() - busy.size();
        // Close at most half of the free numbers, so that repeated failovers never close them all. If only one is free,
        // close it too, unless an earlier recovery's closings are still in force.
        boolean closingsInForce = busy.stream().anyMatch(row -> row.released() && row.mark() > closing.claimableTo());
        long wanted =
                Math.min(enough(range.count(), loss.elapsedMillis()), Math.max(closingsInForce ? 0 : 1, free / 2));
        // Claims go upward from the start, so a forgotten one there was made since the last recovery, and is young.
        // Below the
        // start, and in a range whose start is unknown or its lowest number, a forgotten lease may be of full length.
        if (start > range.low()) {
            wanted = shut(closing, rows, new WorkerSpan(start, range.high()), wanted, youngUntil, false);
        }
        shut(closing, rows, range, wanted, closing.until(), closingsInForce);
    }

    /**
     * Adds to the plan the lowest part of a span that holds {@code wanted} free numbers. Returns how many of them the span
     * lacked. With {@code sparesLast}, one claimable number is left open even then.
     */
    private static long shut(
            ClosingPlan closing, List<WorkerRow> rows, WorkerSpan span, long wanted, long until, boolean sparesLast) {
        List<WorkerRow> free = WorkerRow.everyNumber(rows, span.low(), span.high())
                .filter(closing::wasFree)
                .limit(wanted + 1)
                .toList();
        // The part ends just below the first number that is left open.
        Optional<WorkerRow> open = free.size() > wanted
                ? Optional.of(free.get((int) wanted))
                : rows.stream()
                        .filter(row -> sparesLast
                                && span.has(row.worker())
                                && row.released()
                                && row.mark() <= closing.claimableTo())
                        .reduce((lower, higher) -> higher);
        long end = open.map(row -> row.worker() - 1).orElse(span.high());
        if (end >= span.low()) {
            closing.spans().add(new ClosingPlan.Shut(new WorkerSpan(span.low(), end), until));
        }
        return Math.max(0, wanted - free.size());
    }

    /**
     * Where claims resume after this recovery: a number among the first three quarters of those left open, picked by the
     * clock (see {@link Loss#phase}). The count begins at the name's own random number, so that two stores that fail over at
     * the same moment pick different numbers.
     */
    private static long resumePoint(
            ClosingPlan closing, List<WorkerRow> rows, WorkerSpan range, long from, double phase) {
        List<WorkerRow> open = Stream.concat(
                        WorkerRow.everyNumber(rows, from, range.high()),
                        WorkerRow.everyNumber(rows, range.low(), from - 1))
                .filter(row -> closing.wasFree(row) && !closing.closes(row))
                .limit(8L * MOST_CLOSED)
                .toList();
        return phase == 0 || open.isEmpty()
                ? from
                : open.get((int) (open.size() * 0.75 * phase)).worker();
    }

    @Override
    public String repair(String text, Fence fence) {
        ClosingPlan closing = ClosingPlan.parse(text);
        List<WorkerRow> rows = allRows();
        List<WorkerRow> toClose = Stream.concat(
                        rows.stream(),
                        closing.spans().stream()
                                .flatMap(shut -> WorkerRow.everyNumber(
                                        rows, shut.span().low(), shut.span().high())))
                .distinct()
                .filter(closing::closes)
                .toList();
        long held = toClose.stream().filter(closing::keepsOwner).count();
        String words = "closed " + (toClose.size() - held) + " worker numbers, and kept " + held
                + " for their holders, until " + clock.startOf(closing.until() + 1);
        boolean noClaimSurvived = rows.stream().allMatch(row -> row.host().equals(HOST));
        // A row that changed between the read and the write is closed in the next pass.
        for (int pass = 0; !toClose.isEmpty(); pass++) {
            if (pass == MOST_PASSES) {
                throw LookAgain.afterLostRaces();
            }
            List<BatchStore.RowWrite> writes = toClose.stream()
                    .map(row -> closingWrite(row, closing, noClaimSurvived, fence))
                    .toList();
            toClose = Batches.ask(store, writes, store::writeRows).stream()
                    .flatMap(Optional::stream)
                    .filter(closing::closes)
                    .toList();
        }
        return words;
    }

    private BatchStore.RowWrite closingWrite(WorkerRow row, ClosingPlan closing, boolean noClaimSurvived, Fence fence) {
        // With no claim left, nothing tells when the name began to issue. A first claim that inherits a mark says that
        // the
        // number's earlier history is unknown, so that a backfill keeps off it (see LiveHistory).
        long inherited = noClaimSurvived ? Math.max(0, row.mark()) : row.mark();
        BatchStore.Pool pool = settings.pool(context.name());
        long version = row.version() + LEAP + context.platform().random(LEAP);
        long mark = closing.markOf(row);
        return closing.keepsOwner(row)
                ? new BatchStore.RowWrite(
                        pool,
                        row,
                        new WorkerRow(row.worker(), version, row.owner(), mark, row.host(), row.pid()),
                        null,
                        fence)
                : new BatchStore.RowWrite(
                        pool,
                        row,
                        new WorkerRow(row.worker(), version, "", mark, HOST, 0),
                        new WorkerClaim(row.worker(), version, inherited, inherited + 1, HOST, 0),
                        fence);
    }

    private List<WorkerRow> allRows() {
        return store.readRows(
                settings.pool(context.name()), 0, settings.layout().bits().maxWorker());
    }
}
