package io.github.uidkit.internal.admission;

import io.github.uidkit.store.BatchStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Lone values that lie far ahead of a counter in its columns. For the store's thread alone. */
public final class LeftOut {
    private final Map<BatchStore.Counter, NavigableSet<Long>> byRow = new HashMap<>();

    public void add(BatchStore.Counter row, List<Long> numbers) {
        byRow.computeIfAbsent(row, unused -> new TreeSet<>()).addAll(numbers);
    }

    /** Whether a run of numbers that has just been reserved holds one. Nothing of such a run is given, and another is reserved. */
    public boolean isAmong(BatchStore.Counter row, long first, long last) {
        NavigableSet<Long> lone = byRow.isEmpty() ? null : byRow.get(row);
        return lone != null
                && first <= last
                && !lone.subSet(first, true, last, true).isEmpty();
    }
}
