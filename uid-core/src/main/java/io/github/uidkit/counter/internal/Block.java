package io.github.uidkit.counter.internal;

/** A run of reserved numbers: {@code count} of them from {@code first}, an increment apart. */
record Block(long first, long count) {
    long last(int increment) {
        return first + (count - 1) * increment;
    }
}
