package io.github.uidkit.store.internal;

import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Speaks to a store that has only the {@link Store} interface: one request at a time, and with no recovery. */
record PlainStore(Store store) implements BatchStore {
    @Override
    public void prepare() {
        store.prepare();
    }

    @Override
    public int largestBatch() {
        return 1;
    }

    @Override
    public List<Finding> check() {
        return List.of(Finding.warn(
                "losses",
                "It has only the Store interface, so no loss of writes is noticed or recovered from, and store.after-failover has no effect.",
                "Implement BatchStore; a store that wraps another must pass on all of that interface's methods."));
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        return List.of(store.readRecord(keys.get(0)));
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        store.insertRecord(writes.get(0).key(), writes.get(0).text());
        return List.of(store.readRecord(writes.get(0).key()));
    }

    private WorkerTable workers(Pool pool) {
        return store.workers(pool.name(), pool.datacenter());
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return workers(pool).read(low, high);
    }

    @Override
    public List<Census> search(List<Search> searches) {
        Search search = searches.get(0);
        WorkerTable.Census found =
                workers(search.pool()).census(search.low(), search.high(), search.tick(), search.limit());
        return List.of(Census.of(found, search));
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        RowWrite write = writes.get(0);
        long worker = write.row().worker();
        return List.of(
                workers(write.pool()).compareAndSet(write.row(), write.claim())
                        ? Optional.of(write.row())
                        : readRows(write.pool(), worker, worker).stream().findFirst());
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return workers(pool).claims(worker);
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> counters) {
        return List.of(
                store.counters(counters.get(0).table()).read(counters.get(0).tag()));
    }

    @Override
    public void insertCounters(List<NewCounter> counters) {
        NewCounter only = counters.get(0);
        store.counters(only.counter().table()).insert(only.counter().tag(), only.value(), only.step());
    }

    /** A floor takes a read and an add. If another process adds between them, the counter only goes further. */
    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        Addition only = additions.get(0);
        CounterTable table = store.counters(only.counter().table());
        String tag = only.counter().tag();
        long lacking = only.floor() == 0
                ? 0
                : Math.max(0, only.floor() - table.read(tag).orElse(0));
        return List.of(table.add(tag, lacking + only.amount()));
    }

    @Override
    public List<String> readTags(String table, String prefix) {
        return store.counters(table).tags(prefix);
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        tags.forEach(store.counters(table)::delete);
    }

    @Override
    public Optional<NodeTable> nodeTable(String table) {
        return store.workerNodes().map(Nodes::new);
    }

    @Override
    public void close() {
        store.close();
    }

    private record Nodes(WorkerNodeTable table) implements NodeTable {
        @Override
        public long insert(String host, String process, int count, Fence fence) {
            return table.insert(host, process);
        }

        @Override
        public OptionalLong highestOfAnySpelling() {
            return OptionalLong.of(highest().orElse(-1));
        }

        @Override
        public OptionalLong highest() {
            return table.highest();
        }

        @Override
        public List<Node> read(long low, long high) {
            return table.read(low, high);
        }
    }
}
