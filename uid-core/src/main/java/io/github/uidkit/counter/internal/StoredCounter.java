package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.StoreClient;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One counter in one store, watched for signs of damage. For the store's thread alone. */
final class StoredCounter {
    private final StoreClient store;
    private final BulkStore.Counter where;
    private final int step;
    private volatile long seen;
    private @Nullable UidFatalException damage;

    StoredCounter(StoreClient store, String table, String tag, int step) {
        this.store = store;
        this.step = step;
        where = new BulkStore.Counter(table, tag);
    }

    /** The highest value that it is known to have had. Any thread may call. */
    long seen() {
        return seen;
    }

    boolean isDamaged() {
        return damage != null;
    }

    /** Reads it, and draws no conclusion. */
    CompletableFuture<OptionalLong> find() {
        return store.readCounter(where);
    }

    CompletableFuture<Boolean> create(long value) {
        return store.insertCounter(where, value, step);
    }

    /** The value of a counter that must exist. A read may be stale, so only a write can show damage. */
    CompletableFuture<Long> check(Fence fence) {
        return find().thenCompose(found -> damage == null && found.orElse(-1) >= seen
                ? CompletableFuture.completedFuture(accept(found, 0))
                : add(0, fence));
    }

    /** Reserves from the value returned up to, but not including, that value plus the amount. */
    CompletableFuture<Long> add(long amount, Fence fence) {
        return store.add(new BulkStore.Addition(where, 0, damage == null ? amount : 0, fence))
                .thenApply(sum -> accept(sum, amount));
    }

    /** Makes sure that it exists and is at least at a value. */
    CompletableFuture<OptionalLong> raise(long value, Fence fence) {
        BulkStore.Addition raise = new BulkStore.Addition(where, value, 0, fence);
        return store.add(raise)
                .thenCompose(sum -> sum.isPresent()
                        ? CompletableFuture.completedFuture(sum)
                        : create(value).thenCompose(made -> store.add(raise)));
    }

    /**
     * After a recovery, raises it past all that this process was given. Returns whether that lay inside the gap.
     *
     * @param restart the value from which others have been served since
     */
    CompletableFuture<Boolean> catchUp(long restart, Fence fence, Context context) {
        return (seen > 0 ? raise(seen, fence) : Futures.done()).thenApply(raised -> {
            damage = null;
            if (restart < seen) {
                context.health()
                        .raiseAlarm(this + " was recovered at " + restart + ", but this process had been given up to "
                                + seen + ", so IDs between them may have repeated. Check them, and raise "
                                + context.name().key("recovery-gap") + ".");
            }
            return restart >= seen;
        });
    }

    /** Damage lasts until a recovery. A counter that has climbed back past this process's numbers may still repeat another's. */
    UidFatalException damaged(String how) {
        damage = new UidFatalException(
                this + " " + how + ", so it could repeat IDs. Run `uid recover --largest-id N` with the largest"
                        + " number ever issued from it, or move to a new name with start above that.");
        return damage;
    }

    private long accept(OptionalLong value, long added) {
        if (damage != null) {
            throw damage;
        }
        long before = value.orElseThrow(() -> damaged("has vanished")) - added;
        if (before < seen) {
            throw damaged("went back from " + seen + " to " + before);
        }
        seen = value.getAsLong();
        return before;
    }

    @Override
    public String toString() {
        return "The counter \"" + where.tag() + "\" in " + where.table() + " of " + store;
    }
}
