package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.Recovery;
import io.github.uidkit.internal.loop.StoredText;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.function.Function;

/**
 * The record {@code NAME#began}: when a leased name was first used, in milliseconds. It bounds the times of the name's IDs after
 * the claims that would show them have been deleted. Its text is a stored format. For the store's thread alone.
 */
final class FirstUse {
    private static final String KEY = "#began";

    private FirstUse() {}

    static <T> void record(Batch<T> fresh, Function<T, Context> context) {
        fresh.tell(
                each -> new BatchStore.RecordWrite(
                        context.apply(each).name().scope() + KEY,
                        null,
                        Long.toString(context.apply(each).platform().millis()),
                        Fence.NONE),
                BatchStore::writeRecords);
    }

    /** A tick that none of a name's live IDs is before. It is 0 for a name that a release before 0.5.0 began. */
    static long earliestTick(BatchStore store, String name, Layout layout) {
        return store.readRecord(name + KEY)
                .flatMap(text -> StoredText.parse(text, Long::parseLong))
                .map(millis ->
                        millis - Recovery.SKEW.toMillis() - layout.epoch().toEpochMilli())
                .map(millis -> Math.max(0, millis / layout.tick().toMillis()))
                .orElse(0L);
    }
}
