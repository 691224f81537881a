package io.github.uidkit.ring;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A run of IDs that any thread may take from. It counts down rather than up, so a range that ends at {@code
 * Long.MAX_VALUE} cannot overflow. A range is never reused: a thread that slept on an old one finds it empty.
 */
public final class Range {
    /** One take in 16 looks for rivals; looking every time costs a lone thread a quarter of its speed. */
    private static final long LOOK_MASK = 15;

    private static final int WATCH_SPINS = 32;
    private static final int TAKES_OF_A_TIGHT_LOOP = 12;
    private static final int GIVE_WAY_SPINS = 256;
    private static final VarHandle LEFT;

    static {
        try {
            LEFT = MethodHandles.lookup().findVarHandle(Range.class, "left", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final long last;
    private final int stride;
    private final long position;
    private volatile long left;

    Range(long last, long count, int stride, long position) {
        this.last = last;
        this.stride = stride;
        this.position = position;
        this.left = count;
    }

    /** Consecutive IDs that do not come from a ring. */
    public static Range of(long first, long last) {
        return new Range(last, last - first + 1, 1, 0);
    }

    /** No IDs: the range that comes before a ring's first. */
    public static Range emptyAt(long last) {
        return new Range(last, 0, 1, -1);
    }

    public long last() {
        return last;
    }

    /** False only for the range that comes before the first. */
    public boolean wasOffered() {
        return position >= 0;
    }

    long position() {
        return position;
    }

    int stride() {
        return stride;
    }

    long left() {
        return Math.max(0, left);
    }

    /** Takes up to {@code count} IDs. Returns how many there were before; none were taken unless that is positive. */
    long take(long count) {
        return (long) LEFT.getAndAdd(this, -count);
    }

    /**
     * Spins for a few microseconds if another thread is taking IDs in a tight loop. Two such threads spend most of their
     * time passing this cache line back and forth, and are several times faster in turns. Threads that do any work
     * between calls do not meet the test. The caller has its ID already, so this waits for nothing.
     */
    void giveWay(long leftBeforeTake) {
        if ((leftBeforeTake & LOOK_MASK) == 0 && left != leftBeforeTake - 1) {
            long seen = left;
            spin(WATCH_SPINS);
            if (seen - left >= TAKES_OF_A_TIGHT_LOOP) {
                spin(GIVE_WAY_SPINS);
            }
        }
    }

    private static void spin(int times) {
        for (int i = 0; i < times; i++) {
            Thread.onSpinWait();
        }
    }

    /** The next ID when this many are left. */
    long idAt(long idsLeft) {
        return last - (idsLeft - 1) * stride;
    }

    /** Empties the range, and returns how many IDs that threw away. */
    long close() {
        return Math.max(0, (long) LEFT.getAndSet(this, 0L));
    }
}
