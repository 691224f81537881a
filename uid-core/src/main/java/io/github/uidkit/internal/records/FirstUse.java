package io.github.uidkit.internal.records;

import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;

/**
 * The record {@code NAME#began}: when a name was first used, in milliseconds. It bounds the times of a leased name's IDs after the
 * claims that would show them have been deleted. A name that a release before 0.5.0 began has none. Its text is a stored format. For the
 * store's thread alone.
 */
public final class FirstUse {
    private static final String KEY = "#began";

    private FirstUse() {}

    public static String key(String name) {
        return name + KEY;
    }

    public static BatchStore.RecordWrite write(String name, long nowMillis) {
        return new BatchStore.RecordWrite(key(name), null, Long.toString(nowMillis), Fence.NONE);
    }

    /** A tick that none of a name's live IDs is before. It is 0 for a name that a release before 0.5.0 began. */
    public static long earliestTick(BatchStore store, String name, Layout layout) {
        return store.readRecord(key(name))
                .flatMap(text -> StoredText.parse(text, Long::parseLong))
                .map(millis ->
                        millis - Recovery.SKEW.toMillis() - layout.epoch().toEpochMilli())
                .map(millis -> Math.max(0, millis / layout.tick().toMillis()))
                .orElse(0L);
    }
}
