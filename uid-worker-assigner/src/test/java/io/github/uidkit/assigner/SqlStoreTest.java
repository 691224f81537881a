package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.uidkit.Uids;
import io.github.uidkit.assigner.jdbc.JdbcStoreProvider;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.testkit.Crowd;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlStoreTest {
    private static String script(Kind kind, String name) throws IOException {
        try (InputStream in = Uids.class.getResourceAsStream(
                "/io/github/uidkit/schema/" + (kind == Kind.POSTGRESQL ? "postgresql/" : "mysql/") + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    @Tag("full")
    void shippedScriptsServeWhereTheLibraryMayNotCreateTables(Kind kind) throws IOException {
        Address address = kind.fresh();
        Properties settings = address.settings(
                "store.create-schema=false", "type=cached", "generators.old.worker.assigner=disposable");
        assertThatThrownBy(() -> Uids.from(settings))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContainingAll("uid_schema is missing", "schema.sql");
        address.sql((script(kind, "schema.sql") + script(kind, "worker-node.sql"))
                .strip()
                .split(";\n"));
        try (Uids uids = Uids.from(settings)) {
            assertThat(uids.generator("old")
                            .decode(uids.generator("old").getUID())
                            .worker())
                    .isOne();
        }
        address.sql("INSERT INTO uid_schema VALUES (2)");
        assertThatThrownBy(() -> Uids.from(settings)).hasMessageContaining("is in format 2");
    }

    @Test
    @Tag("full")
    void rowsOfFormatOneKeepTheirMeaning() throws IOException {
        Address address = Kind.POSTGRESQL.fresh();
        address.sql(
                script(Kind.POSTGRESQL, "schema.sql"),
                "INSERT INTO uid_record VALUES ('default', 'time-based; bits 31/0/12/20; tick 1000ms; epoch 2026-01-01T00:00:00Z; assigner leased'), ('n', 'counted; table uid_counter; tag n; increment 1; offset 1'), ('s', 'serial; pattern S{00}')",
                "INSERT INTO uid_worker_node VALUES ('default', 0, 3, 2, '', 200, 'old-host', 7)",
                "INSERT INTO uid_worker_claim VALUES ('default', 0, 3, 1, -1, 100, 'old-host', 7)",
                "INSERT INTO uid_counter (biz_tag, max_id, step) VALUES ('n', 77, 1), ('serial:s', 12, 1)");
        try (Uids uids = Uids.from(address.settings(
                "type=cached",
                "generators.n.type=counter",
                "generators.s.type=serial",
                "generators.s.pattern=S{00}"))) {
            assertThat(uids.whois("default", Layout.DEFAULT.bits().allocate(150, 0, 3, 0)))
                    .get()
                    .extracting(UidOrigin::host)
                    .isEqualTo("old-host");
            assertThat(uids.counter("n").getUID()).isEqualTo(77);
            assertThat(uids.serial("s").next()).isEqualTo("S12");
        }
    }

    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void disposableNumbersRunOutAndGuardAgainstAFirstLease(Kind kind) {
        Address address = kind.fresh();
        Properties settings = address.settings("worker.assigner=disposable", "worker-bits=1", "seq-bits=31");
        try (Uids uids = Uids.from(settings)) {
            assertThat(uids.whois("default", uids.generator().getUID()))
                    .get()
                    .extracting(origin -> origin.parts().worker())
                    .isEqualTo(1L);
            assertThat(uids.workers("default").free()).isZero();
        }
        assertThatThrownBy(() -> Uids.from(settings))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("gives worker 2");
        for (String unsafe : List.of("type=cached", "worker.range=1-9")) {
            assertThatThrownBy(() -> Uids.from(address.settings("generators.new." + unsafe)))
                    .hasMessageContainingAll("WORKER_NODE", "disposable", "worker.range", "min-id");
        }
        assertThatCode(() -> Uids.from(
                                address.settings("generators.new.worker.range=512-1023", "generators.other.min-id=5"))
                        .close())
                .doesNotThrowAnyException();
    }

    @Test
    @Tag("full")
    void operatorsQuestionsWriteNothing() {
        Address address = Kind.POSTGRESQL.fresh();
        try (Uids uids =
                Uids.builder().properties(address.settings()).startOnFirstUse().build()) {
            assertThat(uids.workers("default")).isEqualTo(new WorkerReport(List.of(), 3840, 3840));
            assertThat(uids.whois("default", 12_345_678_901L)).isEmpty();
        }
        assertThat(address.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .isEmpty();
    }

    @Test
    @Tag("full")
    void callersOnlyConnectionAndItsRollbackDoNotTouchTheStore() throws SQLException {
        Address address = Kind.POSTGRESQL.fresh();
        address.sql("CREATE TABLE work (id BIGINT)");
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(address.url());
            pool.setUsername(address.user());
            pool.setPassword(address.password());
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(false);
            try (Connection only = pool.getConnection();
                    Uids uids = Uids.builder()
                            .dataSource(pool)
                            .type(GeneratorType.COUNTER)
                            .build()) {
                only.createStatement()
                        .execute("INSERT INTO work VALUES ("
                                + uids.counter("default").getUID() + ")");
                assertThat(uids.counter("default").getUID()).isEqualTo(2);
                only.rollback();
                assertThat(uids.counter("default").getUID()).isEqualTo(3);
            }
        }
        assertThat(address.sql("SELECT id FROM work")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"segment", "counter"})
    @Tag("full")
    void thousandCallersAtOnceGetDistinctIds(String type) {
        try (Uids uids = Uids.from(Kind.POSTGRESQL.fresh().settings("type=" + type, "step=100"))) {
            assertThat(Crowd.run(1000, i -> uids.counter("default").getUID()))
                    .containsExactlyInAnyOrderElementsOf(
                            LongStream.rangeClosed(1, 1000).boxed().toList());
        }
    }

    /** The server takes 100 connections. */
    @Test
    @Tag("full")
    void moreInstancesThanConnectionsStartAtOnceAndHoldNoneWhileIdle() {
        Address address = Kind.POSTGRESQL.fresh();
        List<Uids> holders = Crowd.run(150, i -> Uids.from(address.settings("timeout=120s")));
        try {
            List<Long> workers = holders.stream()
                    .map(uids ->
                            uids.generator().decode(uids.generator().getUID()).worker())
                    .toList();
            assertThat(workers).doesNotHaveDuplicates();
            assertThat(workers)
                    .as("all lie within what a recovery closes")
                    .anyMatch(first -> workers.stream().allMatch(worker -> Math.floorMod(worker - first, 3840) < 512));
            Programs.until(
                    "idle connections to close",
                    () -> address.sql("SELECT pid FROM pg_stat_activity WHERE datname = current_database()")
                                    .size()
                            == 1);
        } finally {
            holders.parallelStream().forEach(Uids::close);
        }
    }

    @Test
    @Tag("full")
    void hundredGeneratorsShareThreadsAndOneConnection() {
        Address address = Kind.POSTGRESQL.fresh();
        long before = threads();
        try (Uids uids = Uids.from(address.settings(IntStream.range(0, 100)
                .mapToObj(i -> "generators.g" + i + ".type=" + (i % 2 == 0 ? "cached" : "segment"))
                .toArray(String[]::new)))) {
            assertThat(uids.status()).hasSize(100).allMatch(GeneratorStatus::canIssue);
            assertThat(threads() - before).isLessThanOrEqualTo(3);
            assertThat(
                            address.sql(
                                    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"))
                    .hasSizeLessThan(2);
        }
    }

    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("uid-"))
                .count();
    }

    @Test
    void embeddedStoreIgnoresWhatACrashLeftAndAnInterruptedCaller(@TempDir Path directory) throws IOException {
        Supplier<Uids> open = () -> Uids.builder()
                .storeUrl("embedded:" + directory)
                .type(GeneratorType.COUNTER)
                .build();
        try (Uids uids = open.get()) {
            assertThat(uids.counter("default").getUID()).isOne();
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        Files.writeString(directory.resolve("uid-work.mv.db"), "half a file");
        try (Uids uids = open.get()) {
            assertThat(uids.counter("default").getUID()).isEqualTo(2);
        }
    }

    @Test
    void callsAddNoRowOnceDisposableNumbersHaveRunOut() {
        Address address = Kind.H2.fresh();
        Properties settings = address.settings("worker.assigner=disposable", "worker.range=0-1");
        Uids.from(settings).close();
        try (Uids uids = Uids.builder().properties(settings).startOnFirstUse().build()) {
            IntStream.range(0, 3)
                    .forEach(i -> assertThatThrownBy(() -> uids.next("default")).hasMessageContaining("never reused"));
        }
        assertThat(address.sql("SELECT COUNT(*) FROM WORKER_NODE")).containsExactly("1");
    }

    /** The server passes over what is not wanted, but only so many rows for each page. */
    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void namesBeyondManyKeysAreListedInSeveralPages(Kind kind) {
        Address address = kind.fresh();
        try (BatchStore store = new JdbcStoreProvider()
                .open(new StoreSettings(
                        address.url(),
                        address.user(),
                        address.password(),
                        null,
                        null,
                        true,
                        false,
                        Duration.ofSeconds(20)))) {
            store.prepare();
            address.sql(IntStream.range(0, 11_000)
                    .mapToObj(i -> "('m/k" + i + ".0', '')")
                    .collect(Collectors.joining(", ", "INSERT INTO uid_record VALUES ('a', ''), ('z', ''), ", "")));
            List<List<String>> pages = new ArrayList<>();
            Optional<String> from = Optional.empty();
            do {
                BatchStore.Page page = store.listNameKeys(from);
                pages.add(page.items());
                from = page.next();
            } while (from.isPresent());
            assertThat(pages).containsExactly(List.of("a"), List.of(), List.of("z"));
        }
    }
}
