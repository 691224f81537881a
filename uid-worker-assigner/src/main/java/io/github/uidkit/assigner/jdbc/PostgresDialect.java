package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.SqlAccess;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import java.net.URL;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * PostgreSQL. Its driver keeps named statements on the server, its own COMMIT among them, and behind a pooler in
 * transaction mode those cross between clients. So nothing is named, unless the connection is proved to have no pooler.
 */
final class PostgresDialect extends Dialect {
    private static final int MANY_KEYS = 10;
    private static final String CONNECTION = "org.postgresql.PGConnection";
    static final Dialect INSTANCE = new PostgresDialect();

    /** The driver logs a URL that it cannot read, password and all, so it is given none. */
    private static final Pattern URL = Pattern.compile(
            "(?s)jdbc:postgresql:(?://(?:(?:[\\w.-]*|\\[[^]/@]*])(?::\\d{1,5})?(?:,(?:[\\w.-]+|\\[[^]/@]*])(?::\\d{1,5})?)*/)?|(?!/)|/)[^/?]*(?:\\?(?:[^%]|%\\p{XDigit}{2})*+)?");

    private static final String TIMELINE = "substr(pg_walfile_name(pg_current_wal_lsn()), 1, 8)";
    private static final String STARTED = "EXTRACT(EPOCH FROM pg_postmaster_start_time())::text";

    /** A restore from a dump writes this row anew. */
    private static final String SCHEMA_ROW =
            "(SELECT '/' || tableoid || '/' || xmin FROM uid_schema WHERE version = 1)";

    /** A clone made with {@code CREATE DATABASE ... TEMPLATE} differs from its original in this alone. */
    private static final String DATABASE =
            "(SELECT '|' || oid FROM pg_catalog.pg_database WHERE datname = current_database())";

    /** Gives an empty text. As a side effect it turns {@code synchronous_commit} on for this transaction, if that was off. */
    private static final String SYNC =
            "CASE current_setting('synchronous_commit') WHEN 'off' THEN substr(set_config('synchronous_commit', 'local', true), 1, 0) ELSE '' END";

    private PostgresDialect() {
        super("org.postgresql:postgresql", "org.postgresql.Driver", "postgresql");
    }

    @Override
    List<Sql> insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows) {
        return List.of(Sql.of("INSERT").then(values(table, columns, rows)).then(" ON CONFLICT DO NOTHING"));
    }

    /** Given a list of keys the planner scans a table of some size whole, and a union takes it longer to plan than to run. */
    @Override
    Optional<Sql> lookUp(String table, String keyColumn, String column, Map<Integer, String> keys) {
        return keys.size() < MANY_KEYS
                ? Optional.empty()
                : Optional.of(Sql.of("SELECT k.item, t." + column + ", k.wanted FROM (VALUES ")
                        .then(Sql.join(
                                ", ", keys.entrySet(), key -> Sql.of("(" + key.getKey() + ", ?)", key.getValue())))
                        .then(") k (item, wanted), LATERAL (SELECT " + column + " FROM " + table + " WHERE " + keyColumn
                                + " = k.wanted OFFSET 0) t"));
    }

    @Override
    boolean mayCreateTables(Session session) throws SQLException {
        return session.value("has_schema_privilege(current_schema(), 'CREATE')::text")
                .equals("true");
    }

    /** CockroachDB lacks the function for the start time, and is then known by its URL alone. */
    @Override
    String place(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT 1 FROM pg_catalog.pg_proc WHERE proname = 'pg_postmaster_start_time'")) {
            keepUnnamed(statement);
            try (ResultSet function = statement.executeQuery()) {
                return "SELECT " + (function.next() ? STARTED : "NULL")
                        + ", current_database() || '.' || array_to_string(current_schemas(false), ','), current_database()";
            }
        }
    }

    @Override
    <T> T withoutLockWaits(Session session, Session.Work<T> work) throws SQLException {
        return session.waitingForNoLock(work);
    }

    @Override
    Map<String, String> options(Duration timeout) {
        String seconds = Long.toString(timeout.toSeconds() + 1);
        return Map.of("connectTimeout", seconds, "socketTimeout", seconds);
    }

    @Override
    boolean reads(Driver driver, String url) throws SQLException {
        return URL.matcher(url).matches() && driver.acceptsURL(url);
    }

    @Override
    boolean pipelines() {
        return true;
    }

    /** Row locks would miss a row that has been inserted and not yet committed. */
    @Override
    String lockAgainstWriters(String table, String column) {
        return "LOCK TABLE " + table + " IN SHARE MODE";
    }

    @Override
    void keepUnnamed(PreparedStatement statement) throws SQLException {
        swapThreshold(statement, "org.postgresql.PGStatement", 0);
    }

    @Override
    <T> T keepingUnnamed(Connection connection, SqlAccess.Work<T> work) throws SQLException {
        int usual = swapThreshold(connection, CONNECTION, 0);
        try {
            return work.on(connection);
        } finally {
            if (!connection.isClosed()) {
                swapThreshold(connection, CONNECTION, usual);
            }
        }
    }

    /** Sets after how many uses the driver names a statement, with 0 for never, and returns what it was. */
    private static int swapThreshold(Wrapper wrapper, String type, int uses) throws SQLException {
        Optional<Class<?>> own = Beans.type(type, wrapper);
        if (own.isEmpty() || !wrapper.isWrapperFor(own.get())) {
            return uses;
        }
        try {
            Object driversOwn = wrapper.unwrap(own.get());
            int before = (int) own.get().getMethod("getPrepareThreshold").invoke(driversOwn);
            own.get().getMethod("setPrepareThreshold", int.class).invoke(driversOwn, uses);
            return before;
        } catch (ReflectiveOperationException e) {
            throw new UidSettingsException(
                    "This PostgreSQL driver cannot turn off named statements. Use a current one.", e);
        }
    }

    /** A pooler answers the login itself, so the process ID that the driver was given then differs from the serving process's. */
    @Override
    boolean isUnpooled(Connection connection) throws SQLException {
        String serving = Session.read(connection, session -> session.value("pg_backend_pid()"));
        return Beans.call(connection, "getBackendPID", Integer.class)
                .map(Object::toString)
                .filter(serving::equals)
                .isPresent();
    }

    /** It does so only under the collation C, which few databases have. */
    @Override
    boolean findsPrefixesInIndex() {
        return false;
    }

    @Override
    boolean foldsNames() {
        return true;
    }

    @Override
    Optional<Sql> tablesNamed(String schema, String table) {
        return Optional.of(Sql.of(
                "SELECT c.relname, CASE WHEN c.relpersistence <> 'p' THEN 'is unlogged or temporary. Run ALTER TABLE ... SET LOGGED' END"
                        + " FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE lower(c.relname) = lower(?)"
                        + " AND c.relkind IN ('r', 'p', 'v', 'f') AND CASE WHEN ? = '' THEN pg_table_is_visible(c.oid) ELSE n.nspname = lower(?) END",
                table,
                schema,
                schema));
    }

    @Override
    Optional<String> clock() {
        return Optional.of("CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)");
    }

    /**
     * The state, which every write reads, has the server's start time: a timeline can change only with a restart or on another
     * server. The detail has the timeline, in the form that 0.2.0 stored, and then the server's address. If the timeline may not
     * be read, the address is left out, since a promoted standby at the same address would look like the old primary.
     */
    @Override
    List<Probe> probes() {
        String rest = SCHEMA_ROW + " || CASE current_setting('fsync') WHEN 'off' THEN " + STARTED + " ELSE '' END";
        String address = " || '|' || COALESCE(host(inet_server_addr()), '') || ':' || current_setting('port')";
        String state = writable(STARTED + " || " + SCHEMA_ROW + " || " + DATABASE + " || " + SYNC);
        return List.of(
                new Probe(
                        state,
                        writable(TIMELINE + " || (SELECT system_identifier FROM pg_control_system()) || " + rest
                                + address)),
                new Probe(state, writable(TIMELINE + " || " + rest + address)),
                new Probe(state, rest),
                new Probe(writable("''"), "''"));
    }

    private static String writable(String state) {
        return "CASE current_setting('transaction_read_only') WHEN 'on' THEN '" + READ_ONLY + "' ELSE " + state
                + " END";
    }

    /** Nothing is lost if the server has not restarted, or has restarted at its address on its timeline. */
    @Override
    Incarnation incarnation(String state, String detail) {
        String former = detail.split("\\|", 2)[0];
        String[] runAndDatabase = state.split("\\|", 2);
        String run = runAndDatabase[0];
        return new Incarnation(
                state, former.equals(detail) ? List.of(run) : List.of(run, detail), former, runAndDatabase[1], true);
    }

    /** A dump fills the tables first and adds their keys last. Without its key a table would take two rows for one counter. */
    @Override
    void requireWhole(Database database) {
        Optional<String> keyless = database.server.ask(
                "COALESCE((SELECT MIN(name) FROM unnest(ARRAY['uid_record', 'uid_counter', 'uid_worker_node', 'uid_worker_claim']) name"
                        + " JOIN pg_catalog.pg_class c ON c.oid = to_regclass(name) AND c.relkind <> 'v'"
                        + " WHERE NOT EXISTS (SELECT 1 FROM pg_catalog.pg_index WHERE indrelid = c.oid AND indisunique)), '')");
        if (!keyless.orElse("").isEmpty()) {
            throw new UidUnavailableException(
                    "The table " + keyless.get() + " in " + database
                            + " has no primary key, as while a dump is being restored. If no restore is under way, add the key that the shipped schema has.");
        }
    }

    @Override
    StoreTraits traits(Database database, boolean prepared) {
        return new StoreTraits(
                StoreTraits.Reach.NETWORK,
                database.server.ask("current_setting('fsync')").equals(Optional.of("off"))
                        ? Assurance.weak(
                                "fsync is off, so a crash can lose or damage anything. Each restart is recovered from.",
                                "Set fsync=on.")
                        : Assurance.sound("Each of UidKit's commits waits for the disk."),
                losses(database.server, prepared));
    }

    private static Assurance losses(ServerState server, boolean prepared) {
        // Until UidKit's own table is there, one of the catalog's shows whether rows have the columns that a probe
        // reads.
        boolean tells = prepared
                ? server.tellsIncarnation()
                : server.ask(writable(STARTED
                                + " || (SELECT '/' || tableoid || '/' || xmin FROM pg_catalog.pg_class LIMIT 1)"))
                        .isPresent();
        if (!tells) {
            return Assurance.hiddenFailovers("");
        }
        return server.ask(writable(TIMELINE)).isPresent()
                ? Assurance.sound("A promotion, a restored dump and a copy at another address are noticed.")
                : Assurance.weak(
                        "This user may not read the WAL's position, so a failover cannot be told from a restart. Each is recovered from, and leaves a gap.",
                        "Grant EXECUTE on pg_current_wal_lsn() and pg_walfile_name(), where the server allows that.");
    }

    @Override
    List<Finding> check(Database database) {
        return List.of(
                Finding.ok("second primary", "A standby takes no writes, and UidKit checks that in each transaction."));
    }
}
