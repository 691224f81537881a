package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.ClientLibrary;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore.Counter;
import io.github.uidkit.store.BatchStore.Pool;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.Ledger;
import io.github.uidkit.store.NodeTable;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The store for a data source, or for a URL that does not tell which product it leads to. A store is opened without connecting,
 * so this one passes each call on: to {@link JdbcStore} if the first connection shows a {@link Dialect}, else to {@link PlainStore}.
 */
final class StoreByProduct extends SqlStore {
    private final Database database;
    private final StoreSettings settings;
    private final JdbcStore withDialect;
    private @Nullable SqlStore chosen;

    StoreByProduct(Database database, StoreSettings settings) {
        super(database);
        this.database = database;
        this.settings = settings;
        withDialect = new JdbcStore(database, settings);
    }

    private SqlStore store() {
        if (chosen == null && database.hasDialect()) {
            chosen = withDialect;
        } else if (chosen == null) {
            ClientLibrary.require(
                    "org.springframework.jdbc.core.JdbcTemplate", "org.springframework:spring-jdbc", settings);
            chosen = new PlainStore(database, settings);
        }
        return chosen;
    }

    @Override
    public void prepare() {
        store().prepare();
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        return store().readRecords(keys);
    }

    @Override
    public Page listNameKeys(Optional<String> from) {
        return store().listNameKeys(from);
    }

    @Override
    public Page listKeys(Optional<String> from) {
        return store().listKeys(from);
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        return store().writeRecords(writes);
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return store().readRows(pool, low, high);
    }

    @Override
    public List<Census> search(List<Search> searches) {
        return store().search(searches);
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        return store().writeRows(writes);
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return store().readClaims(pool, worker);
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> wanted) {
        return store().readCounters(wanted);
    }

    @Override
    public void insertCounters(List<NewCounter> wanted) {
        store().insertCounters(wanted);
    }

    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        return store().add(additions);
    }

    @Override
    public boolean insertWithRecord(NewCounter counter, long amount, RecordWrite record) {
        return store().insertWithRecord(counter, amount, record);
    }

    @Override
    public OptionalLong addUpTo(Addition addition, long ceiling) {
        return store().addUpTo(addition, ceiling);
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return store().listTags(table, prefix, from);
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        store().deleteCounters(table, tags);
    }

    @Override
    public void awaitWrites(List<String> counterTables) {
        store().awaitWrites(counterTables);
    }

    @Override
    public Incarnation incarnation() {
        return store().incarnation();
    }

    @Override
    public StoreTraits traits() {
        return store().traits();
    }

    @Override
    public OptionalLong clockMillis() {
        return store().clockMillis();
    }

    @Override
    public List<Finding> check() {
        return store().check();
    }

    @Override
    public void requireFitForNewName(Optional<String> counterTable) {
        store().requireFitForNewName(counterTable);
    }

    @Override
    public void inBulk(Runnable work) {
        store().inBulk(work);
    }

    @Override
    public int largestBatch() {
        return store().largestBatch();
    }

    /** On a product with no dialect, it refuses the start of a gap-free series. */
    @Override
    public Optional<Ledger> ledger() {
        return withDialect.ledger();
    }

    @Override
    public NodeTable nodeTable(String table) {
        return store().nodeTable(table);
    }

    @Override
    public void releaseConnection() {
        if (chosen != null) {
            chosen.releaseConnection();
        }
    }
}
