package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.assigner.Release;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A name that is in use is never refused for what its columns hold, and still repeats nothing that they show. */
class InUseTest {
    private static App inUse(Kind kind, String type, String... settings) {
        App app = new App(kind.fresh(), "column=t.code").set(settings);
        app.database.sql("CREATE TABLE t (code " + type + ")");
        return app.insert("t", app.take(1).stream().map(value -> "'" + value + "'"));
    }

    @ParameterizedTest
    @CsvSource({
        "counter, 999999999",
        "counter, 9223372036854775807",
        "segment, 999999999",
        "cached, 9223372036854775807"
    })
    void rowMadeByHandStopsNoRestart(String type, long byHand) {
        App app = inUse(Kind.H2, "BIGINT", "type=" + type).insert("t", Stream.of(byHand));
        assertThat(Long.parseLong(app.next())).isLessThan(byHand);
        assertThat(app.complaints())
                .anyMatch(line -> line.startsWith("WARN column"))
                .noneMatch(line -> line.startsWith("FAIL"));
    }

    @Test
    void rowMadeByHandStopsNoRunningCounterAtARecovery() {
        App app = inUse(Kind.H2, "BIGINT", "type=counter");
        try (Uids uids = app.start()) {
            app.insert("t", Stream.of(999_999_999));
            uids.recover("default");
            assertThat(uids.counter("default").getUID()).isLessThan(100_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter max-id=999", "type=segment max-id=999 step=10", "type=serial pattern={000}"})
    void loneValueIsLeftOutWhenItsTurnComes(String settings) {
        App app = inUse(Kind.H2, "BIGINT", settings.split(" ")).insert("t", Stream.of(300));
        try (Uids uids = app.start()) {
            assertThat(Stream.generate(() -> Long.valueOf(uids.next("default"))).limit(400))
                    .doesNotContain(300L)
                    .anyMatch(id -> id < 100)
                    .anyMatch(id -> id > 300);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "INT, type=counter max-id=2147483647, %d, 2147483608, 2147483647",
        "INT, type=counter max-id=2147483647, %d, 2147483000, 2147483500",
        "INT, type=counter max-id=2147483647, %d, 2147480000, 2147483647",
        "VARCHAR(20), type=serial pattern=I{0000}, I%04d, 9960, 9999",
    })
    void blockOfRowsNearTheEndHidesNoImportAndUsesUpNothing(
            String type, String settings, String format, long from, long to) {
        App app = inUse(Kind.H2, type, settings.split(" "))
                .insert("t", "'" + format + "'", 2, 20)
                .insert("t", "'" + format + "'", from, to);
        assertThat(app.next()).isEqualTo(format.formatted(21));
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void placeholderInManyRowsIsOneValue(Kind kind) {
        App serial = inUse(kind, "VARCHAR(20)", "type=serial", "pattern=I{0000+}", "stored-name=serial");
        assertThat(serial.insert("t", Collections.nCopies(2500, "'I999999999'").stream())
                        .insert("t", "'I%04d'", 2, 20)
                        .next())
                .isEqualTo("I0021");
        App counter = inUse(kind, "BIGINT", "type=counter");
        assertThat(counter.insert("t", Collections.nCopies(2500, 999_999_999).stream())
                        .insert("t", "%d", 2, 20)
                        .next())
                .isEqualTo("21");
    }

    @Test
    void importIntoManyKeysReadsEachCounterOnlyAFewTimes() {
        App app = withAThousandImportedKeys(Kind.H2);
        app.database.sql("SET QUERY_STATISTICS TRUE");
        try (Uids uids = app.start()) {
            assertEveryKeyIsSteppedOver(app, uids);
            String read = app.database
                    .sql("SELECT SUM(CUMULATIVE_ROW_COUNT) FROM INFORMATION_SCHEMA.QUERY_STATISTICS"
                            + " WHERE SQL_STATEMENT ILIKE '%uid_counter%' AND SQL_STATEMENT NOT LIKE '%COUNT(*)%'")
                    .get(0);
            assertThat(Long.parseLong(read)).isBetween(1000L, 6000L);
        }
    }

    @Test
    @Tag("full")
    void keysThatAreSteppedOverShareTheirCommits() {
        App app = withAThousandImportedKeys(Kind.POSTGRESQL);
        long before = Long.parseLong(app.database.sql("SELECT txid_current()").get(0));
        try (Uids uids = app.start()) {
            assertEveryKeyIsSteppedOver(app, uids);
        }
        assertThat(Long.parseLong(app.database.sql("SELECT txid_current()").get(0)) - before)
                .isLessThan(1000);
    }

    private static App withAThousandImportedKeys(Kind kind) {
        App app = new App(kind.fresh(), "column=t.code", "type=serial", "pattern={key}-{0000}");
        app.database.sql("CREATE TABLE t (code VARCHAR(20))");
        app.start().close();
        return app.insert("t", "'k%d-0007'", 1, 1000);
    }

    private static void assertEveryKeyIsSteppedOver(App app, Uids uids) {
        Programs.until(
                "every key to be stepped over",
                () -> app.database
                        .sql("SELECT COUNT(*) FROM uid_counter WHERE max_id = 8")
                        .contains("1000"));
        assertThat(uids.serial("default").next("k999")).isEqualTo("k999-0008");
    }

    @Test
    void blockOfRowsNearTheEndDoesNotUseUpAKey() {
        App app = new App(Kind.H2.fresh(), "column=t.code", "type=serial", "pattern={key}-{0000}");
        app.database.sql("CREATE TABLE t (code VARCHAR(20))");
        app.start().close();
        try (Uids uids = app.insert("t", "'k-%04d'", 1, 3)
                .insert("t", "'k-%04d'", 9900, 9999)
                .start()) {
            assertThat(uids.serial("default").next("k")).isEqualTo("k-0004");
        }
    }

    @Test
    void gapFreeSeriesLeavesOutOnlyTheNumbersThatItsColumnHas() throws SQLException {
        App app = new App(Kind.H2.fresh(), "column=t.code", "type=serial", "pattern={000}", "gap-free=true");
        app.database.sql("CREATE TABLE t (code INT PRIMARY KEY)");
        app.start().close();
        try (Uids uids = app.insert("t", Stream.of(300, 301, 400)).start();
                Connection transaction = app.database.connect()) {
            transaction.setAutoCommit(false);
            List<String> numbers = uids.serial("default").nextIn(transaction, "", 397);
            transaction.commit();
            app.insert("t", numbers.stream())
                    .insert("t", Stream.of(uids.serial("default").nextIn(transaction)));
        }
        assertThat(app.database.sql("SELECT CONCAT(COUNT(*), ' ', MAX(code)) FROM t"))
                .containsExactly("401 401");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    @Tag("full")
    void lockedTableHidesNoOther(Kind kind) throws SQLException {
        App app = new App(kind.fresh(), "type=counter", "column=a.id,b.id,c.id");
        Stream.of("a", "b", "c")
                .forEach(table -> app.database.sql("CREATE TABLE " + table + " (id BIGINT PRIMARY KEY)"));
        app.next();
        app.insert("c", "%d", 2, 100);
        try (Connection migration = app.database.connect();
                Statement lock = migration.createStatement()) {
            migration.setAutoCommit(false);
            lock.execute(kind == Kind.POSTGRESQL ? "LOCK TABLE a, b" : "LOCK TABLES a WRITE, b WRITE");
            assertThat(app.next()).isEqualTo("101");
        }
    }

    @Test
    void cleanerDoesNotMakeAColumnNew() {
        App app = inUse(Kind.H2, "BIGINT", "type=counter", "store.when-emptied=rebuild");
        app.database.sql("DELETE FROM uid_record WHERE record_key LIKE '%#column:%'");
        assertThat(app.insert("t", Stream.of(500)).next()).isEqualTo("501");
    }

    @Test
    void anotherRegionsClockStopsNoRestart() {
        App app = inUse(Kind.H2, "BIGINT");
        long theirs = Layout.DEFAULT.firstIdAt(Instant.now().plusSeconds(15));
        assertThat(Long.parseLong(app.insert("t", Stream.of(theirs)).next())).isLessThan(theirs);
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void importIsSteppedOver(Kind kind) {
        assertThat(inUse(kind, "BIGINT", "type=counter")
                        .insert("t", "%d", 2, 900)
                        .next())
                .isEqualTo("901");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gap-free=false", "gap-free=true"})
    void eachKeyStepsOverItsOwnNumbers(String setting) throws SQLException {
        App app = new App(Kind.H2.fresh(), "column=t.code", "type=serial", "pattern={key}-{0000}", setting);
        app.database.sql("CREATE TABLE t (code VARCHAR(20))");
        app.start().close();
        for (int key = 1; key <= 70; key++) {
            app.insert("t", "'k" + key + "-%04d'", 1, key);
        }
        try (Uids uids = app.start();
                Connection transaction = app.database.connect()) {
            transaction.setAutoCommit(false);
            SerialGenerator serial = uids.serial("default");
            assertThat(Stream.of("k3", "k70", "new")
                            .map(key -> setting.endsWith("true") ? serial.nextIn(transaction, key) : serial.next(key)))
                    .containsExactly("k3-0004", "k70-0071", "new-0001");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter", "type=serial pattern=N{000000}"})
    void recoveryThatSkipsTooLittleStepsOverTheColumn(String settings) {
        App app = inUse(Kind.H2, "VARCHAR(20)", settings.split(" ")).set("recovery-gap=10");
        try (Uids uids = app.start()) {
            app.insert("t", settings.contains("serial") ? "'N%06d'" : "'%d'", 2, 3000);
            uids.recover("default");
            assertThat(uids.next("default")).endsWith("3001");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    @Tag("full")
    void lockedTablesStopNoRestartAndAreAskedAgain(Kind kind) throws SQLException {
        List<String> tables = IntStream.range(0, 6).mapToObj(i -> "t" + i).toList();
        App app = new App(kind.fresh(), "type=counter", "column=" + String.join(".id,", tables) + ".id");
        tables.forEach(table -> app.database.sql("CREATE TABLE " + table + " (id BIGINT PRIMARY KEY)"));
        app.next();
        app.insert("t5", "%d", 50_000, 50_100);
        try (Connection migration = app.database.connect();
                Statement lock = migration.createStatement()) {
            migration.setAutoCommit(false);
            lock.execute(
                    kind == Kind.POSTGRESQL
                            ? "LOCK TABLE " + String.join(", ", tables)
                            : "LOCK TABLES " + String.join(" WRITE, ", tables) + " WRITE");
            try (Uids uids = app.start()) {
                assertThat(uids.next("default")).isEqualTo("2");
                lock.execute(kind == Kind.POSTGRESQL ? "ROLLBACK" : "UNLOCK TABLES");
                Programs.until("the step", () -> uids.counter("default").getUID() > 50_100);
                assertThat(uids.unstable().status("default").orElseThrow().issued())
                        .isLessThan(40_000);
            }
        }
    }

    @Test
    void checkCoversTheColumnsThatAnApplicationFound() {
        App app = inUse(Kind.H2, "BIGINT", "type=counter").insert("t", Stream.of(900));
        assertThat(new App(app.database, "type=counter").complaints())
                .anyMatch(line -> line.contains("t.code has IDs up to 900"));
    }

    /** Each of two services that shared a name under 0.4.0 has tables that a new name would be refused for. */
    @ParameterizedTest
    @Kinds({Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB})
    void servicesThatTheLastReleaseWasRunningStart(Kind kind) throws Exception {
        Address database = kind == Kind.EMBEDDED ? Kind.H2.fresh() : kind.fresh();
        String identity = kind == Kind.MARIADB ? "AUTO_INCREMENT" : "GENERATED BY DEFAULT AS IDENTITY";
        database.sql(
                "CREATE TABLE counting (id BIGINT " + identity + " PRIMARY KEY)",
                "CREATE TABLE always (id BIGINT " + identity.replace("BY DEFAULT", "ALWAYS") + " PRIMARY KEY)",
                "CREATE TABLE marked (id BIGINT PRIMARY KEY)",
                "CREATE TABLE mixed (id VARCHAR(30) PRIMARY KEY)",
                "INSERT INTO counting VALUES (DEFAULT)",
                "INSERT INTO marked VALUES (999999999), (" + Long.MAX_VALUE + ")",
                "INSERT INTO mixed VALUES ('1234-copy'), ('999999999')");
        Release old = new Release("0.4.0", kind);
        for (String columns : List.of("counting.id,marked.id", "always.id,mixed.id")) {
            try (Uids uids = old.settings()
                    .dataSource(new DriverManagerDataSource(database.url(), database.user(), database.password()))
                    .set("column", columns)
                    .set("generators.counter.column", columns)
                    .startOnFirstUse()
                    .build()) {
                assertThat(uids.generator().getUID()).isGreaterThan(old.lastId("default"));
                assertThat(uids.counter("counter").getUID()).isBetween(old.lastId("counter"), 999_999_998L);
            }
        }
    }
}
