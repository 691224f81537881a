package io.github.uidkit.testkit;

import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.List;
import java.util.OptionalLong;

/** One table's counters, a request at a time, which keeps the contract's tests short. */
record Counters(BatchStore store, String table) {
    OptionalLong read(String tag) {
        return store.readCounters(List.of(new BatchStore.Counter(table, tag))).get(0);
    }

    void insert(String tag, long value, int step) {
        store.insertCounters(
                List.of(new BatchStore.NewCounter(new BatchStore.Counter(table, tag), value, step, Fence.NONE)));
    }

    OptionalLong add(String tag, long amount) {
        return store.add(List.of(new BatchStore.Addition(new BatchStore.Counter(table, tag), 0, amount, Fence.NONE)))
                .get(0);
    }

    List<String> tags(String prefix) {
        return List.copyOf(StoreContract.everyPage(from -> store.listTags(table, prefix, from)));
    }

    void delete(String tag) {
        store.deleteCounters(table, List.of(tag));
    }
}
