package io.github.uidkit.internal.pace;

import java.time.Duration;

/**
 * One instant, by this host's clock and by the store's.
 *
 * @param storeMillis {@link #UNKNOWN} if the store has no clock
 */
public record Moment(long hostMillis, long storeMillis) {
    public static final long UNKNOWN = -1;

    /** How far apart the clocks of a store's processes may be. */
    public static final Duration SKEW = Duration.ofSeconds(10);

    /** A host whose date is years out must not make a counter skip years of use. */
    private static final long MOST_DISAGREEMENT_MILLIS = Duration.ofDays(35).toMillis();

    /**
     * The time since an earlier moment, which another host may have taken. The store's clock is used where there is one, since
     * all hosts share it. But if the hosts' clocks show much more, they count: a snapshot may have set the store's clock back.
     */
    public long millisSince(Moment earlier) {
        long byHosts = Math.max(0, hostMillis - earlier.hostMillis);
        if (storeMillis == UNKNOWN || earlier.storeMillis == UNKNOWN) {
            return byHosts;
        }
        long byStore = Math.max(0, storeMillis - earlier.storeMillis);
        return byHosts > byStore + 2 * SKEW.toMillis()
                ? Math.min(byHosts, byStore + MOST_DISAGREEMENT_MILLIS)
                : byStore;
    }

    /**
     * This moment, but not before an earlier one that a clock slightly ahead has taken. Otherwise the difference between two
     * hosts' clocks would count as time passed whenever they take turns.
     */
    Moment notBefore(Moment earlier) {
        long behind = earlier.hostMillis - hostMillis;
        return behind > 0 && behind <= 2 * SKEW.toMillis() ? new Moment(earlier.hostMillis, storeMillis) : this;
    }
}
