package io.github.uidkit.internal.admission;

import io.github.uidkit.store.BatchStore;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Lone values that lie far ahead of a counter in its columns.  Any thread may call. */
public final class LeftOut {
    private final Map<BatchStore.Counter, NavigableSet<Long>> byRow = new ConcurrentHashMap<>();

    public void add(BatchStore.Counter row, List<Long> numbers) {
        byRow.computeIfAbsent(row, unused -> new ConcurrentSkipListSet<>()).addAll(numbers);
    }

    /** Whether a run of numbers that has just been reserved holds one.  */
    public boolean isAmong(BatchStore.Counter row, long first, long last) {
        NavigableSet<Long> lone = byRow.isEmpty() ? null : byRow.get(row);
        return lone != null
                && first <= last
                && !lone.subSet(first, true, last, true).isEmpty();
    }
}
