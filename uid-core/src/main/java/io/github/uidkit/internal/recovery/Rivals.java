package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.store.Incarnation;

/**
 * Gathers proof that two servers take one name's writes at once, as both sides of a master-master pair do. There are two
 * kinds of proof.
 *
 * <p>First, other processes keep moving the recovery record to their server, although this process's server has never stopped
 * taking writes. Each such move is a <em>strike</em>, and three are proof. Second, new connections to one URL keep reaching
 * different servers.
 *
 * <p>Planned switchovers show neither sign, because the server that is left turns read-only or goes away.
 */
final class Rivals {
    static final String REMEDY =
            "Send all clients to one server and run `uid recover --name NAME --largest-id N --config YOUR_SETTINGS_FILE`; or give each server a database of its own, as stepped stores.";

    private static final int PROVING_STRIKES = 3;
    private static final long SUSPICION_NANOS = 45_000_000_000L;
    private static final long WATCH_NANOS = 200_000_000;
    private static final int HOLD_NANOS = 1_000_000_000;
    private static final int RECONNECTS = 6;

    private final Platform platform;
    private final ServerWatch server;
    private int interruptions = -1;
    private int strikes;
    private String struck = "";
    private long struckNanos;

    Rivals(Platform platform, ServerWatch server) {
        this.platform = platform;
        this.server = server;
    }

    /** Notes that the record and this process's server agree. While there is suspicion, the server is watched closely. */
    void agreed() {
        if (interruptions != server.interruptions()
                || (strikes > 0 && platform.nanos() - struckNanos > SUSPICION_NANOS)) {
            strikes = 0;
        }
        interruptions = server.interruptions();
        if (strikes > 0) {
            server.probeWithin(WATCH_NANOS);
        }
    }

    /** Judges a record that names another server than this process's. The ID is that of the recovery last accepted here. */
    RecoveryDecision.Rival examine(RecoveryRecord stored, String acceptedId, Incarnation now) {
        if (!stored.recoveryId().equals(acceptedId) && strike(stored.recoveryId())) {
            return RecoveryDecision.Rival.SUSPECTED;
        }
        return areProved(now, stored.hasLeft(now)) ? RecoveryDecision.Rival.PROVED : RecoveryDecision.Rival.NONE;
    }

    /**
     * Counts a strike if another process has moved the record away, although this process's server has had no outage.
     * Each such recovery counts once. Returns whether it counted.
     */
    private boolean strike(String recoveryId) {
        if (interruptions != server.interruptions() || recoveryId.equals(struck)) {
            return false;
        }
        strikes++;
        struck = recoveryId;
        struckNanos = platform.nanos();
        return true;
    }

    /**
     * When this process may move the record back to its own server. It waits about a second, because two recoveries that
     * write the same rows on both servers at once would stop their replication.
     */
    long holdUntilNanos() {
        return struckNanos + HOLD_NANOS / 2 + platform.random(HOLD_NANOS);
    }

    /**
     * Whether either kind of proof is complete. Reconnecting is slow, so it is tried only if the name is {@code returning} to
     * a server that it has left before.
     */
    private boolean areProved(Incarnation now, boolean returning) {
        if (strikes >= PROVING_STRIKES && interruptions == server.interruptions()) {
            return true;
        }
        int changes = 0;
        Incarnation last = now;
        for (int i = 0; returning && i < RECONNECTS; i++) {
            server.store().releaseConnection();
            Incarnation next = server.readIncarnation();
            changes += next.equals(last) ? 0 : 1;
            last = next;
        }
        return changes > 1;
    }
}
