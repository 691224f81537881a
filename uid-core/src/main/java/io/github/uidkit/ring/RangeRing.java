package io.github.uidkit.ring;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Ranges that are reserved and wait their turn.
 *
 * <p>One thread at a time writes slots: whoever wins {@code refilling}. Any thread may advance {@code gate}. Always:
 * gate &lt;= position of the open range &lt;= published &lt;= gate + size.
 *
 * <p>A consumer copies a slot, then opens the copy, and only then moves the gate, because moving the gate lets the slot
 * be rewritten: the other order opens the next lap's range early, and again in its turn, which returns its IDs twice. A
 * copy made while its slot was being rewritten is never opened, since the range it would follow is no longer open.
 */
public final class RangeRing {
    private final RingBuffer<Slot> slots;
    private final Sequence gate = new Sequence();
    private final AtomicBoolean refilling = new AtomicBoolean();
    private final Slot draft = new Slot();
    private final RangeSource source;
    private final int refillPercent;
    private final int stride;

    /** Makes an empty ring whose ranges hold every {@code stride}th number. */
    public RangeRing(RingSettings settings, int stride, RangeSource source) {
        // Nobody waits on the Disruptor; this strategy is the one whose signal costs nothing.
        slots = RingBuffer.createSingleProducer(Slot::new, settings.size(), new BusySpinWaitStrategy());
        slots.addGatingSequences(gate);
        this.source = source;
        this.stride = stride;
        refillPercent = settings.refillPercent();
    }

    /**
     * Copies the first range after {@code spent} that reaches {@code floor}, refilling if the ring is empty. If all that
     * wait are below the floor, returns an empty range that steps over them. Null when there is nothing to open.
     */
    public @Nullable Range after(Range spent, long floor) {
        // The thread that opened `spent` may be paused before moving the gate.
        moveGate(spent.position());
        if (slots.getCursor() == spent.position()) {
            refill();
        }
        long published = slots.getCursor();
        for (long position = spent.position() + 1; position <= published; position++) {
            Slot slot = slots.get(position);
            long last = slot.last;
            if (last >= floor || position == published) {
                return new Range(last, last >= floor ? slot.count : 0, stride, position);
            }
        }
        return null;
    }

    /** Frees the slots up to a range that is now open, and refills the ring if that leaves it low. */
    public void opened(Range range) {
        moveGate(range.position());
        if (fill() * 100 < refillPercent) {
            refill();
        }
    }

    /** Publishes what the source has, as far as there is room, unless another thread is doing so. */
    public void refill() {
        if (!refilling.compareAndSet(false, true)) {
            return;
        }
        try {
            // Room is checked first so that a full ring takes nothing from the source. The source runs before the slot
            // is claimed, because a slot claimed and then not filled would publish the last lap's range again.
            while (slots.hasAvailableCapacity(1) && source.next(draft)) {
                long position = slots.tryNext();
                slots.get(position).set(draft.last, draft.count);
                slots.publish(position);
            }
        } catch (InsufficientCapacityException e) {
            throw new IllegalStateException("The ring lost room that it had", e);
        } finally {
            refilling.set(false);
        }
    }

    /** The share of slots that hold a range, from 0 to 1. */
    public double fill() {
        return Math.max(0, slots.getCursor() - gate.get()) / (double) slots.getBufferSize();
    }

    private void moveGate(long position) {
        long seen = gate.get();
        while (seen < position && !gate.compareAndSet(seen, position)) {
            seen = gate.get();
        }
    }
}
