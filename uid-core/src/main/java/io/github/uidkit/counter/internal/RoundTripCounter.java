package io.github.uidkit.counter.internal;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.lifecycle.Bulk;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.StoreClient;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/** The {@code counter} type: nothing is reserved ahead, so IDs increase across processes and leave no gaps. */
public final class RoundTripCounter implements UidCounter, Running {
    private final Context context;
    private final int increment;
    private final SteppedCounter stores;
    private final RoundTrips<Block> trips;
    private final LongAdder issued = new LongAdder();
    private volatile boolean closed;

    public RoundTripCounter(
            Context context, CounterSettings settings, SortedMap<Integer, StoreClient> clients, AfterFailover policy) {
        this.context = context;
        increment = settings.increment();
        clients.values().forEach(StoreClient::stayConnected);
        stores = new SteppedCounter(context, settings, clients, policy, () -> {});
        trips = new RoundTrips<>(context, stores::preferred, () -> closed);
    }

    @Override
    public CompletableFuture<?> start() {
        return stores.start();
    }

    @Override
    public long getUID() {
        return context.await(take(1), () -> RoundTrips.UNANSWERED);
    }

    @Override
    public void getUIDs(long[] ids) {
        fill(ids, context.await(take(Bulk.check(ids.length)), () -> RoundTrips.UNANSWERED));
    }

    @Override
    public CompletableFuture<long[]> getUIDsAsync(int count) {
        return context.promise(take(Bulk.check(count)), () -> RoundTrips.UNANSWERED)
                .thenApply(first -> fill(new long[count], first));
    }

    @Override
    public CompletableFuture<List<String>> nextTexts(int count, String key) {
        return getUIDsAsync(count).thenApply(Bulk::texts);
    }

    private long[] fill(long[] ids, long first) {
        Arrays.setAll(ids, i -> first + (long) i * increment);
        return ids;
    }

    private CompletableFuture<Long> take(int count) {
        return count == 0
                ? CompletableFuture.completedFuture(0L)
                : trips.take(count, share -> {
                    if (share.skip() + count > share.reserved().count()) {
                        throw stores.exhausted();
                    }
                    issued.add(count);
                    return share.reserved().first() + share.skip() * increment;
                });
    }

    @Override
    public GeneratorStatus status() {
        return context.health()
                .status(
                        closed ? Optional.ofNullable(context.closed().getMessage()) : stores.obstacle(),
                        issued.sum(),
                        OptionalLong.of(stores.left()));
    }

    @Override
    public CompletableFuture<String> recover(long largestId) {
        return stores.recover(largestId);
    }

    @Override
    public CompletableFuture<?> stop() {
        closed = true;
        trips.refuseIfClosed();
        stores.stop();
        return Futures.done();
    }
}
