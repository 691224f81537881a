package io.github.uidkit.ring;

import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;

/**
 * The per-thread ranges of {@code ordering=thread}: a fixed table that threads share by their IDs, so a million virtual
 * threads cost no more memory than two, and one that ends leaves its IDs to the next.
 *
 * <p>A thread always maps to the same cell, and a cell takes only a piece that was cut after the cell's last piece was
 * spent. So each cell's IDs increase, and with them each thread's. Pieces start at one ID and double as they are used
 * up, which keeps what a cell can waste below what it has issued.
 */
final class Stripes {
    private static final int LARGEST_PIECE = 1 << 16;

    private final AtomicReferenceArray<Range> cells;
    private final AtomicIntegerArray sizes;
    private final int mask;

    Stripes(int count) {
        cells = new AtomicReferenceArray<>(count);
        sizes = new AtomicIntegerArray(count);
        mask = count - 1;
        for (int cell = 0; cell < count; cell++) {
            cells.set(cell, Range.emptyAt(-1));
        }
    }

    Range mine() {
        return cells.get(cell());
    }

    /** How many IDs the caller's next piece should have. */
    int nextSize(int wanted) {
        return Math.max(wanted, sizes.get(cell()));
    }

    boolean install(Range spent, Range piece) {
        int size = (int) Math.min(LARGEST_PIECE, 2 * piece.left());
        if (!cells.compareAndSet(cell(), spent, piece)) {
            return false;
        }
        sizes.set(cell(), size);
        return true;
    }

    /** Starts a cell's pieces small again, because time ran out on its last. */
    void shrink(Range discarded) {
        for (int cell = 0; cell <= mask; cell++) {
            if (cells.get(cell) == discarded) {
                sizes.set(cell, 0);
            }
        }
    }

    void addTo(List<Range> ranges) {
        for (int cell = 0; cell <= mask; cell++) {
            ranges.add(cells.get(cell));
        }
    }

    void stop(Consumer<Range> discard) {
        for (int cell = 0; cell <= mask; cell++) {
            discard.accept(cells.getAndSet(cell, Dispenser.STOPPED));
        }
    }

    private int cell() {
        return (int) Thread.currentThread().getId() & mask;
    }
}
