package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidUnavailableException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Remembers which names a store has had, and so tells a store that has lost its contents from one that is new. The
 * contents may be on their way back, and a restore passes over or fails on whatever is there already. So a process that
 * finds them gone creates nothing, unless it is set to rebuild them, as in tests. For the store's thread alone.
 */
public final class KnownNames {
    /** If none of this many names is there any more, the store has been emptied. */
    private static final int MOST_WITNESSES = 16;

    private final Set<String> known = new LinkedHashSet<>();

    KnownNames() {}

    /** Takes out of the round the tasks whose name, or whose whole store, has gone. Their terms must have been read. */
    void keepOutOfEmptiedStore(Batch<Task> tasks) {
        Batch<Task> missing = tasks.where(Task::isFirstUse);
        boolean emptied = !missing.isEmpty()
                && !known.isEmpty()
                && tasks
                        .store()
                        .readRecords(known.stream().limit(MOST_WITNESSES).toList())
                        .stream()
                        .allMatch(Optional::isEmpty);
        missing.where(task -> emptied || known.contains(name(task))).each(KnownNames::meetEmptiedStore);
    }

    /**
     * A task that rebuilds goes on as at a first use, but only once a caller waits for IDs. Tables that it made in the background could
     * appear between a test's dropping of the schema and the migration that expects to find it empty.
     */
    private static void meetEmptiedStore(Task task) {
        if (!task.rebuilds()) {
            task.leave(gone(task));
        } else if (!task.isAwaited() || task.isLastRound()) {
            task.standAside();
        }
    }

    /** Notes tasks whose terms are recorded. */
    void add(Batch<Task> tasks) {
        tasks.each(task -> known.add(name(task)));
    }

    private static String name(Task task) {
        return task.context.name().scope();
    }

    private static UidUnavailableException gone(Task task) {
        return new UidUnavailableException(
                describeLoss(task.loop, task.recoverer().remedyForLostRecords(task.context.name())));
    }

    /** What a process says that finds its store emptied. */
    public static String describeLoss(Object store, String remedy) {
        return "The records that this process saw in " + store
                + " have gone: it has been emptied, or is being restored."
                + " Nothing is reserved until they are back. If they have gone for good, " + remedy;
    }
}
