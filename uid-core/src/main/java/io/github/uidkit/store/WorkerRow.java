package io.github.uidkit.store;

/**
 * The state of one worker number.
 *
 * @param version 1 when inserted, and one more after each write
 * @param owner the holder's random token; empty once released
 * @param mark the last tick that anyone may have used
 */
public record WorkerRow(long worker, long version, String owner, long mark, String host, long pid) {
    public boolean released() {
        return owner.isEmpty();
    }
}
