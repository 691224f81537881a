package io.github.uidkit.ring;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.platform.Platform;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The background work of a ring, on the timer thread: it closes stale ranges, opens the next while there is traffic, and
 * refills the ring. With nothing open it sleeps until a caller opens something.
 *
 * <p>{@code watching} is cleared before it looks, so a range opened meanwhile is either seen or wakes it anew.
 */
final class Refiller {
    /** A per-thread range may appear that is older than those it saw, so with them it looks this often. */
    private static final long CELL_WATCH_NANOS = 40_000_000;

    private final Platform platform;
    private final OpenRange open;
    private final RangeRing ring;
    private final @Nullable ThreadCells cells;
    private final int refillPercent;
    private final AtomicBoolean called = new AtomicBoolean();
    private volatile boolean watching;
    private Runnable cancelTimer = () -> {};

    Refiller(Platform platform, OpenRange open, RangeRing ring, @Nullable ThreadCells cells, int refillPercent) {
        this.platform = platform;
        this.open = open;
        this.ring = ring;
        this.cells = cells;
        this.refillPercent = refillPercent;
    }

    /** Tells it that a caller has made IDs available. */
    void opened() {
        if (ring.fill(open.get()) * 100 < refillPercent) {
            wake();
        } else {
            watch();
        }
    }

    void watch() {
        if (!watching) {
            wake();
        }
    }

    void wake() {
        if (!called.get() && called.compareAndSet(false, true)) {
            try {
                platform.schedule(this::work, 0);
            } catch (Throwable notSent) {
                called.set(false);
                throw notSent;
            }
        }
    }

    /** For the timer thread alone. */
    void work() {
        called.set(false);
        watching = false;
        long startNanos = platform.nanos();
        Range range = open.get();
        if (range == OpenRange.STOPPED) {
            return;
        }
        if (range.left() > 0 && !open.source.usable(range)) {
            boolean traffic = range.left() < range.size();
            open.discard(range);
            if (traffic) {
                advance(range);
            }
        }
        range = open.get();
        long life = open.source.lifeNanos(range);
        long delay = range.left() > 0 ? life : RangeSource.FOR_EVER;
        if (cells != null && life != RangeSource.FOR_EVER) {
            cells.closeUnless(open.source::usable);
            delay = range.left() + cells.left() > 0 ? Math.min(delay, CELL_WATCH_NANOS) : delay;
        }
        if (range != OpenRange.STOPPED) {
            ring.refill(range);
        }
        cancelTimer.run();
        if (delay != RangeSource.FOR_EVER) {
            // If this thread was paused after reading the clock, the delay has partly gone by.
            cancelTimer = platform.schedule(this::work, delay - (platform.nanos() - startNanos));
        }
        watching = life == RangeSource.FOR_EVER || (delay != RangeSource.FOR_EVER && open.get() == range);
    }

    private void advance(Range stale) {
        try {
            open.advance(stale, 1);
        } catch (UidFatalException closedMeanwhile) {
            cancelTimer.run();
        }
    }
}
