package io.github.uidkit.internal.issue;

import io.github.uidkit.error.UidException;
import io.github.uidkit.generator.UidCursor;
import io.github.uidkit.internal.runtime.Context;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A generator that hands out the IDs of a {@link RangeSource}. A call takes from its thread's cell, if it has one, or else
 * from the {@link OpenRange}. If that is spent it opens the next, from the ring or straight from the source. If there is
 * none it waits its {@linkplain Turns turn}. No step locks, so a paused thread holds up no other's call.
 *
 * <p>What nearly every call takes from is kept in this object, which callers hold, because each further pointer to follow
 * costs about as much as the add itself. {@code known} may be out of date, which is harmless: a range is replaced only
 * once it is empty, and stays empty.
 */
public abstract class Dispenser extends AbstractGenerator {
    /** What {@link #poll()} returns when no ID is ready. */
    static final long NONE = -1;

    private static final int CURSOR_CELLS = 256;

    private final OpenRange open;
    private final @Nullable Refiller refiller;
    private final Turns turns;
    private final AtomicInteger cursors = new AtomicInteger();

    /** The table of {@link OpenRange#cells}, if each thread has a cell. */
    private final Cells.Cell @Nullable [] threadCells;

    /** Null where a call may not take from the open range unchecked. */
    private volatile @Nullable Range known;

    /** Starts with nothing open. All IDs will lie above {@code below}. */
    protected Dispenser(Context context, RangeSource source, RingSettings settings, long below) {
        super(context);
        open = new OpenRange(context, source, settings.size(), below);
        threadCells = settings.cells() == 0 ? null : open.cells(settings.cells()).table;
        Refiller background =
                open.ring == null ? null : new Refiller(context.platform(), open, open.ring, settings.refillPercent());
        refiller = background;
        turns = new Turns(context.platform(), waiters, open, background == null ? () -> {} : background::opened);
        known = threadCells == null && background != null ? open.get() : null;
    }

    public final long getUID() {
        Range range = known;
        if (range != null) {
            long left = range.take(1);
            if (left > 0) {
                return range.idAt(left);
            }
        } else if (threadCells != null) {
            Cells.Cell cell = Cells.own(threadCells);
            if (cell.hasNext()) {
                return cell.take();
            }
        }
        return takeAndCatchUp();
    }

    private long takeAndCatchUp() {
        long id = poll();
        if (known != null) {
            known = open.get();
        }
        return id == NONE ? callForOne() : id;
    }

    /** Takes an ID if one can be had without waiting; otherwise returns {@link #NONE}. */
    final long poll() {
        if (threadCells == null) {
            return pollShared();
        }
        Cells.Cell cell = Cells.own(threadCells);
        if (cell.hasNext()) {
            return cell.take();
        }
        long id = pollShared();
        if (id != NONE) {
            restock(
                    open.cells(0),
                    Thread.currentThread(),
                    Thread.currentThread().getId(),
                    id);
        }
        return id;
    }

    private long pollShared() {
        dropIfExpired();
        while (true) {
            Range range = open.get();
            long left = range.take(1);
            if (left > 0) {
                return range.idAt(left);
            }
            if (!advance(range)) {
                return NONE;
            }
        }
    }

    /** An ID from the open range, and never from the thread's cell, whose piece may be older than a cursor's last. */
    final long takeShared() {
        long id = pollShared();
        if (id != NONE) {
            return id;
        }
        if (threadCells != null) {
            open.cells(0).close(Cells.own(threadCells));
        }
        return callForOne();
    }

    final Cells.Cell restock(Cells cells, Object owner, long number, long lastId) {
        Cells.Cell cell = cells.restock(owner, number, open.get(), lastId);
        if (cell.hasNext() && refiller != null) {
            refiller.watch();
            // A stop or a withdrawal closes all cells. If one came while this cell was being cut, it missed this
            // cell, so close it here.
            if (open.get() == OpenRange.STOPPED || !open.source.usable(cell.piece)) {
                cells.close(cell);
            }
        }
        return cell;
    }

    /** With no timer to close a stale piece, a cursor sets none aside. */
    public final UidCursor cursor() {
        topUp();
        // Threads take places from the bottom of the table, so cursors take theirs from the top, where they meet
        // fewer threads.
        return refiller == null ? this::getUID : new Cursor(this, open.cells(CURSOR_CELLS), cursors.decrementAndGet());
    }

    @Override
    public void begin(Call call) {
        takeOrQueue(call);
    }

    /** Gives a call what is in hand, and has it wait for the rest. */
    public final void takeOrQueue(Call call) {
        dropIfExpired();
        if (threadCells != null) {
            Cells.own(threadCells).takeInto(call);
        }
        while (call.missing() > 0) {
            Range range = open.get();
            range.takeInto(call);
            if (call.missing() > 0 && !advance(range)) {
                context.health().countWait();
                queue(call);
                turns.wake();
                return;
            }
        }
    }

    /** With no timer to close a stale range, every call looks for itself. */
    private void dropIfExpired() {
        Range range = open.get();
        if (refiller == null && open.source.expired(range)) {
            open.discard(range);
        }
    }

    private boolean advance(Range spent) {
        if (waiters.any() || !open.advance(spent, 1)) {
            return false;
        }
        if (refiller != null) {
            refiller.opened();
        }
        return true;
    }

    @Override
    public final String shortage() {
        return open.source.shortage(open.get());
    }

    /** Ends the start once the ring is filled. The timer runs its tasks in order, so the refill comes first. */
    protected final void startWhenFilled() {
        topUp();
        context.platform().schedule(context.startup()::succeed, 0);
    }

    /** One round of the background work, for tests that have no timer. */
    final void refill() {
        if (refiller != null) {
            refiller.work();
        }
    }

    /** Tells it that the source has changed. What is no longer {@linkplain RangeSource#usable usable} is thrown away. */
    public final void sourceChanged() {
        Range range = open.get();
        if (!open.source.usable(range)) {
            open.discard(range);
        }
        open.closeCellsUnless(open.source::usable);
        if (waiters.any()) {
            turns.wake();
        }
    }

    public final void refuseWaiting(UidException failure) {
        waiters.refuseAll(failure);
    }

    /** Has the ring topped up in the background. */
    public final void topUp() {
        if (refiller != null) {
            refiller.wake();
        }
    }

    public final Range openRange() {
        return open.get();
    }

    /** How many IDs the open range and the cells have left. */
    public final long left() {
        return open.left();
    }

    /** How many IDs the open range has left. */
    public final long leftForAnyone() {
        return open.get().left();
    }

    /** How many IDs callers have taken. */
    public final long issued() {
        return open.tally.issued(open::left);
    }

    protected final OptionalDouble ringFill() {
        return open.ring == null ? OptionalDouble.empty() : OptionalDouble.of(open.ring.fill(open.get()));
    }

    /** Drops all that is in hand, which the source no longer gives. Returns the highest ID that may have been issued. */
    public final OptionalLong withdraw() {
        OptionalLong highest = open.withdraw();
        sourceChanged();
        return highest;
    }

    /** Makes every later call fail. The first time, it returns the highest ID that may have been issued. */
    protected final OptionalLong stopIssuing() {
        return open.stop();
    }
}
