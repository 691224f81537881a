package io.github.uidkit.generator;

/**
 * The fastest way to take many IDs. One thread at a time may use a cursor. Its IDs increase, and carry the same true
 * time as any other; between cursors there is no order. One that is never closed costs no growing memory.
 */
public interface UidCursor extends AutoCloseable {
    /** The next ID. It fails as {@code getUID()} does. */
    long next();

    /** Throws away the IDs that the cursor had set aside. */
    @Override
    default void close() {}
}
