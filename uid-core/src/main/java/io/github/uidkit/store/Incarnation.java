package io.github.uidkit.store;

import java.util.List;

/**
 * One life of a store's data. A failover, a restore or a restart that may have lost writes begins another. Most stores
 * need only {@link #of}.
 *
 * @param text what fences compare; it must change whenever a proof does
 * @param proofs texts that each change with every loss that the store can notice, so a change that leaves any one of
 *     them as it was is harmless
 * @param former this same incarnation, in the spelling of the records that 0.2.0 wrote, so that they open with no recovery
 * @param storage identifies the tables that hold the data, if the server can do that; otherwise empty. A restore or a copy
 *     changes it, and any change counts as a loss, whatever the proofs say
 * @param showsRestarts whether the text changes at every start of the server, and at every restore without one. While it stays the same, no
 *     old copy can have been put back, so a name whose processes were killed need not be recovered
 */
public record Incarnation(String text, List<String> proofs, String former, String storage, boolean showsRestarts) {
    /** For a store that cannot tell, or that never loses a write. */
    public static final Incarnation NONE = of("");

    /** Copies the list. */
    public Incarnation {
        proofs = List.copyOf(proofs);
    }

    /** For a server that may restart with no change to the text. */
    public Incarnation(String text, List<String> proofs, String former, String storage) {
        this(text, proofs, former, storage, false);
    }

    /** From a text that changes whenever the store may have lost writes that it acknowledged. */
    public static Incarnation of(String text) {
        return new Incarnation(text, List.of(text), text, "");
    }
}
