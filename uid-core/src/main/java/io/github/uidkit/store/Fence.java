package io.github.uidkit.store;

import org.jspecify.annotations.Nullable;

/**
 * The condition on a write: a record still has this text, and the store still has this incarnation. A write whose fence
 * does not hold must throw {@link Broken}, and must not be acknowledged.
 *
 * @param key empty for no condition on a record
 * @param incarnation the {@linkplain Incarnation#text() text} expected; empty for any
 */
public record Fence(String key, String text, String incarnation) {
    /** No condition. */
    public static final Fence NONE = new Fence("", "", "");

    /** Throws unless the condition holds for what the store has now. */
    public void check(@Nullable String storedText, String storeIncarnation) {
        if ((!key.isEmpty() && !text.equals(storedText))
                || (!incarnation.isEmpty() && !incarnation.equals(storeIncarnation))) {
            throw new Broken();
        }
    }

    /** A fence did not hold. UidKit uses nothing of that batch, looks at the store again, and sends it anew. */
    public static class Broken extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Broken() {
            this("it keeps changing between one write and the next");
        }

        protected Broken(String why) {
            super(why, null, false, false);
        }
    }
}
