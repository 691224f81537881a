package io.github.uidkit.worker;

/** The values of {@code uid.worker.assigner}. */
public enum Assigner {
    /** Numbers are leased from the store, renewed in the background and used again. */
    LEASED,
    /** Each start takes a new number from Baidu's {@code WORKER_NODE} table, and keeps it for ever. */
    DISPOSABLE,
    /** The number is {@code uid.worker.id}, guarded by a local file. No store is needed. */
    FIXED
}
