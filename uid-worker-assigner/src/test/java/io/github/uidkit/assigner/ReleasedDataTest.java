package io.github.uidkit.assigner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.status.UidOrigin;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what 0.1.0 wrote, at the time that it wrote it. */
@ParameterizedClass
@EnumSource(names = {"EMBEDDED", "POSTGRESQL", "MARIADB", "REDIS", "ZOOKEEPER"})
class ReleasedDataTest {
    private static final Path DATA = Path.of("src", "test", "resources", "format-1");

    private final Kind kind;
    private final Address store;

    @TempDir
    Path directory;

    ReleasedDataTest(Kind kind) {
        this.kind = kind;
        store = kind.fresh();
    }

    private Path file(String extension) {
        return DATA.resolve(kind.name().toLowerCase(Locale.ROOT) + extension);
    }

    private Uids.Builder settings() {
        return Uids.builder()
                .load(DATA.resolve("uid.properties"))
                .properties(store.settings("timeout=30s", "generators.fixed.worker.state-dir=" + directory));
    }

    private void restore() throws Exception {
        switch (kind) {
            case EMBEDDED ->
                Files.copy(
                        DATA.resolve("uid.mv.db"),
                        Files.createDirectories(Path.of(store.url().substring("embedded:".length())))
                                .resolve("uid.mv.db"));
            case REDIS -> {
                for (String line : Files.readAllLines(file(".tsv"))) {
                    List<String> command = new ArrayList<>(List.of(
                            "redis-cli", "-u", store.url().replace("//", "//default:" + store.password() + "@")));
                    command.addAll(List.of(line.split("\t")));
                    Programs.run(command);
                }
            }
            case ZOOKEEPER -> {
                try (CuratorFramework client = CuratorFrameworkFactory.newClient(
                        "127.0.0.1:" + store.port(), (count, elapsed, sleeper) -> false)) {
                    client.start();
                    for (String line : Files.readAllLines(file(".tsv"))) {
                        String[] node = line.split("\t", 2);
                        client.create()
                                .creatingParentsIfNeeded()
                                .forPath(URI.create(store.url()).getPath() + node[0], node[1].getBytes(UTF_8));
                    }
                }
            }
            default -> store.sql(Files.readString(file(".sql")).strip().split(";\\R"));
        }
        Files.copy(DATA.resolve("fixed-0-9.worker"), directory.resolve("fixed-0-9.worker"));
    }

    @Test
    void everyGeneratorGoesOnAndOldIdsAreTraced() throws Exception {
        restore();
        Properties last = new Properties();
        last.load(new StringReader(Files.readString(file(".ids"))));
        long old = Long.parseLong(last.getProperty("default"));
        Clock then = Clock.offset(
                Clock.systemUTC(),
                Duration.between(Instant.now(), Layout.DEFAULT.decode(old).time()));
        try (Uids uids =
                settings().set("generators.fixed.max-ahead", "1m").clock(then).build()) {
            last.forEach((name, id) -> assertThat(Long.valueOf(uids.next(name.toString())))
                    .as("%s", name)
                    .isGreaterThan(Long.valueOf(id.toString())));
            assertThat(List.of(uids.next("counter"), uids.next("daily"), uids.next("plain")))
                    .containsExactly("5", "202612260005", "0005");
            assertThat(uids.whois("default", old))
                    .get()
                    .extracting(UidOrigin::host)
                    .isEqualTo("vm");
            assertThat(uids.status()).allMatch(status -> status.recoveries() == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EnabledIfSystemProperty(named = "released.jar", matches = ".+", disabledReason = "needs the uid.jar of 0.1.0")
    void releasedProcessSharesAStoreInEitherOrderAndAfterARecovery(boolean releasedFirst) {
        List<String> names = List.of("default", "segment", "counter", "daily");
        List<String> ids = new ArrayList<>();
        Runnable released = () -> names.forEach(name -> released(name).forEach(id -> ids.add(name + id)));
        if (releasedFirst) {
            released.run();
        }
        try (Uids uids = settings().build()) {
            for (int round = 0; round < 2; round++) {
                released.run();
                names.forEach(name -> uids.next(name, 100, "").forEach(id -> ids.add(name + id)));
                names.forEach(uids::recover);
            }
        }
        assertThat(ids).hasSize(releasedFirst ? 2000 : 1600).doesNotHaveDuplicates();
    }

    private List<String> released(String name) {
        List<String> command = new ArrayList<>(List.of(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                System.getProperty("released.jar"),
                "next",
                "--count",
                "100",
                "--name",
                name,
                "--config",
                DATA.resolve("uid.properties").toAbsolutePath().toString()));
        store.settings().forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));
        return Programs.run(command).lines().toList();
    }
}
