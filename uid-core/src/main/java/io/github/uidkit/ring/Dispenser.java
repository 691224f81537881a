package io.github.uidkit.ring;

import io.github.uidkit.lifecycle.Bulk;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the IDs of a {@link RangeSource}. A call takes from its thread's cell, if there are cells, or else from the
 * {@link OpenRange}. If that is spent it opens the next, from the ring or straight from the source. If there is none it
 * joins the {@link Waiters}. No step locks, so a paused thread holds up no other's call.
 */
public final class Dispenser {
    /** What {@link #poll()} returns when no ID is ready. */
    public static final long NONE = -1;

    private final Context context;
    private final OpenRange open;
    private final @Nullable ThreadCells cells;
    private final @Nullable Refiller refiller;
    private final Waiters waiters;

    /** Starts with nothing open. All IDs will lie above {@code below}. */
    public Dispenser(Context context, RangeSource source, RingSettings settings, long below) {
        this.context = context;
        open = new OpenRange(context, source, settings.size(), below);
        cells = settings.cells() == 0 ? null : new ThreadCells(settings.cells(), open.tally);
        refiller = open.ring == null
                ? null
                : new Refiller(context.platform(), open, open.ring, cells, settings.refillPercent());
        waiters = new Waiters(context.platform(), open, this::opened);
    }

    /** Fills the ring, on the thread that always does. */
    public CompletableFuture<Boolean> prefill() {
        CompletableFuture<Boolean> filled = new CompletableFuture<>();
        context.platform()
                .schedule(
                        () -> {
                            refill();
                            filled.complete(true);
                        },
                        0);
        return filled;
    }

    /** One round of the background work. */
    void refill() {
        if (refiller != null) {
            refiller.work();
        }
    }

    ThreadCells.Cell @Nullable [] cellTable() {
        return cells == null ? null : cells.cells;
    }

    /** With no timer to close a stale range, every call looks for itself. */
    boolean hasTimer() {
        return refiller != null;
    }

    long take() {
        long id = poll();
        return id != NONE ? id : context.await(queue(new long[1], 0), this::shortage)[0];
    }

    /** Takes an ID if one can be had without waiting; otherwise returns {@link #NONE}. */
    long poll() {
        dropIfExpired();
        long id = cells == null ? NONE : cells.take();
        while (id == NONE) {
            Range range = open.get();
            long left = range.take(1);
            if (left > 0) {
                id = range.idAt(left);
                restock(range, id);
            } else if (!advance(range)) {
                break;
            }
        }
        return id;
    }

    void take(long[] ids) {
        Bulk.check(ids.length);
        int filled = poll(ids);
        if (filled < ids.length) {
            context.await(queue(ids, filled), this::shortage);
        }
    }

    CompletableFuture<long[]> takeAsync(int count) {
        long[] ids = new long[Bulk.check(count)];
        return Futures.attempt(() -> {
            int filled = poll(ids);
            return filled == count
                    ? CompletableFuture.completedFuture(ids)
                    : context.promise(queue(ids, filled), this::shortage);
        });
    }

    private void dropIfExpired() {
        Range range = open.get();
        if (!hasTimer() && open.source.expired(range)) {
            open.discard(range);
        }
    }

    private int poll(long[] ids) {
        dropIfExpired();
        int filled = cells == null ? 0 : cells.take(ids);
        while (filled < ids.length) {
            Range range = open.get();
            filled += range.takeInto(ids, filled);
            if (filled < ids.length && !advance(range)) {
                break;
            }
        }
        return filled;
    }

    private void restock(Range range, long lastId) {
        if (cells != null && refiller != null && cells.restock(range, lastId)) {
            refiller.watch();
            // A stop that came meanwhile has not seen the new cell.
            if (open.get() == OpenRange.STOPPED) {
                cells.closeUnless(piece -> false);
            }
        }
    }

    private boolean advance(Range spent) {
        if (waiters.any() || !open.advance(spent, 1)) {
            return false;
        }
        opened();
        return true;
    }

    private void opened() {
        if (refiller != null) {
            refiller.opened();
        }
    }

    private CompletableFuture<long[]> queue(long[] ids, int filled) {
        CompletableFuture<long[]> answer = waiters.join(ids, filled);
        if (!answer.isDone()) {
            context.health().countWait();
        }
        return answer;
    }

    private String shortage() {
        return open.source.shortage(open.get());
    }

    /** Tells it that the source has changed: it has more, or knows that no more will come. */
    public void supplied() {
        if (waiters.any()) {
            context.platform().schedule(waiters::serve, 0);
        }
    }

    /** Has the ring topped up in the background. */
    public void topUp() {
        if (refiller != null) {
            refiller.wake();
        }
    }

    /** Throws away what is in use but no longer {@link RangeSource#usable}. */
    public void dropUnusable() {
        Range range = open.get();
        if (!open.source.usable(range)) {
            open.discard(range);
        }
        if (cells != null) {
            cells.closeUnless(open.source::usable);
        }
    }

    public Range openRange() {
        return open.get();
    }

    /** How many IDs the open range and the per-thread ones have left. */
    public long left() {
        return open.get().left() + (cells == null ? 0 : cells.left());
    }

    /** How many IDs callers have taken. */
    public long issued() {
        return open.tally.issued(this::left);
    }

    public OptionalDouble ringFill() {
        return open.ring == null ? OptionalDouble.empty() : OptionalDouble.of(open.ring.fill(open.get()));
    }

    /** Makes every later call fail. The first stop returns the highest ID that may have been issued. */
    public OptionalLong stop() {
        OptionalLong highest = open.stop();
        if (cells != null) {
            cells.closeUnless(piece -> false);
        }
        waiters.serve();
        return highest;
    }

    public Optional<String> stopMessage() {
        return open.get() == OpenRange.STOPPED
                ? Optional.ofNullable(context.closed().getMessage())
                : Optional.empty();
    }
}
