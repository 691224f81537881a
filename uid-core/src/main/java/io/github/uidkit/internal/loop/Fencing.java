package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.KnownNames;
import io.github.uidkit.internal.admission.MoveWatch;
import io.github.uidkit.internal.records.FirstUse;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreTraits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The first part of a round: it makes sure that each task has a fence to write under. On the way it admits new tasks,
 * prepares the store, records new names and has old ones recovered. For the store's thread alone.
 */
final class Fencing {

    private static final long RESTORE_LULL_NANOS = 1_000_000_000;

    private final StoreLoop loop;
    private final BatchStore store;
    private final Platform platform;
    private final BiConsumer<StoreLoop, OptionalLong> warner;
    private final MoveWatch moves = new MoveWatch();
    private final KnownNames names = new KnownNames();

    /** When each set of tables that this process has found the store in may first be written to. */
    private final Map<String, Long> storageReadyNanos = new HashMap<>();

    private boolean prepared;
    private boolean warned;

    Fencing(StoreLoop loop, BatchStore store, Platform platform, BiConsumer<StoreLoop, OptionalLong> warner) {
        this.warner = warner;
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
        keepOutOfEmptiedStore(tasks);
        admit(tasks.where(task -> !task.admitted), Admitting::atStart);
        if (tasks.isEmpty()) {
            return;
        }
        Incarnation now = prepareStore(tasks);
        awaitRestore(tasks, now);
        // The terms are read again, since they must come from the server that gave this incarnation.
        readTerms(tasks);
        keepOutOfEmptiedStore(tasks);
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
            obeyMoves(batch);
            batch.each(task -> task.recovery.dropFence());
        }
        Batch<Task> probed = batch.where(task -> task.isProbing() && task.recovery.hasFence());
        if (!probed.isEmpty()) {
            RecordRounds.compare(probed, loop.server.readIncarnation());
        }
        return batch.where(task -> !task.recovery.hasFence());
    }

    /** A task whose name is being moved leaves the round. */
    private void readTerms(Batch<Task> tasks) {
        tasks.ask(task -> task.context.name().scope(), BatchStore::readRecords, Task::foundTerms);
        obeyMoves(tasks.where(Task::mayBeMoving));
    }

    private void obeyMoves(Batch<Task> tasks) {
        if (!tasks.isEmpty()) {
            moves.read(store);
            tasks.refuse(task -> moves.refusal(task.context.name(), task.recordedTerms, loop));
        }
    }

    /**
     * Takes out of the round the tasks whose name, or whose whole store, has gone. One that rebuilds goes on as at a first use, but only
     * once a caller waits for IDs. Tables that it made in the background could appear between a test's dropping of the schema and the
     * migration that expects to find it empty.
     */
    private void keepOutOfEmptiedStore(Batch<Task> tasks) {
        Batch<Task> missing = tasks.where(Task::isFirstUse);
        boolean emptied = !missing.isEmpty() && names.haveAllGone(store);
        Batch<Task> gone = missing.where(task -> emptied || names.has(task.context.name()));
        gone.where(task -> !task.rebuilds())
                .refuse(task -> Optional.of(new UidUnavailableException(
                        KnownNames.describeLoss(loop, task.recoverer().remedyForLostRecords(task.context.name())))));
        gone.where(task -> !task.isAwaited() || task.isLastRound()).each(Task::standAside);
    }

    private void requireFitStore(Batch<Task> tasks) {
        if (!tasks.isEmpty()) {
            StoreTraits traits = loop.policy().traits();
            tasks.each(task -> loop.policy().require(traits, task.recovery.trustsStore()));
        }
    }

    /** Refuses, with reads alone, the starts that could repeat IDs. */
    private void admit(Batch<Task> arriving, Consumer<Batch<Task>> witnesses) {
        requireFitStore(arriving);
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
        Incarnation now = loop.server.readIncarnation();
        requireFitStore(tasks);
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
        tasks.each(task -> names.add(task.context.name()));
    }

    /**
     * A move stops the store and then lists the records to mark, so this read catches any record that the list missed. Until it has
     * passed, the new fences do not count.
     */
    private void checkForMove(Batch<Task> tasks) {
        List<Task> unconfirmed = new ArrayList<>(tasks.values());
        try {
            obeyMoves(tasks);
            unconfirmed.removeIf(task -> task.inRound);
        } finally {
            unconfirmed.forEach(task -> task.recovery.dropFence());
        }
    }

    private void prepare() {
        store.prepare();
        prepared = true;
    }

    /** The first time, it also has the store's set-up examined. */
    private void readClockAndWarn() {
        OptionalLong theirs = loop.server.readClock();
        if (!warned) {
            warner.accept(loop, theirs);
            warned = true;
        }
    }

    /** Has the store prepared again before its next write, as one must be that was closed. */
    void storeClosed() {
        prepared = false;
    }
}
