package io.github.uidkit.sim;

import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** A store's data, and the faults between it and its clients. */
public final class MemoryStore {
    /** What becomes of a call. */
    public enum Fault {
        NONE,
        REFUSED,
        HUNG,
        UNACKNOWLEDGED,
        LATE
    }

    /** Picks the fault for a call, given whether it writes. It may also pause or kill. */
    public BiFunction<Node, Boolean, Fault> faults = (node, writes) -> Fault.NONE;

    public Duration lateBy = Duration.ofSeconds(1);
    public final Map<String, Long> counters = new TreeMap<>();
    public final Map<String, String> records = new HashMap<>();
    public final List<String> violations = new ArrayList<>();
    public int calls;

    private final Map<String, TreeMap<Long, WorkerRow>> rows = new HashMap<>();
    private final Map<String, List<WorkerClaim>> claims = new HashMap<>();

    public TreeMap<Long, WorkerRow> rows(String name) {
        return rows.computeIfAbsent(name + "/0", unused -> new TreeMap<>());
    }

    public void always(Fault fault) {
        faults = (node, writes) -> fault;
    }

    /** Gives the next write a fault, and no other call. */
    public void nextWrite(Fault fault) {
        faults = (node, writes) -> {
            if (writes) {
                always(Fault.NONE);
            }
            return writes ? fault : Fault.NONE;
        };
    }

    Store connect(Node node) {
        return new Client(node);
    }

    private <T> T call(Node node, boolean writes, Supplier<T> operation) {
        node.step();
        calls++;
        Fault fault = faults.apply(node, writes);
        node.step();
        switch (fault) {
            case NONE -> {
                T result = operation.get();
                node.step();
                return result;
            }
            case HUNG -> node.pause(Duration.ofSeconds(1), false);
            case UNACKNOWLEDGED -> operation.get();
            case LATE -> node.world.after(lateBy.toNanos(), operation::get);
            default -> {}
        }
        throw new IllegalStateException("connection " + fault.name().toLowerCase(Locale.ROOT));
    }

    private final class Client implements Store, CounterTable {
        private final Node node;

        Client(Node node) {
            this.node = node;
        }

        @Override
        public void prepare() {}

        @Override
        public Optional<String> readRecord(String key) {
            return call(node, false, () -> Optional.ofNullable(records.get(key)));
        }

        @Override
        public void insertRecord(String key, String text) {
            call(node, true, () -> records.putIfAbsent(key, text));
        }

        @Override
        public WorkerTable workers(String name, long datacenter) {
            String scope = name + "/" + datacenter;
            return new Workers(node, scope, rows.computeIfAbsent(scope, unused -> new TreeMap<>()));
        }

        @Override
        public CounterTable counters(String table) {
            return this;
        }

        @Override
        public OptionalLong read(String tag) {
            return call(node, false, () -> value(counters.get(tag)));
        }

        @Override
        public void insert(String tag, long value, int step) {
            call(node, true, () -> counters.putIfAbsent(tag, value));
        }

        @Override
        public OptionalLong add(String tag, long amount) {
            return call(
                    node,
                    true,
                    () -> value(counters.computeIfPresent(tag, (key, value) -> Math.addExact(value, amount))));
        }

        @Override
        public List<String> tags(String prefix) {
            return call(
                    node,
                    false,
                    () -> counters.keySet().stream()
                            .filter(tag -> tag.startsWith(prefix))
                            .toList());
        }

        @Override
        public void delete(String tag) {
            call(node, true, () -> counters.remove(tag));
        }

        @Override
        public void close() {}

        private OptionalLong value(Long boxed) {
            return boxed == null ? OptionalLong.empty() : OptionalLong.of(boxed);
        }
    }

    private final class Workers implements WorkerTable {
        private final Node node;
        private final String scope;
        private final TreeMap<Long, WorkerRow> table;

        Workers(Node node, String scope, TreeMap<Long, WorkerRow> table) {
            this.node = node;
            this.scope = scope;
            this.table = table;
        }

        @Override
        public List<WorkerRow> read(long low, long high) {
            return call(
                    node,
                    false,
                    () -> List.copyOf(table.subMap(low, true, high, true).values()));
        }

        @Override
        public boolean compareAndSet(WorkerRow row, WorkerClaim claim) {
            return call(node, true, () -> {
                WorkerRow old = table.get(row.worker());
                if ((old == null ? 0 : old.version()) != row.version() - 1) {
                    return false;
                }
                if (old != null && row.mark() < old.mark() && !row.released()) {
                    violations.add("a write that is no release lowered " + old + " to " + row);
                }
                table.put(row.worker(), row);
                if (claim != null) {
                    history(row.worker()).add(claim);
                }
                return true;
            });
        }

        @Override
        public List<WorkerClaim> claims(long worker) {
            return call(node, false, () -> List.copyOf(history(worker)));
        }

        private List<WorkerClaim> history(long worker) {
            return claims.computeIfAbsent(scope + "/" + worker, unused -> new ArrayList<>());
        }
    }
}
