package io.github.uidkit.sim;

import static org.assertj.core.api.Assertions.catchException;

import io.github.uidkit.internal.pace.UseNote;
import io.github.uidkit.internal.stores.HeapStore;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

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

    private static final Set<String> WRITES = Set.of(
            "writeRecords", "writeRows", "insertCounters", "add", "addUpTo", "insertWithRecord", "deleteCounters");
    private static final Set<String> LOCAL = Set.of(
            "prepare",
            "largestBatch",
            "clockMillis",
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

    /** Whether its incarnation says that it shows restarts, as those of PostgreSQL and MySQL do. */
    public boolean showsRestarts;

    /** Whether it opens a series in one write, as PostgreSQL's store does. */
    public boolean insertsWithRecord;

    public int calls;
    public int listings;
    public int connectionsReleased;
    /** How many of the calls wrote use notes. */
    public int noteWrites;

    final History history = new History();

    private Copy replica;
    private int incarnation;
    private int promotions;
    private int restarts;

    /**
     * The store's data as a replica, a dump or a disk snapshot has it.
     *
     * @param wholeTo the data has every write up to this step of its {@link History}
     * @param onRecord the uses that had been reported to it
     */
    public record Copy(HeapStore.Contents data, History.Step wholeTo, History.Use onRecord) {}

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
        replica = copy();
    }

    public Copy copy() {
        HeapStore.Contents data = new HeapStore.Contents();
        copy(contents, data);
        return new Copy(data, history.wholeTo == null ? history.step() : history.wholeTo, history.onRecord);
    }

    /** Loads a dump, which the server shows. */
    public void load(Copy dump) {
        putBack(dump);
        becomeServer(++promotions);
    }

    /** Puts a copy's data back, which the server does not show. */
    public void putBack(Copy files) {
        copy(files.data, contents);
        history.wholeTo = files.wholeTo;
        history.onRecord = files.onRecord;
    }

    /** Restarts the server, which shows, but says that nothing was lost. */
    public void restart() {
        restarts++;
    }

    /** Promotes the replica. */
    public void failOver() {
        restore();
        becomeServer(++promotions);
    }

    /** Goes back to the replica's state under the same incarnation, as a copy of the files does. */
    public void restore() {
        putBack(replica);
        replica = null;
    }

    public void becomeServer(int number) {
        incarnation = number;
    }

    /** What the replica has; null if it is not lagging. */
    Copy replica() {
        return replica;
    }

    Incarnation incarnation() {
        String server = "server " + incarnation;
        return new Incarnation(
                restarts == 0 ? server : server + " run " + restarts, List.of(server), server, "", showsRestarts);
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
        Server server = new Server(node);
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
                            : acknowledged(
                                    node,
                                    method.getName(),
                                    arguments,
                                    call(node, WRITES.contains(method.getName()), operation));
                });
    }

    /** Notes what a process has been told that it took, and when it has reported that. */
    private Object acknowledged(Node node, String method, Object[] arguments, Object answer) {
        List<?> requests =
                arguments == null ? List.of() : arguments[0] instanceof List<?> all ? all : List.of(arguments[0]);
        for (int i = 0; i < requests.size(); i++) {
            if (requests.get(i) instanceof BatchStore.Addition addition && addition.amount() > 0) {
                history.took(node, addition.counter().tag(), addition.amount());
            } else if (requests.get(i) instanceof BatchStore.NewCounter made && Boolean.TRUE.equals(answer)) {
                history.took(node, made.counter().tag(), (Long) arguments[1]);
            } else if (method.equals("writeRecords")
                    && requests.get(i) instanceof BatchStore.RecordWrite write
                    && write.key().endsWith(UseNote.KEY)) {
                noteWrites += i == 0 ? 1 : 0;
                if (((List<?>) answer).get(i).equals(Optional.of(write.text()))) {
                    history.reported(node);
                }
            }
        }
        return answer;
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

        Server(Node node) {
            super(MemoryStore.this.contents);
            world = node.world;
            history.world = world;
        }

        @Override
        public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
            List<RecordWrite> plans = writes.stream()
                    .filter(write -> write.text().contains(";planned;")
                            && Objects.equals(write.expected(), records.get(write.key())))
                    .toList();
            List<Optional<String>> written = super.writeRecords(writes);
            plans.forEach(write -> history.recovered(write.text()));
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
        public List<OptionalLong> add(List<Addition> additions) {
            List<OptionalLong> sums = super.add(additions);
            additions.stream()
                    .filter(each -> each.amount() > 0)
                    .forEach(each -> history.reservedFrom(each.counter().tag(), counters));
            return sums;
        }

        @Override
        public OptionalLong addUpTo(Addition addition, long ceiling) {
            OptionalLong before = super.addUpTo(addition, ceiling);
            history.reservedFrom(addition.counter().tag(), counters);
            return before;
        }

        @Override
        public boolean insertWithRecord(NewCounter counter, long amount, RecordWrite record) {
            if (!insertsWithRecord
                    || counters.containsKey(counter.counter())
                    || !Objects.equals(record.expected(), records.get(record.key()))) {
                return false;
            }
            insertCounters(List.of(counter));
            writeRecords(List.of(record));
            add(List.of(new Addition(counter.counter(), 0, amount, counter.fence())));
            return true;
        }

        @Override
        public Incarnation incarnation() {
            return MemoryStore.this.incarnation();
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
            List<Optional<WorkerRow>> stand = super.writeRows(writes);
            writes.stream()
                    .filter(write -> !write.row().released() && stand.contains(Optional.of(write.row())))
                    .forEach(history::leased);
            return stand;
        }
    }
}
