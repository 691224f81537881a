package io.github.uidkit.assigner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Redis;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored data in forms that only earlier releases wrote, and that the files of {@link ReleasedDataTest} cannot hold. */
@Tag("full")
class FormerFormsTest {
    /** The expressions by which 0.2.0 named a server. */
    private static final Map<Kind, String> NAMED_BY_SECOND_RELEASE = Map.of(
            Kind.POSTGRESQL,
                    "substr(pg_walfile_name(pg_current_wal_lsn()), 1, 8) || (SELECT system_identifier FROM pg_control_system())"
                            + " || (SELECT '/' || tableoid || '/' || xmin FROM uid_schema WHERE version = 1)",
            Kind.MARIADB,
                    "CONCAT_WS('/', @@global.server_id, @@hostname, @@port, '', (SELECT UNIX_TIMESTAMP(create_time)"
                            + " FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'uid_schema'))");

    private static String nextOfCounter(Address store, String... more) {
        try (Uids uids = Uids.builder()
                .properties(store.settings(more))
                .set("type", "counter")
                .build()) {
            return uids.next("default");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, '', 2, 2",
        "MARIADB, '', 2, 2",
        "POSTGRESQL, another, 10002, 40000",
        "MARIADB, another, 10002, 40000"
    })
    void recordOfTheSecondReleaseIsRecoveredOnlyOnAnotherServer(Kind kind, String difference, long least, long most) {
        Address store = kind.fresh();
        nextOfCounter(store);
        String server = store.sql("SELECT " + NAMED_BY_SECOND_RELEASE.get(kind)).get(0) + difference;
        String digest =
                Long.toHexString(UUID.nameUUIDFromBytes(server.getBytes(UTF_8)).getLeastSignificantBits());
        store.sql("UPDATE uid_record SET content = 'token;" + digest
                + ";0;0;5c13d641;done;' WHERE record_key = 'default#recovery'");

        assertThat(Long.parseLong(nextOfCounter(store))).isBetween(least, most);
    }

    @Test
    void untaggedKeysInAClusterOfOneShardStayInUse() {
        try (Redis server = new Redis(
                "--appendonly",
                "yes",
                "--cluster-enabled",
                "yes",
                "--cluster-port",
                "" + Programs.freePort(),
                "--cluster-announce-ip",
                "127.0.0.1")) {
            server.start();
            server.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
            Programs.until("the cluster", () -> server.call("CLUSTER", "INFO").contains("state:ok"));
            server.call("SET", "uid:format", 1);
            server.call(
                    "HSET", "uid:records", "default", "counted; table uid_counter; tag default; increment 1; offset 1");
            server.call("HSET", "uid:counters:uid_counter", "default", 4);
            Address store = server.fresh();

            assertThat(nextOfCounter(
                            new Address(store.url().replaceFirst("/\\d+$", ""), "", store.password()),
                            "store.after-failover=trust"))
                    .isEqualTo("4");
            assertThat(server.call("KEYS", "{uid}*")).isBlank();
        }
    }
}
