package io.github.uidkit.store;

/**
 * The state of one worker number.
 *
 * @param version 0 for no row, 1 when first claimed, and higher after each write
 * @param owner the holder's random token; empty once released
 * @param mark the last tick that anyone may have used
 */
public record WorkerRow(long worker, long version, String owner, long mark, String host, long pid) {
    /** Stands for a number that has no row yet. */
    public static WorkerRow neverUsed(long worker) {
        return new WorkerRow(worker, 0, "", -1, "", 0);
    }

    public boolean released() {
        return owner.isEmpty();
    }
}
