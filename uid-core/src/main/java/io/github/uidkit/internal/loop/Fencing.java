package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The first part of a round: it makes sure that each task has a fence to write under. On the way it admits new tasks,
 * prepares the store, records new names and has old ones recovered. For the store's thread alone.
 */
final class Fencing {
    private static final Logger LOG = LoggerFactory.getLogger(Fencing.class);
    private static final long RESTORE_LULL_NANOS = 1_000_000_000;

    private static final long RECENT_NANOS = 100_000_000;

    private final StoreLoop loop;
    private final BatchStore store;
    private final Platform platform;
    private final MoveWatch moves = new MoveWatch();
    private final KnownNames names = new KnownNames(moves);

    /** When each set of tables that this process has found the store in may first be written to. */
    private final Map<String, Long> storageReadyNanos = new HashMap<>();

    private boolean prepared;
    private boolean warned;
    private boolean clockAsked;
    private Incarnation incarnation = Incarnation.NONE;
    private int interruptions;
    private Incarnation examinedOn = Incarnation.NONE;
    private long examinedUntilNanos = Long.MIN_VALUE;

    /** The store's wall clock less this process's monotonic one, in milliseconds. */
    private OptionalLong clockOffset = OptionalLong.empty();

    Fencing(StoreLoop loop, BatchStore store, Platform platform) {
        this.loop = loop;
        this.store = store;
        this.platform = platform;
    }

    /** Gives each task a fence that held a moment ago. That is where a name is first recorded, and where it is recovered. */
    void fence(Batch<Task> batch) {
        if (moves.hasSeenStop()) {
            moves.check(batch);
            batch.each(task -> task.recovery.dropFence());
        }
        Batch<Task> probed = batch.where(task -> task.isProbing() && task.recovery.hasFence());
        if (!probed.isEmpty()) {
            RecordRounds.compare(probed, readIncarnation());
        }
        Batch<Task> unfenced = batch.where(task -> !task.recovery.hasFence());
        names.readTerms(unfenced);
        admit(unfenced.where(task -> !task.admitted));
        if (unfenced.isEmpty()) {
            return;
        }
        boolean firstUse = !unfenced.where(Task::isFirstUse).isEmpty();
        if (firstUse) {
            loop.policy().forget();
        }
        // A cleaner empties one table after another, so a task that rebuilds may find its name while something else has
        // gone.
        if (!prepared
                || firstUse
                || !unfenced.where(task -> task.rebuilds() && task.isAwaited()).isEmpty()) {
            prepare();
        }
        readClockAndWarn();
        Incarnation now = readIncarnation();
        // Some stores can tell only now that they have been prepared.
        loop.policy().admit(unfenced);
        awaitRestore(unfenced, now);
        // The terms are read again, since they must come from the server that gave this incarnation.
        names.readTerms(unfenced);
        Terms.record(unfenced, now, fresh -> {
            FirstUse.record(fresh);
            Protocol.of(fresh).forEach(protocol -> protocol.runFirstUse(fresh));
        });
        names.add(unfenced);
        RecordRounds.look(unfenced, now);
        // A move marks the store and then lists the records to stop, so this read catches any record that the list
        // missed. Until it has passed, the new fences do not count.
        List<Task> unconfirmed = new ArrayList<>(unfenced.values());
        try {
            moves.check(unfenced);
            unconfirmed.removeIf(task -> task.inRound);
        } finally {
            unconfirmed.forEach(task -> task.recovery.dropFence());
        }
    }

    /** Refuses, with reads alone, what a start would refuse. The tasks' terms must have been read. */
    void examine(Batch<Task> tasks) {
        moves.check(tasks.where(task -> task.mayBeMoving() || moves.hasSeenStop()));
        admit(tasks);
    }

    /** Refuses, with reads alone, the starts that could repeat IDs. */
    private void admit(Batch<Task> arriving) {
        loop.policy().admit(arriving);
        arriving.where(task -> !task.isFirstUse())
                .each(task -> task.requireTerms(Objects.requireNonNull(task.recordedTerms)));
        Protocol.of(arriving).forEach(protocol -> protocol.runAdmit(arriving));
        Admitting.atStart(arriving);
        arriving.each(task -> task.admitted = true);
    }

    /**
     * A dump is restored one table at a time, and each is empty for a moment. So after the tables have changed under this
     * process, it writes nothing until they have stayed the same for a second. An operator knows that the restore is over.
     */
    private void awaitRestore(Batch<Task> tasks, Incarnation now) {
        long lullNanos = storageReadyNanos.isEmpty() ? 0 : RESTORE_LULL_NANOS;
        long readyNanos = storageReadyNanos.computeIfAbsent(now.storage(), unused -> platform.nanos() + lullNanos);
        if (platform.nanos() < readyNanos) {
            tasks.where(task -> task.willIssue() && !task.rebuilds()).each(task -> task.sitOut(readyNanos));
        }
    }

    private void prepare() {
        store.prepare();
        prepared = true;
    }

    /** The first time, it also logs what the store's set-up would not survive. */
    private void readClockAndWarn() {
        OptionalLong theirs = readClock();
        if (!warned) {
            Checks.ofStore(loop, platform, theirs).stream()
                    .filter(finding -> finding.level() != Finding.Level.OK)
                    .forEach(finding -> LOG.warn("{}", finding));
            warned = true;
        }
    }

    /** An examination may be the first thing that this process does on the store. */
    void readClockIfUnknown() {
        if (!clockAsked) {
            readClock();
        }
    }

    OptionalLong readClock() {
        OptionalLong theirs = store.clockMillis();
        clockAsked = true;
        if (theirs.isPresent()) {
            clockOffset = OptionalLong.of(theirs.getAsLong() - TimeUnit.NANOSECONDS.toMillis(platform.nanos()));
        }
        return theirs;
    }

    Incarnation readIncarnation() {
        Incarnation now = store.incarnation();
        if (!now.equals(incarnation) && !incarnation.equals(Incarnation.NONE)) {
            loop.policy().forget();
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
    OptionalLong clockMillis() {
        return clockOffset.isEmpty()
                ? clockOffset
                : OptionalLong.of(clockOffset.getAsLong() + TimeUnit.NANOSECONDS.toMillis(platform.nanos()));
    }

    void countOutage() {
        interruptions++;
    }

    /** Has the store prepared again before its next write, as one must be that was closed. */
    void storeClosed() {
        prepared = false;
    }
}
