package io.github.uidkit.ring;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A run of IDs that any thread may take from. It counts down rather than up, so a range that ends at {@code
 * Long.MAX_VALUE} cannot overflow. A range is never reused: a thread that slept on an old one finds it empty.
 */
public final class Range {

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
    private final long size;

    /** Its place in the ring, or -1. Set before the range is published. */
    long position = -1;

    private volatile long left;

    /** Every {@code stride}th number, {@code size} of them, up to and including {@code last}. */
    public Range(long last, long size, int stride) {
        this.last = last;
        this.stride = stride;
        this.size = size;
        this.left = size;
    }

    /** No IDs: the range that comes before the first. */
    public static Range emptyAt(long last) {
        return new Range(last, 0, 1);
    }

    public long first() {
        return idAt(size);
    }

    public long last() {
        return last;
    }

    /** How many IDs it had at first. */
    public long size() {
        return size;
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

    /** The next ID when this many are left. */
    long idAt(long idsLeft) {
        return last - (idsLeft - 1) * stride;
    }

    /** Empties the range, and returns how many IDs that threw away. */
    long close() {
        return Math.max(0, (long) LEFT.getAndSet(this, 0L));
    }

    /** Writes IDs into an array, starting with the one that is next when this many are left. */
    void write(long idsLeft, long[] ids, int from, int count) {
        long id = idAt(idsLeft);
        for (int i = from; i < from + count; i++) {
            ids[i] = id;
            id += stride;
        }
    }

    /** Takes what it has, as far as the array has room from an index on, and returns how many that was. */
    int takeInto(long[] ids, int from) {
        long before = take(ids.length - from);
        int count = (int) Math.max(0, Math.min(before, ids.length - from));
        write(before, ids, from, count);
        return count;
    }
}
