package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import java.time.LocalDateTime;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the keys that have used every number of the present period, one batch of keys in each step. After the last key it
 * begins again. For the store's thread alone.
 */
public final class UsedUpKeys {

    private final SerialRows rows;
    private LocalDateTime period = LocalDateTime.MIN;
    private @Nullable Listing series;
    private Found inThisPass = Found.NONE;
    private Found inLastPass = Found.NONE;

    private record Found(String firstKey, long count) {
        static final Found NONE = new Found("", 0);

        Found and(String key) {
            return new Found(count == 0 || key.compareTo(firstKey) < 0 ? key : firstKey, count + 1);
        }
    }

    UsedUpKeys(SerialRows rows) {
        this.rows = rows;
    }

    /** Looks at some more keys, and returns whether those were the last. */
    public boolean step() {
        if (!rows.settings.pattern().keyed() || rows.settings.pattern().grows()) {
            return true;
        }
        LocalDateTime now = rows.settings.periodAt(rows.context.platform().millis());
        if (!now.equals(period)) {
            period = now;
            series = null;
            inLastPass = Found.NONE;
        }
        if (series == null) {
            series = rows.seriesOf(period);
            inThisPass = Found.NONE;
        }
        BatchStore store = rows.loop.store();
        examine(store, series.next(store, Listing.batchSize(store)));
        if (series.isOver()) {
            series = null;
            inLastPass = inThisPass;
        }
        return series == null;
    }

    private void examine(BatchStore store, List<String> tags) {
        int keyFrom = rows.series("", period).where().tag().length() + 1;
        List<BatchStore.Counter> counters = tags.stream()
                .filter(tag -> tag.indexOf(':', keyFrom) < 0)
                .map(tag -> new BatchStore.Counter(CounterSettings.DEFAULT_TABLE, tag))
                .toList();
        if (counters.isEmpty()) {
            return;
        }
        long last = rows.settings.pattern().largest()
                - rows.whole(SerialRows.SKIP, period).find().orElse(0);
        List<OptionalLong> values = store.readCounters(counters);
        for (int i = 0; i < counters.size(); i++) {
            if (values.get(i).orElse(0) > last) {
                inThisPass =
                        inThisPass.and(SerialRows.keyOf(counters.get(i).tag().substring(keyFrom)));
            }
        }
    }

    /** What is known so far. */
    public List<Finding> findings() {
        Found found = inThisPass.count > inLastPass.count ? inThisPass : inLastPass;
        return found.count == 0
                ? List.of()
                : List.of(Finding.warn(
                                "used-up keys",
                                "Calls fail for the key " + found.firstKey
                                        + (found.count > 1 ? " and " + (found.count - 1) + " more." : "."),
                                rows.settings.overflow(rows.context.name()))
                        .of(rows.context.name()));
    }
}
