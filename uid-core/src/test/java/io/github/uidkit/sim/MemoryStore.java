package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.catchException;

import io.github.uidkit.internal.loop.HeapStore;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.BatchStore.Counter;
import io.github.uidkit.store.BatchStore.Pool;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerRow;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** A store's data, the faults between it and its clients, and a replica that may lag. */
public final class MemoryStore {
    /** What becomes of a call. */
    public enum Fault {
        NONE,
        REFUSED,
        HUNG,
        UNACKNOWLEDGED,
        LATE
    }

    private static final Set<String> WRITES =
            Set.of("writeRecords", "writeRows", "insertCounters", "add", "addUpTo", "deleteCounters");
    private static final Set<String> LOCAL = Set.of(
            "prepare",
            "largestBatch",
            "clockMillis",
            "nodeTable",
            "sql",
            "requireFitForNewName",
            "releaseConnection",
            "check",
            "traits",
            "close");

    /** Picks the fault for a call, given whether it writes. It may also pause or kill. */
    public BiFunction<Node, Boolean, Fault> faults = (node, writes) -> Fault.NONE;

    /** Is told of each write that is sent, with its time. */
    Consumer<String> onWrite = write -> {};

    public Duration lateBy = Duration.ofSeconds(1);
    private final HeapStore.Contents contents = new HeapStore.Contents();
    public final Map<Counter, Long> counters = contents.counters();
    public final Map<String, String> records = contents.records();
    public final List<String> violations = new ArrayList<>();

    /** Added to the true time, this gives the store's own. */
    public Duration clockOffset = Duration.ZERO;

    public int calls;
    public int listings;
    public int connectionsReleased;
    private HeapStore.Contents replica;

    /** The IDs of the recoveries that the records have shown since the replica was cut off, with the one that it has. */
    private final Set<String> recoveriesSinceCut = new HashSet<>();

    private int incarnation;
    private int promotions;

    public static Counter tag(String tag) {
        return new Counter("uid_counter", tag);
    }

    public NavigableMap<Long, WorkerRow> rows(String name) {
        return contents.rows(new Pool(name, 0));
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

    /** From now on the replica misses every write. */
    public void cutReplication() {
        replica = new HeapStore.Contents();
        copy(contents, replica);
        recoveriesSinceCut.clear();
        records.keySet().forEach(this::noteRecovery);
    }

    private void noteRecovery(String key) {
        if (key.contains("#recovery") && records.containsKey(key)) {
            recoveriesSinceCut.add(field(records.get(key), 0));
        }
    }

    /** For a store with one name. */
    boolean lagsBehindSeveralRecoveries() {
        return recoveriesSinceCut.size() > 2;
    }

    /** Promotes the replica. */
    public void failOver() {
        restore();
        becomeServer(++promotions);
    }

    /** Goes back to the replica's state under the same incarnation, as a copy of the files does. */
    public void restore() {
        copy(replica, contents);
        replica = null;
    }

    public void becomeServer(int number) {
        incarnation = number;
    }

    boolean lags() {
        return replica != null;
    }

    /** Whether the replica misses a recovery, so that promoting it would make a second one from the same state. */
    boolean lagsBehindARecovery() {
        return records.keySet().stream()
                .anyMatch(key -> key.contains("#recovery")
                        && replica.records().containsKey(key)
                        && !field(records.get(key), 0)
                                .equals(field(replica.records().get(key), 0)));
    }

    /** When the latest recovery was planned. */
    long recoveredAtMillis() {
        return records.keySet().stream()
                .filter(key -> key.contains("#recovery"))
                .mapToLong(key -> Long.parseLong(field(records.get(key), 3)))
                .max()
                .orElse(0);
    }

    private static String field(String record, int index) {
        return record.split(";", -1)[index];
    }

    /** Whether what the replica misses is within the limits that the manual states. */
    boolean lagIsRecoverable(int mostClaims, long gap) {
        Predicate<String> same = key -> key.contains("/")
                || records.get(key).equals(replica.records().get(key))
                || (key.contains("#recovery") && (lagsBehindARecovery() || differsOnlyInRanges(key)));
        ToLongFunction<HeapStore.Contents> claims = data -> data.claims().values().stream()
                .flatMap(List::stream)
                .filter(claim -> !claim.host().equals("(recovery)"))
                .count();
        return records.keySet().stream().allMatch(same)
                && claims.applyAsLong(contents) - claims.applyAsLong(replica) <= mostClaims
                && counters.entrySet().stream()
                        .allMatch(each -> each.getValue() - replica.counters().getOrDefault(each.getKey(), 1L) <= gap);
    }

    private boolean differsOnlyInRanges(String key) {
        String old = replica.records().get(key);
        return old != null
                && IntStream.of(0, 1, 5, 6).allMatch(i -> field(old, i).equals(field(records.get(key), i)));
    }

    private static void copy(HeapStore.Contents from, HeapStore.Contents to) {
        List.of(to.records(), to.rows(), to.claims(), to.counters()).forEach(Map::clear);
        to.records().putAll(from.records());
        to.counters().putAll(from.counters());
        from.rows().forEach((pool, rows) -> to.rows(pool).putAll(rows));
        from.claims().forEach((pool, claims) -> to.claims().put(pool, new ArrayList<>(claims)));
    }

    /** The shipped in-memory store, behind the faults. */
    public BatchStore connect(Node node) {
        Server server = new Server(node.world);
        return (BatchStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {BatchStore.class}, (proxy, method, arguments) -> {
                    Supplier<Object> operation = () -> {
                        try {
                            return method.invoke(server, arguments);
                        } catch (ReflectiveOperationException e) {
                            throw (RuntimeException) e.getCause();
                        }
                    };
                    if (WRITES.contains(method.getName())) {
                        onWrite.accept(node.world.nowNanos + " " + method.getName() + Arrays.toString(arguments));
                    }
                    return LOCAL.contains(method.getName())
                            ? operation.get()
                            : call(node, WRITES.contains(method.getName()), operation);
                });
    }

    private Object call(Node node, boolean writes, Supplier<Object> operation) {
        node.step();
        calls++;
        Fault fault = faults.apply(node, writes);
        node.step();
        Runnable unseen = () -> catchException(operation::get);
        switch (fault) {
            case NONE -> {
                Object result = operation.get();
                node.step();
                return result;
            }
            case HUNG -> node.pause(Duration.ofSeconds(1), false);
            case UNACKNOWLEDGED -> unseen.run();
            case LATE -> node.world.after(lateBy.toNanos(), unseen);
            default -> {}
        }
        throw new IllegalStateException("connection " + fault.name().toLowerCase(Locale.ROOT));
    }

    private final class Server extends HeapStore {
        private final World world;

        Server(World world) {
            super(MemoryStore.this.contents);
            this.world = world;
        }

        @Override
        public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
            List<Optional<String>> written = super.writeRecords(writes);
            writes.forEach(write -> noteRecovery(write.key()));
            return written;
        }

        @Override
        public StoreTraits traits() {
            return new StoreTraits(
                    StoreTraits.Reach.NETWORK,
                    super.traits().durability(),
                    super.traits().losses());
        }

        @Override
        public Incarnation incarnation() {
            return Incarnation.of("server " + incarnation);
        }

        @Override
        public OptionalLong clockMillis() {
            return OptionalLong.of(
                    World.START.plusNanos(world.nowNanos).plus(clockOffset).toEpochMilli());
        }

        @Override
        public void releaseConnection() {
            connectionsReleased++;
        }

        @Override
        public Page listTags(String table, String prefix, Optional<String> from) {
            listings++;
            return super.listTags(table, prefix, from);
        }

        @Override
        public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
            writes.stream()
                    .filter(write -> write.row().mark() < write.expected().mark()
                            && !write.row().released())
                    .forEach(write -> violations.add("a write that is no release lowers a mark: " + write));
            return super.writeRows(writes);
        }
    }
}
