package io.github.uidkit.store.internal;

import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Gives one of UidKit's own stores the public {@link Store} interface too, so that users' stores can wrap it. */
public abstract class BuiltInStore implements BulkStore, Store {
    protected BuiltInStore() {}

    @Override
    public final Optional<String> readRecord(String key) {
        return readRecords(List.of(key)).get(0);
    }

    @Override
    public final void insertRecord(String key, String text) {
        writeRecords(List.of(new RecordWrite(key, null, text, Fence.NONE)));
    }

    @Override
    public final Optional<WorkerNodeTable> workerNodes() {
        return nodeTable("").map(WorkerNodeTable.class::cast);
    }

    @Override
    public final WorkerTable workers(String name, long datacenter) {
        Pool pool = new Pool(name, datacenter);
        return new WorkerTable() {
            @Override
            public List<WorkerRow> read(long low, long high) {
                return readRows(pool, low, high);
            }

            @Override
            public boolean compareAndSet(WorkerRow row, @Nullable WorkerClaim claim) {
                WorkerRow old = read(row.worker(), row.worker()).stream()
                        .findFirst()
                        .orElse(WorkerNumbers.neverUsed(row.worker()));
                return old.version() == row.version() - 1
                        && writeRows(List.of(new RowWrite(pool, old, row, claim, Fence.NONE)))
                                .get(0)
                                .equals(Optional.of(row));
            }

            @Override
            public List<WorkerClaim> claims(long worker) {
                return readClaims(pool, worker);
            }
        };
    }

    @Override
    public final CounterTable counters(String table) {
        return new CounterTable() {
            @Override
            public OptionalLong read(String tag) {
                return readCounters(List.of(new Counter(table, tag))).get(0);
            }

            @Override
            public void insert(String tag, long value, int step) {
                insertCounters(List.of(new NewCounter(new Counter(table, tag), value, step)));
            }

            @Override
            public OptionalLong add(String tag, long amount) {
                return BuiltInStore.this
                        .add(List.of(new Addition(new Counter(table, tag), 0, amount, Fence.NONE)))
                        .get(0);
            }

            @Override
            public List<String> tags(String prefix) {
                return readTags(table, prefix);
            }

            @Override
            public void delete(String tag) {
                deleteCounters(table, List.of(tag));
            }
        };
    }
}
