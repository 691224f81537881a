package io.github.uidkit.counter.internal;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.ring.Dispenser;
import io.github.uidkit.ring.Range;
import io.github.uidkit.ring.RangeRing;
import io.github.uidkit.ring.RingSettings;
import io.github.uidkit.ring.Slot;
import io.github.uidkit.runtime.Backoff;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.status.GeneratorStatus;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The {@code segment} type: numbers are reserved in batches, ahead of need, and reach callers through the ring.
 *
 * <p>One fetch runs at a time, held by {@code fetching}, so segments queue in the order the store gave them. The lane
 * only appends to {@code segments}; whoever refills the ring cuts ranges from its head. A fetch that hangs therefore
 * holds up nothing that is in hand.
 */
public final class SegmentCounter extends Dispenser implements UidCounter, Running {
    /** Bounds the queue when {@code max-step} is small beside the demand. */
    private static final int MOST_SEGMENTS = 1024;

    private final SteppedCounter stores;
    private final Stock stock;
    private final int step;
    private final RangeRing ring;
    private final Queue<Block> segments = new ConcurrentLinkedQueue<>();
    private final AtomicInteger segmentCount = new AtomicInteger();
    private final AtomicLong fetched = new AtomicLong();
    private final AtomicBoolean fetching = new AtomicBoolean();
    private final Backoff backoff = new Backoff();
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

    /** Set once the counter has reached its end: what is in hand may still be issued. */
    private volatile @Nullable UidException exhausted;

    /** How much of the first segment is in the ring. Only the thread that is refilling touches it. */
    private long cut;

    private SegmentCounter(
            Context context, CounterSettings settings, RingSettings ringSettings, SteppedCounter stores) {
        super(context, -1, ringSettings.stripes());
        this.stores = stores;
        stock = new Stock(context.host(), settings);
        step = settings.step();
        ring = new RangeRing(ringSettings, settings.increment(), this::cutRange);
    }

    /** Returns once the first segment is in hand. */
    public static SegmentCounter start(
            Context context, CounterSettings settings, RingSettings ring, SteppedCounter stores, Deadline deadline) {
        SegmentCounter counter = new SegmentCounter(context, settings, ring, stores);
        try {
            counter.fetchIfLow();
            if (!deadline.await(counter.ready)) {
                throw context.timedOut("the first segment has not come.");
            }
            Lane.join(counter.ready);
            return counter;
        } catch (UidException e) {
            counter.halt(e);
            throw e;
        }
    }

    private boolean cutRange(Slot into) {
        Block head = segments.peek();
        if (head == null) {
            return false;
        }
        long count = Math.min(stock.rangeSize(), head.count() - cut);
        cut += count;
        into.set(head.first() + (cut - 1) * stores.increment(), count);
        if (cut == head.count()) {
            cut = 0;
            segments.remove();
            segmentCount.decrementAndGet();
        }
        return true;
    }

    @Override
    protected @Nullable Range successor(Range spent) {
        return ring.after(spent, 0);
    }

    @Override
    protected void opened(Range spent, Range next) {
        ring.opened(next);
        fetchIfLow();
    }

    @Override
    protected long starved() {
        if (!nothingQueued()) {
            return BRIEF_NANOS;
        }
        if (exhausted != null) {
            throw Lane.again(exhausted);
        }
        fetchIfLow();
        return LONG_NANOS;
    }

    @Override
    protected String shortage() {
        return "the IDs in hand are used up, and the next segment has not come.";
    }

    private boolean nothingQueued() {
        return segments.isEmpty() && ring.fill() == 0;
    }

    private void fetchIfLow() {
        if (!fetching.get() && fetching.compareAndSet(false, true)) {
            fetch();
        }
    }

    private void fetch() {
        long used = issued();
        long count = Math.max(stock.shortfall(used, fetched.get() - used), nothingQueued() ? step : 0);
        if (count == 0 || segmentCount.get() >= MOST_SEGMENTS || stopMessage().isPresent()) {
            fetching.set(false);
        } else {
            Lane.whenDone(stores.reserve(fetched.get() == 0 ? step : count), this::arrived, this::failed);
        }
    }

    private void arrived(Block block) {
        fetched.addAndGet(block.count());
        segmentCount.incrementAndGet();
        segments.add(block);
        backoff.reset();
        ready.complete(true);
        context.wakeWaiters();
        fetch();
    }

    private void failed(UidException failure) {
        if (failure instanceof UidUnavailableException || (failure instanceof UidSettingsException && ready.isDone())) {
            context.host().schedule(this::fetch, backoff.nextNanos());
            return;
        }
        ready.completeExceptionally(failure);
        if (Objects.equals(failure.getMessage(), Shard.exhausted(context.name()).getMessage())) {
            exhausted = failure;
            context.wakeWaiters();
        } else {
            // A damaged counter may be giving other processes the very IDs that are in hand here.
            halt(failure);
        }
    }

    private void halt(UidException reason) {
        stopIssuing(reason);
        stores.stop();
    }

    @Override
    public GeneratorStatus status() {
        long used = issued();
        long inHand = stopMessage().isPresent() ? 0 : fetched.get() - used;
        Optional<String> storeDown = stores.obstacle();
        Optional<String> obstacle =
                stopMessage().or(() -> nothingQueued() && rangesInUse().isEmpty() ? storeDown : Optional.empty());
        return context.status(
                obstacle, used, OptionalDouble.of(ring.fill()), OptionalLong.of(inHand), Optional.empty());
    }

    @Override
    public CompletableFuture<?> stop() {
        halt(context.closed());
        return CompletableFuture.completedFuture(true);
    }
}
