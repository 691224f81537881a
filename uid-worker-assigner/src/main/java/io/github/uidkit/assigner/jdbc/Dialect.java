package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.status.Finding;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.SqlAccess;
import io.github.uidkit.store.StoreTraits;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** All that differs between the databases that {@link JdbcStore} serves. Any other product is a {@link PlainProduct}. */
abstract class Dialect {
    /** What a {@link Probe}'s state is on a server that must not be written to. */
    static final String READ_ONLY = "read-only";

    /** The probe of a server that cannot tell when it has lost writes. */
    static final Probe BLIND = new Probe("''", "''");

    final String coordinates;
    final String driverClass;
    private final String scripts;

    /**
     * Two expressions that tell a server's incarnation.
     *
     * @param state its text, or {@link #READ_ONLY}; every write reads this, so it is cheap
     * @param detail the rest of what {@link #incarnation} needs
     */
    record Probe(String state, String detail) {
        /** Whether it tells only whether the server takes writes. */
        boolean isBlind() {
            return detail.equals(BLIND.detail);
        }
    }

    Dialect(String coordinates, String driverClass, String scripts) {
        this.coordinates = coordinates;
        this.driverClass = driverClass;
        this.scripts = scripts;
    }

    /** By the name in a URL, or the product's. */
    static Optional<Dialect> named(String name) {
        return Optional.ofNullable(
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "h2" -> H2Dialect.INSTANCE;
                    case "postgresql" -> PostgresDialect.INSTANCE;
                    case "mysql" -> MySqlDialect.MYSQL;
                    case "mariadb" -> MySqlDialect.MARIADB;
                    default -> null;
                });
    }

    /** Empty for a product that only the {@link PlainStore} serves. */
    static Optional<Dialect> find(Connection connection) throws SQLException {
        return named(connection.getMetaData().getDatabaseProductName());
    }

    static Dialect of(Connection connection) throws SQLException {
        return find(connection).orElseThrow();
    }

    /** Whether this database accepts the dialect's statements. If not, the {@link PlainStore} serves it. */
    boolean serves(Connection connection) throws SQLException {
        return true;
    }

    /** Where a shipped script is on the class path. */
    final String script(String name) {
        return "io/github/uidkit/schema/" + scripts + "/" + name;
    }

    /** The statement of the shipped schema that makes a counter table, for one of another name. */
    static String counterTable(String schema, String table) {
        return schema.replaceFirst(
                "(?s).*CREATE TABLE IF NOT EXISTS uid_counter([^;]*;).*", "CREATE TABLE IF NOT EXISTS " + table + "$1");
    }

    static Sql firstRows(Sql query, int limit) {
        return Sql.of("(").then(query).then(" LIMIT " + limit + ")");
    }

    static Sql values(String table, List<String> columns, List<List<Sql>> rows) {
        return Sql.of(" INTO " + table + " (" + String.join(", ", columns) + ") VALUES ")
                .then(Sql.join(
                        ", ",
                        rows,
                        row -> Sql.of("(")
                                .then(Sql.join(", ", row, cell -> cell))
                                .then(")")));
    }

    /** Statements that insert those of one or more rows whose keys are not there yet. */
    abstract List<Sql> insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows);

    /**
     * A query that finds each of several keys through the table's index, if this product needs one of its own for that. Each row has a
     * key's number, the column, and the key.
     */
    Optional<Sql> lookUp(String table, String keyColumn, String column, Map<Integer, String> keys) {
        return Optional.empty();
    }

    /** False if this user is known to lack the right to create tables. */
    boolean mayCreateTables(Session session) throws SQLException {
        return true;
    }

    /** A query for a {@link Place}'s server, schema and reach. It must not fail, since it may run in a caller's transaction. */
    abstract String place(Connection connection) throws SQLException;

    /** Whether a transaction that begins with a read must say so, because a proxy would send that read to a replica. */
    boolean announcesTransactions() {
        return false;
    }

    /** Does work that fails, rather than wait, where another transaction holds a row. */
    <T> T withoutLockWaits(Session session, Session.Work<T> work) throws SQLException {
        return work.in(session);
    }

    /** Whether the connection's isolation level makes a plain read wait for a row that another transaction holds. */
    boolean readsTakeLocks(Connection connection) throws SQLException {
        return false;
    }

    /** How an UPDATE names one of UidKit's tables, so that it touches only the rows whose keys it lists. */
    String byPrimaryKey(String table) {
        return table;
    }

    /** A statement that waits for every transaction that has written to a table. The column is one that has no index. */
    String lockAgainstWriters(String table, String column) {
        return "SELECT " + column + " FROM " + table + " FOR UPDATE";
    }

    /** What this server would survive. It only reads, and UidKit's tables are there only if {@code prepared} says so. */
    abstract StoreTraits traits(Database database, boolean prepared);

    /** What {@code uid check} says of other servers that may take writes too. */
    List<Finding> check(Database database) {
        return List.of();
    }

    /** The driver's options that UidKit needs, unless the user has set them. */
    Map<String, String> options(Duration timeout) {
        return Map.of();
    }

    /** Whether the driver can read a URL, as far as that shows without connecting. */
    boolean reads(Driver driver, String url) throws SQLException {
        return driver.acceptsURL(url);
    }

    /** Whether the hosts of a URL are better given to the driver one at a time. */
    boolean takesOneHost(String url) {
        return false;
    }

    /** Whether the database lives in this process, and ends with its last connection. */
    boolean isInProcess() {
        return false;
    }

    /** Whether BEGIN and COMMIT go as plain text, several statements go in one round trip, and a write can return rows. */
    boolean pipelines() {
        return false;
    }

    /** Whether a write that checks its own fence may be sent as a transaction of one statement. */
    boolean hasSingleWrites() {
        return pipelines();
    }

    /** Whether such a write on this connection would reach the server's replicas. */
    boolean replicatesSingleWrites(Connection connection) throws SQLException {
        return true;
    }

    /** What follows the query with which such a write reads its fence's record. */
    String fenceLock() {
        return "";
    }

    /** Keeps a statement from being stored on the server under a name. */
    void keepUnnamed(PreparedStatement statement) throws SQLException {}

    /** The same for all that some work sends, and for the driver's own COMMIT and ROLLBACK. */
    <T> T keepingUnnamed(Connection connection, SqlAccess.Work<T> work) throws SQLException {
        return work.on(connection);
    }

    /** Whether a connection is proved to stay with one session of the server, so that statements may be named. */
    boolean isUnpooled(Connection connection) throws SQLException {
        return false;
    }

    /** Whether a key's index serves {@code LIKE 'prefix%'}. */
    boolean findsPrefixesInIndex() {
        return true;
    }

    /** Whether a plain table name is stored in lower case, so that any other spelling must be quoted. */
    boolean foldsNames() {
        return false;
    }

    /** A column's {@link Types JDBC type}. */
    int columnType(ResultSetMetaData described, int column) throws SQLException {
        return described.getColumnType(column);
    }

    /** Lists the tables of a name, in any case: each one's name, and why it cannot keep a commit, if that is so. */
    Optional<Sql> tablesNamed(String schema, String table) {
        return Optional.empty();
    }

    /** Whether a table that is not listed is missing for certain, and not merely hidden from this user. */
    boolean listsEveryTable(Database database) {
        return false;
    }

    /** The server's clock in milliseconds, unless it is this process's own. */
    Optional<String> clock() {
        return Optional.empty();
    }

    /** The ways to tell the incarnation, best first, since compatible servers lack some. The last ones are blind. */
    List<Probe> probes() {
        return List.of(BLIND);
    }

    /** Whether the server says that it is one of a cluster whose servers all take writes and lose none. */
    boolean isCluster(Database database) {
        return false;
    }

    /** Whether the URL sends each connection to any of several servers that do not act as one. */
    boolean spreadsWrites(Database database) {
        return false;
    }

    /** Throws an outage while a restore has made UidKit's tables, and has not finished with them. */
    void requireWhole(Database database) {}

    /** From what a probe gave. */
    Incarnation incarnation(String state, String detail) {
        return Incarnation.of(state);
    }
}
