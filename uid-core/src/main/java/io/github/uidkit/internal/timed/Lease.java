package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One claim on one worker number, from the write that makes it to the write that ends it. For the store's thread alone.
 *
 * <p>Only {@code confirmed} reserves anything. A write that failed stays {@code pending}, and is sent again unchanged
 * until the store gives an answer: reading the old row would prove nothing, because the write may still land. Only a
 * claim that has grown stale is given up instead, which is safe since nothing was issued under it.
 *
 * <ul>
 *   <li>A claim goes upward from the span's recorded start. It takes the first number that is unused or whose mark has passed, or else
 *       a released one within {@code max-ahead}. It issues only above the inherited mark, or a slow clock would repeat the last holder's
 *       ticks. Each claim is appended to a history, which {@code whois} reads.
 *   <li>The owner is a random text. Otherwise pods with one host name would take each other's write for their own.
 *   <li>A renewal moves the mark before the ticks are used, and never lowers it. The tick that goes into an ID is checked against the
 *       mark, and not the clock, or a paused process would step past it.
 *   <li>A release comes after issuing has stopped, and is sent once. It lowers the mark to the last tick that a call can still return,
 *       but never below the inherited mark, whose ticks the next holder would repeat.
 *   <li>A process that loses its row claims another number. It keeps the ticks that it had reserved, unless the store has forgotten
 *       them, and uses the new number only where the IDs stay above its last one.
 * </ul>
 */
final class Lease {
    /** When the mark is next moved, on the monotonic clock. */
    long renewAtNanos;

    final long bornNanos;
    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Recovery recovery;
    private final WorkerRow found;
    private final WorkerClaim claim;
    private @Nullable WorkerRow confirmed;
    private @Nullable WorkerRow pending;

    /** The recovery since which the claim was drafted or last confirmed. */
    private String recoveryId;

    private boolean lost;
    private boolean revoked;

    /** Drafts a claim on a row as it was read. */
    Lease(
            Context context,
            TimedSettings settings,
            TickClock clock,
            Recovery recovery,
            WorkerRow found,
            long nowTick,
            long wantedMark) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.recovery = recovery;
        this.found = found;
        Platform platform = context.platform();
        bornNanos = platform.nanos();
        recoveryId = recovery.recoveryId();
        long firstTick = Math.max(found.mark() + 1, nowTick);
        claim = new WorkerClaim(
                found.worker(), found.version() + 1, found.mark(), firstTick, platform.name(), platform.pid());
        // The owner is a random text, not the host name, because pods share names, addresses and process IDs.
        pending = new WorkerRow(
                claim.worker(),
                claim.version(),
                platform.randomId(),
                Math.max(firstTick, wantedMark),
                claim.host(),
                claim.pid());
    }

    /** Sends the pending writes, and learns their outcomes. */
    static void settle(Batch<Lease> leases) {
        BatchStore store = leases.store();
        leases.each(Lease::dropStaleClaim);
        leases.where(lease -> lease.pending != null)
                .ask(
                        Lease::write,
                        BatchStore::writeRows,
                        (lease, stands) -> lease.learn(stands.orElse(WorkerRow.neverUsed(lease.worker())), store));
    }

    private void dropStaleClaim() {
        if (pending != null && confirmed == null && (pending.mark() < clock.wallTick() || hasMetRecovery())) {
            // The claim was drafted long ago, or before a recovery. Its number may no longer be among the next to be
            // claimed, and a later recovery closes only those, so drop the draft.
            pending = null;
            lost = true;
        }
    }

    private BatchStore.RowWrite write() {
        return new BatchStore.RowWrite(
                settings.pool(context.name()),
                confirmed == null ? found : confirmed,
                Objects.requireNonNull(pending),
                confirmed == null ? claim : null,
                recovery.fence());
    }

    /** What the row that stands after a write shows. */
    private enum Answer {
        /** The write is there. */
        APPLIED,

        /** Another process won a claim, or the write was a release. Either way nothing more is held. */
        NOT_HELD,

        /** The number has passed to another owner in the ordinary way, after this lease's mark. */
        PASSED_ON,

        /** The row is no newer than one that the store had confirmed, so the store has lost writes. */
        WENT_BACK,

        /** A recovery has rewritten the row. */
        RECOVERED
    }

    private Answer judge(WorkerRow write, WorkerRow stands) {
        if (!write.released()
                && stands.owner().equals(write.owner())
                && stands.version() == write.version()
                && stands.mark() == write.mark()) {
            return Answer.APPLIED;
        }
        if (confirmed == null || write.released()) {
            return Answer.NOT_HELD;
        }
        if (stands.version() <= confirmed.version()) {
            return Answer.WENT_BACK;
        }
        return hasMetRecovery() ? Answer.RECOVERED : Answer.PASSED_ON;
    }

    /** Takes in the row as it stands after a write. */
    private void learn(WorkerRow stands, BatchStore store) {
        Answer answer = judge(Objects.requireNonNull(pending), stands);
        boolean held = switch (answer) {
            case APPLIED -> true;
            case NOT_HELD, PASSED_ON -> false;
            case WENT_BACK, RECOVERED -> settleAfterLoss(stands, answer == Answer.WENT_BACK, store);
        };
        if (held) {
            confirm(stands);
        } else {
            lost = true;
            pending = null;
        }
    }

    /**
     * Deals with a loss of writes, and returns whether this process still holds the number. It revokes the ticks that are
     * already reserved, unless the row still keeps every other process from them, and raises an alarm if another was given
     * them. If no recovery has covered the loss yet, it throws, so that the round begins one.
     */
    private boolean settleAfterLoss(WorkerRow stands, boolean wentBack, BatchStore store) {
        WorkerRow held = Objects.requireNonNull(confirmed);
        boolean stillOwner = stands.owner().equals(held.owner());
        boolean markKept = stands.mark() >= held.mark();
        if (!stillOwner) {
            revoked |= !stands.released() || !markKept;
            reportOverlap(store.readClaims(settings.pool(context.name()), worker()), stands, held);
        }
        if (wentBack) {
            recovery.reportLostWrite(recoveryId);
        }
        if (!hasMetRecovery()) {
            return false;
        }
        revoked |= !markKept;
        return stillOwner && !revoked && outlastsSkew(held);
    }

    /**
     * Raises an alarm if another claim's ticks overlap this lease's. Each claim's ticks end at the mark that the next claim
     * inherited, and the newest claim's end at the row's mark.
     */
    private void reportOverlap(List<WorkerClaim> claims, WorkerRow stands, WorkerRow held) {
        for (int i = 0; i < claims.size(); i++) {
            WorkerClaim other = claims.get(i);
            long from = Math.max(other.firstTick(), claim.firstTick());
            long to = Math.min(
                    i + 1 < claims.size() ? claims.get(i + 1).inheritedMark() : stands.mark(),
                    Math.min(held.mark(), clock.usedTick()));
            boolean stranger = !other.host().equals(LeaseRecovery.HOST)
                    && (!other.equals(claim) || !stands.host().equals(LeaseRecovery.HOST));
            if (stranger && from <= to) {
                Layout layout = settings.layout();
                context.health()
                        .raiseAlarm("The store forgot that this process held worker " + worker() + ", and gave it to "
                                + other.host() + ", process " + other.pid()
                                + ". IDs of that worker from " + clock.startOf(from) + " to " + clock.startOf(to + 1)
                                + " may have repeated. They lie between "
                                + layout.range(clock.startOf(from), clock.startOf(to))
                                        .lowest() + " and "
                                + layout.range(clock.startOf(from), clock.startOf(to))
                                        .highest() + "; check them.");
            }
        }
    }

    /**
     * Whether the row's mark is still ahead by more than clocks may differ. If so, no process can have seen this lease as
     * ended, so the store cannot have forgotten a later claim on the number. A lease under 30 s is never that far ahead for
     * long, so with such a lease the clocks must be within a third of it.
     */
    private boolean outlastsSkew(WorkerRow row) {
        long margin = Math.min(Recovery.SKEW.toMillis(), settings.lease().toMillis() / 3);
        return row.mark() >= clock.tickAt(context.platform().millis() + margin);
    }

    private void confirm(WorkerRow row) {
        confirmed = row;
        recoveryId = recovery.recoveryId();
        pending = null;
    }

    /** Drafts a move of the mark. Never back: ticks up to the old mark may be in callers' hands. Call it when settled. */
    void renew(long mark) {
        if (confirmed != null && !lost) {
            pending = next(confirmed, confirmed.owner(), Math.max(mark, confirmed.mark()));
        }
    }

    /** Drafts the giving back of the ticks after the given one. Call it when settled. */
    void release(long lastTick) {
        if (confirmed != null && !lost) {
            lost = true;
            pending = next(confirmed, "", Math.min(confirmed.mark(), Math.max(lastTick, claim.firstTick() - 1)));
        }
    }

    private static WorkerRow next(WorkerRow row, String owner, long mark) {
        return new WorkerRow(row.worker(), row.version() + 1, owner, mark, row.host(), row.pid());
    }

    long worker() {
        return claim.worker();
    }

    /** Whether the store has been recovered since it last confirmed this lease. */
    boolean hasMetRecovery() {
        return !recoveryId.equals(recovery.recoveryId());
    }

    /** Whether the row is no longer this process's. The ticks already reserved still are, unless the store forgot them. */
    boolean lost() {
        return lost;
    }

    @Nullable
    Reservation reservation() {
        return confirmed == null || revoked
                ? null
                : new Reservation(claim.worker(), claim.firstTick(), confirmed.mark());
    }

    long mark() {
        return confirmed == null || revoked ? -1 : confirmed.mark();
    }
}
