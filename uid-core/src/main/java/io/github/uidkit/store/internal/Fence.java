package io.github.uidkit.store.internal;

import org.jspecify.annotations.Nullable;

/**
 * The condition on a write: a record still has this text, and the store still has this incarnation.
 *
 * @param key empty for no condition on a record
 * @param incarnation empty for any
 * @param recovery the token of the recovery that the record tells of; stores have no use for it
 */
public record Fence(String key, String text, String incarnation, String recovery) {
    public static final Fence NONE = new Fence("", "", "", "");

    /** Throws unless the condition holds for what the store has now. */
    public void check(@Nullable String storedText, String storeIncarnation) {
        if ((!key.isEmpty() && !text.equals(storedText))
                || (!incarnation.isEmpty() && !incarnation.equals(storeIncarnation))) {
            throw new Broken();
        }
    }

    /** A fence did not hold, so nothing of its batch was written. */
    public static final class Broken extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Broken() {
            super("it keeps changing between one write and the next", null, false, false);
        }
    }
}
