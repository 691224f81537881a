package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a process from reserving on a store that is being moved away, or that a move is still filling. It remembers what it has read,
 * because a failover can make the store forget a move that the other store knows of. For the store's thread alone.
 */
final class MoveWatch {
    /** The stop that this process has seen, until the store says that it was undone. */
    private @Nullable Departure stop;

    /** Whether a move into the store was unfinished when this process last found a record of one. */
    private boolean filling;

    /** Whether the store was retired when this process last asked. */
    boolean hasSeenStop() {
        return stop != null;
    }

    /** Reads how moves stand, and takes out of the round each task that must not go on. The tasks' terms must have been read. */
    void check(Batch<Task> tasks) {
        if (tasks.isEmpty()) {
            return;
        }
        List<Optional<String>> records = tasks.store().readRecords(List.of(Departure.KEY, Intake.KEY));
        records.get(0).map(Departure::parse).ifPresent(this::note);
        records.get(1).map(Intake::parse).ifPresent(intake -> filling = !intake.admitsNewNames());
        tasks.each(task -> refusal(task).ifPresent(task::leave));
    }

    private void note(Departure found) {
        if (stop == null || found.undone() > stop.undone()) {
            stop = found.hasStopped() ? found : null;
        }
    }

    private Optional<UidException> refusal(Task task) {
        if (stop != null) {
            return Optional.of(MoveMarks.retired(task.loop, stop.target()));
        }
        String terms = task.recordedTerms;
        if (terms == null ? filling : MoveMarks.arrivingBy(terms).isPresent()) {
            return Optional.of(MoveMarks.notYetArrived(task.context.name(), task.loop));
        }
        return terms != null && MoveMarks.hasLeft(terms)
                ? Optional.of(new UidUnavailableException("The move away from " + task.loop
                        + " is being undone. If `uid move --abort` has stopped, run the same command again."))
                : Optional.empty();
    }
}
