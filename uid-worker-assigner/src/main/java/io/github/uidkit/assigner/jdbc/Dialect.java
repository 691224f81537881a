package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that differs between the kinds of database. */
enum Dialect {
    H2("com.h2database:h2", "org.h2.Driver"),
    POSTGRESQL("org.postgresql:postgresql", "org.postgresql.Driver"),
    MYSQL("com.mysql:mysql-connector-j", "com.mysql.cj.jdbc.Driver"),
    MARIADB("org.mariadb.jdbc:mariadb-java-client", "org.mariadb.jdbc.Driver");

    /** What a {@link #states()} expression gives on a server that must not be written to. */
    static final String READ_ONLY = "read-only";

    private static final Set<String> MISSING = Set.of("42P01", "3F000", "42S02", "42S03", "42S04");

    /** MySQL gives this error in place of "no such table" to a user whose grants name other tables. */
    private static final int MYSQL_TABLE_DENIED = 1142;

    private static final Set<Integer> MYSQL_READ_ONLY = Set.of(1290, 1792, 1836);
    private static final Set<Integer> MYSQL_TOO_MANY = Set.of(1203, 1226);
    private static final Set<Integer> MYSQL_NEEDS_PERSON = Set.of(1046, 1130, 1364);

    /** The classes of SQL state that no wait cures: data, login, catalog, schema, syntax, rights, features and triggers. */
    private static final Set<String> NEEDS_PERSON =
            Set.of("0A", "21", "22", "23", "28", "3D", "3F", "42", "44", "45", "P0");

    final String coordinates;
    final String driverClass;

    Dialect(String coordinates, String driverClass) {
        this.coordinates = coordinates;
        this.driverClass = driverClass;
    }

    static Optional<Dialect> named(String name) {
        return Stream.of(values())
                .filter(dialect -> dialect.name().equalsIgnoreCase(name))
                .findFirst();
    }

    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return named(product)
                .orElseThrow(() -> new UidSettingsException("UidKit has no schema for " + product
                        + ". Set uid.store.url to PostgreSQL, MySQL, MariaDB, Redis or ZooKeeper."));
    }

    static boolean isMissingTable(SQLException e) {
        return MISSING.contains(String.valueOf(e.getSQLState()));
    }

    static boolean isDenied(SQLException e) {
        return e.getErrorCode() == MYSQL_TABLE_DENIED || "42501".equals(e.getSQLState());
    }

    static boolean isMissingOrHidden(SQLException e) {
        return isMissingTable(e) || e.getErrorCode() == MYSQL_TABLE_DENIED;
    }

    static boolean isReadOnly(SQLException e) {
        return "25006".equals(e.getSQLState()) || MYSQL_READ_ONLY.contains(e.getErrorCode());
    }

    static boolean isLogin(SQLException e) {
        // PostgreSQL's driver, which has no error codes, says 08004 when it lacks a password.
        return String.valueOf(e.getSQLState()).startsWith("28")
                || ("08004".equals(e.getSQLState())
                        && e.getErrorCode() == 0
                        && e.getClass().getName().startsWith("org.postgresql"));
    }

    static boolean needsPerson(SQLException e) {
        String state = Objects.toString(e.getSQLState(), "");
        return isLogin(e)
                || e instanceof SQLFeatureNotSupportedException
                || MYSQL_NEEDS_PERSON.contains(e.getErrorCode())
                || (state.length() == 5
                        && NEEDS_PERSON.contains(state.substring(0, 2))
                        && !MYSQL_TOO_MANY.contains(e.getErrorCode()));
    }

    /** Where a shipped script is on the class path. */
    String script(String name) {
        return "io/github/uidkit/schema/"
                + (this == MARIADB ? MYSQL : this).name().toLowerCase(Locale.ROOT) + "/" + name;
    }

    /** The statement of the shipped schema that makes a counter table, for one of another name. */
    static String counterTable(String schema, String table) {
        return schema.replaceFirst(
                "(?s).*CREATE TABLE IF NOT EXISTS uid_counter([^;]*;).*", "CREATE TABLE IF NOT EXISTS " + table + "$1");
    }

    /** The driver's own limits on connecting, which are off by default. */
    void addTimeouts(Properties properties, Duration timeout) {
        if (this != H2) {
            String limit = Long.toString(this == POSTGRESQL ? timeout.toSeconds() + 1 : timeout.toMillis());
            properties.putIfAbsent("connectTimeout", limit);
            properties.putIfAbsent("socketTimeout", limit);
        }
    }

    static Sql firstRows(Sql query, int limit) {
        return Sql.of("(").then(query).then(" LIMIT " + limit + ")");
    }

    /** Statements that insert the rows whose keys are not there yet. */
    List<Sql> insertNew(String table, List<String> columns, int keyColumns, List<List<Sql>> rows) {
        String into = " INTO " + table + " (" + String.join(", ", columns) + ") ";
        Function<List<Sql>, Sql> cells = row -> Sql.join(", ", row, cell -> cell);
        if (this == H2) {
            return rows.stream()
                    .map(row -> Sql.of("INSERT" + into + "SELECT ")
                            .then(cells.apply(row))
                            .then(" WHERE NOT EXISTS (SELECT 1 FROM " + table + " WHERE ")
                            .then(Sql.join(
                                    " AND ",
                                    IntStream.range(0, keyColumns).boxed().toList(),
                                    i -> Sql.of(columns.get(i) + " = ").then(row.get(i))))
                            .then(")"))
                    .toList();
        }
        Sql values = Sql.of(into + "VALUES ")
                .then(Sql.join(
                        ", ", rows, row -> Sql.of("(").then(cells.apply(row)).then(")")));
        return rows.isEmpty()
                ? List.of()
                : List.of(
                        this == POSTGRESQL
                                ? Sql.of("INSERT").then(values).then(" ON CONFLICT DO NOTHING")
                                : Sql.of("INSERT IGNORE").then(values));
    }

    /** Lists the tables of a name, in any case: each one's name, and why it cannot keep a commit, if that is so. */
    Optional<Sql> tablesNamed(String schema, String table) {
        return switch (this) {
            case H2 -> Optional.empty();
            case POSTGRESQL ->
                Optional.of(Sql.of(
                        "SELECT c.relname, CASE WHEN c.relpersistence <> 'p' THEN 'is unlogged or temporary. Run ALTER TABLE ... SET LOGGED' END"
                                + " FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE lower(c.relname) = lower(?)"
                                + " AND c.relkind IN ('r', 'p', 'v', 'f') AND CASE WHEN ? = '' THEN pg_table_is_visible(c.oid) ELSE n.nspname = lower(?) END",
                        table,
                        schema,
                        schema));
            case MYSQL, MARIADB ->
                Optional.of(Sql.of(
                        "SELECT t.table_name, CASE WHEN e.transactions <> 'YES'"
                                + " THEN CONCAT('has the engine ', t.engine, '. Run ALTER TABLE ... ENGINE = InnoDB') END"
                                + " FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine"
                                + " WHERE t.table_schema = " + (schema.isEmpty() ? "DATABASE()" : "'" + schema + "'")
                                + " AND LOWER(t.table_name) = LOWER(?)",
                        table));
        };
    }

    /** The server's clock in milliseconds. H2's is this process's own. */
    Optional<String> clock() {
        return switch (this) {
            case H2 -> Optional.empty();
            case POSTGRESQL -> Optional.of("CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)");
            case MYSQL, MARIADB -> Optional.of("UNIX_TIMESTAMP() * 1000");
        };
    }

    /** Conditions, any of which shows a cluster whose servers all take writes and lose none. Each fails where it is unknown. */
    List<String> clusterSigns() {
        return switch (this) {
            case MARIADB -> List.of("@@global.wsrep_on = 1");
            case MYSQL ->
                List.of(
                        "@@global.wsrep_on = 1",
                        "@@group_replication_single_primary_mode = 0",
                        "@@tidb_current_ts IS NOT NULL");
            default -> List.of();
        };
    }

    /** Expressions for the incarnation or {@link #READ_ONLY}, best first. Compatible servers lack some; the last gives no incarnation. */
    List<String> states() {
        return switch (this) {
            case H2 -> List.of("''");
            case POSTGRESQL -> postgresStates();
            case MYSQL, MARIADB -> mysqlStates();
        };
    }

    private static List<String> postgresStates() {
        String timeline = "substr(pg_walfile_name(pg_current_wal_lsn()), 1, 8) || ";
        String cluster = "(SELECT system_identifier FROM pg_control_system()) || ";
        // A restore from a dump writes this row anew. The last term makes this transaction's commit wait for the disk.
        String rest = "(SELECT '/' || tableoid || '/' || xmin FROM uid_schema WHERE version = 1)"
                + " || CASE current_setting('fsync') WHEN 'off' THEN EXTRACT(EPOCH FROM pg_postmaster_start_time())::text ELSE '' END"
                + " || CASE current_setting('synchronous_commit') WHEN 'off' THEN substr(set_config('synchronous_commit', 'local', true), 1, 0) ELSE '' END";
        return Stream.of(timeline + cluster + rest, timeline + rest, rest, "''")
                .map(state -> "CASE current_setting('transaction_read_only') WHEN 'on' THEN '" + READ_ONLY + "' ELSE "
                        + state + " END")
                .toList();
    }

    private List<String> mysqlStates() {
        // The end of a UUID is drawn anew at each start.
        String server =
                "CONCAT_WS('/', @@global.server_id, @@hostname, @@port, " + (this == MYSQL ? "@@server_uuid, " : "")
                        + "IF(@@innodb_flush_log_at_trx_commit IN (1, 3), '', SUBSTR(UUID(), 20)),"
                        + " (SELECT UNIX_TIMESTAMP(create_time) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'uid_schema'))";
        return Stream.of(server, server.replace("@@server_uuid, ", ""), "''")
                .distinct()
                .map(state ->
                        "IF(CAST(@@global.read_only AS CHAR) IN ('0', 'OFF'), " + state + ", '" + READ_ONLY + "')")
                .toList();
    }

    /** Tells one server from another; and, as a second column, names the database and schema that plain table names reach. */
    String place() {
        return switch (this) {
            case H2 -> "SELECT COALESCE(DATABASE_PATH(), ''), DATABASE() || '.' || SCHEMA()";
            case POSTGRESQL ->
                "SELECT EXTRACT(EPOCH FROM pg_postmaster_start_time())::text, current_database() || '.' || array_to_string(current_schemas(false), ',')";
            case MYSQL, MARIADB -> "SELECT CONCAT(@@hostname, ':', @@port), COALESCE(DATABASE(), '')";
        };
    }
}
