package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.assigner.jdbc.JdbcStoreProvider;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Server;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreSettings;
import java.time.Duration;
import java.time.InstantSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("full")
class ClonesTest {
    private static long next(Address store) {
        try (Uids uids = Uids.from(store.settings("type=counter"))) {
            return uids.counter("default").getUID();
        }
    }

    @Test
    void databaseClonedFromATemplateIsNoticed() {
        Address store = Kind.POSTGRESQL.fresh();
        next(store);
        String name = store.sql("SELECT current_database()").get(0);
        Kind.POSTGRESQL.fresh().sql("CREATE DATABASE " + name + "_clone TEMPLATE " + name);
        assertThat(next(new Address(store.url() + "_clone", store.user(), store.password())))
                .isBetween(10_002L, 40_000L);
        assertThat(next(store)).as("the original").isEqualTo(2);
    }

    /** The server shows no such restore, so only the note of the process that was running tells that the rows are old. */
    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void lastNightsRowsLoadedIntoTheSameTablesRepeatNothing(Kind kind) {
        Address store = kind.fresh();
        long last;
        try (Uids lastNight = Uids.builder()
                .properties(store.settings("type=counter"))
                .clock(InstantSource.offset(InstantSource.system(), Duration.ofHours(-12)))
                .build()) {
            lastNight.next("default");
            store.sql(
                    "CREATE TABLE records AS SELECT * FROM uid_record",
                    "CREATE TABLE counters AS SELECT * FROM uid_counter");
            last = Long.parseLong(lastNight.next("default", 300, "").get(299));
        }
        store.sql("REPLACE INTO uid_record SELECT * FROM records", "REPLACE INTO uid_counter SELECT * FROM counters");
        assertThat(next(store)).isGreaterThan(last);
    }

    /** Files may have been put back while it was down, so a running process must look at the store again. */
    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void restartChangesTheIncarnationButNotItsProofs(Kind kind) {
        try (Server server = kind.start()) {
            Address address = server.fresh();
            BatchStore store = new JdbcStoreProvider()
                    .open(new StoreSettings(
                            address.url(),
                            address.user(),
                            address.password(),
                            null,
                            null,
                            true,
                            false,
                            Duration.ofSeconds(20)));
            store.prepare();
            Incarnation before = store.incarnation();
            store.close();
            server.kill();
            server.start();
            try (store) {
                assertThat(store.incarnation().text()).isNotEqualTo(before.text());
                assertThat(store.incarnation().proofs()).isEqualTo(before.proofs());
            }
        }
    }
}
