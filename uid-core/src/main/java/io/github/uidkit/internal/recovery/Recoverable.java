package io.github.uidkit.internal.recovery;

import java.util.Optional;

/** What a {@link Recovery} asks of the task that it belongs to. For the store's thread alone. */
public interface Recoverable {
    Recoverer recoverer();

    /** The keeper of its use note, if it counts. */
    Optional<NoteKeeper> notes();

    /** Which number an operator must give to {@code uid recover --largest-id}. */
    String largestInWords();

    /** Whether it puts an emptied store back together, and does not wait for a restore. */
    boolean rebuilds();

    /** Whether this round gives back what the task holds. */
    boolean isLastRound();

    /** Takes the task out of this round, and keeps it out until a time on the monotonic clock. */
    void sitOut(long untilNanos);
}
