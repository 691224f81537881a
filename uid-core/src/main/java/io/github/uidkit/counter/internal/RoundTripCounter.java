package io.github.uidkit.counter.internal;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.status.GeneratorStatus;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/** The {@code counter} type: nothing is reserved ahead, so IDs increase across processes and leave no gaps. */
public final class RoundTripCounter implements UidCounter, Running {
    private final Context context;
    private final SteppedCounter stores;
    private final RoundTrips<Block> trips;
    private final LongAdder issued = new LongAdder();

    public RoundTripCounter(Context context, SteppedCounter stores) {
        this.context = context;
        this.stores = stores;
        trips = new RoundTrips<>(context, stores::reserve);
    }

    @Override
    public long getUID() {
        return take(1);
    }

    @Override
    public void getUIDs(long[] ids) {
        Context.checkBulk(ids);
        if (ids.length > 0) {
            long first = take(ids.length);
            Arrays.setAll(ids, i -> first + (long) i * stores.increment());
        }
    }

    private long take(int count) {
        RoundTrips.Share<Block> share = trips.take(count);
        if (share.skip() + count > share.reserved().count()) {
            throw Shard.exhausted(context.name());
        }
        issued.add(count);
        return share.reserved().first() + share.skip() * stores.increment();
    }

    @Override
    public GeneratorStatus status() {
        return context.status(trips.stopMessage().or(stores::obstacle), issued.sum());
    }

    @Override
    public CompletableFuture<?> stop() {
        trips.stop();
        stores.stop();
        return CompletableFuture.completedFuture(true);
    }
}
