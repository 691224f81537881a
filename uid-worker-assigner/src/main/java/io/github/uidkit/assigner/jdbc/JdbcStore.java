package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The store in a SQL database. */
final class JdbcStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcStore.class);
    private static final String SCHEMA = "schema.sql";

    private final Database database;
    private int version;
    private boolean prepared;

    JdbcStore(Database database) {
        this.database = database;
    }

    @Override
    public void prepare() {
        if (!prepared) {
            database.createUnless(this::hasSchema, "uid_schema", SCHEMA, UnaryOperator.identity());
            if (database.inMemory()) {
                LOG.warn(
                        "The store is an in-memory database: it forgets all at exit and no other process shares it, so IDs can repeat. Use it only in tests.");
            }
            prepared = true;
        }
    }

    private boolean hasSchema(Sql sql) {
        version = version > 0 ? version : StoreFormat.check(sql.schemaVersion(), database.toString());
        return version > 0;
    }

    @Override
    public Optional<String> readRecord(String key) {
        return database.readOr(Optional.empty(), sql -> hasSchema(sql) ? sql.record(key) : Optional.empty());
    }

    @Override
    public void insertRecord(String key, String text) {
        database.writeOr(0, sql -> sql.insertRecord(key, text));
    }

    @Override
    public WorkerTable workers(String name, long datacenter) {
        return new Workers(database, name, datacenter);
    }

    @Override
    public CounterTable counters(String table) {
        return new Counters(database, table);
    }

    @Override
    public Optional<WorkerNodeTable> workerNodes() {
        return Optional.of(new Nodes(database));
    }

    @Override
    public void close() {
        database.close();
    }

    /** A query that gives any answer shows that its table is there. */
    private static boolean runs(Optional<Long> unusedAnswer) {
        return true;
    }

    private static OptionalLong unbox(Optional<Long> value) {
        return value.stream().mapToLong(Long::longValue).findFirst();
    }

    private record Workers(Database database, String name, long datacenter) implements WorkerTable {
        @Override
        public List<WorkerRow> read(long low, long high) {
            return database.read(sql -> sql.workers(name, datacenter, low, high));
        }

        @Override
        public boolean compareAndSet(WorkerRow row, @Nullable WorkerClaim claim) {
            return database.writeOr(false, sql -> {
                int written = row.version() == 1
                        ? sql.insertWorker(name, datacenter, row)
                        : sql.updateWorker(name, datacenter, row);
                if (written == 1 && claim != null) {
                    sql.insertClaim(name, datacenter, claim);
                }
                return written == 1;
            });
        }

        @Override
        public List<WorkerClaim> claims(long worker) {
            return database.read(sql -> sql.claims(name, datacenter, worker));
        }

        @Override
        public Census census(long low, long high, long tick, int limit) {
            return database.read(sql -> {
                Sql.Counts counts = sql.countWorkers(name, datacenter, low, high, tick);
                List<WorkerRow> passed = limit == 0 || counts.total() == counts.busy()
                        ? List.of()
                        : sql.passedWorkers(name, datacenter, low, high, tick, limit);
                return new Census(passed, counts.busy(), Math.max(low - 1, counts.highest()));
            });
        }
    }

    private record Counters(Database database, String table) implements CounterTable {
        private static final Pattern DEFINITION =
                Pattern.compile("(?s).*CREATE TABLE IF NOT EXISTS uid_counter([^;]*;).*");

        @Override
        public OptionalLong read(String tag) {
            return unbox(database.readOr(Optional.empty(), sql -> sql.counter(table, tag)));
        }

        @Override
        public void insert(String tag, long value, int step) {
            // A table of another name is made from the definition of uid_counter.
            database.createUnless(
                    sql -> runs(sql.counter(table, tag)),
                    table,
                    SCHEMA,
                    script -> DEFINITION.matcher(script).replaceFirst("CREATE TABLE IF NOT EXISTS " + table + "$1"));
            database.writeOr(0, sql -> sql.insertCounter(table, tag, value, step));
        }

        /** The update's row lock lasts to the commit, so the value read is this call's own, as it is in Leaf. */
        @Override
        public OptionalLong add(String tag, long amount) {
            return unbox(database.write(
                    sql -> sql.addToCounter(table, tag, amount) == 0 ? Optional.empty() : sql.counter(table, tag)));
        }

        @Override
        public List<String> tags(String prefix) {
            return database.read(sql -> sql.tags(table, prefix + "%"));
        }

        @Override
        public void delete(String tag) {
            database.write(sql -> sql.deleteCounter(table, tag));
        }
    }

    private record Nodes(Database database) implements WorkerNodeTable {
        @Override
        public long insert(String host, String process) {
            database.createUnless(
                    sql -> runs(sql.highestNode()), "WORKER_NODE", "worker-node.sql", UnaryOperator.identity());
            Map<String, Number> key = new HashMap<>();
            database.write(sql -> sql.insertNode(host, process, key));
            return Objects.requireNonNull(key.get("id"), "WORKER_NODE gave no key")
                    .longValue();
        }

        @Override
        public OptionalLong highest() {
            return unbox(database.readOr(Optional.empty(), Sql::highestNode));
        }

        @Override
        public List<Node> read(long low, long high) {
            return database.readOr(List.of(), sql -> sql.nodes(low, high));
        }
    }
}
