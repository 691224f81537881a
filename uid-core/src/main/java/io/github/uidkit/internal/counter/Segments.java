package io.github.uidkit.internal.counter;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.issue.Dispenser;
import io.github.uidkit.internal.issue.Range;
import io.github.uidkit.internal.issue.RangeSource;
import io.github.uidkit.internal.issue.Waiters;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.store.AfterFailover;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The segments that a generator has in hand, and the fetching of more. One fetch runs at a time and only adds to the
 * map, from which any thread cuts ranges; so a fetch that hangs holds up nothing that is in hand.
 */
final class Segments implements RangeSource, CounterSet.Customer {
    /** Bounds the map when the largest batch is small beside the demand. */
    private static final int MOST_SEGMENTS = 1024;

    private static final long STORE_WAIT_NANOS = 100_000_000;

    final CounterSet stores;

    /** Calls that want more than is in hand from a counter with a {@code max-id}. They take nothing until all is there. */
    final Waiters large = new Waiters();

    private final Context context;
    private final int increment;
    private final PrefetchPolicy policy;

    private final ConcurrentSkipListMap<Long, Block> byLastId = new ConcurrentSkipListMap<>();
    private volatile @Nullable Dispenser dispenser;
    private volatile Runnable onFirst = () -> {};

    private volatile boolean fetching;

    /** IDs up to this one are not to be issued. */
    private volatile long distrusted = -1;

    /** A fetch is due once a range that reaches this ID is open. */
    private volatile long lowWater = -1;

    Segments(
            Context context,
            CounterSettings settings,
            SortedMap<Integer, StoreLoop> loops,
            AfterFailover afterFailover) {
        this.context = context;
        context.health().watchQueue(large::any);
        increment = settings.increment();
        policy = new PrefetchPolicy(context.platform(), settings);
        stores = new CounterSet(context, settings, loops, afterFailover, this);
    }

    /** Says whom the segments are for, before any is fetched. The action runs when the first has come. */
    void supply(Dispenser taker, Runnable first) {
        dispenser = taker;
        onFirst = first;
    }

    private Dispenser dispenser() {
        return Objects.requireNonNull(dispenser);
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
            stores.wake();
        }
    }

    @Override
    public long starved(Range spent) {
        stores.wake();
        UidException known = stores.obstacle().orElse(null);
        // The counter's last segment may have arrived since the caller found nothing, so look again before saying
        // that it has run out.
        if (known != null
                && !(known instanceof UidUnavailableException)
                && !mayEndWithRebuild(known)
                && !fetching
                && after(spent.last()) == null) {
            throw known;
        }
        return STORE_WAIT_NANOS;
    }

    /**
     * An earlier fetch may have met a cleaner halfway. An emptied store is rebuilt only for a caller who waits, so such a
     * failure refuses nobody until a round has met it again with the caller waiting.
     */
    private boolean mayEndWithRebuild(UidException failure) {
        return failure instanceof UidSettingsException
                && stores.members().stream().anyMatch(Task::rebuilds);
    }

    @Override
    public String shortage(Range spent) {
        return "the IDs in hand are used up, and the next segment has not come.";
    }

    /** Reserved IDs that no range in use holds yet. */
    long unopened(Range open) {
        long opened = Math.max(open.last(), distrusted);
        return byLastId.tailMap(opened, false).entrySet().stream()
                .mapToLong(each -> opened < each.getValue().first()
                        ? each.getValue().count()
                        : (each.getKey() - opened) / increment)
                .sum();
    }

    @Override
    public CounterSet.Order wanted(CounterSet.Cover cover) {
        fetching = false;
        for (Call call = large.first(); call != null; call = large.first()) {
            long inHand = inHand();
            long lacking = call.missing() - inHand;
            if (lacking > 0 && lacking <= stores.left()) {
                fetching = true;
                return new CounterSet.Order(lacking, true);
            }
            large.remove(call);
            if (lacking > 0) {
                call.refuse(stores.tooFew(call.missing(), inHand + stores.left()));
            } else {
                serve(call);
            }
        }
        return new CounterSet.Order(toPrefetch(cover), false);
    }

    private void serve(Call call) {
        try {
            dispenser().takeOrQueue(call);
        } catch (UidException closed) {
            call.refuse(closed);
        }
    }

    /** How many IDs a call could take now, with no fetch. */
    long inHand() {
        Range open = dispenser().openRange();
        return unopened(open) + dispenser().leftForAnyone();
    }

    private long toPrefetch(CounterSet.Cover cover) {
        Range open = dispenser().openRange();
        byLastId.headMap(Math.max(open.last(), distrusted), true).clear();
        long unopened = unopened(open);
        // If no range is left to open, a waiting caller cannot reach the IDs that other threads' cells hold, so those
        // are not counted as in hand.
        long count = policy.shortfall(
                dispenser().issued(), unopened == 0 ? 0 : unopened + dispenser().left(), cover, stores.left());
        if (count == 0 || byLastId.size() >= MOST_SEGMENTS) {
            lowWater = open.last() + Math.min(unopened / 16 * increment, Long.MAX_VALUE - Math.max(0, open.last()));
            return 0;
        }
        lowWater = -1;
        fetching = true;
        return count;
    }

    @Override
    public void reserved(Block block) {
        if (block.count() == 0) {
            context.startup().fail(stores.exhausted());
        } else {
            byLastId.put(block.last(increment), block);
            if (context.startup().isOver()) {
                dispenser().topUp();
                stores.wake();
            } else {
                onFirst.run();
                // Large calls are served at the start of a round, and one that came during the start may have asked for
                // this block.
                if (large.first() != null) {
                    stores.wake();
                }
            }
        }
        fetching = false;
        if (block.count() > 0) {
            dispenser().sourceChanged();
        }
    }

    @Override
    public void refused(UidException failure, boolean distrust) {
        fetching = false;
        large.refuseAll(failure);
        if (distrust) {
            distrust();
        }
        if (mayEndWithRebuild(failure) && inHand() == 0) {
            dispenser().refuseWaiting(failure);
        }
    }

    @Override
    public boolean isInUse() {
        return dispenser().issued() > 0;
    }

    @Override
    public void distrust() {
        distrusted = stores.lastId();
        lowWater = -1;
        dispenser().withdraw();
    }
}
