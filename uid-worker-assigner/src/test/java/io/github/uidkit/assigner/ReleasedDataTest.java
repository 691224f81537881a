package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.status.UidOrigin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Opens what each release wrote, at the time that it wrote it. */
class ReleasedDataTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER})
    void everyGeneratorGoesOnAndOldIdsAreTraced(Kind kind) throws Exception {
        Release old = new Release("0.1.0", kind);
        Files.copy(old.data.resolve("fixed-0-9.worker"), directory.resolve("fixed-0-9.worker"));

        try (Uids uids = old.settings()
                .set("generators.fixed.worker.state-dir", directory.toString())
                .set("generators.fixed.max-ahead", "1m")
                .build()) {
            for (String name : old.last.stringPropertyNames()) {
                assertThat(Long.valueOf(uids.next(name))).as(name).isGreaterThan(old.lastId(name));
            }
            assertThat(List.of(uids.next("counter"), uids.next("daily"), uids.next("plain")))
                    .containsExactly("5", "202612260005", "0005");
            assertThat(uids.whois("default", old.lastId("default")).map(UidOrigin::host))
                    .contains("vm");
            assertThat(uids.status()).allMatch(status -> status.recoveries() == 0);
        }
    }

    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER})
    void recoveryRecordsAndKeyedSerialsOpen(Kind kind) throws Exception {
        Release old = new Release("0.2.0", kind);
        try (Uids uids = old.settings().build()) {
            old.assertGoesOn(uids.next("counter"), "10007");
            old.assertGoesOn(uids.next("daily"), "202612270107");
            old.assertGoesOn(uids.next("plain"), "0107");
            old.assertGoesOn(uids.serial("keyed").next("BJ"), "BJ-2026-0107");
            old.assertGoesOn(uids.serial("keyed").next("NEW"), "NEW-2026-0101");
            assertThat(uids.counter("segment").getUID()).isGreaterThan(old.lastId("segment"));
            assertThat(uids.generator().getUID()).isGreaterThan(old.lastId("default"));
            assertThat(uids.whois("default", old.lastId("default"))).isPresent();
        }
    }

    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER, Kind.MONGODB})
    void shardBitsScrambledSeriesAndTokensOpen(Kind kind) throws Exception {
        Release old = new Release("0.3.0", kind);
        try (Uids uids = old.settings().startOnFirstUse().build()) {
            old.assertGoesOn(uids.next("counter"), "10007");
            old.assertGoesOn(uids.serial("keyed").next("BJ"), "BJ-2026-0107");
            assertThat(uids.counter("segment").getUID()).isGreaterThan(old.lastId("segment"));
            assertThat(uids.generator().getUID()).isGreaterThan(old.lastId("default"));
            assertThat(uids.generator("sharded").getShardedUID(21)).isGreaterThan(old.lastId("sharded"));
            assertThat(uids.generator("sharded").shardOf(old.lastId("sharded"))).isEqualTo(21 % 16);
            assertThat(uids.whois("sharded", old.lastId("sharded"))).isPresent();
            assertThat(uids.publicIds("default").decode(old.last.getProperty("token")))
                    .isEqualTo(old.lastId("default"));
            assertThat(uids.unstable()
                            .parseSerial("scrambled", old.last.getProperty("scrambled"))
                            .number())
                    .isEqualTo(10_006L);
            old.assertGoesOn(
                    ""
                            + uids.unstable()
                                    .parseSerial("scrambled", uids.next("scrambled"))
                                    .number(),
                    "10007");
        }
    }

    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER, Kind.MONGODB})
    void noteOfDamageStillStopsItsCounter(Kind kind) throws Exception {
        Release old = new Release("0.3.0", kind);
        try (Uids uids = old.settings().startOnFirstUse().build()) {
            assertThatThrownBy(() -> uids.next("damaged"))
                    .isInstanceOf(UidFatalException.class)
                    .hasMessageContaining("had reached 10007");
            uids.recover("damaged");
            assertThat(uids.counter("damaged").getUID()).isGreaterThan(old.lastId("damaged"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    @Tag("full")
    void gapFreeSeriesGoesOnWithNoGap(Kind kind) throws Exception {
        Release old = new Release("0.3.0", kind);
        try (Uids uids = old.settings()
                        .load(old.data.resolve("gap-free.properties"))
                        .startOnFirstUse()
                        .build();
                Connection connection = old.store.connect()) {
            connection.setAutoCommit(false);
            assertThat(old.last.getProperty("invoice")).isEqualTo("north-2026-000006");
            assertThat(uids.serial("invoice").nextIn(connection, "north")).isEqualTo("north-2026-000007");
        }
    }

    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER, Kind.MONGODB})
    void backfillAndIdentityOpen(Kind kind) throws Exception {
        new Release("0.4.0", kind).assertAllGoOn("10007", "BJ-2027-0107");
    }

    @ParameterizedTest
    @CsvSource({"sqlite, jdbc:sqlite:", "hsqldb, jdbc:hsqldb:mem:"})
    void plainStoreOpens(String product, String url) throws Exception {
        Address database = new Address(url + directory.resolve("ids"), "SA", "");
        new Release("0.4.0", "", product, database).assertAllGoOn("10007", "BJ-2027-0107");
    }

    @ParameterizedTest
    @Kinds({Kind.ZOOKEEPER, Kind.POSTGRESQL, Kind.REDIS})
    void storeThatWasMovedAwayStaysRetired(Kind from) throws Exception {
        side("moved", from).assertRefusesForAMove();
    }

    @ParameterizedTest
    @Kinds({Kind.ZOOKEEPER, Kind.POSTGRESQL, Kind.REDIS})
    void storeThatAMoveFilledServes(Kind from) throws Exception {
        side("moved", Release.MOVED_TO.get(from)).assertAllGoOn("4", "BJ-2027-0004");
    }

    private static Release side(String stage, Kind kind) throws Exception {
        return Release.sideOfMove(Path.of(""), stage, kind);
    }
}
