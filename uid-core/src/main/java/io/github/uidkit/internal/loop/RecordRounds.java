package io.github.uidkit.internal.loop;

import io.github.uidkit.internal.recovery.NoteKeeper;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Incarnation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the recovery records and use notes of many tasks together, as each task's {@link Recovery} asks. For the store's thread alone. */
final class RecordRounds {
    /** A process that loses this many races for the record leaves the round, and comes back after a pause. */
    private static final int MOST_WRITES = 16;

    private static final int MOST_NOTE_WRITES = 8;

    private RecordRounds() {}

    /** One task's way from reading its record to having a fence. */
    private static final class Look {
        final Task task;

        /** The record's text in the store; null if there is none. */
        @Nullable
        String stored;

        BatchStore.@Nullable RecordWrite write;

        Look(Task task) {
            this.task = task;
        }

        boolean needsWrite(Incarnation now) {
            write = task.recovery.decide(stored, now).orElse(null);
            return write != null;
        }

        BatchStore.RecordWrite write() {
            return Objects.requireNonNull(write);
        }

        void wrote(Optional<String> stands) {
            stands.filter(write().text()::equals).ifPresent(task.recovery::stored);
            stored = stands.orElse(null);
        }
    }

    /** Checks fences without writing anything. A task whose fence no longer holds leaves the round, and looks again. */
    static void compare(Batch<Task> tasks, Incarnation now) {
        tasks.ask(
                Task::recoveryKey,
                BatchStore::readRecords,
                (task, text) -> task.recovery.compare(text.orElse(null), now));
    }

    /** Reads each task's record, and writes it until the task has a fence or has left the round. */
    static void readRecoveryRecord(Batch<Task> tasks, Incarnation now) {
        Batch<Look> open = tasks.flatMap(task -> List.of(new Look(task)));
        open.ask(
                look -> look.task.recoveryKey(),
                BatchStore::readRecords,
                (look, text) -> look.stored = text.orElse(null));
        notesOf(tasks).ask(NoteKeeper::key, BatchStore::readRecords, NoteKeeper::found);
        for (int writes = 0; writes < MOST_WRITES; writes++) {
            open = open.where(look -> look.needsWrite(now));
            if (open.isEmpty()) {
                return;
            }
            open.ask(Look::write, BatchStore::writeRecords, Look::wrote);
        }
        open.each(look -> look.task.leave(LookAgain.afterLostRaces()));
    }

    /** Writes the notes that are due. A task whose note shows that the store went back leaves the round, and looks again. */
    static void writeNotes(Batch<Task> tasks, StoreLoop loop) {
        Batch<NoteKeeper> open = notesOf(tasks).where(NoteKeeper::isDue);
        open.each(NoteKeeper::join);
        // The store's time is worked out from the monotonic clock, so after a sleep it must be read again.
        if (open.values().stream().anyMatch(NoteKeeper::hasSlept)) {
            loop.server.readClock();
        }
        for (int attempt = 0; attempt < MOST_NOTE_WRITES && !open.isEmpty(); attempt++) {
            open.ask(
                    NoteKeeper::draftWrite,
                    BatchStore::writeRecords,
                    (notes, stands) -> notes.wrote(stands, loop::beatNanos));
            open = open.where(NoteKeeper::isUnsettled);
        }
        open.each(NoteKeeper::putOff);
    }

    private static Batch<NoteKeeper> notesOf(Batch<Task> tasks) {
        return tasks.flatMap(task -> task.notes().stream().toList());
    }
}
