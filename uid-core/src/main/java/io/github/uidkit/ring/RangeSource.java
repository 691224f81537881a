package io.github.uidkit.ring;

/** Where a ring gets its ranges. One thread calls at a time. */
public interface RangeSource {
    /** Describes the next range, which lies above all earlier ones, or returns false if there is none yet. Never blocks. */
    boolean next(Slot into);
}
