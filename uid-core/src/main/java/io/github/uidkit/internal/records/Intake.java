package io.github.uidkit.internal.records;

import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.BatchStore;
import java.util.Optional;

/**
 * How far the latest move into a store has got. Until it is over, no process begins a name there, because the old store may be giving
 * IDs under that name. Its text is a stored format: {@code STAGE MOVE-ID RUN-ID}.
 *
 * @param runId the run of the command that wrote this. Each write of a copy has this record as its fence, so only one run writes
 */
public record Intake(Stage stage, String moveId, String runId) {
    /** The record's key. No generator's name begins with this sign. */
    public static final String KEY = "#intake";

    /** What the store holds of the move. */
    public enum Stage {
        /** Part of a copy, or none yet. */
        COPYING,
        /** All that the old store had when this run stopped it. */
        WHOLE,
        /** The same, and its names serve. */
        OPEN,
        /** The move was undone, and the store has no names of its own. A process that comes here has the wrong settings. */
        ABANDONED,
        /** The move was undone, and the store goes on serving the names that it had. */
        UNDONE
    }

    public static Optional<Intake> read(BatchStore store) {
        return store.readRecord(KEY).map(Intake::parse);
    }

    public static Intake parse(String text) {
        return StoredText.parse(text, same -> {
                    String[] fields = text.split(" ", 3);
                    return new Intake(Stage.valueOf(fields[0]), fields[1], fields[2]);
                })
                .orElseThrow(() -> Departure.damaged(KEY));
    }

    public String text() {
        return String.join(" ", stage.name(), moveId, runId);
    }

    public boolean isUnderWay() {
        return stage == Stage.COPYING || stage == Stage.WHOLE;
    }

    public boolean admitsNewNames() {
        return stage == Stage.OPEN || stage == Stage.UNDONE;
    }
}
