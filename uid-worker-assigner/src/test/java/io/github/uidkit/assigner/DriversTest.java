package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.assigner.jdbc.JdbcStoreProvider;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.servers.Server;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** URLs as the manual gives them, with no helpful option, and errors that must be classed rightly. */
@Tag("full")
class DriversTest {
    enum Driver {
        POSTGRESQL(Kind.POSTGRESQL, "jdbc:postgresql:", "", ""),
        MARIADB(Kind.MARIADB, "jdbc:mariadb:", "sequential:", "?sslMode=disable"),
        CONNECTOR_J(Kind.MARIADB, "jdbc:mysql:", "", "");

        final Kind server;
        private final String scheme;
        private final String forSeveralHosts;
        private final String noTls;

        Driver(Kind server, String scheme, String forSeveralHosts, String noTls) {
            this.server = server;
            this.scheme = scheme;
            this.forSeveralHosts = forSeveralHosts;
            this.noTls = noTls;
        }

        /** The store's database, on loopback ports in the order given. */
        String url(Address store, int... ports) {
            String hosts =
                    IntStream.of(ports).mapToObj(port -> "127.0.0.1:" + port).collect(Collectors.joining(","));
            return scheme + (ports.length > 1 ? forSeveralHosts : "") + "//" + hosts
                    + store.url().replaceFirst(".*(/store\\d+).*", "$1") + noTls;
        }
    }

    @ParameterizedTest
    @EnumSource
    void secondHostServesWhileTheFirstIsDownOrSilent(Driver driver) throws IOException {
        Address store = driver.server.fresh();
        try (Proxy first = new Proxy(store.port())) {
            Function<Integer, Properties> after =
                    port -> store.settings("type=counter", "store.url=" + driver.url(store, port, store.port()));
            try (Uids uids = Uids.from(after.apply(first.port()))) {
                assertThat(uids.next("default")).isEqualTo("1");
                first.set(Proxy.Mode.HANG);
                assertThat(uids.next("default")).as("it falls silent").isEqualTo("2");
            }
            for (int port : new int[] {first.port(), Programs.freePort()}) {
                try (Uids uids = Uids.from(after.apply(port))) {
                    assertThat(uids.next("default", 80, "")).hasSize(80);
                }
            }
        }
    }

    /** The limit stands for "does not wait out the request's time", in which no other store could take over. */
    @ParameterizedTest
    @EnumSource
    void idleConnectionToASilentServerIsGivenUp(Driver driver) throws IOException {
        Address direct = driver.server.fresh();
        try (Proxy proxy = new Proxy(direct.port())) {
            String url = driver.url(direct, proxy.port());
            try (BatchStore store = new JdbcStoreProvider()
                    .open(new StoreSettings(
                            url, direct.user(), direct.password(), null, null, true, false, Duration.ofMinutes(10)))) {
                store.prepare();
                assertThat(store.readRecord("none")).isEmpty();
                proxy.set(Proxy.Mode.HANG);
                assertThat(CompletableFuture.runAsync(store::releaseConnection)).succeedsWithin(Duration.ofSeconds(20));
                proxy.set(Proxy.Mode.PASS);
                assertThat(store.readRecord("none")).isEmpty();
            }
        }
    }

    private static void assertNeedsPerson(Address store, String words, String... settings) {
        assertThatThrownBy(() -> Uids.from(store.settings(settings)).close())
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource({
        "MARIADB, locked, ACCOUNT LOCK",
        "MARIADB, expired, PASSWORD EXPIRE",
        "MYSQL, locked, ACCOUNT LOCK",
        "MYSQL, expired, PASSWORD EXPIRE"
    })
    void accountThatIsLockedOrExpired(Kind kind, String user, String how) {
        Address store = kind.fresh();
        store.sql(
                "CREATE USER " + user + "@'127.0.0.1' IDENTIFIED BY 'pw' " + how,
                "GRANT SELECT ON *.* TO " + user + "@'127.0.0.1'");
        assertNeedsPerson(new Address(store.url(), user, "pw"), "neither locked nor expired");
    }

    @Test
    void serverWithNoTls() {
        Address maria = Kind.MARIADB.fresh();
        assertNeedsPerson(maria, "TLS", "store.url=" + maria.url().replace("disable", "trust"));
        assertNeedsPerson(
                maria,
                "TLS",
                "store.url=" + maria.url().replace("disable", "REQUIRED").replace("mariadb", "mysql"));
        Address postgres = Kind.POSTGRESQL.fresh();
        assertNeedsPerson(postgres, "TLS", "store.url=" + postgres.url() + "?sslmode=require");
        Address redis = Kind.REDIS.fresh();
        assertThatThrownBy(() -> Uids.from(
                        redis.settings("timeout=3s", "store.url=" + redis.url().replace("redis:", "rediss:"))))
                .hasMessageContaining("use redis://");
    }

    @Test
    void commandThatAnAclDeniesInsideAScript() {
        try (Server server =
                new Redis("--appendonly", "yes", "--user", "narrow", "on", ">pw", "~*", "+@all", "-hincrby")) {
            server.start();
            assertNeedsPerson(new Address(server.fresh().url(), "narrow", "pw"), "ACL", "type=segment");
        }
    }

    @Test
    void valkeyUrl() {
        Address store = Kind.REDIS.fresh();
        try (Uids uids = Uids.from(
                store.settings("type=counter", "store.url=" + store.url().replace("redis:", "valkey:")))) {
            assertThat(uids.next("default")).isEqualTo("1");
        }
    }
}
