package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.servers.Server;
import io.github.uidkit.status.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The rights that the manual gives a Redis user are taken from it, and used. */
class ManualTest {
    private static String page(String name) throws IOException {
        return Files.readString(Path.of("../..", name));
    }

    @Test
    @Tag("full")
    void redisUserWithTheManualsRightsGetsEveryTypeThroughARestart() throws IOException {
        String rule = page("docs/stores.md")
                .lines()
                .filter(line -> line.startsWith("ACL SETUSER "))
                .findFirst()
                .orElseThrow();
        try (Server server =
                new Redis(rule.replace("ACL SETUSER", "--appendonly yes --user").split(" "))) {
            server.start();
            Properties settings = new Address(server.fresh().url(), "uid", "PASSWORD")
                    .settings(
                            "worker.lease=1m",
                            "generators.a.type=segment",
                            "generators.b.type=counter",
                            "generators.c.type=serial",
                            "generators.c.pattern={yyyy}{000000}");
            try (Uids uids = Uids.from(settings)) {
                assertThat(uids.whois("default", uids.generator().getUID())).isPresent();
                assertThat(uids.check()).allMatch(finding -> finding.level() == Finding.Level.OK);
                assertThat(uids.next("b")).isEqualTo("1");
                server.kill();
                server.start();
                assertThat(uids.unstable().names())
                        .allSatisfy(name -> assertThat(uids.next(name)).isNotEmpty());
                assertThat(uids.counter("b").getUID()).isGreaterThan(10_000);
            }
        }
    }
}
