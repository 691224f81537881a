package io.github.uidkit.assigner.jdbc;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore.Counter;
import io.github.uidkit.store.BatchStore.Pool;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.NodeTable;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The store in a SQL database that has no {@link Dialect}. It uses standard SQL through spring-jdbc, with one row to a statement,
 * so it is slower than {@link JdbcStore}. Load this class only if spring-jdbc is present.
 */
final class PlainStore extends SqlStore {
    /** Each request takes up to five statements, and a batch must end within one call's timeout. */
    private static final int LARGEST_BATCH = 32;

    private final Database connection;
    private final PlainDatabase database;
    private final PlainTables tables;
    private final PlainWorkers workers;
    private final PlainCounters counters;
    private final StoreSettings settings;
    private boolean formatKnown;

    PlainStore(Database connection, StoreSettings settings) {
        super(connection);
        this.connection = connection;
        this.settings = settings;
        database = new PlainDatabase(connection, settings.callTimeout());
        tables = new PlainTables(database, settings.createSchema());
        workers = new PlainWorkers(database);
        counters = new PlainCounters(database, tables);
    }

    @Override
    public void prepare() {
        makeDurable();
        if (hasSchema()) {
            return;
        }
        tables.forget();
        for (String table : List.of("uid_record", "uid_worker_node", "uid_worker_claim", "uid_counter", "uid_schema")) {
            tables.require(table, "schema.sql", table);
        }
        // The version goes in last, so that its presence means that the rest is there.
        database.change(jdbc -> {
            if (!PlainDatabase.lock(jdbc, "uid_schema", "version", "version = ?", StoreFormat.VERSION)) {
                jdbc.update("INSERT INTO uid_schema (version) VALUES (?)", StoreFormat.VERSION);
            }
        });
        formatKnown = true;
    }

    private void makeDurable() {
        if (settings.trustDurability() || isInMemory()) {
            return;
        }
        try {
            database.change(database.product::makeDurable);
        } catch (UidSettingsException e) {
            throw new UidSettingsException(
                    database + " can lose commits when its process is killed, and this user may not change that."
                            + " Have a DBA turn off its write delay, or set uid.store.trust-durability=true.",
                    e);
        }
    }

    private boolean isInMemory() {
        return LocalDatabases.reach(connection.url()) == StoreTraits.Reach.PROCESS;
    }

    private boolean hasSchema() {
        formatKnown = tables.find("uid_schema").isPresent()
                && StoreFormat.check(
                                database.readIfThere(jdbc -> requireNonNull(jdbc.queryForObject(
                                                "SELECT COALESCE(MAX(version), 0) FROM uid_schema", Integer.class)))
                                        .orElse(0),
                                database.toString())
                        > 0;
        return formatKnown;
    }

    /** The tables may never have been made, or may have been dropped since they were last seen. */
    private <T> T readIfPrepared(T otherwise, Function<JdbcTemplate, T> query) {
        return formatKnown || hasSchema() ? database.readIfThere(query).orElse(otherwise) : otherwise;
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        return readIfPrepared(
                Collections.nCopies(keys.size(), Optional.empty()),
                jdbc -> keys.stream()
                        .map(key -> PlainDatabase.record(jdbc, key))
                        .toList());
    }

    @Override
    public Page listKeys(Optional<String> from) {
        return readIfPrepared(Page.whole(List.of()), jdbc -> database.page(jdbc, "uid_record", "record_key", "", from));
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        return database.write(
                writes.stream().map(RecordWrite::fence),
                jdbc -> PlainDatabase.inKeyOrder(writes, RecordWrite::key, write -> write(jdbc, write)));
    }

    private static Optional<String> write(JdbcTemplate jdbc, RecordWrite write) {
        Optional<String> stored = PlainDatabase.lock(jdbc, "uid_record", "content", "record_key = ?", write.key())
                ? PlainDatabase.record(jdbc, write.key())
                : Optional.empty();
        if (!stored.equals(Optional.ofNullable(write.expected()))) {
            return stored;
        }
        jdbc.update(
                stored.isPresent()
                        ? "UPDATE uid_record SET content = ? WHERE record_key = ?"
                        : "INSERT INTO uid_record (content, record_key) VALUES (?, ?)",
                write.text(),
                write.key());
        return Optional.of(write.text());
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return workers.read(pool, low, high);
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        return workers.write(writes);
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return workers.claims(pool, worker);
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> wanted) {
        return counters.read(wanted);
    }

    @Override
    public void insertCounters(List<NewCounter> wanted) {
        counters.insert(wanted);
    }

    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        return counters.add(additions);
    }

    @Override
    public OptionalLong addUpTo(Addition addition, long ceiling) {
        return counters.addUpTo(addition, ceiling);
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        counters.delete(table, tags);
    }

    @Override
    public Incarnation incarnation() {
        return database.incarnation();
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return counters.find(table).isPresent()
                ? database.read(jdbc -> database.page(jdbc, table, "biz_tag", prefix, from))
                : Page.whole(List.of());
    }

    /** A transaction locks what it writes before it checks its fence, so whoever gets those locks has waited for it. */
    @Override
    public void awaitWrites(List<String> counterTables) {
        awaitWriters("uid_record", "content");
        awaitWriters("uid_worker_node", "mark");
        counterTables.stream()
                .filter(table -> counters.find(table).isPresent())
                .forEach(table -> awaitWriters(table, "max_id"));
    }

    private void awaitWriters(String table, String column) {
        database.change(jdbc -> jdbc.execute(database.product.lockAgainstWriters(table, column)));
    }

    @Override
    public int largestBatch() {
        return LARGEST_BATCH;
    }

    @Override
    public StoreTraits traits() {
        PlainProduct product = database.product;
        String url = connection.url();
        if (!product.isEmbedded()) {
            return new StoreTraits(LocalDatabases.reach(url), product.durability(database), serversLosses());
        }
        StoreTraits local = isInMemory() || product.isH2()
                ? LocalDatabases.forTestsOnly(url)
                : new StoreTraits(LocalDatabases.reach(url), product.durability(database), LocalDatabases.FILE_LOSSES);
        // A data source is the application's own, and on SQLite any of its transactions can lock the whole file.
        return new StoreTraits(
                local.reach(),
                local.durability(),
                local.losses(),
                product == PlainProduct.SQLITE && settings.dataSource() != null);
    }

    private Assurance serversLosses() {
        return database.tellsIncarnation()
                ? Assurance.sound(
                        "A change of server and tables that are made anew are noticed. A database that is set back in place counts as files put back.")
                : Assurance.hiddenFailovers(database.product.remedyForNoIncarnation());
    }

    @Override
    public List<Finding> check() {
        if (!settings.createSchema() && !formatKnown && !hasSchema()) {
            return List.of(tablesAreMissing(database.product.script("schema.sql")));
        }
        return List.of();
    }

    @Override
    public NodeTable nodeTable(String table) {
        return new PlainNodes(database, tables, table.isEmpty() ? PlainNodes.STANDARD : table);
    }

    /** An embedded database may close, or vanish, with its last connection. */
    @Override
    public void releaseConnection() {
        if (!database.product.isEmbedded()) {
            connection.releaseConnection();
        }
    }
}
