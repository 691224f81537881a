package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.status.Finding;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** MySQL and MariaDB, through either driver. */
final class MySqlDialect extends Dialect {
    static final Dialect MYSQL = new MySqlDialect("com.mysql:mysql-connector-j", "com.mysql.cj.jdbc.Driver", true);
    static final Dialect MARIADB =
            new MySqlDialect("org.mariadb.jdbc:mariadb-java-client", "org.mariadb.jdbc.Driver", false);

    /** Identifies this run of the server: the last part of its UUIDs is drawn anew at each start. */
    private static final String BOOT = "SUBSTR(UUID(), 20)";

    /** With a binary log, a commit that the log has lost is rolled back after a crash. */
    private static final String DURABLE =
            "(@@innodb_flush_log_at_trx_commit = 3 OR (@@innodb_flush_log_at_trx_commit = 1 AND (@@log_bin = 0 OR @@sync_binlog = 1)))";

    /** The ways to ask whether the server takes writes. Aurora's readers set only InnoDB's variable, which some servers lack. */
    private static final List<String> WRITABLE =
            List.of(isOff("@@global.read_only") + " AND " + isOff("@@innodb_read_only"), isOff("@@global.read_only"));

    private final boolean usesConnectorJ;

    private MySqlDialect(String coordinates, String driverClass, boolean usesConnectorJ) {
        super(coordinates, driverClass, "mysql");
        this.usesConnectorJ = usesConnectorJ;
    }

    @Override
    List<Sql> insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows) {
        return List.of(Sql.of("INSERT IGNORE").then(values(table, columns, rows)));
    }

    /**
     * A clone in a container can have its original's host name and port, so the server is also known by this run of it.
     * MariaDB alone reads the comments. The first holds the second at which it started. It draws the rest from the clock and the
     * network card, so two that start together on one host can differ only in the address on which they listen.
     */
    @Override
    String place(Connection connection) {
        return "SELECT CONCAT_WS(':', @@hostname, @@port, " + BOOT
                + " /*M! , UUID_SHORT() >> 24 */ /*M!100303 , @@bind_address */), COALESCE(DATABASE(), ''), ''";
    }

    /** Sets the lock timeout to 0 on MariaDB, which alone runs the {@code M!} comment, and to MySQL's least value of a second. */
    @Override
    <T> T withoutLockWaits(Session session, Session.Work<T> work) throws SQLException {
        String usual = session.value("@@innodb_lock_wait_timeout");
        session.update(Sql.of("SET innodb_lock_wait_timeout = 1 /*M! - 1 */"));
        try {
            return work.in(session);
        } finally {
            session.update(Sql.of("SET innodb_lock_wait_timeout = " + Long.parseLong(usual)));
        }
    }

    @Override
    boolean readsTakeLocks(Connection connection) throws SQLException {
        return connection.getTransactionIsolation() == Connection.TRANSACTION_SERIALIZABLE;
    }

    /** The optimizer would scan a small table, and wait for each locked row on its way. */
    @Override
    String byPrimaryKey(String table) {
        return table + " FORCE INDEX (PRIMARY)";
    }

    /** InnoDB's locking scan also waits for rows that have been inserted and not yet committed. */
    @Override
    String lockAgainstWriters(String table, String column) {
        return "SELECT MAX(" + column + ") FROM " + table + " FOR UPDATE";
    }

    @Override
    Map<String, String> options(Duration timeout) {
        String millis = Long.toString(timeout.toMillis());
        return Map.of("connectTimeout", millis, "socketTimeout", millis);
    }

    /** Connector/J's own failover makes every host but the first read-only, and waits on a silent one again and again. */
    @Override
    boolean takesOneHost(String url) {
        return url.startsWith("jdbc:mysql://");
    }

    @Override
    boolean reads(Driver driver, String url) throws SQLException {
        return driver.acceptsURL(url) && driver.getPropertyInfo(url, new Properties()) != null;
    }

    /** Both drivers report an unsigned INT as a BIGINT. */
    @Override
    int columnType(ResultSetMetaData described, int column) throws SQLException {
        return described.getColumnTypeName(column).matches("(?i)INT(EGER)? UNSIGNED")
                ? Types.INTEGER
                : described.getColumnType(column);
    }

    @Override
    Optional<Sql> tablesNamed(String schema, String table) {
        return Optional.of(Sql.of(
                "SELECT t.table_name, CASE WHEN e.transactions <> 'YES' THEN CONCAT('has the engine ', t.engine, '. Run ALTER TABLE ... ENGINE = InnoDB') END"
                        + " FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine"
                        + " WHERE t.table_schema = " + (schema.isEmpty() ? "DATABASE()" : "'" + schema + "'")
                        + " AND LOWER(t.table_name) = LOWER(?)",
                table));
    }

    @Override
    boolean listsEveryTable(Database database) {
        String mayRead =
                " WHERE privilege_type = 'SELECT' AND grantee = CONCAT('''', REPLACE(CURRENT_USER(), '@', '''@'''), '''')";
        return holds(
                database,
                "EXISTS (SELECT 1 FROM information_schema.user_privileges" + mayRead
                        + ") OR EXISTS (SELECT 1 FROM information_schema.schema_privileges" + mayRead
                        + " AND DATABASE() LIKE table_schema)");
    }

    @Override
    Optional<String> clock() {
        return Optional.of("UNIX_TIMESTAMP() * 1000");
    }

    /**
     * The state begins with this run of the server, so that every restart is looked into, though the proofs may show it harmless.
     * It includes the times at which the counter and worker tables were created, because a dump is restored one table at
     * a time. The detail starts with the text that 0.2.0 stored. MySQL has a server UUID, so it is recognised under a new host
     * name; MariaDB is known by its host name.
     */
    @Override
    List<Probe> probes() {
        return Stream.concat(
                        WRITABLE.stream().flatMap(takesWrites -> probes(takesWrites).stream()),
                        WRITABLE.stream().map(takesWrites -> new Probe(writable(takesWrites, "''"), "''")))
                .toList();
    }

    private List<Probe> probes(String takesWrites) {
        List<Probe> probes = new ArrayList<>();
        for (String uuid : usesConnectorJ ? List.of("@@server_uuid, ", "") : List.of("")) {
            String host = "@@global.server_id, @@hostname, @@port, " + uuid;
            String run = "IF(" + DURABLE + ", '', " + BOOT + ")";
            String former = "CONCAT_WS('/', " + host + "IF(@@innodb_flush_log_at_trx_commit IN (1, 3), '', " + BOOT
                    + "), " + created("uid_schema") + ")";
            String server = "CONCAT_WS('/', @@global.server_id, " + (uuid.isEmpty() ? "@@hostname, " : uuid)
                    + "@@port, " + run + ")";
            probes.add(new Probe(
                    writable(
                            takesWrites,
                            "CONCAT(" + BOOT + ", '~', CONCAT_WS('/', " + host + run + "), '|', CONCAT_WS('/', "
                                    + created("uid_counter") + ", " + created("uid_worker_node") + "))"),
                    "CONCAT_WS('|', " + former + ", " + server + ", COALESCE(" + created("uid_schema")
                            + ", ''), COALESCE(" + created("uid_record") + ", ''))"));
        }

        return probes;
    }

    private static String created(String table) {
        return "(SELECT UNIX_TIMESTAMP(create_time) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = '"
                + table + "')";
    }

    private static String isOff(String variable) {
        return "CAST(" + variable + " AS CHAR) IN ('0', 'OFF')";
    }

    private static String writable(String takesWrites, String state) {
        return "IF(" + takesWrites + ", " + state + ", '" + READ_ONLY + "')";
    }

    /** Only MariaDB gets them, since the look-alikes of MySQL differ in what they do with {@code LAST_INSERT_ID(value)}. */
    @Override
    boolean hasSingleWrites() {
        return !usesConnectorJ;
    }

    /** A replica that ran the statement itself would find the fence broken, so the binary log must be off or able to log rows. */
    @Override
    boolean replicatesSingleWrites(Connection connection) throws SQLException {
        return Session.read(connection, session -> session.value("@@log_bin = 0 OR @@binlog_format <> 'STATEMENT'"))
                .equals("1");
    }

    /** The record is read before the counter is locked. Unless it is held, a move could break the fence and miss this write. */
    @Override
    String fenceLock() {
        return " LOCK IN SHARE MODE";
    }

    /** ProxySQL does not take autocommit=0 for a transaction. */
    @Override
    boolean announcesTransactions() {
        return true;
    }

    /**
     * Either of two tables' creation times proves that no dump made them anew: that changes both, and OPTIMIZE TABLE only one. Old rows
     * can also be loaded into the same tables with no sign, so a server that has run throughout does not rule out an old copy.
     */
    @Override
    Incarnation incarnation(String state, String detail) {
        String[] parts = detail.split("\\|", -1);
        List<String> proofs = IntStream.of(1, 2)
                .filter(i -> !parts[i + 1].isEmpty())
                .mapToObj(i -> parts[1] + "|" + i + "|" + parts[i + 1])
                .toList();
        return new Incarnation(
                state,
                proofs.isEmpty() ? List.of(state.substring(state.indexOf('~') + 1)) : proofs,
                parts[0],
                state.substring(state.lastIndexOf('|') + 1));
    }

    @Override
    boolean spreadsWrites(Database database) {
        return (database.url().contains(":loadbalance:") || database.url().contains(":load-balance:"))
                && !isCluster(database);
    }

    @Override
    boolean isCluster(Database database) {
        return status(database, "wsrep_cluster_size") > 0
                || (usesConnectorJ
                        && (holds(database, "@@group_replication_single_primary_mode = 0")
                                || holds(database, "@@tidb_current_ts IS NOT NULL")));
    }

    @Override
    StoreTraits traits(Database database, boolean prepared) {
        if (!database.server.tellsIncarnation() && isCluster(database)) {
            return new StoreTraits(
                    StoreTraits.Reach.NETWORK,
                    Assurance.sound("Each commit is on several servers."),
                    Assurance.weak(
                            "On such a cluster UidKit notices no loss of writes.",
                            "Run `uid recover --config YOUR_SETTINGS_FILE` after a restore, or after starting the cluster from a node that was behind."));
        }
        return new StoreTraits(
                StoreTraits.Reach.NETWORK,
                holds(database, DURABLE)
                        ? Assurance.sound("Each commit waits for the disk.")
                        : Assurance.weak(
                                "A crash can lose commits, so each restart is recovered from, and leaves a gap.",
                                "Set innodb_flush_log_at_trx_commit=1, and with a binary log sync_binlog=1."),
                database.server.tellsIncarnation()
                        ? Assurance.sound(
                                "A change of server is noticed, and so is a restored dump that makes the tables anew.")
                        : Assurance.hiddenFailovers(""));
    }

    @Override
    List<Finding> check(Database database) {
        if (isCluster(database)) {
            return List.of(Finding.ok(
                    "second primary", "It says that it is a cluster whose servers all take writes and lose none."));
        }
        boolean rivals = spreadsWrites(database)
                || status(database, "Slaves_running") > 0
                || (usesConnectorJ && database.othersWrites.keepArriving());
        return List.of(
                rivals
                        ? Finding.warn(
                                "second primary",
                                "It takes writes, and also replicates another server's or shares clients with one. If clients write to both, IDs repeat.",
                                "Send all clients to one server and make the other read-only; or give each server a database of its own, as stepped stores.")
                        : Finding.ok("second primary", "None shows."));
    }

    private static boolean holds(Database database, String condition) {
        return database.server.ask("IF(" + condition + ", 1, 0)").equals(Optional.of("1"));
    }

    private static long status(Database database, String name) {
        return database
                .readOr(
                        List.<Long>of(),
                        SqlErrors::needsPerson,
                        session ->
                                session.query(Sql.of("SHOW GLOBAL STATUS LIKE '" + name + "'"), row -> row.getLong(2)))
                .stream()
                .findFirst()
                .orElse(0L);
    }
}
