package io.github.uidkit.assigner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.github.uidkit.Uids;
import io.github.uidkit.error.UidException;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Settings;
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
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.bson.Document;

/** A new store, filled with what one release wrote to a store of that kind. */
public final class Release {
    /** Where each of 0.4.0's three moves went. */
    public static final Map<Kind, Kind> MOVED_TO =
            Map.of(Kind.ZOOKEEPER, Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.MONGODB);

    final Path data;
    final Address store;

    /** The last ID that the release gave, for each generator name. */
    final Properties last = new Properties();

    private final String kind;
    private final Path settingsFile;

    public Release(String version, Kind kind) throws Exception {
        this(version, "", kind.name(), kind.fresh());
    }

    /**
     * @param part a directory of the release's data, or empty
     * @param kind the name of a {@link Kind}, or of a database under the plain store
     */
    Release(String version, String part, String kind, Address store) throws Exception {
        this(Path.of(""), version, part, kind, store);
    }

    private Release(Path module, String version, String part, String kind, Address store) throws Exception {
        this.kind = kind.toLowerCase(Locale.ROOT);
        this.store = store;
        settingsFile = module.resolve(Path.of("src", "test", "resources", "released", version, "uid.properties"));
        data = settingsFile.resolveSibling(part);
        last.load(new StringReader(Files.readString(file(".ids"))));
        switch (this.kind) {
            case "embedded" -> restoreFile();
            case "redis" -> restoreRedis();
            case "zookeeper" -> restoreZooKeeper();
            case "mongodb" -> restoreMongo();
            default -> store.sql(Files.readString(file(".sql")).strip().split(";\\R"));
        }
    }

    /** One store of a move that 0.4.0 had finished ({@code moved}) or begun ({@code moving}). The path is this module's. */
    public static Release sideOfMove(Path module, String stage, Kind kind) throws Exception {
        return new Release(module, "0.4.0", stage, kind.name(), kind.fresh());
    }

    /** The settings as {@code uid move} takes them. */
    public Settings forMove() throws IOException {
        Properties all = store.settings("timeout=30s");
        all.load(new StringReader(Files.readString(settingsFile)));
        return Settings.read(
                all.stringPropertyNames().stream()
                        .map(key -> new Setting(key, all.getProperty(key), 0))
                        .toList(),
                null,
                Map.of(),
                false);
    }

    public long lastId(String name) {
        return Long.parseLong(last.getProperty(name));
    }

    /** The release's own settings, on a clock that stands at the time when it wrote the data. */
    public Uids.Builder settings() {
        Instant then = Layout.DEFAULT.decode(lastId("default")).time();
        return Uids.builder()
                .load(settingsFile)
                .properties(store.settings("timeout=30s"))
                .clock(Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), then)));
    }

    /** A server that is given the data is a new incarnation, and so recovers. The other stores go on exactly. */
    boolean goesOnExactly() {
        return List.of("embedded", "zookeeper", "sqlite", "hsqldb").contains(kind);
    }

    private Path file(String extension) {
        return data.resolve(kind + extension);
    }

    private void restoreFile() throws IOException {
        Path directory = Files.createDirectories(Path.of(store.url().substring("embedded:".length())));
        Files.copy(data.resolve("uid.mv.db"), directory.resolve("uid.mv.db"));
    }

    private void restoreRedis() throws IOException {
        String url = store.url().replace("//", "//default:" + store.password() + "@");
        for (String line : Files.readAllLines(file(".tsv"))) {
            List<String> command = new ArrayList<>(List.of("redis-cli", "-u", url));
            command.addAll(List.of(line.split("\t")));
            Programs.run(command);
        }
    }

    private void restoreZooKeeper() throws Exception {
        try (CuratorFramework client =
                CuratorFrameworkFactory.newClient("127.0.0.1:" + store.port(), (count, elapsed, sleeper) -> false)) {
            client.start();
            for (String line : Files.readAllLines(file(".tsv"))) {
                String[] node = line.split("\t", 2);
                client.create()
                        .creatingParentsIfNeeded()
                        .forPath(URI.create(store.url()).getPath() + node[0], node[1].getBytes(UTF_8));
            }
        }
    }

    private void restoreMongo() throws IOException {
        try (MongoClient client = MongoClients.create(store.url())) {
            client.getDatabase(new ConnectionString(store.url()).getDatabase())
                    .getCollection("uid")
                    .insertMany(Files.readAllLines(file(".jsonl")).stream()
                            .map(Document::parse)
                            .toList());
        }
    }

    public void assertRefusesForAMove() {
        try (Uids uids = settings().set("timeout", "2s").startOnFirstUse().build()) {
            assertThatThrownBy(() -> uids.next("counter"))
                    .isInstanceOf(UidException.class)
                    .hasMessageContaining("move");
        }
    }

    public void assertAllGoOn(String counter, String keyed) {
        try (Uids uids = settings().build()) {
            assertGoesOn(uids.next("counter"), counter);
            assertGoesOn(uids.serial("keyed").next("BJ"), keyed);
            assertThat(uids.counter("segment").getUID()).isGreaterThan(lastId("segment"));
            long lastWorker = uids.generator().decode(lastId("default")).worker();
            assertThat(uids.generator().getUID())
                    .matches(
                            id -> id > lastId("default")
                                    || uids.generator().decode(id).worker() != lastWorker,
                            "above the last ID of its worker");
            assertThat(uids.unstable().storeIdentity("default").join()).isEqualTo(last.getProperty("identity"));
            assertThat(uids.whois("default", lastId("backfilled")).map(UidOrigin::host))
                    .contains("(backfill)");
            long backfilled = uids.backfill("default").idAt(Instant.parse("2026-06-01T00:00:00Z"));
            // Positions wrap round, so the distance is taken within the 32 workers' 2^25 of them.
            assertThat(Math.floorMod(backfilled - lastId("backfilled"), 1 << 25))
                    .isBetween(1, 1 << 24);
        }
    }

    /** A store that recovers may skip, by an amount that is not fixed. Any other gives exactly the next value. */
    void assertGoesOn(String given, String next) {
        if (goesOnExactly()) {
            assertThat(given).isEqualTo(next);
        } else {
            assertThat(given)
                    .usingComparator(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                    .isGreaterThanOrEqualTo(next);
        }
    }
}
