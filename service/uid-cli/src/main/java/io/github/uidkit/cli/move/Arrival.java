package io.github.uidkit.cli.move;

import io.github.uidkit.internal.records.MoveMarks;
import java.util.Optional;

/**
 * What the new store keeps for ever of one move into it. Its text is a stored format: {@code TARGET-ID STATE}.
 *
 * @param state {@code open} from before the first of its names serves; {@code undone}; or any other word while it is under way
 */
record Arrival(String targetId, String state) {
    static final String COPYING = "copying";
    static final String OPEN = "open";
    static final String UNDONE = "undone";

    static String key(String moveId) {
        return "#arrival:" + moveId;
    }

    static Optional<Arrival> read(Side store, String moveId) {
        return store.store()
                .readRecord(key(moveId))
                .map(text -> text.split(" ", 2))
                .map(fields -> new Arrival(fields[0], fields[fields.length - 1]));
    }

    /** Whether a name's recorded terms came by a move that was then undone. */
    static boolean wasUndone(Side store, String terms) {
        return MoveMarks.arrivingBy(terms)
                .flatMap(moveId -> read(store, moveId))
                .filter(arrival -> arrival.state.equals(UNDONE))
                .isPresent();
    }

    String text() {
        return targetId + " " + state;
    }

    boolean isOpen() {
        return state.equals(OPEN);
    }
}
