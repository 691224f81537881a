package io.github.uidkit.internal.admission;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.internal.records.Intake;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a process from reserving on a store that is being moved away, or that a move is still filling. It remembers what it has read,
 * because a failover can make the store forget a move that the other store knows of. For the store's thread alone.
 */
public final class MoveWatch {
    /** The stop that this process has seen, until the store says that it was undone. */
    private @Nullable Departure stop;

    /** The last record of a move into the store that this process has found. */
    private @Nullable Intake intake;

    /** Whether the store was retired when this process last asked. */
    public boolean hasSeenStop() {
        return stop != null;
    }

    /** Reads how moves stand. */
    public void read(BatchStore store) {
        List<Optional<String>> records = store.readRecords(List.of(Departure.KEY, Intake.KEY));
        records.get(0).map(Departure::parse).ifPresent(this::note);
        records.get(1).map(Intake::parse).ifPresent(found -> intake = found);
    }

    private void note(Departure found) {
        if (stop == null || found.undone() > stop.undone() || (found.hasStopped() && found.undone() == stop.undone())) {
            stop = found.hasStopped() ? found : null;
        }
    }

    /** Why a name must not go on, as far as was last read. Its terms are null if the store has none. */
    public Optional<UidException> refusal(GeneratorName name, @Nullable String terms, Object store) {
        if (stop != null) {
            return Optional.of(MoveMarks.retired(store, stop.target()));
        }

        if (terms == null && intake != null && intake.stage() == Intake.Stage.ABANDONED) {
            return Optional.of(MoveMarks.abandoned(name, store));
        }
        if (terms == null
                ? intake != null && !intake.admitsNewNames()
                : MoveMarks.arrivingBy(terms).isPresent()) {
            return Optional.of(MoveMarks.notYetArrived(name, store));
        }
        return terms != null && MoveMarks.hasLeft(terms)
                ? Optional.of(new UidUnavailableException("The move away from " + store
                        + " is being undone. If `uid move --abort` has stopped, run the same command again."))
                : Optional.empty();
    }
}
