package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Certificates;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.servers.Server;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class RedisStoreTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--appendonly no|appendonly is off",
                "--appendonly yes --appendfsync always --maxmemory 100mb --maxmemory-policy allkeys-lru|evicts any key",
                "--appendonly yes --appendfsync always --rename-command INFO hidden|will not say"
            })
    void serverThatMayLoseKeysIsRefusedUnlessTrusted(String options, String risk) {
        try (Server server = new Redis(options.split(" "))) {
            server.start();
            Address address = server.fresh();
            assertThatThrownBy(() -> Uids.from(address.settings()))
                    .isInstanceOf(UidSettingsException.class)
                    .hasMessageContainingAll(risk, "appendonly", "store.trust-durability");
            assertThatCode(() -> Uids.from(address.settings(
                                    "store.trust-durability=true",
                                    "store.after-failover=" + (options.contains("INFO") ? "trust" : "recover")))
                            .close())
                    .doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @CsvSource({"always, no, 2, 2", "always, yes, 10002, 40000", "everysec, no, 10002, 40000"})
    void restartLeavesAGapUnlessEveryWriteWasSynced(String sync, String pausesSync, long least, long most) {
        try (Redis server =
                new Redis("--appendonly", "yes", "--appendfsync", sync, "--no-appendfsync-on-rewrite", pausesSync)) {
            server.start();
            try (Uids uids = Uids.from(server.fresh().settings("type=counter"))) {
                assertThat(uids.counter("default").getUID()).isOne();
                server.kill();
                server.start();
                assertThat(uids.counter("default").getUID()).isBetween(least, most);
            }
        }
    }

    @Test
    void claimReadsNoRowAboveTheFirstFreeOne() {
        try (Server server = Kind.REDIS.start()) {
            Address store = server.fresh();
            try (Uids uids = Uids.from(store.settings("worker.lease=1m"))) {
                uids.recover("default");
            }
            String url = store.url().replace("//", "//default:" + store.password() + "@");
            Programs.run(List.of("redis-cli", "-u", url, "CONFIG", "RESETSTAT"));
            Uids.builder()
                    .properties(store.settings("worker.lease=1m"))
                    .clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(1)))
                    .build()
                    .close();
            assertThat(Programs.run(List.of("redis-cli", "-u", url, "INFO", "commandstats")))
                    .as("with 481 rows")
                    .doesNotContain("hgetall")
                    .containsPattern("cmdstat_hget:calls=\\d\\d?,");
        }
    }

    @Test
    void userWhoMaySendOnlyWholeScriptsIsServed() {
        try (Server server =
                new Redis("--appendonly", "yes", "--user", "whole", "on", ">pw", "~*", "+@all", "-evalsha")) {
            server.start();
            try (Uids uids = Uids.from(new Address(server.fresh().url(), "whole", "pw").settings("type=counter"))) {
                assertThat(uids.next("default", 2, "")).containsExactly("1", "2");
            }
        }
    }

    @Test
    void tlsServesOnceItsCertificateIsTrusted(@TempDir Path directory) {
        Path certificate = directory.resolve("cert.pem");
        Path key = directory.resolve("key.pem");
        Path trusted = Certificates.make(certificate, key);
        int port = Programs.freePort();
        try (Redis server = new Redis(
                "--appendonly",
                "yes",
                "--tls-port",
                "" + port,
                "--tls-cert-file",
                certificate.toString(),
                "--tls-key-file",
                key.toString(),
                "--tls-auth-clients",
                "no")) {
            server.start();
            String url = "rediss://:" + server.fresh().password() + "@127.0.0.1:" + port;
            assertThatThrownBy(() -> main(new String[] {url}))
                    .isInstanceOf(UidSettingsException.class)
                    .hasMessageContaining("trust store");
            List<String> command = Programs.java(getClass().getName(), url);
            command.addAll(
                    1,
                    List.of(
                            "-Djavax.net.ssl.trustStore=" + trusted,
                            "-Djavax.net.ssl.trustStorePassword=" + Certificates.PASSWORD));
            assertThat(Programs.run(command)).contains("ID 1");
        }
    }

    public static void main(String[] url) {
        try (Uids uids =
                Uids.builder().storeUrl(url[0]).type(GeneratorType.COUNTER).build()) {
            System.out.println("ID " + uids.counter("default").getUID());
        }
    }

    @Test
    void newCounterIsRefusedWithNoAppendOnlyFileEvenBesideAReplica() {
        try (Lossy store = Lossy.Way.REDIS.start()) {
            Address address = store.address();
            Programs.run(List.of(
                    "redis-cli",
                    "-u",
                    address.url().replace("//", "//default:" + address.password() + "@"),
                    "CONFIG",
                    "SET",
                    "appendonly",
                    "no"));
            for (String[] type : new String[][] {{"type=segment"}, {"type=serial", "pattern={000}"}}) {
                assertThatThrownBy(() -> Uids.from(address.settings(type)))
                        .isInstanceOf(UidSettingsException.class)
                        .hasMessageContaining("appendonly yes");
            }
            assertThatCode(() -> Uids.from(address.settings()).close())
                    .as("time protects a time-based name")
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void counterThatIsNoNumberStopsNoOtherGenerator() {
        try (Redis server = new Redis("--appendonly", "yes")) {
            server.start();
            try (Uids uids = Uids.from(server.fresh().settings("type=counter", "generators.well.type=counter"))) {
                server.call("-n", 1, "HSET", "uid:counters:uid_counter", "default", "1,000");
                assertThatThrownBy(() -> uids.next("default"))
                        .isInstanceOf(UidSettingsException.class)
                        .hasMessageContaining("edited or damaged");
                assertThat(uids.next("well")).isEqualTo("1");
            }
        }
    }
}
