package io.github.uidkit.worker.internal;

import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.WorkerNumbers;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One claim on one worker number, from the write that makes it to the write that ends it. For the store's thread alone.
 *
 * <p>Only {@code confirmed} reserves anything. A write that failed stays {@code pending}, and is sent again unchanged
 * until the store gives an answer: reading the old row would prove nothing, because the write may still land.
 */
final class Lease {
    private final WorkerPool pool;
    private final WorkerRow found;
    private final WorkerClaim claim;
    private @Nullable WorkerRow confirmed;
    private Fence confirmedUnder = Fence.NONE;
    private @Nullable WorkerRow pending;
    private boolean lost;
    private boolean revoked;

    /** When the mark is next moved, on the monotonic clock. */
    long renewAtNanos;

    /** Drafts a claim on a row as it was read. Nothing is written until {@link #settle()}. */
    Lease(WorkerPool pool, WorkerRow found, long nowTick, long wantedMark) {
        this.pool = pool;
        this.found = found;
        Platform platform = pool.context().platform();
        long firstTick = Math.max(found.mark() + 1, nowTick);
        claim = new WorkerClaim(
                found.worker(), found.version() + 1, found.mark(), firstTick, platform.name(), platform.pid());
        // The owner is a token, not the host: pods share names, addresses and process IDs.
        pending = new WorkerRow(
                claim.worker(),
                claim.version(),
                platform.token(),
                Math.max(firstTick, wantedMark),
                claim.host(),
                claim.pid());
    }

    long worker() {
        return claim.worker();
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

    /** Sends the pending write, if there is one, and learns its outcome. */
    CompletableFuture<Boolean> settle() {
        WorkerRow write = pending;
        if (write == null) {
            return Futures.done();
        }
        if (confirmed == null && write.mark() < pool.clock().wallTick()) {
            // A claim this old reserves nothing, and its number may no longer be among the lowest free.
            pending = null;
            lost = true;
            return Futures.done();
        }
        return pool.recovery()
                .write(fence -> send(write, fence)
                        .thenApply(stands -> learn(write, stands.orElse(WorkerNumbers.neverUsed(worker())), fence)))
                .thenCompose(settled -> settled ? Futures.done() : settle());
    }

    private CompletableFuture<Optional<WorkerRow>> send(WorkerRow write, Fence fence) {
        return pool.store()
                .writeRow(
                        confirmed == null
                                ? new BulkStore.RowWrite(pool.key(), found, write, claim, fence)
                                : new BulkStore.RowWrite(pool.key(), confirmed, write, null, fence));
    }

    /** Takes in the row as it stands after a write. Returns false if the write must be sent again, after a recovery. */
    private boolean learn(WorkerRow write, WorkerRow stands, Fence fence) {
        boolean mine = stands.owner().equals(write.owner());
        if (mine && stands.version() == write.version() && stands.mark() == write.mark()) {
            confirm(stands, fence);
            return true;
        }
        if (confirmed != null) {
            boolean older = stands.version() <= confirmed.version();
            boolean recovered = !fence.recovery().equals(confirmedUnder.recovery());
            // Whoever has the row now may never have seen this process's mark.
            revoked |= (older || recovered) && !mine && !stands.released();
            if (older && pool.recovery().disprove(confirmedUnder)) {
                return false;
            }
            if (recovered && mine && !revoked && stands.mark() >= confirmed.mark() && outlastsSkew(confirmed)) {
                confirm(stands, fence);
                return true;
            }
        }
        lost = true;
        pending = null;
        return true;
    }

    /** If it does, no other clock can have seen the lease end, so the store has forgotten no claim after this one. */
    private boolean outlastsSkew(WorkerRow row) {
        long margin = Math.min(Recovery.SKEW.toMillis(), pool.settings().lease().toMillis() / 3);
        return row.mark() >= pool.clock().tickAt(pool.context().platform().millis() + margin);
    }

    private void confirm(WorkerRow row, Fence fence) {
        confirmed = row;
        confirmedUnder = fence;
        pending = null;
    }

    /** Moves the mark ahead. Never back: ticks up to the old mark may be in callers' hands. Call it when settled. */
    CompletableFuture<Boolean> renew(long mark) {
        if (confirmed != null && !lost) {
            pending = next(confirmed, confirmed.owner(), Math.max(mark, confirmed.mark()));
        }
        return settle();
    }

    /** Gives back the ticks after the given one. It is sent once: a newer version of the row is somebody else's. */
    CompletableFuture<Boolean> release(long lastTick) {
        return settle().thenCompose(settled -> {
            if (confirmed == null || lost) {
                return Futures.done();
            }
            lost = true;
            WorkerRow released =
                    next(confirmed, "", Math.min(confirmed.mark(), Math.max(lastTick, claim.firstTick() - 1)));
            return pool.recovery().write(fence -> send(released, fence)).thenApply(Optional::isPresent);
        });
    }

    private static WorkerRow next(WorkerRow row, String owner, long mark) {
        return new WorkerRow(row.worker(), row.version() + 1, owner, mark, row.host(), row.pid());
    }
}
