package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.Gate;
import io.github.uidkit.internal.admission.KnownColumns;
import io.github.uidkit.internal.records.FirstUse;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.internal.runtime.WhenEmptied;
import io.github.uidkit.internal.stores.Batches;
import io.github.uidkit.store.BatchStore;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Takes the tasks of a round through their {@link Gate}s, with one call to the store for each step. For the store's thread alone. */
public final class Admitting {
    private Admitting() {}

    private record Asked<T>(Task task, T what) {}

    private static Gate gate(Task task) {
        return Objects.requireNonNull(task.gate);
    }

    private static Gate open(Task task) {
        if (task.gate == null) {
            task.gate = new Gate(task.context, task.columns(), task::numbers, task::wake);
        }
        return task.gate;
    }

    /** Judges the tasks that are starting, with reads alone. One that waits for its look stands aside. */
    static void atStart(Batch<Task> arriving) {
        Batch<Task> gated = arriving.where(task -> task.gate != null || task.hasWitnesses());
        hear(gated);
        judge(gated);
    }

    /** Refuses an operator's advance to a number that the witnesses, whom {@link #lookNow} has asked, show to be in use. */
    static void requireAbove(Batch<Task> advancing, String key, long next) {
        Batch<Task> gated = advancing.where(task -> task.gate != null);
        hear(gated);
        gated.each(task -> gate(task).requireAbove(key, next));
    }

    private static void hear(Batch<Task> gated) {
        if (gated.isEmpty()) {
            return;
        }
        look(gated.where(task -> open(task).wantsLook()), true);
        gated.each(Admitting::awaitLook);
        Set<Task> recordingColumns = new HashSet<>();
        Batch<Task> known = gated.where(task -> !task.isNewName());
        known.flatMap(task ->
                        keysToRead(task).map(key -> new Asked<>(task, key)).toList())
                .ask(Asked::what, BatchStore::readRecords, (asked, text) -> {
                    if (text.isPresent()
                            && asked.what.equals(
                                    FirstUse.key(asked.task.context.name().scope()))) {
                        recordingColumns.add(asked.task);
                    } else if (text.isPresent()) {
                        gate(asked.task).isRecorded(asked.what);
                    }
                });
        gated.each(task -> gate(task)
                .listenAtStart(
                        task.isNewName(),
                        recordingColumns.contains(task),
                        task.loop.policy().endsWithProcess(),
                        task.context.whenEmptied() == WhenEmptied.REBUILD));
    }

    /** A name that has the record of its first use was begun by a release that records columns. */
    private static Stream<String> keysToRead(Task task) {
        List<String> columns = gate(task).columnKeys();
        return columns.isEmpty()
                ? Stream.empty()
                : Stream.concat(Stream.of(FirstUse.key(task.context.name().scope())), columns.stream());
    }

    /**
     * For tasks that have a fence: steps over what their witnesses have shown, and records their columns. It asks the witnesses again
     * after a recovery, since the store may have lost more than was skipped, and from time to time if one did not answer.
     */
    static void whileServing(Batch<Task> tasks) {
        Batch<Task> gated = tasks.where(task -> task.gate != null && !task.isLastRound() && needsAttention(task));
        if (gated.isEmpty()) {
            return;
        }
        look(gated.where(task -> gate(task).wantsLook() && task.awaitsLook), true);
        look(gated.where(task -> gate(task).wantsLook()), false);
        gated.where(task -> task.awaitsLook).each(Admitting::awaitLook);
        // The start was judged before any recovery, which may have gone past the values already.
        judge(gated.where(task -> gate(task).isAboutToStep() && !gate(task).hasNews()));
        Batch<Task> informed = gated.where(task -> gate(task).hasNews());
        informed.each(task -> gate(task).listen());
        judge(informed);
        gated.where(task -> !gate(task).stepOverSome()).each(task -> {
            task.standAside();
            task.wake();
        });
        gated.flatMap(task -> gate(task).apply().entrySet().stream()
                        .map(record -> new Asked<>(task, record))
                        .toList())
                .ask(
                        asked -> new BatchStore.RecordWrite(
                                asked.what.getKey(), null, asked.what.getValue(), asked.task.recovery.fence()),
                        BatchStore::writeRecords,
                        (asked, stands) -> gate(asked.task).isRecorded(asked.what.getKey()));
        gated.each(task -> {
            gate(task).applied();
            task.dueAt(gate(task).askAgainNanos());
        });
    }

    private static boolean needsAttention(Task task) {
        String recovery = task.recovery.recoveryId();
        if (!recovery.equals(task.lookedUnder)) {
            // A store that was rebuilt has a new record too, but no plan.
            if (!task.lookedUnder.isEmpty()
                    && !task.recovery.plan().isEmpty()
                    && task.recoverer().isCounter()) {
                gate(task).lookAgain();
                task.awaitsLook = true;
            }
            task.lookedUnder = recovery;
        }
        task.dueAt(gate(task).askAgainNanos());
        return task.awaitsLook
                || gate(task).wantsLook()
                || gate(task).hasNews()
                || gate(task).isUnapplied();
    }

    private static void look(Batch<Task> tasks, boolean isAwaited) {
        Map<Gate, Boolean> nameIsNew = new LinkedHashMap<>();
        tasks.each(task -> nameIsNew.put(gate(task), !task.admitted && task.isNewName()));
        if (!nameIsNew.isEmpty()) {
            tasks.values().get(0).loop.looks.begin(nameIsNew, tasks.store(), isAwaited);
        }
    }

    /** The task is woken when its look ends, and goes on without it once the patience is used up. */
    private static void awaitLook(Task task) {
        long untilNanos = gate(task).patientUntilNanos();
        task.awaitsLook = gate(task).isLooking() && task.context.platform().nanos() < untilNanos;
        if (task.awaitsLook) {
            task.standAside();
            task.dueAt(untilNanos);
        }
    }

    private static void judge(Batch<Task> tasks) {
        tasks.flatMap(task -> gate(task).rowsToRead().stream()
                        .map(row -> new Asked<>(task, row))
                        .toList())
                .ask(
                        Asked::what,
                        BatchStore::readCounters,
                        (asked, value) -> gate(asked.task).found(asked.what, value));
        tasks.each(task -> {
            try {
                gate(task).judge();
            } catch (UidUnavailableException waiting) {
                task.leave(waiting);
            } catch (UidSettingsException refusal) {
                // Another process may have made the first use meanwhile, and what was found is then its doing.
                boolean overtaken = task.isFirstUse()
                        && tasks.store().readRecord(task.context.name().scope()).isPresent();
                throw overtaken ? LookAgain.afterOthersChange() : refusal;
            }
        });
    }

    /**
     * For a command: asks a task's witnesses on the calling thread, which is not the store's. The columns that the store has on record
     * for the name are asked too.
     *
     * @param store a way into the store that works from this thread
     * @param keys the keys of the store's records
     */
    public static void lookNow(Task task, BatchStore store, List<String> keys) {
        GeneratorName name = task.context.name();
        List<String> recorded = List.copyOf(Batches.readRecords(
                        store,
                        keys.stream()
                                .filter(key -> KnownColumns.isKey(name, key))
                                .toList())
                .values());
        if (task.hasWitnesses() || !recorded.isEmpty()) {
            open(task).lookNow(task.loop.looks, store.sql().isPresent(), !keys.contains(name.scope()), recorded);
        }
    }
}
