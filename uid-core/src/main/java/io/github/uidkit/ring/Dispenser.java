package io.github.uidkit.ring;

import io.github.uidkit.error.UidException;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.Lane;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Hands out IDs from the open range, and opens the next when it is spent. Subclasses say where ranges come from.
 *
 * <p>The compare-and-set on {@code open} is the one step that puts a range in use. It succeeds only from a range that
 * is empty, and so stays empty: that keeps IDs increasing, opens each range once, and wastes none on a lost race.
 * Stopping swaps in a range that nothing follows, so the range swapped out bounds every ID that a call in flight can
 * still return.
 */
public abstract class Dispenser {
    /** What {@link #poll()} returns when no ID is ready. */
    public static final long NONE = -1;

    /** How long to wait for another thread that is in the middle of a refill. */
    protected static final long BRIEF_NANOS = 50_000;

    /** How long to wait for the store before looking again; an answer ends the wait sooner. */
    protected static final long LONG_NANOS = 100_000_000;

    static final Range STOPPED = Range.emptyAt(Long.MAX_VALUE);

    private static final VarHandle OPEN;

    static {
        try {
            OPEN = MethodHandles.lookup().findVarHandle(Dispenser.class, "open", Range.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    protected final Context context;

    private volatile Range open;
    private final @Nullable Stripes stripes;
    private final AtomicReference<@Nullable UidException> stopReason = new AtomicReference<>();
    private final AtomicLong offered = new AtomicLong();
    private final AtomicLong issued = new AtomicLong();

    /** Starts with nothing open. All IDs will lie above {@code below}. */
    protected Dispenser(Context context, long below, int stripeCount) {
        this.context = context;
        open = Range.emptyAt(below);
        stripes = stripeCount == 0 ? null : new Stripes(stripeCount);
    }

    /** The range to open after a spent one, or null if there is none yet. Any thread may call; it must not block. */
    protected abstract @Nullable Range successor(Range spent);

    /** Tells the thread that opened a range that it did. */
    protected abstract void opened(Range spent, Range next);

    /** Asks for more IDs, and returns how long to wait before looking again. Throws if none can ever come. */
    protected abstract long starved();

    /** Why no ID is ready, as a sentence. */
    protected abstract String shortage();

    /** Tells a thread that it made IDs available, in the open range or in a per-thread one. */
    protected void exposed() {}

    public long getUID() {
        Range range = current();
        long left = range.take(1);
        if (left <= 0) {
            return takeSlowly();
        }
        range.giveWay(left);
        return range.idAt(left);
    }

    public void getUIDs(long[] ids) {
        Context.checkBulk(ids);
        Deadline deadline = null;
        int filled = 0;
        while (filled < ids.length) {
            int wanted = ids.length - filled;
            Range range = current();
            long left = range.take(wanted);
            if (left > 0) {
                int count = (int) Math.min(left, wanted);
                write(ids, filled, filled + count, range.idAt(left), range.stride());
                filled += count;
            } else if (!replace(range, wanted)) {
                deadline = await(deadline);
            }
        }
    }

    /** Takes an ID if one can be had without waiting; otherwise returns {@link #NONE}. */
    public final long poll() {
        while (true) {
            Range range = current();
            long left = range.take(1);
            if (left > 0) {
                return range.idAt(left);
            }
            if (!replace(range, 1)) {
                return NONE;
            }
        }
    }

    private static void write(long[] ids, int from, int to, long first, long stride) {
        long id = first;
        for (int i = from; i < to; i++) {
            ids[i] = id;
            id += stride;
        }
    }

    private Range current() {
        return stripes == null ? open : stripes.mine();
    }

    private long takeSlowly() {
        Deadline deadline = null;
        long id = poll();
        while (id == NONE) {
            deadline = await(deadline);
            id = poll();
        }
        return id;
    }

    private Deadline await(@Nullable Deadline known) {
        Deadline deadline = known;
        if (deadline == null) {
            context.countWait();
            deadline = context.newDeadline();
        }
        CompletableFuture<?> change = context.nextChange();
        Range range = current();
        if (range.left() == 0 && !replace(range, 1)) {
            long pauseNanos = starved();
            if (deadline.passed()) {
                throw context.timedOut(shortage());
            }
            context.host().await(change, Math.min(pauseNanos, deadline.nanosLeft()));
        }
        return deadline;
    }

    /** Replaces the caller's spent range. Returns false if there is nothing to put in its place yet. */
    private boolean replace(Range spent, int wanted) {
        if (stripes == null || spent == STOPPED) {
            return advance(spent);
        }
        while (stripes.mine() == spent) {
            Range shared = open;
            long size = stripes.nextSize(wanted);
            long left = shared.take(size);
            if (left > 0) {
                long count = Math.min(left, size);
                if (stripes.install(spent, new Range(shared.idAt(left - count + 1), count, shared.stride(), -1))) {
                    exposed();
                } else {
                    offered.addAndGet(-count);
                }
            } else if (!advance(shared)) {
                return false;
            }
        }
        return true;
    }

    private boolean advance(Range spent) {
        if (spent == STOPPED) {
            throw Lane.again(Objects.requireNonNull(stopReason.get()));
        }
        Range next = successor(spent);
        if (next == null) {
            return open != spent;
        }
        long count = next.left();
        if (OPEN.compareAndSet(this, spent, next)) {
            offered.addAndGet(count);
            exposed();
            context.wakeWaiters();
            opened(spent, next);
        }
        return true;
    }

    protected final Range openRange() {
        return open;
    }

    /** Throws away what is left of a range. */
    protected final void discard(Range range) {
        offered.addAndGet(-range.close());
        if (stripes != null) {
            stripes.shrink(range);
        }
    }

    /** The open range and the per-thread ones, as far as they have IDs left. */
    protected final List<Range> rangesInUse() {
        List<Range> ranges = new ArrayList<>();
        ranges.add(open);
        if (stripes != null) {
            stripes.addTo(ranges);
        }
        ranges.removeIf(range -> range.left() == 0);
        return ranges;
    }

    /** How many IDs callers have taken. It is worked out from the ranges, so that a call need not count. */
    protected final long issued() {
        long total = offered.get();
        for (Range range : rangesInUse()) {
            total -= range.left();
        }
        return issued.accumulateAndGet(total, Math::max);
    }

    /** Makes every later call fail. The first stop returns the highest ID that may have been issued. */
    protected final OptionalLong stopIssuing(UidException reason) {
        if (!stopReason.compareAndSet(null, reason)) {
            return OptionalLong.empty();
        }
        Range last = (Range) OPEN.getAndSet(this, STOPPED);
        discard(last);
        if (stripes != null) {
            stripes.stop(this::discard);
        }
        context.wakeWaiters();
        return OptionalLong.of(last.last());
    }

    protected final Optional<String> stopMessage() {
        return Optional.ofNullable(stopReason.get()).map(UidException::getMessage);
    }
}
