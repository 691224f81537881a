package io.github.uidkit.ring;

/** The bounds of one range. Slots are reused, so they hold no counter. */
public final class Slot {
    long last;
    long count;

    Slot() {}

    public void set(long lastId, long idCount) {
        last = lastId;
        count = idCount;
    }
}
