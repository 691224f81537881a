package io.github.uidkit.store.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.lifecycle.GeneratorName;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** How a name makes its IDs, as recorded on its first use. The text is a stored format: it is compared as it stands. */
public final class Terms {
    private Terms() {}

    /** Records the terms unless the name has some, and returns whichever stand. The first use is prepared before that. */
    public static CompletableFuture<String> record(
            StoreClient store, GeneratorName name, String terms, Supplier<CompletableFuture<?>> firstUse) {
        return store.readRecord(name.scope())
                .thenCompose(found -> found.map(CompletableFuture::completedFuture)
                        // A replica that is promoted meanwhile must not get the record without what was prepared.
                        .orElseGet(() -> store.incarnation()
                                .thenCompose(incarnation -> firstUse.get()
                                        .thenCompose(ready -> store.writeRecord(
                                                name.scope(), null, terms, new Fence("", "", incarnation, ""))))));
    }

    /** Refuses a process that would make a name's IDs another way. */
    public static boolean requireSame(GeneratorName name, String recorded, String terms, Object where) {
        return requireSame(
                name, recorded, terms, where, "move to a new generator name with min-id set to the largest ID so far");
    }

    public static boolean requireSame(
            GeneratorName name, String recorded, String terms, Object where, String otherWay) {
        if (!recorded.equals(terms)) {
            throw new UidSettingsException("Generator " + name + " does not match what " + where
                    + " has recorded for it, so it could repeat IDs." + "\n  recorded:     " + recorded
                    + "\n  this process: " + terms + "\nUse the recorded settings, or " + otherWay + ".");
        }
        return true;
    }
}
