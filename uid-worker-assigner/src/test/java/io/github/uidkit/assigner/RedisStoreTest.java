package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.servers.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisStoreTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--appendonly no|appendonly is off",
                "--appendonly yes|appendfsync is everysec",
                "--appendonly yes --appendfsync always --maxmemory 100mb --maxmemory-policy allkeys-lru|evicts any key",
                "--appendonly yes --appendfsync always --rename-command CONFIG hidden|will not say"
            })
    void serverThatMayLoseKeysIsRefusedUnlessTrusted(String options, String risk) {
        try (Server server = new Redis(options.split(" "))) {
            server.start();
            Address address = server.fresh();
            assertThatThrownBy(() -> Uids.from(address.settings()))
                    .isInstanceOf(UidSettingsException.class)
                    .hasMessageContainingAll(risk, "appendonly", "appendfsync", "store.trust-durability");
            assertThatCode(() -> Uids.from(address.settings("store.trust-durability=true"))
                            .close())
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void killAndRestartRepeatsNothing() {
        try (Server server = Kind.REDIS.start();
                Uids uids = Uids.from(server.fresh().settings("type=counter"))) {
            List<Long> ids = new ArrayList<>();
            for (int kill = 0; kill < 3; kill++) {
                LongStream.generate(uids.counter("default")::getUID).limit(50).forEach(ids::add);
                server.kill();
                server.start();
            }
            assertThat(ids).isSorted().doesNotHaveDuplicates();
        }
    }
}
