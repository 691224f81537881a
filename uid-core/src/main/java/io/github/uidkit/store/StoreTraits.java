package io.github.uidkit.store;

/**
 * What a store says of itself. It only describes: UidKit decides from this what to refuse and what to warn of, in the same way for
 * every store.
 *
 * @param durability whether a commit outlasts a crash. An unsafe store is refused unless {@code store.trust-durability} is set
 * @param losses which failovers and restores show in its {@link Incarnation}. It is unsafe if it can fail over and lose commits with
 *     no sign, and is then refused unless {@code store.after-failover} is {@code trust}
 * @param waitsForCallers whether an open transaction of the application's keeps the store from writing. Such a store is refused
 */
public record StoreTraits(Reach reach, Assurance durability, Assurance losses, boolean waitsForCallers) {
    /** For a store that no caller's transaction holds up. */
    public StoreTraits(Reach reach, Assurance durability, Assurance losses) {
        this(reach, durability, losses, false);
    }

    /** Which processes can share a store. */
    public enum Reach {
        /** Its data is in this process's memory, and ends with it. */
        PROCESS,
        /** Its data is in this host's files. */
        HOST,
        /** It is a server. */
        NETWORK
    }

    /** How far a store can be relied on in one respect. */
    public enum Grade {
        /** Nothing needs to be done. */
        SOUND,
        /** It is used, with a warning. */
        WEAK,
        /** IDs could repeat unnoticed, so the user must accept the risk. */
        UNSAFE
    }

    /**
     * A grade, and what {@code uid check} says of it.
     *
     * @param text full sentences, in which "it" is the store
     * @param remedy what would improve the grade, as a sentence; it may be empty
     */
    public record Assurance(Grade grade, String text, String remedy) {
        public static Assurance sound(String text) {
            return new Assurance(Grade.SOUND, text, "");
        }

        public static Assurance weak(String text, String remedy) {
            return new Assurance(Grade.WEAK, text, remedy);
        }

        public static Assurance unsafe(String text, String remedy) {
            return new Assurance(Grade.UNSAFE, text, remedy);
        }

        /** The losses of a server that can fail over, and gives no incarnation. */
        public static Assurance hiddenFailovers(String remedy) {
            return unsafe(
                    "It does not tell when it has failed over, and a failover that loses commits would repeat IDs.",
                    remedy);
        }
    }
}
