package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.Ledger;
import io.github.uidkit.store.NodeTable;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store in a SQL database that has a {@link Dialect}. Each batch of requests is a fixed number of statements. */
class JdbcStore extends SqlStore {
    /** For each table, a column that a statement can name. */
    private static final Map<String, String> COLUMNS =
            new TreeMap<>(Map.of("uid_record", "content", "uid_worker_node", "mark", "uid_counter", "max_id"));

    private final Database database;
    private final Tables tables;
    private final WorkerRows workers;
    private final CounterRows counters;

    private boolean formatKnown;
    private boolean examined;
    private boolean inProcess = true;
    private final boolean mayCreate;
    private final boolean trustsDurability;
    private @Nullable Ledger ledger;

    JdbcStore(Database database, StoreSettings settings) {
        super(database);
        this.database = database;

        mayCreate = settings.createSchema();
        trustsDurability = settings.trustDurability();

        tables = new Tables(database, settings.createSchema());
        workers = new WorkerRows(database);
        counters = new CounterRows(database, tables);
    }

    @Override
    public void prepare() {
        tables.createUnless(this::isReady, "uid_schema", "schema.sql", UnaryOperator.identity());
        if (!examined) {
            examineTables();
            examined = true;
        }
    }

    /** Refuses tables that cannot keep a commit. This runs once, when they are known to exist. */
    void examineTables() {
        tables.find("uid_record", "");
        tables.find("uid_worker_node", "");
        inProcess = database.dialect().isInProcess();
    }

    /** False if the catalog proves the table missing. Reading it anyway would put an error in the driver's log. */
    boolean maySchemaExist() {
        return !tables.isUnlisted(tables.spellings("uid_schema"));
    }

    private boolean hasSchema() {
        formatKnown = maySchemaExist()
                && StoreFormat.check(
                                database.readOr(
                                        0,
                                        SqlErrors::isMissingOrHidden,
                                        session -> Integer.valueOf(
                                                session.value("COALESCE(MAX(version), 0) FROM uid_schema"))),
                                database.toString())
                        > 0;
        return formatKnown;
    }

    /** If the schema is missing, what was learnt about the tables is out of date, and a table of its name in another case is refused. */
    private boolean isReady() {
        if (!hasSchema()) {
            tables.forget();
            tables.find("uid_schema", "");
        }
        return formatKnown;
    }

    @Override
    public Incarnation incarnation() {
        return database.server.incarnation();
    }

    @Override
    public StoreTraits traits() {
        return database.dialect().traits(database, formatKnown || hasSchema());
    }

    @Override
    public List<Finding> check() {

        try {
            database.server.requireWritable();
        } catch (UidUnavailableException readOnly) {
            return List.of(Finding.fail("rights", String.valueOf(readOnly.getMessage()), ""));
        }
        return Stream.concat(Stream.of(rights()), database.dialect().check(database).stream())
                .toList();
    }

    private Finding rightsToMissingTables() {
        String script = database.dialect().script("schema.sql");
        if (!mayCreate) {
            return tablesAreMissing(script);
        }
        return database.read(database.dialect()::mayCreateTables)
                ? Finding.ok(
                        "rights", "UidKit's tables are not there yet. The first start creates them, if this user may.")
                : Finding.fail(
                        "rights",
                        "UidKit's tables are not there yet, and this user may not create them.",
                        "Make it the database's owner, grant it CREATE on its schema, or have " + dbaRuns(script));
    }

    /** EXPLAIN checks a statement's rights, and does not run it. The closing query sends what the session has queued. */
    private boolean mayWrite(String table) {
        String column = COLUMNS.get(table);
        return database.readOr(false, SqlErrors::needsPerson, session -> {
            session.update(Sql.of("EXPLAIN UPDATE " + table + " SET " + column + " = " + column + " WHERE 1 = 0"));
            session.update(Sql.of("EXPLAIN INSERT INTO " + table + " SELECT * FROM " + table + " WHERE 1 = 0"));
            return session.result(Sql.of("SELECT 1"), rows -> true).isPresent();
        });
    }

    private Finding rights() {
        if (!formatKnown && !hasSchema()) {
            return rightsToMissingTables();
        }
        List<String> denied =
                COLUMNS.keySet().stream().filter(table -> !mayWrite(table)).toList();
        return denied.isEmpty()
                ? Finding.ok("rights", "This user may read and write UidKit's tables.")
                : new Finding(
                        denied.contains("uid_record") ? Finding.Level.FAIL : Finding.Level.WARN,
                        "rights",
                        "This user may not write " + String.join(", ", denied) + ".",
                        "Grant SELECT, INSERT and UPDATE on each that its generators use.");
    }

    @Override
    public OptionalLong clockMillis() {
        return database.read(session -> {
            Optional<String> clock = session.dialect.clock();
            return clock.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(session.value(clock.get())));
        });
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        return readIfPrepared(Collections.nCopies(keys.size(), Optional.empty()), session -> records(session, keys));
    }

    @Override
    public Page listNameKeys(Optional<String> from) {
        return readIfPrepared(
                Page.whole(List.of()),
                session -> session.pageWhere("uid_record", "record_key", Sql.of("record_key NOT LIKE '%/%'"), from));
    }

    @Override
    public Page listKeys(Optional<String> from) {
        return readIfPrepared(Page.whole(List.of()), session -> session.page("uid_record", "record_key", from));
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return counters.listTags(table, prefix, from);
    }

    /** A transaction locks what it writes before it checks its fence, so whoever gets those locks has waited for it. */
    @Override
    public void awaitWrites(List<String> counterTables) {
        awaitWriters("uid_record", "content");
        awaitWriters("uid_worker_node", "mark");
        counterTables.forEach(table -> counters.find(table).ifPresent(found -> awaitWriters(found.name(), "max_id")));
    }

    private void awaitWriters(String table, String column) {
        database.read(
                session -> session.result(Sql.of(session.dialect.lockAgainstWriters(table, column)), rows -> true));
    }

    /** The tables may never have been made, or may have been dropped since they were last seen, as during a restore. */
    final <T> T readIfPrepared(T otherwise, Session.Work<T> query) {
        return formatKnown || hasSchema() ? database.readOr(otherwise, SqlErrors::isMissingTable, query) : otherwise;
    }

    private static List<Optional<String>> records(Session session, List<String> keys) throws SQLException {
        Map<String, String> found = new HashMap<>();
        Sql query = session.dialect
                .lookUp(
                        "uid_record",
                        "record_key",
                        "content",
                        IntStream.range(0, keys.size()).boxed().collect(Collectors.toMap(i -> i, keys::get)))
                .orElseGet(() -> Sql.of("SELECT 0, content, record_key FROM uid_record WHERE record_key IN (")
                        .then(Sql.join(", ", keys, key -> Sql.of("?", key)))
                        .then(")"));
        session.query(query, row -> Map.entry(row.getString(3), row.getString(2)))
                .forEach(each -> found.put(each.getKey(), each.getValue()));
        return keys.stream().map(key -> Optional.ofNullable(found.get(key))).toList();
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        List<RecordWrite> replacing =
                writes.stream().filter(write -> write.expected() != null).toList();
        Function<RecordWrite, Sql> applies = write ->
                Sql.of("record_key = ? AND content = ?", write.key(), Objects.requireNonNull(write.expected()));
        return database.write(database.server.fenced(
                writes.stream().map(RecordWrite::fence).toList(), session -> {
                    session.insertNew(
                            "uid_record",
                            List.of("record_key", "content"),
                            1,
                            writes.stream()
                                    .filter(write -> write.expected() == null)
                                    .sorted(Comparator.comparing(RecordWrite::key))
                                    .map(write -> List.of(Sql.of("?", write.key()), Sql.of("?", write.text())))
                                    .toList());
                    if (!replacing.isEmpty()) {
                        session.update(Sql.of("UPDATE uid_record SET content = ")
                                .then(Sql.choose(replacing, applies, write -> Sql.of("?", write.text())))
                                .then(" WHERE ")
                                .then(Sql.join(" OR ", replacing, applies)));
                    }
                    return records(
                            session, writes.stream().map(RecordWrite::key).toList());
                }));
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return workers.read(pool, low, high);
    }

    @Override
    public List<Census> search(List<Search> searches) {
        return workers.search(searches);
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
    public boolean insertWithRecord(NewCounter counter, long amount, RecordWrite record) {
        return counters.insertWithRecord(counter, amount, record);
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
    public NodeTable nodeTable(String table) {
        return new NodeRows(database, tables, table);
    }

    @Override
    public synchronized Optional<Ledger> ledger() {
        ledger = ledger == null ? new JdbcLedger(database) : ledger;
        return Optional.of(ledger);
    }

    @Override
    public void requireFitForNewName(Optional<String> counterTable) {
        if (counterTable.isEmpty()) {
            return;
        }
        tables.requireNoTwin(counterTable.get());
        if (!trustsDurability && database.dialect().spreadsWrites(database)) {
            throw new UidSettingsException(
                    database
                            + " shares its clients among servers that are no cluster, so each server would give the same numbers."
                            + " Name one server in the URL, or use stepped stores. If only one of them ever takes writes, set uid.store.trust-durability=true.");
        }
    }

    @Override
    public void releaseConnection() {
        if (!inProcess) {
            database.releaseConnection();
        }
    }
}
