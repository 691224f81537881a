package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.column.KeyColumns;
import io.github.uidkit.internal.column.KeysInUse;
import io.github.uidkit.internal.loop.Recovery;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges a time-based generator's key columns by its layout, and by what its store remembers. For the store's thread alone. */
record ColumnHistory(Context context, TimedSettings settings, TickClock clock) {
    /**
     * Refuses the start, or returns what {@code uid check} says of the columns.
     *
     * @param store null for a generator that has none
     */
    List<Finding> require(boolean firstUse, @Nullable StoreLoop store) {
        KeysInUse keys = settings.columns()
                .look(
                        new KeyColumns.Issuer(context, Long.MAX_VALUE, 0, firstUse),
                        store == null ? Optional.empty() : store.store().sql());
        if (store != null && store.policy().endsWithProcess()) {
            // Its IDs are above the old keys by their time alone.
            keys.stepOver();
        }
        long lowest = settings.layout().bits().allocate(Math.min(clock.wallTick(), clock.lastTick()), 0, 0, 0);
        keys.requireOlderThan(lowest, key -> isOfThePresent(key) || (store != null && wasReserved(key, store)));
        return keys.findings();
    }

    /**
     * Whether an ID's time is about now. Such an ID is no reason to refuse: a process on another store, or under another
     * name, may be filling the table with the same layout.
     */
    private boolean isOfThePresent(long key) {
        long aheadMillis = settings.maxAhead().equals(TimedSettings.UNLIMITED) ? 0 : clock.aheadMillis();
        return isOfLayout(key)
                && settings.layout().bits().tickOf(key)
                        <= clock.tickAt(context.platform().millis() + Recovery.SKEW.toMillis() + aheadMillis);
    }

    /** The worker's mark answers for a leased number, since its claims may have been deleted. */
    private boolean wasReserved(long key, StoreLoop store) {
        if (!isOfLayout(key)) {
            return false;
        }
        UidParts parts = settings.layout().decode(key);
        boolean marked = store.store().readRecord(context.name().scope()).isPresent()
                && store
                        .store()
                        .readRows(
                                new BatchStore.Pool(context.name().scope(), parts.datacenter()),
                                parts.worker(),
                                parts.worker())
                        .stream()
                        .anyMatch(row -> row.mark() >= settings.layout().bits().tickOf(key));
        return marked
                || new WorkerInspector(context.name(), settings, context.platform(), store.store(), store.toString())
                        .whois(parts)
                        .isPresent();
    }

    private boolean isOfLayout(long key) {
        return key >>> settings.layout().bits().totalBits() == 0;
    }
}
