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
