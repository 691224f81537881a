package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.LossySql;
import io.github.uidkit.servers.Server;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes of server that lose nothing. */
@Tag("full")
class SwitchoverTest {
    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, jdbc:postgresql:, ''",
        "MARIADB, jdbc:mariadb:sequential:, ?sslMode=disable",
        "MARIADB, jdbc:mysql:, ''"
    })
    void newPrimaryIsFoundAndTheOldIsNeverWrittenTo(Lossy.Way way, String scheme, String options) {
        try (LossySql.Replicated pair = (LossySql.Replicated) way.start()) {
            Address old = pair.both().get(0);
            String url = scheme + "//127.0.0.1:" + old.port() + ",127.0.0.1:"
                    + pair.both().get(1).port() + "/store1" + options;
            try (Uids uids = Uids.from(old.settings("store.url=" + url, "type=counter"))) {
                assertThat(uids.counter("default").getUID()).isOne();
                pair.switchOver();
                assertThat(uids.counter("default").getUID()).isBetween(10_002L, 40_000L);
                assertThat(old.sql("SELECT max_id FROM uid_counter")).containsExactly("2");
            }
            assertThatThrownBy(() -> Uids.from(old.settings("type=counter", "timeout=2s")))
                    .hasMessageContaining("is read-only");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL", "REDIS", "ZOOKEEPER"})
    void restartOfADurableServerLeavesNoGap(Kind kind) {
        try (Server server = kind.start();
                Uids uids = Uids.from(server.fresh()
                        .settings(
                                "timeout=30s",
                                "type=counter",
                                "generators.s.type=serial",
                                "generators.s.pattern={0+}"))) {
            assertThat(List.of(uids.next("default"), uids.next("s"))).containsOnly("1");
            server.kill();
            server.start();
            assertThat(List.of(uids.next("default"), uids.next("s"))).containsOnly("2");
        }
    }
}
