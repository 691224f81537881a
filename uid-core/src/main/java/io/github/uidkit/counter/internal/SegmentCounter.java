package io.github.uidkit.counter.internal;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.ring.Outlet;
import io.github.uidkit.ring.RingSettings;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.StoreClient;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;

/** The {@code segment} type: numbers are reserved in batches, ahead of need, and reach callers through the ring. */
public final class SegmentCounter extends Outlet implements UidCounter, Running {
    private final Context context;
    private final Segments segments;

    public SegmentCounter(
            Context context,
            CounterSettings settings,
            RingSettings ring,
            SortedMap<Integer, StoreClient> clients,
            AfterFailover policy) {
        this(context, new Segments(context, settings, ring, clients, policy));
    }

    private SegmentCounter(Context context, Segments segments) {
        super(segments.dispenser);
        this.context = context;
        this.segments = segments;
    }

    @Override
    public CompletableFuture<?> start() {
        return segments.stores
                .start()
                .thenRun(segments::start)
                .thenCompose(started -> segments.firstFetched)
                .thenCompose(fetched -> dispenser.prefill());
    }

    @Override
    public GeneratorStatus status() {
        long inHand = segments.unopened() + dispenser.left();
        Optional<String> noMore = segments.stores.obstacle();
        Optional<String> obstacle = dispenser.stopMessage().or(() -> inHand == 0 ? noMore : Optional.empty());
        return context.health()
                .status(
                        obstacle,
                        dispenser.issued(),
                        dispenser.ringFill(),
                        OptionalLong.of(inHand),
                        Optional.empty(),
                        OptionalLong.of(segments.stores.left()));
    }

    @Override
    public CompletableFuture<String> recover(long largestId) {
        return segments.stores.recover(largestId);
    }

    @Override
    public CompletableFuture<?> stop() {
        dispenser.stop();
        segments.stop();
        return Futures.done();
    }
}
