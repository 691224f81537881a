package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.ring.Dispenser;
import io.github.uidkit.ring.Range;
import io.github.uidkit.ring.RangeSource;
import io.github.uidkit.ring.RingSettings;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.Routine;
import io.github.uidkit.store.internal.StoreClient;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The segments that a generator has in hand, and the fetching of more. One fetch runs at a time and only adds to the
 * map, from which any thread cuts ranges; so a fetch that hangs holds up nothing that is in hand.
 */
final class Segments implements RangeSource {
    /** Bounds the map when the largest batch is small beside the demand. */
    private static final int MOST_SEGMENTS = 1024;

    private static final long STORE_WAIT_NANOS = 100_000_000;

    final Dispenser dispenser;
    final SteppedCounter stores;
    final CompletableFuture<Boolean> firstFetched = new CompletableFuture<>();

    private final int increment;
    private final PrefetchPolicy policy;
    private final Routine fetches;
    private final ConcurrentSkipListMap<Long, Block> byLastId = new ConcurrentSkipListMap<>();
    private volatile OffsetCounter tried;

    /** Why no more can come until a person acts. */
    private volatile @Nullable UidException refusal;

    /** IDs up to this one are not to be issued. */
    private volatile long distrusted = -1;

    /** A fetch is due once a range that reaches this ID is open. */
    private volatile long lowWater = -1;

    Segments(
            Context context,
            CounterSettings settings,
            RingSettings ring,
            SortedMap<Integer, StoreClient> clients,
            AfterFailover afterFailover) {
        increment = settings.increment();
        policy = new PrefetchPolicy(context.platform(), settings);
        dispenser = new Dispenser(context, this, ring, -1);
        stores = new SteppedCounter(context, settings, clients, afterFailover, this::distrust);
        tried = stores.preferred();
        fetches = new Routine(
                context.platform(),
                () -> {
                    OffsetCounter counter = stores.preferred();
                    tried = counter;
                    return new Routine.Run(counter.store(), () -> fetch(counter));
                },
                this::failed);
    }

    @Override
    public @Nullable Range after(long lastId) {
        Map.Entry<Long, Block> next = byLastId.higherEntry(Math.max(lastId, distrusted));
        if (next == null) {
            return null;
        }
        long first = Math.max(
                next.getValue().first(),
                lastId + increment * (lastId < next.getValue().first() ? 0L : 1L));
        long count = Math.min(policy.rangeSize(), (next.getKey() - first) / increment + 1);
        return new Range(first + (count - 1) * increment, count, increment);
    }

    @Override
    public boolean usable(Range range) {
        return range.last() > distrusted;
    }

    @Override
    public void opened(Range spent, Range next) {
        if (next.last() >= lowWater) {
            fetches.wake();
        }
    }

    @Override
    public long starved(Range spent) {
        fetches.wake();
        UidException known = refusal;
        if (known != null) {
            throw known;
        }
        return STORE_WAIT_NANOS;
    }

    @Override
    public String shortage(Range spent) {
        return "the IDs in hand are used up, and the next segment has not come.";
    }

    void start() {
        fetches.wake();
    }

    void stop() {
        fetches.stop();
        stores.stop();
    }

    /** Reserved IDs that no range in use holds yet. */
    long unopened() {
        long opened = Math.max(dispenser.openRange().last(), distrusted);
        return byLastId.tailMap(opened, false).entrySet().stream()
                .mapToLong(each -> opened < each.getValue().first()
                        ? each.getValue().count()
                        : (each.getKey() - opened) / increment)
                .sum();
    }

    private CompletableFuture<Long> fetch(OffsetCounter counter) {
        Range open = dispenser.openRange();
        byLastId.headMap(Math.max(open.last(), distrusted), true).clear();
        long unopened = unopened();
        // With nothing left to open, what other threads hold is of no use to the caller who asks.
        long count = policy.shortfall(
                dispenser.issued(), unopened == 0 ? 0 : unopened + dispenser.left(), counter.gap(), stores.left());
        if (count == 0 || byLastId.size() >= MOST_SEGMENTS) {
            lowWater = open.last() + Math.min(unopened / 16 * increment, Long.MAX_VALUE - Math.max(0, open.last()));
            return CompletableFuture.completedFuture(Routine.REST);
        }
        lowWater = -1;
        return counter.reserve(count).thenApply(block -> {
            if (block.count() == 0) {
                refuse(stores.exhausted());
                return Routine.REST;
            }
            byLastId.put(block.last(increment), block);
            refusal = null;
            dispenser.supplied();
            dispenser.topUp();
            if (!firstFetched.complete(true)) {
                fetches.wake();
            }
            return Routine.REST;
        });
    }

    private void failed(UidException failure) {
        tried.failed(failure);
        if (failure instanceof UidUnavailableException) {
            refusal = null;
            return;
        }

        refuse(failure);
    }

    private void refuse(UidException reason) {
        refusal = reason;
        firstFetched.completeExceptionally(reason);
        dispenser.supplied();
    }

    private void distrust() {
        distrusted = stores.lastId();
        lowWater = -1;
        dispenser.dropUnusable();
    }
}
