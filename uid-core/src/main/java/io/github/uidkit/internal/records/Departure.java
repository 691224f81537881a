package io.github.uidkit.internal.records;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.BatchStore;
import java.util.Optional;

/**
 * How far the move away from a store has got. Its text is a stored format: {@code STAGE MOVE-ID RUN-ID TARGET-ID TARGET}, where the
 * run's ID ends in {@code @UNDONE} once a stop has been undone.
 *
 * @param moveId the same in every run of the command, so that the new store knows the names that it has been sent
 * @param runId the run that is in charge, which is the one that began last
 * @param undone rises each time a stop is undone. So a process can tell an undone stop from one that the store has forgotten
 * @param targetId a random text that the new store has recorded too, since a URL does not identify a store
 * @param target the new store as messages name it
 */
public record Departure(Stage stage, String moveId, String runId, long undone, String targetId, String target) {
    /** The record's key. No generator's name begins with this sign. */
    public static final String KEY = "#move";

    /** In the order in which they are reached. */
    public enum Stage {
        /** The store serves. */
        PLANNED,
        /** Nothing can be reserved on the store. No other store serves its names yet, so the stop can be undone. */
        STOPPED,
        /** The new store may be serving, so this one never does again. */
        MOVED
    }

    public static Optional<Departure> read(BatchStore store) {
        return store.readRecord(KEY).map(Departure::parse);
    }

    public static Departure parse(String text) {
        return StoredText.parse(text, same -> {
                    String[] fields = text.split(" ", 5);
                    String[] run = fields[2].split("@", 2);
                    long undone = run.length > 1 ? Long.parseLong(run[1]) : 0;
                    return new Departure(Stage.valueOf(fields[0]), fields[1], run[0], undone, fields[3], fields[4]);
                })
                .orElseThrow(() -> damaged(KEY));
    }

    static UidSettingsException damaged(String key) {
        return new UidSettingsException("The record \"" + key
                + "\" in the store has been edited or damaged. Put back what `uid move` wrote there.");
    }

    public String text() {
        return String.join(" ", stage.name(), moveId, undone == 0 ? runId : runId + "@" + undone, targetId, target);
    }

    public boolean hasStopped() {
        return stage != Stage.PLANNED;
    }
}
