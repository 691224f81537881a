package io.github.uidkit.internal.recovery;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** What this process knows of the server behind one store: its incarnation, its clock and its outages. For the store's thread alone. */
public final class ServerWatch {
    private static final long RECENT_NANOS = 100_000_000;

    private final BatchStore store;
    private final Object label;
    private final Platform platform;
    private final Runnable onNewServer;
    private final LongConsumer probeWithinNanos;
    private boolean clockAsked;
    private Incarnation incarnation = Incarnation.NONE;
    private int interruptions;
    private Incarnation examinedOn = Incarnation.NONE;
    private long examinedUntilNanos = Long.MIN_VALUE;

    /** The store's wall clock less this process's monotonic one, in milliseconds. */
    private OptionalLong clockOffset = OptionalLong.empty();

    public ServerWatch(
            BatchStore store, Object label, Platform platform, Runnable onNewServer, LongConsumer probeWithinNanos) {
        this.store = store;
        this.label = label;
        this.platform = platform;
        this.onNewServer = onNewServer;
        this.probeWithinNanos = probeWithinNanos;
    }

    BatchStore store() {
        return store;
    }

    /** Has every task check its fence soon. */
    void probeWithin(long nanos) {
        probeWithinNanos.accept(nanos);
    }

    /** An examination may be the first thing that this process does on the store. */
    void readClockIfUnknown() {
        if (!clockAsked) {
            readClock();
        }
    }

    public OptionalLong readClock() {
        OptionalLong theirs = store.clockMillis();
        clockAsked = true;
        if (theirs.isPresent()) {
            clockOffset = OptionalLong.of(theirs.getAsLong() - TimeUnit.NANOSECONDS.toMillis(platform.nanos()));
        }
        return theirs;
    }

    public Incarnation readIncarnation() {
        Incarnation now = store.incarnation();
        if (!now.equals(incarnation) && !incarnation.equals(Incarnation.NONE)) {
            onNewServer.run();
        }
        interruptions += now.equals(incarnation) ? 0 : 1;
        incarnation = now;
        return now;
    }

    /**
     * The incarnation for an examination, which must work on a server that takes no writes too. Many names are examined in a row,
     * so one answer serves for a moment.
     */
    Incarnation recentIncarnation() {
        if (platform.nanos() >= examinedUntilNanos) {
            try {
                examinedOn = store.incarnation();
            } catch (UidUnavailableException | UidSettingsException | Fence.Broken cannotTell) {
                examinedOn = Incarnation.NONE;
            }
            examinedUntilNanos = platform.nanos() + RECENT_NANOS;
        }
        return examinedOn;
    }

    /** Grows with each outage and each change of server that this process has seen. */
    int interruptions() {
        return interruptions;
    }

    /** The time by the store's own clock, if it has one. */
    public OptionalLong clockMillis() {
        return clockOffset.isEmpty()
                ? clockOffset
                : OptionalLong.of(clockOffset.getAsLong() + TimeUnit.NANOSECONDS.toMillis(platform.nanos()));
    }

    public void countOutage() {
        interruptions++;
    }

    @Override
    public String toString() {
        return label.toString();
    }
}
