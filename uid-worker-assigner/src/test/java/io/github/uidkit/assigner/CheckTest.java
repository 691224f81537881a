package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.LossySql;
import io.github.uidkit.servers.MariaPair;
import io.github.uidkit.servers.MySql;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.servers.Server;
import io.github.uidkit.status.Finding;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code uid check} and the start say of sound and unsound servers, and what is then noticed. */
class CheckTest {
    private static List<String> troubles(Address store, String... settings) {
        try (Uids uids = Uids.builder()
                .properties(store.settings(settings))
                .startOnFirstUse()
                .build()) {
            return uids.check().stream()
                    .filter(finding -> finding.level() != Finding.Level.OK)
                    .map(finding -> finding.level() + " " + finding)
                    .toList();
        }
    }

    /** The start's warnings are the check's. */
    private static void assertWarns(Address store, String words, String... settings) {
        assertThat(troubles(store, settings))
                .singleElement()
                .asString()
                .startsWith("WARN")
                .contains(words);
        assertThat(WarningsTest.logOf(Uids.builder().properties(store.settings(settings))))
                .contains(words);
    }

    private static long next(Address store) {
        try (Uids uids = Uids.from(store.settings("type=counter"))) {
            return uids.counter("default").getUID();
        }
    }

    @ParameterizedTest
    @Kinds(except = {Kind.H2, Kind.MONGODB})
    void soundServerHasNoTroubleAndNoWarningAtItsFirstStart(Kind kind) {
        Address store = kind.fresh();
        String[] settings = {
            "type=cached", "generators.c.type=counter", "generators.s.type=serial", "generators.s.pattern={yyyy}{000}"
        };
        assertThat(troubles(store, settings)).isEmpty();
        assertThat(WarningsTest.logOf(Uids.builder().properties(store.settings(settings))))
                .doesNotContain("WARN");
        assertThat(troubles(store, settings)).isEmpty();
    }

    @Test
    @Tag("full")
    void checkWritesNothing() {
        Address sql = Kind.POSTGRESQL.fresh();
        troubles(sql);
        assertThat(sql.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .isEmpty();
        try (Redis server = (Redis) Kind.REDIS.start()) {
            troubles(server.fresh());
            assertThat(server.call("INFO", "keyspace")).doesNotContain("keys=");
        }
    }

    @Test
    @Tag("full")
    void whatStopsAGeneratorFails() {
        Address store = Kind.POSTGRESQL.fresh();
        assertThat(troubles(store, "store.password=wrong"))
                .singleElement()
                .asString()
                .startsWith("FAIL login");
        assertThat(troubles(store, "store.create-schema=false"))
                .singleElement()
                .asString()
                .startsWith("FAIL rights");
        try (Uids uids = Uids.from(store.settings("worker.range=0-0", "generators.c.type=counter"))) {
            uids.next("c", 5, "");
            store.sql("UPDATE uid_counter SET max_id = 2");
            assertThatThrownBy(() -> uids.next("c")).hasMessageContaining("went back");
            assertThat(troubles(store, "worker.range=0-0", "generators.c.type=counter"))
                    .satisfiesExactly(
                            line -> assertThat(line).startsWith("FAIL workers"),
                            line -> assertThat(line).startsWith("FAIL damage").contains("reached 6", "--name c"));
        }
        assertThat(troubles(store, "layout=js-safe"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("FAIL settings", "recorded:"),
                        line -> assertThat(line).contains("FAIL damage of \"c\"", "These settings lack this name"));
    }

    @Test
    @Tag("full")
    void masterMasterPair() throws IOException {
        try (MariaPair pair = new MariaPair()) {
            Programs.until("the replication", pair::isReplicating);
            assertWarns(pair.side(0), "stepped stores");
        }
    }

    @Test
    @Tag("full")
    void binaryLogThatIsNotSynced() {
        try (Server server = new MySql(true, "--log-bin=log")) {
            server.start();
            Address store = server.fresh();
            assertWarns(store, "sync_binlog=1", "type=counter");
            server.kill();
            server.start();
            assertThat(next(store)).isBetween(10_001L, 40_000L);
        }
    }

    @Test
    @Tag("full")
    void walFunctionsThatAreDenied() {
        try (LossySql.Replicated pair = (LossySql.Replicated) Lossy.Way.POSTGRESQL.start()) {
            pair.address()
                    .sql(
                            "REVOKE EXECUTE ON FUNCTION pg_current_wal_lsn FROM PUBLIC",
                            "CREATE USER plain PASSWORD 'pw'",
                            "GRANT CREATE ON SCHEMA public TO plain");
            Address store = new Address(pair.address().url(), "plain", "pw");
            assertWarns(store, "pg_current_wal_lsn", "type=counter");
            pair.beginToLose();
            long forgotten = next(store);
            pair.lose();
            assertThat(next(store)).isGreaterThan(forgotten);
        }
    }

    @Test
    @Tag("full")
    void baseBackupOnAnotherServer() {
        try (Lossy store = Lossy.Way.BACKUP.start()) {
            next(store.address());
            store.beginToLose();
            long forgotten = next(store.address());
            store.lose();
            assertThat(next(store.address())).isGreaterThan(forgotten);
        }
    }

    @Test
    @Tag("full")
    void redisWithAReplicaAndNoPersistence() {
        try (Redis primary = new Redis();
                Redis replica = new Redis()) {
            primary.start();
            replica.start();
            Address store = primary.fresh();
            replica.call("REPLICAOF", "127.0.0.1", URI.create(store.url()).getPort());
            Programs.until(
                    "the replica", () -> primary.call("INFO", "replication").contains("state=online"));
            assertWarns(store, "comes back empty");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void optimizedTableIsNoLoss(Kind kind) {
        Address store = kind.fresh();
        next(store);
        LockSupport.parkNanos(1_100_000_000);
        store.sql("OPTIMIZE TABLE uid_schema");
        assertThat(next(store)).isEqualTo(2);
    }

    @Test
    void relativeDirectoryOpensAnEmbeddedStoreButBeginsNone() {
        Path relative = Path.of("target", "embedded-" + UUID.randomUUID());
        Address store = new Address("embedded:" + relative, "", "");
        assertThatThrownBy(() -> next(store)).hasMessageContaining("embedded:" + relative.toAbsolutePath());
        assertThat(relative).doesNotExist();
        long first = next(new Address("embedded:" + relative.toAbsolutePath(), "", ""));
        assertThat(next(store)).isGreaterThan(first);
    }

    @Test
    @Tag("full")
    void userWhoMayNotCreateTheTables() {
        Address admin = Kind.POSTGRESQL.fresh();
        admin.sql("CREATE USER guest PASSWORD 'pw'", "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
        Address store = new Address(admin.url(), "guest", "pw");
        assertThat(troubles(store))
                .singleElement()
                .asString()
                .startsWith("FAIL")
                .contains("may not create");
        admin.sql("GRANT CREATE ON SCHEMA public TO guest");
        assertThat(troubles(store)).isEmpty();
    }
}
