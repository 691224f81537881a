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
import java.util.function.Consumer;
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
    private final KnownNames names = new KnownNames();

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

    /** Gives each task a fence that held a moment ago. The steps are those of "The first round" in docs/architecture.md. */
    void fence(Batch<Task> batch) {
        Batch<Task> tasks = withoutFence(batch);
        if (tasks.isEmpty()) {
            return;
        }
        readTerms(tasks);
        names.keepOutOfEmptiedStore(tasks);
        admit(tasks.where(task -> !task.admitted), Admitting::atStart);
        if (tasks.isEmpty()) {
            return;
        }
        Incarnation now = prepareStore(tasks);
        awaitRestore(tasks, now);
        // The terms are read again, since they must come from the server that gave this incarnation.
        readTerms(tasks);
        names.keepOutOfEmptiedStore(tasks);
        recordFirstUse(tasks, now);
        RecordRounds.readRecoveryRecord(tasks, now);
        checkForMove(tasks);
    }

    /**
     * The same for an operator's command, which may be the remedy for a refused start or an emptied store. So it waits for no restore,
     * and its witnesses have only the say that the command gives them.
     */
    void fenceForCommand(Batch<Task> tasks, Consumer<Batch<Task>> witnesses) {
        readTerms(withoutFence(tasks));
        admit(tasks.where(task -> !task.admitted), witnesses);
        if (tasks.isEmpty()) {
            return;
        }
        Incarnation now = prepareStore(tasks);
        readyNanos(now);
        readTerms(tasks);
        recordFirstUse(tasks, now);
        RecordRounds.readRecoveryRecord(tasks, now);
        checkForMove(tasks);
    }

    /** Refuses, with reads alone, what a start would refuse. */
    void examine(Batch<Task> tasks) {
        readTerms(withoutFence(tasks));
        admit(tasks, Admitting::atStart);
    }

    /** The tasks that need a new fence. One that is probing first learns whether its fence still holds. */
    private Batch<Task> withoutFence(Batch<Task> batch) {
        if (moves.hasSeenStop()) {
            moves.check(batch);
            batch.each(task -> task.recovery.dropFence());
        }
        Batch<Task> probed = batch.where(task -> task.isProbing() && task.recovery.hasFence());
        if (!probed.isEmpty()) {
            RecordRounds.compare(probed, readIncarnation());
        }
        return batch.where(task -> !task.recovery.hasFence());
    }

    /** A task whose name is being moved leaves the round. */
    private void readTerms(Batch<Task> tasks) {
        tasks.ask(task -> task.context.name().scope(), BatchStore::readRecords, Task::foundTerms);
        moves.check(tasks.where(Task::mayBeMoving));
    }

    /** Refuses, with reads alone, the starts that could repeat IDs. */
    private void admit(Batch<Task> arriving, Consumer<Batch<Task>> witnesses) {
        loop.policy().admit(arriving);
        arriving.where(task -> !task.isFirstUse())
                .each(task -> task.requireTerms(Objects.requireNonNull(task.recordedTerms)));
        Protocol.of(arriving).forEach(protocol -> protocol.runAdmit(arriving));
        witnesses.accept(arriving);
        arriving.each(task -> task.admitted = true);
    }

    /** Creates missing tables, and returns the store's incarnation. A store that only now shows itself unfit refuses the tasks. */
    private Incarnation prepareStore(Batch<Task> tasks) {
        boolean firstUse = !tasks.where(Task::isFirstUse).isEmpty();
        if (firstUse) {
            loop.policy().forget();
        }
        // A cleaner empties one table after another, so a task that rebuilds may find its name while other rows have
        // gone.
        if (!prepared
                || firstUse
                || !tasks.where(task -> task.rebuilds() && task.isAwaited()).isEmpty()) {
            prepare();
        }
        readClockAndWarn();
        Incarnation now = readIncarnation();
        loop.policy().admit(tasks);
        return now;
    }

    /**
     * A dump is restored one table at a time, and each is empty for a moment. So after the tables have changed under this
     * process, its tasks sit out until they have stayed the same for a second.
     */
    private void awaitRestore(Batch<Task> tasks, Incarnation now) {
        long readyNanos = readyNanos(now);
        if (platform.nanos() < readyNanos) {
            tasks.where(task -> !task.rebuilds()).each(task -> task.sitOut(readyNanos));
        }
    }

    /** Notes the tables that the store is in, and returns when they may first be written to. */
    private long readyNanos(Incarnation now) {
        long lullNanos = storageReadyNanos.isEmpty() ? 0 : RESTORE_LULL_NANOS;
        return storageReadyNanos.computeIfAbsent(now.storage(), unused -> platform.nanos() + lullNanos);
    }

    /** Creates what new names need, and then records their terms. A task whose terms another process recorded otherwise is refused. */
    private void recordFirstUse(Batch<Task> tasks, Incarnation now) {
        Batch<Task> fresh = tasks.where(Task::isFirstUse);
        fresh.tell(task -> FirstUse.write(task.context.name().scope(), platform.millis()), BatchStore::writeRecords);
        Protocol.of(fresh).forEach(protocol -> protocol.runFirstUse(fresh));
        // A replica that is promoted meanwhile must not get the record without what was prepared.
        Fence sameServer = new Fence("", "", now.text());
        fresh.ask(
                task -> new BatchStore.RecordWrite(
                        task.context.name().scope(), task.termsRecord, task.terms(), sameServer),
                BatchStore::writeRecords,
                Task::foundTerms);
        tasks.each(task -> task.requireTerms(Objects.toString(task.recordedTerms, "")));
        names.add(tasks);
    }

    /**
     * A move stops the store and then lists the records to mark, so this read catches any record that the list missed. Until it has
     * passed, the new fences do not count.
     */
    private void checkForMove(Batch<Task> tasks) {
        List<Task> unconfirmed = new ArrayList<>(tasks.values());
        try {
            moves.check(tasks);
            unconfirmed.removeIf(task -> task.inRound);
        } finally {
            unconfirmed.forEach(task -> task.recovery.dropFence());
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
