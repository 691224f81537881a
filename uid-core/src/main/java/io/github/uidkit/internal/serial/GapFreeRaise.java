package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Ledger;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Raises the series that a gap-free serial has so far in a period, a few in each step. One that begins later in the period begins
 * at the new start by itself. For the store's thread alone.
 */
final class GapFreeRaise {
    /** Each series takes a transaction of its own. */
    private static final int SERIES_PER_STEP = 8;

    private final SerialRows rows;
    private final Ledger ledger;
    private LocalDateTime period = LocalDateTime.MIN;
    private @Nullable Listing series;

    /** A series leaves this only once it has been raised, since a caller may hold its row for a while. */
    private final Deque<String> pending = new ArrayDeque<>();

    GapFreeRaise(SerialRows rows, Ledger ledger) {
        this.rows = rows;
        this.ledger = ledger;
    }

    /** Returns whether every series has now been raised. */
    boolean step(LocalDateTime present, long start) {
        if (!rows.settings.pattern().keyed()) {
            rows.opening("", present).ifPresent(ledger::open);
            ledger.raise(rows.series("", present).where(), start);
            return true;
        }
        if (series == null || !present.equals(period)) {
            period = present;
            series = rows.seriesOf(present);
            pending.clear();
        }
        if (pending.isEmpty()) {
            pending.addAll(series.next(rows.loop.store(), SERIES_PER_STEP));
        }
        for (; !pending.isEmpty(); pending.remove()) {
            ledger.raise(new BatchStore.Counter(CounterSettings.DEFAULT_TABLE, pending.element()), start);
        }
        return series.isOver();
    }
}
