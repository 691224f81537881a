package io.github.uidkit.ring;

import io.github.uidkit.lifecycle.Bulk;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The calls of a generator that has a {@link Dispenser}. The range or the cells that nearly every call takes from are kept
 * here, in the object that callers hold, because each further pointer to follow costs about as much as the add itself.
 *
 * <p>{@code range} may be out of date, which is harmless: a range is replaced only once it is empty, and stays empty.
 */
public abstract class Outlet {
    protected final Dispenser dispenser;
    private final ThreadCells.Cell @Nullable [] cells;

    /** Null where a call may not take from the open range unchecked. */
    private volatile @Nullable Range range;

    protected Outlet(Dispenser dispenser) {
        this.dispenser = dispenser;
        cells = dispenser.cellTable();
        range = cells == null && dispenser.hasTimer() ? dispenser.openRange() : null;
    }

    public final long getUID() {
        Range known = range;
        if (known != null) {
            long left = known.take(1);
            return left > 0 ? known.idAt(left) : takeAndCatchUp();
        }
        if (cells != null) {
            Thread caller = Thread.currentThread();
            ThreadCells.Cell cell = cells[ThreadCells.place(caller, cells)];
            if (cell.serves(caller)) {
                return cell.take();
            }
        }
        return dispenser.take();
    }

    private long takeAndCatchUp() {
        long id = dispenser.take();
        range = dispenser.openRange();
        return id;
    }

    public final void getUIDs(long[] ids) {
        dispenser.take(ids);
    }

    public final CompletableFuture<long[]> getUIDsAsync(int count) {
        return dispenser.takeAsync(count);
    }

    public final CompletableFuture<List<String>> nextTexts(int count, String key) {
        return getUIDsAsync(count).thenApply(Bulk::texts);
    }
}
