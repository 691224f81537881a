package io.github.uidkit.worker.internal;

import io.github.uidkit.runtime.Host;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import org.jspecify.annotations.Nullable;

/**
 * One claim on one worker number, from the write that makes it to the write that ends it. For the lane alone.
 *
 * <p>Only {@code confirmed} reserves anything. A write that threw stays {@code pending}, and is sent again unchanged
 * until the store gives an answer: reading the old row would prove nothing, because the write may still land.
 */
final class Lease {
    private final WorkerTable table;
    private final WorkerClaim claim;
    private @Nullable WorkerRow confirmed;
    private @Nullable WorkerRow pending;
    private boolean lost;

    /** When the mark was last moved, on the monotonic clock. */
    long renewedAtNanos;

    /** Drafts a claim on a row as it was read, or on a number with none. Nothing is written until {@link #settle()}. */
    Lease(WorkerTable table, Host host, WorkerRow found, long nowTick, long wantedMark) {
        this.table = table;
        long firstTick = Math.max(found.mark() + 1, nowTick);
        claim = new WorkerClaim(found.worker(), found.version() + 1, found.mark(), firstTick, host.name(), host.pid());
        // The owner is a token, not the host: pods share names, addresses and process IDs.
        String owner = host.token();
        pending = new WorkerRow(
                claim.worker(), claim.version(), owner, Math.max(firstTick, wantedMark), claim.host(), claim.pid());
        renewedAtNanos = host.nanos();
    }

    /** Stands for a number that has no row yet. */
    static WorkerRow neverUsed(long worker) {
        return new WorkerRow(worker, 0, "", -1, "", 0);
    }

    /** Whether another process has the row. The ticks already reserved are still this one's. */
    boolean lost() {
        return lost;
    }

    @Nullable
    Reservation reservation() {
        return confirmed == null ? null : new Reservation(claim.worker(), claim.firstTick(), confirmed.mark());
    }

    long mark() {
        return confirmed == null ? -1 : confirmed.mark();
    }

    /** Sends the pending write, if there is one, and learns its outcome. */
    void settle() {
        WorkerRow write = pending;
        if (write == null) {
            return;
        }
        if (table.compareAndSet(write, confirmed == null ? claim : null) || landedEarlier(write)) {
            confirmed = write;
        } else {
            lost = true;
        }
        pending = null;
    }

    private boolean landedEarlier(WorkerRow write) {
        return table.read(write.worker(), write.worker()).stream()
                .anyMatch(row -> row.owner().equals(write.owner())
                        && row.version() == write.version()
                        && row.mark() == write.mark());
    }

    /** Moves the mark ahead. Never back: ticks up to the old mark may be in callers' hands. */
    void renew(long mark) {
        settle();
        if (confirmed != null && !lost && mark > confirmed.mark()) {
            pending = next(confirmed, confirmed.owner(), mark);
            settle();
        }
    }

    /** Gives back the ticks after the given one. It is sent once: a newer version of the row is somebody else's. */
    void release(long lastTick) {
        settle();
        if (confirmed != null && !lost) {
            lost = true;
            long mark = Math.min(confirmed.mark(), Math.max(lastTick, claim.firstTick() - 1));
            table.compareAndSet(next(confirmed, "", mark), null);
        }
    }

    private static WorkerRow next(WorkerRow row, String owner, long mark) {
        return new WorkerRow(row.worker(), row.version() + 1, owner, mark, row.host(), row.pid());
    }
}
