package io.github.uidkit.store;

/** The values of {@code uid.store.after-failover}: what to do when a store may have lost writes that it acknowledged. */
public enum AfterFailover {
    /** Skip what may have been forgotten, and go on. */
    RECOVER,
    /** Go on as if nothing was lost. Safe only where replication is synchronous. */
    TRUST,
    /** Reserve nothing more until recovery is run by hand. */
    STOP
}
