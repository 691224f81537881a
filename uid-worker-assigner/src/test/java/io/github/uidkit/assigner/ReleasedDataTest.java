package io.github.uidkit.assigner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.status.UidOrigin;
import java.io.IOException;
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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what each release wrote, at the time that it wrote it. */
@ParameterizedClass
@EnumSource(names = {"EMBEDDED", "POSTGRESQL", "MARIADB", "REDIS", "ZOOKEEPER"})
class ReleasedDataTest {
    private Path data = Path.of("src", "test", "resources", "released", "0.1.0");

    private final Kind kind;
    private final Address store;

    @TempDir
    Path directory;

    ReleasedDataTest(Kind kind) {
        this.kind = kind;
        store = kind.fresh();
    }

    private Path file(String extension) {
        return data.resolve(kind.name().toLowerCase(Locale.ROOT) + extension);
    }

    private Uids.Builder settings() {
        return Uids.builder()
                .load(data.resolve("uid.properties"))
                .properties(store.settings("timeout=30s", "generators.fixed.worker.state-dir=" + directory));
    }

    private void restore() throws Exception {
        switch (kind) {
            case EMBEDDED ->
                Files.copy(
                        data.resolve("uid.mv.db"),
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
    }

    private Properties lastIds() throws IOException {
        Properties last = new Properties();
        last.load(new StringReader(Files.readString(file(".ids"))));
        return last;
    }

    private static Clock clockAt(long id) {
        return Clock.offset(
                Clock.systemUTC(),
                Duration.between(Instant.now(), Layout.DEFAULT.decode(id).time()));
    }

    /** A server that is given the data is a new incarnation, and so recovers; the other stores go on exactly. */
    @Test
    void recoveryRecordsAndKeyedSerialsOpen() throws Exception {
        data = data.resolveSibling("0.2.0");
        restore();
        Properties last = lastIds();
        long old = Long.parseLong(last.getProperty("default"));
        try (Uids uids = Uids.builder()
                .load(data.resolve("uid.properties"))
                .properties(store.settings("timeout=30s"))
                .clock(clockAt(old))
                .build()) {
            boolean exact = kind == Kind.EMBEDDED || kind == Kind.ZOOKEEPER;
            assertThat(List.of(
                            uids.next("counter"),
                            uids.next("daily"),
                            uids.next("plain"),
                            uids.serial("keyed").next("BJ"),
                            uids.serial("keyed").next("NEW")))
                    .isEqualTo(
                            exact
                                    ? List.of("10007", "202612270107", "0107", "BJ-2026-0107", "NEW-2026-0101")
                                    : List.of("20007", "202612270207", "0207", "BJ-2026-0207", "NEW-2026-0201"));
            assertThat(uids.counter("segment").getUID()).isGreaterThan(Long.valueOf(last.getProperty("segment")));
            assertThat(uids.generator().getUID()).isGreaterThan(old);
            assertThat(uids.whois("default", old)).isPresent();
        }
    }

    @Test
    void everyGeneratorGoesOnAndOldIdsAreTraced() throws Exception {
        restore();
        Files.copy(data.resolve("fixed-0-9.worker"), directory.resolve("fixed-0-9.worker"));
        Properties last = lastIds();
        long old = Long.parseLong(last.getProperty("default"));

        try (Uids uids = settings()
                .set("generators.fixed.max-ahead", "1m")
                .clock(clockAt(old))
                .build()) {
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
    void releasedProcessSharesAStoreInEitherOrderAndAfterARecovery(boolean releasedFirst) throws IOException {
        List<String> names = List.of("default", "segment", "counter", "daily");
        List<String> ids = new ArrayList<>();
        try (Uids uids = settings().startOnFirstUse().build()) {
            Runnable fromNew =
                    () -> names.forEach(name -> uids.next(name, 100, "").forEach(id -> ids.add(name + id)));
            if (!releasedFirst) {
                fromNew.run();
            }
            try (Released old = new Released(
                    store.settings("timeout=30s", "generators.fixed.worker.state-dir=" + directory),
                    "--config",
                    data.resolve("uid.properties").toString())) {
                for (int round = 0; round < 3; round++) {
                    names.forEach(name -> ids.addAll(old.next(name, 100)));
                    fromNew.run();
                    names.forEach(uids::recover);
                }
            }
        }
        assertThat(ids).hasSize(releasedFirst ? 2400 : 2800).doesNotHaveDuplicates();
    }
}
