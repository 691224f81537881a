package io.github.uidkit.ring;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The per-thread ranges of {@code ordering=thread}, in a fixed table, so that a million virtual threads cost no more
 * memory than a few.
 *
 * <p>Only a cell's owner takes from it, with a plain add; any thread may close it, through its volatile limit. A
 * thread whose place in the table is in use takes from the open range instead. Either way its next ID comes from a piece
 * cut later than its last, so each thread's IDs increase. Pieces start empty and double as they are used up, which keeps
 * what a thread can waste below what it has taken.
 */
final class ThreadCells {
    private static final int LARGEST_PIECE = 1 << 16;
    private static final long CLOSED = Long.MIN_VALUE;

    /** One take in so many asks whether the owner of a place has died, which is slow to ask. */
    private static final int LOOK_MASK = 63;

    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(Cell[].class);

    /** A plain array, since the fast path reads it plainly: an owner always sees the cell that it put there. */
    final Cell[] cells;

    private final Tally tally;

    static final class Cell {
        final @Nullable Thread owner;
        final Range piece;
        final long stride;

        /** The last ID taken. Counting up to the limit, and never past it, cannot overflow. */
        long taken;

        /** The piece's last ID, or {@link #CLOSED}. */
        volatile long limit;

        Cell(@Nullable Thread owner, Range piece) {
            this.owner = owner;
            this.piece = piece;
            stride = piece.stride();
            taken = piece.last() - piece.size() * stride;
            limit = piece.last();
        }

        boolean serves(Thread caller) {
            return owner == caller && limit > taken;
        }

        long take() {
            taken += stride;
            return taken;
        }

        long available() {
            return limit == CLOSED ? 0 : (piece.last() - taken) / stride;
        }
    }

    ThreadCells(int count, Tally tally) {
        cells = new Cell[count];
        Arrays.fill(cells, new Cell(null, Range.emptyAt(-1)));
        this.tally = tally;
    }

    /** The caller's next ID, or {@link Dispenser#NONE}. */
    long take() {
        Thread caller = Thread.currentThread();
        Cell cell = cells[place(caller)];
        return cell.serves(caller) ? cell.take() : Dispenser.NONE;
    }

    /** Fills the start of an array with what the caller has, and returns how many that was. */
    int take(long[] ids) {
        Thread caller = Thread.currentThread();
        Cell cell = at(place(caller));
        int count = cell.owner == caller ? (int) Math.min(ids.length, cell.available()) : 0;
        if (count > 0) {
            cell.piece.write((cell.piece.last() - cell.taken) / cell.stride, ids, 0, count);
            cell.taken = ids[count - 1];
        }
        return count;
    }

    /** Cuts the caller a new piece from the open range, if its place is free. Returns whether it now has IDs. */
    boolean restock(Range open, long lastId) {
        Thread caller = Thread.currentThread();
        Cell old = at(place(caller));
        if (old.taken < old.limit
                && ((lastId / open.stride() & LOOK_MASK) != 0 || old.owner == null || old.owner.isAlive())) {
            return false;
        }
        long wanted =
                old.owner == caller && old.limit != CLOSED ? Math.min(LARGEST_PIECE, 2 * old.piece.size() + 1) : 0;
        tally.remove(wanted + old.available());
        long left = open.take(wanted);
        long count = Math.max(0, Math.min(left, wanted));
        boolean installed = CELL.compareAndSet(
                cells,
                place(caller),
                old,
                new Cell(caller, new Range(open.idAt(left - count + 1), count, open.stride())));
        tally.add(installed ? wanted : wanted - count);
        return installed && count > 0;
    }

    /** Closes the cells whose pieces fail a test. */
    void closeUnless(Predicate<Range> keep) {
        for (int place = 0; place < cells.length; place++) {
            Cell cell = at(place);
            if (cell.available() > 0 && !keep.test(cell.piece)) {
                tally.remove(cell.available());
                cell.limit = CLOSED;
            }
        }
    }

    /** How many IDs the cells have left. Other threads' takes may show late. */
    long left() {
        long left = 0;
        for (int place = 0; place < cells.length; place++) {
            left += at(place).available();
        }
        return left;
    }

    private Cell at(int place) {
        return (Cell) CELL.getVolatile(cells, place);
    }

    private int place(Thread thread) {
        return place(thread, cells);
    }

    static int place(Thread thread, Cell[] cells) {
        return (int) thread.getId() & (cells.length - 1);
    }
}
