package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The IDs that the printed SQL makes. The runs of {@code bin/bench sql-fill} add a restart and a clock that is set back. */
class SqlDefaultTest {
    static final String TABLE = "CREATE TABLE t (id BIGINT PRIMARY KEY, n INT)";
    static final String INSERT = "INSERT INTO t (n) VALUES (1), (2), (3)";

    /** Each word is an option, or else a setting. */
    static Run sql(String dialect, String words) {
        List<Object> command = new ArrayList<>(List.of("sql", "--dialect", dialect));
        for (String word : words.split(" ", -1)) {
            command.add(word.startsWith("--") ? word : "--set=uid." + word);
        }
        return Run.uid(command.toArray());
    }

    static void apply(Kind kind, Address database, String words) {
        database.sql(sql(kind.name().toLowerCase(Locale.ROOT), words).result().split(";\n\n", -1));
    }

    static Address withDefault(Kind kind, String words) {
        Address database = kind.fresh();
        database.sql(TABLE);
        apply(kind, database, ("--default=t.id " + words).strip());
        return database;
    }

    static List<UidParts> parts(Address database, Layout layout) {
        return database.sql("SELECT id FROM t ORDER BY id").stream()
                .map(id -> layout.decode(Long.parseLong(id)))
                .toList();
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void idHasThePresentTimeInAnySessionZone(Kind kind) {
        Address database = withDefault(kind, "");
        Instant before = Instant.now().minusSeconds(1);
        database.sql(
                kind == Kind.H2 || kind == Kind.POSTGRESQL
                        ? "SET TIME ZONE 'Asia/Shanghai'"
                        : "SET time_zone = '+08:00'",
                INSERT);
        assertThat(parts(database, Layout.DEFAULT)).hasSize(3).allSatisfy(id -> {
            assertThat(id.time()).isBetween(before, Instant.now());
            assertThat(id.worker()).isBetween(3840L, 4095L);
        });
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void idKeepsToTheChosenWorkersOfItsDatacenter(Kind kind) {
        Address database = withDefault(
                kind, "--workers=100-199 worker.range=0-99 datacenter-bits=2 worker-bits=10 datacenter-id=3");
        database.sql(INSERT);
        assertThat(parts(database, Layout.DEFAULT))
                .hasSize(3)
                .allSatisfy(id -> assertThat(id.worker() - (3 << 10)).isBetween(100L, 199L));
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void laterMigrationAddsAnotherColumn(Kind kind) {
        Address database = withDefault(kind, "");
        String order = kind == Kind.H2 || kind == Kind.POSTGRESQL ? "\"order\"" : "`order`";
        database.sql(INSERT, "CREATE TABLE " + order + " (id BIGINT, n INT)");
        apply(kind, database, "--default=\"order\".id --default=t.id");
        assertThat(database.sql(
                        INSERT,
                        "INSERT INTO " + order + " (n) VALUES (1)",
                        "SELECT id FROM t UNION SELECT id FROM " + order))
                .hasSize(7)
                .doesNotContainNull();
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void insertFailsOnceMaxIdIsReached(Kind kind) {
        String bound = "max-id=" + Layout.DEFAULT.firstIdAt(Instant.now().minusSeconds(60));
        // MariaDB tries the default out at once, so there the script itself fails.
        assertThatThrownBy(() -> withDefault(kind, bound).sql(INSERT))
                .hasMessageMatching("(?s).*(ended at|out of range|outside the life).*");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.MARIADB, Kind.MYSQL})
    void insertFailsWhileTheClockIsBelowMinId(Kind kind) {
        String bound = "min-id=" + Layout.DEFAULT.firstIdAt(Instant.now().plusSeconds(600));
        // MariaDB tries the default out at once, so there the script itself fails.
        assertThatThrownBy(() -> withDefault(kind, bound).sql(INSERT))
                .hasMessageMatching("(?s).*(out of range|outside the life).*");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL})
    void defaultTakesThePlaceOfAnIdentity(Kind kind) {
        Address database = kind.fresh();
        database.sql("CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n INT)");
        apply(kind, database, "--default=t.id");
        database.sql(INSERT);
        assertThat(parts(database, Layout.DEFAULT)).hasSize(3).allMatch(id -> id.worker() >= 3840);
    }

    /** If the counter stayed, it would follow the application's IDs and take the next of them. */
    @Tag("full")
    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void scriptFailsOnAColumnThatStillHasAutoIncrement(Kind kind) {
        Address database = kind.fresh();
        database.sql("CREATE TABLE t (id BIGINT AUTO_INCREMENT PRIMARY KEY, n INT)");
        assertThatThrownBy(() -> apply(kind, database, "--default=t.id")).hasCauseInstanceOf(SQLException.class);
    }

    @Tag("full")
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL"})
    void longStatementGivesEachRowItsOwnTime(Kind kind) {
        Address database = withDefault(kind, "");
        database.sql("INSERT INTO t (n) VALUES (1), ("
                + (kind == Kind.POSTGRESQL ? "length(pg_sleep(1.1)::text)" : "SLEEP(1.1)") + "), (3)");
        assertThat(parts(database, Layout.DEFAULT).stream().map(UidParts::time).distinct())
                .hasSizeGreaterThan(1);
    }

    @Tag("full")
    @Test
    void postgresWaitsWhenANarrowLayoutIsUsedUp() {
        String narrow = "time-bits=41 worker-bits=14 seq-bits=2 total-bits=57 tick=10ms";
        Address database = withDefault(Kind.POSTGRESQL, narrow + " worker.range=0-99 --workers=16380-16383");
        IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> database.sql("INSERT INTO t (n) SELECT generate_series(1, 300)"),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        Layout layout = new Layout(
                new BitsAllocator(41, 0, 14, 2), Duration.ofMillis(10), Layout.DEFAULT.epoch(), Layout.DEFAULT.zone());
        Instant after = Instant.now().plusMillis(10);
        assertThat(parts(database, layout))
                .hasSize(2400)
                .allMatch(id -> id.worker() >= 16380 && id.time().isBefore(after));
    }

    @Tag("full")
    @Test
    void postgresGoesOnAboveItsLastIdWhileTheClockIsBehind() {
        Address database = withDefault(Kind.POSTGRESQL, "layout=twitter");
        long lastOfATick = Layout.TWITTER.firstIdAt(Instant.now().plusSeconds(3600)) - 1;
        database.sql("SELECT setval('uid_sql_ids', " + (lastOfATick - 1) + ")", INSERT);
        long next = lastOfATick + 1 + (960 << 12);
        assertThat(database.sql("SELECT id FROM t ORDER BY id"))
                .containsExactly("" + lastOfATick, "" + next, "" + (next + 1));
    }

    @Tag("full")
    @Test
    void openTransactionOnPostgresHoldsNoLockOnTheIds() throws SQLException {
        Address database = withDefault(Kind.POSTGRESQL, "");
        try (Connection open = database.connect();
                var statement = open.createStatement()) {
            open.setAutoCommit(false);
            statement.execute(INSERT);
            assertThat(database.sql("SELECT COUNT(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database"
                            + " WHERE locktype = 'advisory' AND datname = current_database()"))
                    .containsExactly("0");
        }
    }

    @Tag("full")
    @Test
    void postgresFunctionNeedsNoSearchPath() {
        Address database = Kind.POSTGRESQL.fresh();
        database.sql(sql("postgresql", "layout=tsid").result());
        String id =
                database.sql("SET search_path = ''", "SELECT public.uid_next()").get(0);
        assertThat(Layout.TSID.decode(Long.parseLong(id)).worker()).isEqualTo(960);
    }

    @ParameterizedTest
    @CsvSource({
        "mysql, layout=twitter, could repeat an ID",
        "h2, layout=js-safe, could repeat an ID",
        "mysql, --workers=4090-4095, could repeat an ID",
        "postgresql, --workers=3800-3900, may have the worker numbers 0-3839",
        "postgresql, worker.range=0-4095, may have the worker numbers 0-4095",
        "postgresql, worker.assigner=fixed worker.id=1, may have the worker numbers 0-4095",
        "postgresql, --workers=4000-4096, is not a range within 0-4095",
        "postgresql, shard-bits=4 seq-bits=16, shard key",
        "postgresql, worker-bits=5 seq-bits=27, fewer than 64",
        "postgresql, time-bits=50 worker-bits=6 seq-bits=7, to keep one tick from the next",
        "postgresql, --default=t.id;DROP, is not a list of columns"
    })
    void unsafeDefaultIsNotPrinted(String dialect, String words, String reason) {
        Run run = sql(dialect, "--default=t.id " + words);
        assertThat(run.refusal()).contains(reason);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void settingsThatAllowNoIdsStillGetTheFunctionsForTimes() {
        Run run = sql("postgresql", "shard-bits=4 seq-bits=16");
        assertThat(run.result()).contains("uid_time(", "uid_first_id(").doesNotContain("uid_next");
        assertThat(run.errors()).contains("uid_next() is left out", "shard key");
    }

    @Test
    void whoisSaysMadeInSql(@TempDir Path directory) {
        Address database = withDefault(Kind.H2, "");
        String id = database.sql(INSERT, "SELECT id FROM t").get(0);
        assertThat(Run.uid("whois", "--config", Run.file(directory, database.settings()), id)
                        .result())
                .contains("made in SQL");
    }

    @Test
    void newNameStartsBesideRowsFromADatabaseWhoseClockIsAhead() {
        Address database = Kind.H2.fresh();
        long ahead = Layout.DEFAULT.firstIdAt(Instant.now().plusSeconds(8 * 3600)) + (3840L << 20);
        database.sql(TABLE, "INSERT INTO t (id) VALUES (" + ahead + "), (-5)");
        try (Uids uids = Uids.from(database.settings("column=t.id"))) {
            assertThat(uids.check()).noneMatch(finding -> finding.toString().contains("did not make"));
        }
    }

    @Test
    void foreignIdYearsAheadIsRefusedWhateverItsWorkerBits() {
        Address database = Kind.H2.fresh();
        long ahead = Layout.DEFAULT.firstIdAt(Instant.now().plusSeconds(100_000_000)) + (3840L << 20);
        database.sql(TABLE, "INSERT INTO t (id) VALUES (" + ahead + "), (-5)");
        assertThatThrownBy(() -> Uids.from(database.settings("column=t.id")).close())
                .hasMessageContaining("has IDs up to " + ahead);
    }

    @Test
    void backfillThatBeganOnTheWholeRangeGoesOnOutsideSqlsNumbers() {
        Address database = Kind.H2.fresh();
        String[] small = {"time-bits=50", "worker-bits=6", "seq-bits=7"};
        Instant past = Layout.DEFAULT.epoch().plus(Duration.ofDays(300));
        List<Long> ids = new ArrayList<>();
        var whole = database.settings(small);
        whole.setProperty("uid.worker.range", "0-63");
        try (Uids uids = Uids.builder().properties(whole).startOnFirstUse().build()) {
            ids.add(uids.backfill("default").idAt(past));
        }
        try (Uids uids = Uids.builder()
                .properties(database.settings(small))
                .startOnFirstUse()
                .build()) {
            IntStream.range(0, 7000)
                    .forEach(i -> ids.add(uids.backfill("default").idAt(past)));
            assertThat(ids.stream().distinct()).hasSize(7001);
            assertThat(ids.subList(1, ids.size()))
                    .allMatch(id -> uids.layout("default").decode(id).worker() < 60);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "h2"})
    void exampleMigratesWithThePrintedText(String dialect) {
        assertThat(Path.of("../../examples/orders/src/main/resources/db", dialect, "V2__ids.sql"))
                .content()
                .isEqualToIgnoringWhitespace(sql(dialect, "--default=orders.id").result());
    }

    /** One session keeps cached values of a tick that has passed, while another gives the next tick's first ones. */
    @Test
    @Tag("full")
    void sessionThatHasBeenIdleDoesNotSetTheSequenceBack() throws SQLException {
        Address database = withDefault(Kind.POSTGRESQL, "");
        try (Connection idle = database.connect();
                Statement statement = idle.createStatement()) {
            statement.execute(INSERT);
            database.sql("SELECT pg_sleep(1.01 - EXTRACT(EPOCH FROM clock_timestamp()) % 1)", INSERT);
            statement.execute(INSERT);
        }
        assertThat(database.sql("SELECT DISTINCT id FROM t")).hasSize(9);
    }
}
