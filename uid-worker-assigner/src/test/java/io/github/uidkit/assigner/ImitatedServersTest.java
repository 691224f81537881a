package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that cannot be started here, each imitated on a real database by what its documentation says. */
class ImitatedServersTest {
    private static final String TRUST = "store.after-failover=trust";

    private static Address h2(String mode) {
        return new Address("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;MODE=" + mode, "SA", "");
    }

    /** The tables are made beforehand, since H2 does not run all of SQL Server's script. */
    private static Imitation sqlServer(String delayedDurability) {
        Address database = h2("MSSQLServer");
        new Imitation(database).next("stored-name=earlier");
        Imitation server = new Imitation(database);
        server.product = "Microsoft SQL Server";
        server.editor = (sql, leads) -> sql.contains("sys.databases")
                ? "SELECT '" + delayedDurability + "'"
                : sql.contains("sys.database_recovery_status") ? "SELECT 'fork'" : sql;
        return server;
    }

    /** H2 is given stand-ins for what Oracle's queries read. The statements that only Oracle has are noted, and not run. */
    private static Imitation oracle(Address database, List<String> sent) {
        database.sql(
                "CREATE ALIAS SYS_CONTEXT FOR 'java.lang.System.getProperty(java.lang.String, java.lang.String)'",
                "CREATE TABLE all_objects (object_id INT, owner VARCHAR, object_name VARCHAR, object_type VARCHAR)",
                "CREATE TABLE all_synonyms (owner VARCHAR, synonym_name VARCHAR, table_owner VARCHAR, table_name VARCHAR)",
                "CREATE TABLE nls_session_parameters (parameter VARCHAR, \"VALUE\" VARCHAR)");
        Imitation server = new Imitation(database);
        server.product = "Oracle";
        server.editor = (sql, leads) -> {
            sent.add(sql);
            return sql.matches("(COMMIT WRITE|ALTER SESSION).*")
                    ? "SET @unused = 1"
                    : sql.replace(" value ", " \"VALUE\" ");
        };
        return server;
    }

    @Test
    void sqlServerThatForcesDelayedDurabilityIsRefused() {
        assertThatThrownBy(() -> sqlServer("FORCED").next())
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("DELAYED_DURABILITY");
        assertThat(sqlServer("ALLOWED").next()).isEqualTo("1");
    }

    @Test
    void sqlServerThatGivesNoUpdateCountsServes() {
        Imitation server = sqlServer("DISABLED");
        server.hidesCounts = true;
        assertThat(List.of(server.next("timeout=3s"), server.next("timeout=3s")))
                .containsExactly("1", "2");
    }

    @Test
    void sqlServerUserIsToldWhichRightIsMissing() {
        Imitation server = sqlServer("DISABLED");
        Imitation.Editor usual = server.editor;
        server.editor = (sql, leads) ->
                sql.contains("sys.database_recovery_status") ? "SELECT 'fork' WHERE 1 = 0" : usual.edit(sql, leads);
        assertThatThrownBy(server::next).hasMessageContaining("VIEW ANY DATABASE");
    }

    @Test
    void oracleIsToldToWaitForTheDiskWhateverItsDefault() {
        List<String> sent = new CopyOnWriteArrayList<>();
        oracle(h2("Oracle"), sent).next();
        assertThat(sent).filteredOn(sql -> sql.matches("(UPDATE|COMMIT).*")).endsWith("COMMIT WRITE IMMEDIATE WAIT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT_SCHEMA", "BEHIND_A_SYNONYM"})
    void importIntoOracleIsRecoveredFrom(String owner) {
        Address database = h2("Oracle");
        Imitation server = oracle(database, new CopyOnWriteArrayList<>());
        database.sql(
                "INSERT INTO all_objects VALUES (1, '" + owner + "', 'UID_COUNTER', 'TABLE')",
                "INSERT INTO all_synonyms VALUES ('PUBLIC', 'UID_COUNTER', 'BEHIND_A_SYNONYM', 'UID_COUNTER')");
        try (Uids uids = server.settings().build()) {
            assertThat(uids.next("default")).isEqualTo("1");
            database.sql("UPDATE all_objects SET object_id = 2");
            assertThat(uids.counter("default").getUID()).isGreaterThan(10_000);
        }
    }

    @Test
    void linguisticOracleSessionComparesBytesOnlyDuringUidKitsCalls() {
        Address database = h2("Oracle");
        List<String> sent = new CopyOnWriteArrayList<>();
        Imitation server = oracle(database, sent);
        database.sql("INSERT INTO nls_session_parameters VALUES ('NLS_COMP', 'LINGUISTIC')");
        server.next();
        String comparing = "LINGUISTIC";
        for (String sql : sent) {
            comparing = sql.startsWith("ALTER SESSION SET NLS_COMP") ? sql.replaceAll(".* ", "") : comparing;
            if (sql.contains("uid_")) {
                assertThat(comparing).as(sql).isEqualTo("BINARY");
            }
        }
        assertThat(comparing).isEqualTo("LINGUISTIC");
    }

    @Test
    void standardScriptServesWhereAnEmptyTextIsNull() {
        Address database = h2("Oracle");
        Imitation server = new Imitation(database);
        server.product = "Tibero";
        server.next("type=cached", TRUST);
        assertThat(database.sql("SELECT owner FROM uid_worker_node"))
                .as("the released number's owner")
                .containsOnlyNulls();
    }

    /** As on YugabyteDB, which has no xmin, and on a proxy that does not pass on MySQL's host name. */
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, xmin", "MARIADB, @@hostname"})
    @Tag("full")
    void serverThatGivesNoIncarnationMustBeTrusted(Kind kind, String missing) {
        Address database = kind.fresh();
        Imitation server = new Imitation(database);
        server.editor = (sql, leads) -> sql.contains("read_only") ? sql.replace(missing, missing + "_is_missing") : sql;

        assertThatThrownBy(server::next)
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(TRUST);
        assertThatThrownBy(() -> database.sql("SELECT * FROM uid_record"))
                .as("nothing is made")
                .hasMessageContaining("exist");
        assertThat(server.next(TRUST)).isEqualTo("1");
        assertThat(server.check(TRUST))
                .contains("does not tell when it has failed over")
                .doesNotContain("are noticed");
    }

    /** Vitess, for one, answers so while it changes primaries. */
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, XX000, 0", "POSTGRESQL, 40001, 0", "MARIADB, HY000, 1105"})
    @Tag("full")
    void passingErrorDoesNotBlindAProcess(Kind kind, String state, int code) {
        Address database = kind.fresh();
        Imitation server = new Imitation(database);
        AtomicInteger failures = new AtomicInteger(3);
        server.editor = (sql, leads) -> {
            if (sql.matches("(?s).*(xmin|create_time).*") && failures.getAndDecrement() > 0) {
                throw new SQLException("in a moment", state, code);
            }
            return sql;
        };
        try (Uids uids = server.settings().build()) {
            assertThat(uids.next("default")).isEqualTo("1");
            // What a restored dump does. MariaDB keeps a table's time of creation in seconds.
            LockSupport.parkNanos(kind == Kind.MARIADB ? 1_100_000_000 : 0);
            database.sql(kind == Kind.MARIADB ? "ALTER TABLE uid_counter FORCE" : "UPDATE uid_schema SET version = 1");
            assertThat(uids.counter("default").getUID()).isGreaterThan(10_000);
        }
    }

    @Test
    @Tag("full")
    void proxySqlSendsNoReadToAReplica() {
        Imitation server = new Imitation(Kind.MARIADB.fresh());
        server.editor =
                (sql, leads) -> leads && sql.startsWith("SELECT") ? sql.replace("@@global.read_only", "1") : sql;
        assertThat(server.next("timeout=3s")).isEqualTo("1");
    }

    @Test
    @Tag("full")
    void auroraReaderIsSeenToBeReadOnly() {
        Imitation server = new Imitation(Kind.MARIADB.fresh());
        server.editor = (sql, leads) -> sql.replace("@@innodb_read_only", "1");
        assertThat(server.check()).contains("is read-only");
    }

    @Test
    @Tag("full")
    void cockroachServesAsADataSource() {
        Address database = Kind.POSTGRESQL.fresh();
        database.sql("ALTER FUNCTION pg_catalog.pg_postmaster_start_time RENAME TO missing_here");
        assertThat(new Imitation(database).next(TRUST)).isEqualTo("1");
    }

    /** Watching for another server's transactions takes two samples with a pause between them. */
    @Test
    @Tag("full")
    void formerMySqlReplicaIsWatchedOnlyOnce() {
        Imitation server = new Imitation(Kind.MYSQL.fresh());
        AtomicInteger samples = new AtomicInteger();
        server.editor = (sql, leads) -> {
            samples.addAndGet(sql.contains("gtid_executed") ? 1 : 0);
            return sql.replace("@@global.gtid_executed", "'another-server:1-5'");
        };
        try (Uids uids = server.settings().build()) {
            samples.set(0);
            uids.check();
            assertThat(samples).hasValue(1);
        }
    }
}
