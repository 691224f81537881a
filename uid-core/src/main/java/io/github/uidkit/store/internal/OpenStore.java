package io.github.uidkit.store.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.store.Store;

/** A store, and the lane on which every call to it must run. */
public record OpenStore(Store store, Lane lane) {
    /** Writes a record unless there is one, and returns whichever stands. Call on the lane. */
    public String recordOnce(String key, String text) {
        return store.readRecord(key).orElseGet(() -> {
            store.insertRecord(key, text);
            return store.readRecord(key)
                    .orElseThrow(() -> new IllegalStateException("the record " + key + " was not kept"));
        });
    }

    /**
     * Records how a name makes its IDs on first use, and refuses a process that would make them another way. The text
     * is a stored format: it is compared as it stands. Call on the lane.
     */
    public void register(GeneratorName name, String terms) {
        requireSame(name, recordOnce(name.scope(), terms), terms, lane.toString());
    }

    public static void requireSame(GeneratorName name, String recorded, String terms, String where) {
        if (!recorded.equals(terms)) {
            throw new UidSettingsException(
                    "Generator " + name + " does not match what " + where
                            + " has recorded for it, so it could repeat IDs."
                            + "\n  recorded:     " + recorded + "\n  this process: " + terms
                            + "\nUse the recorded settings, or move to a new generator name with min-id set to the largest ID so far.");
        }
    }
}
