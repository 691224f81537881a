package io.github.uidkit.store;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The tables that code written against {@link Store} expects of a {@link BatchStore}. */
final class SingleRequests {
    private SingleRequests() {}

    record Rows(BatchStore store, BatchStore.Pool pool) implements WorkerTable {
        @Override
        public List<WorkerRow> read(long low, long high) {
            return store.readRows(pool, low, high);
        }

        @Override
        public boolean compareAndSet(WorkerRow row, @Nullable WorkerClaim claim) {
            WorkerRow old =
                    read(row.worker(), row.worker()).stream().findFirst().orElse(WorkerRow.neverUsed(row.worker()));
            return old.version() == row.version() - 1
                    && store.writeRows(List.of(new BatchStore.RowWrite(pool, old, row, claim, Fence.NONE)))
                            .contains(Optional.of(row));
        }

        @Override
        public List<WorkerClaim> claims(long worker) {
            return store.readClaims(pool, worker);
        }
    }

    record Counters(BatchStore store, String table) implements CounterTable {
        @Override
        public OptionalLong read(String tag) {
            return store.readCounters(List.of(new BatchStore.Counter(table, tag)))
                    .get(0);
        }

        @Override
        public void insert(String tag, long value, int step) {
            store.insertCounters(List.of(new BatchStore.NewCounter(new BatchStore.Counter(table, tag), value, step)));
        }

        @Override
        public OptionalLong add(String tag, long amount) {
            return store.add(
                            List.of(new BatchStore.Addition(new BatchStore.Counter(table, tag), 0, amount, Fence.NONE)))
                    .get(0);
        }

        @Override
        public List<String> tags(String prefix) {
            return store.readTags(table, prefix);
        }

        @Override
        public void delete(String tag) {
            store.deleteCounters(table, List.of(tag));
        }
    }
}
