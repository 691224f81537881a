package io.github.uidkit.internal.runtime;

import io.github.uidkit.store.Fence;

/**
 * Core's own reasons to treat a round as one whose fence broke: nothing of it is used, the store is read afresh, and the round is made
 * anew. The message shows only if that keeps happening.
 */
public final class LookAgain extends Fence.Broken {
    private static final long serialVersionUID = 1L;

    private LookAgain(String why) {
        super(why);
    }

    /** Other processes have won a conditional write too many times in a row. */
    public static LookAgain afterLostRaces() {
        return new LookAgain("other processes keep writing first");
    }

    /** The store lacks a write that it acknowledged, so it must be recovered. */
    public static LookAgain afterLostWrite() {
        return new LookAgain("it keeps losing writes");
    }

    /** What a step found may be another process's doing, which the next read will show. */
    public static LookAgain afterOthersChange() {
        return new LookAgain("other processes keep changing it");
    }

    /** The recovery record must allow a longer lease before that is written. */
    public static LookAgain afterOutgrownRecord() {
        return new LookAgain("its recovery record does not take this process's lease");
    }
}
