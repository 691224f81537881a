package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A column's type, its collation or a view in front of it hides nothing that is in use. */
class UnusualColumnsTest {
    private static final String[] SCRAMBLED = {
        "type=serial", "pattern=X{000000}", "scramble=true", "secret=" + "5e".repeat(16)
    };

    private static App app(Kind kind, String script, String... settings) {
        App app = new App(kind.fresh(), "column=t.code").set(settings);
        app.database.sql(script.split(";"));
        return app;
    }

    private static void assertIsFound(Kind kind, String script, String prefix) {
        App plain = app(kind, script, "type=serial", "pattern=INV{0000}").insert("t", "'" + prefix + "%04d'", 1, 50);
        assertThat(plain.follow(plain.refusal()).next()).isEqualTo("INV0051");
        App keyed = app(kind, script, "type=serial", "pattern=INV-{key}-{0000}")
                .insert("t", "'" + prefix + "-7-%04d'", 1, 50);
        assertThat(keyed.refusal()).contains("uid.start=51");
    }

    @ParameterizedTest
    @CsvSource({"VARBINARY(20), INV", "BINARY(16), INV", "VARCHAR_IGNORECASE(20), inv"})
    void serialIsFoundInBytesAndInAnyCase(String type, String prefix) {
        assertIsFound(Kind.H2, "CREATE TABLE t (code " + type + ")", prefix);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "MYSQL|CREATE TABLE t (code VARBINARY(20))|INV",
                "MYSQL|CREATE TABLE t (code BINARY(16))|INV",
                "MYSQL|CREATE TABLE t (code VARCHAR(20))|inv",
                "MARIADB|CREATE TABLE t (code BINARY(16))|INV",
                "POSTGRESQL|CREATE TABLE t (code BYTEA)|INV",
                "POSTGRESQL|CREATE DOMAIN a AS VARCHAR(20); CREATE DOMAIN b AS a; CREATE TABLE t (code b)|INV",
                "POSTGRESQL|CREATE EXTENSION citext; CREATE TABLE t (code CITEXT PRIMARY KEY)|inv",
                "POSTGRESQL|CREATE TABLE t (code TEXT); CREATE UNIQUE INDEX ON t (lower(code))|inv",
                "POSTGRESQL|CREATE COLLATION c (provider = icu, locale = 'und-u-ks-level2', deterministic = false);"
                        + " CREATE TABLE t (code TEXT COLLATE c)|inv"
            })
    @Tag("full")
    void serialIsFoundWhateverAServersColumnIsMadeOf(Kind kind, String script, String prefix) {
        assertIsFound(kind, script, prefix);
    }

    @Test
    @Tag("full")
    void domainOfADomainIsItsBaseType() {
        App app = app(
                        Kind.POSTGRESQL,
                        "CREATE DOMAIN a AS INTEGER; CREATE DOMAIN b AS a; CREATE TABLE t (code b)",
                        "type=counter")
                .insert("t", "%d", 1, 50);
        assertThat(Long.parseLong(app.follow(app.refusal()).next())).isGreaterThan(50);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL"})
    @Tag("full")
    void viewThatTakesInsertsCannotVouchForItsTable(Kind kind) {
        App app = app(
                        kind,
                        "CREATE TABLE base (code BIGINT); CREATE VIEW t AS SELECT code FROM base WHERE code > 900",
                        "type=counter")
                .insert("base", "%d", 1, 50);
        assertThat(app.refusal()).contains("t.code is a view", "uid.column");
        app.set("column=t.code,base.code");
        assertThat(Long.parseLong(app.follow(app.refusal()).next())).isGreaterThan(50);
        assertThat(app.complaints()).noneMatch(line -> line.contains("view"));
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL"})
    @Tag("full")
    void anotherTableIsNotTakenForAViewsOwn(Kind kind) {
        App app = app(
                        kind,
                        "CREATE TABLE base (code BIGINT); CREATE VIEW mid AS SELECT b.code FROM base b;"
                                + "CREATE VIEW t AS SELECT code FROM mid WHERE code < 10;"
                                + "CREATE TABLE other (code BIGINT)",
                        "type=counter",
                        "start=20",
                        "column=t.code,other.code")
                .insert("base", "%d", 1, 50);
        assertThat(app.refusal()).contains("t.code is a view");
        app.insert("other", "%d", 1, 15);
        assertThat(app.refusal()).contains("t.code is a view").containsPattern("It reads \\w+\\.base\\.");
        app.set("column=t.code,other.code,base.code");
        assertThat(Long.parseLong(app.follow(app.refusal()).next())).isGreaterThan(50);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL"})
    @Tag("full")
    void namesakeInAnotherSchemaIsNotAViewsTable(Kind kind) {
        App app = app(
                        kind,
                        "CREATE SCHEMA behind; CREATE TABLE behind.base (code BIGINT); CREATE TABLE base (code BIGINT);"
                                + "CREATE VIEW t AS SELECT code FROM behind.base WHERE code > 900",
                        "type=counter",
                        "column=t.code,base.code")
                .insert("behind.base", "%d", 1, 50);
        assertThat(app.refusal()).contains("It reads behind.base.");
        app.set("column=t.code,behind.base.code");
        assertThat(Long.parseLong(app.follow(app.refusal()).next())).isGreaterThan(50);
    }

    @Test
    @Tag("full")
    void parentTableVouchesForAViewOfItsPartition() {
        App app = app(
                Kind.POSTGRESQL,
                "CREATE TABLE base (code BIGINT) PARTITION BY RANGE (code); CREATE TABLE part PARTITION OF base DEFAULT;"
                        + "CREATE VIEW t AS SELECT code FROM part",
                "type=counter",
                "column=t.code,base.code");
        assertThat(app.next()).isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void whatAViewReadsMustBeNamedThoughTheUserMayNotSeeIt(Kind kind) {
        App app = app(
                kind,
                "CREATE TABLE base (code BIGINT); CREATE SCHEMA unseen; CREATE VIEW unseen.mid AS SELECT code FROM base;"
                        + "CREATE VIEW t AS SELECT code FROM unseen.mid;"
                        + "CREATE USER IF NOT EXISTS viewer IDENTIFIED BY 'viewer'; GRANT ALL ON * TO viewer",
                "type=counter",
                "column=t.code,base.code",
                "store.user=viewer",
                "store.password=viewer");
        assertThat(app.refusal()).contains("It reads unseen.mid.");
        assertThat(app.set("column=t.code,base.code,unseen.mid.code").next()).isEqualTo("1");
        assertThat(app.complaints()).anyMatch(line -> line.contains("unseen.mid.code was not looked at"));
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void userWhoMayReadOnlyTheViewCanStillNameItsTable(Kind kind) {
        App app = app(
                kind,
                "CREATE SCHEMA closed; CREATE TABLE closed.base (code BIGINT); CREATE VIEW t AS SELECT code FROM closed.base;"
                        + "CREATE USER lowly IDENTIFIED BY 'lowly'; GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, INDEX ON * TO lowly",
                "type=counter",
                "store.user=lowly",
                "store.password=lowly");
        assertThat(app.refusal()).contains("t.code is a view").doesNotContain("It reads");
        assertThat(app.set("column=t.code,closed.base.code").next()).isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void viewWhoseDefinerIsGoneStopsNoOrdinaryUser(Kind kind) {
        App app = app(
                kind,
                "CREATE TABLE base (code BIGINT); CREATE DEFINER = gone@localhost VIEW t AS SELECT code FROM base;"
                        + "CREATE USER IF NOT EXISTS viewer IDENTIFIED BY 'viewer'; GRANT ALL ON * TO viewer",
                "type=counter",
                "timeout=3s",
                "store.user=viewer",
                "store.password=viewer");
        assertThat(app.next()).isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void viewWhoseTableIsGoneStopsNothing(Kind kind) {
        App app = app(
                kind,
                "CREATE TABLE base (code BIGINT); CREATE VIEW t AS SELECT code FROM base; DROP TABLE base",
                "type=counter",
                "timeout=3s");
        assertThat(app.next()).isEqualTo("1");
        assertThat(app.complaints()).anyMatch(line -> line.contains("t.code was not looked at"));
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL"})
    @Tag("full")
    void viewStopsNothingIfItOnlyReportsOrTheNameIsTimeBased(Kind kind) {
        String table = "CREATE TABLE base (code BIGINT); CREATE VIEW t AS SELECT ";
        assertThat(app(kind, table + "DISTINCT code FROM base", "type=counter").next())
                .isEqualTo("1");
        assertThat(app(kind, table + "code FROM base").next()).hasSizeGreaterThan(15);
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void autoIncrementBehindAViewIsKeptFromTimeBasedIds(Kind kind) {
        App app = app(
                kind,
                "CREATE TABLE base (code BIGINT AUTO_INCREMENT PRIMARY KEY); CREATE VIEW t AS SELECT code FROM base");
        assertThat(app.refusal()).contains("t.code is a view");
        app.set("column=t.code,base.code").follow(app.refusal());
        app.take(3).forEach(id -> app.insert("t", Stream.of(id)).insert("base", Stream.of("DEFAULT")));
        assertThat(app.database.sql("SELECT code FROM t")).hasSize(6);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 11_000, 16_049, 20_000, 27_000})
    void remedyForASmallIdentityStartsAtTheNextTry(int rows) {
        App app = app(
                Kind.H2,
                "CREATE TABLE t (code SMALLINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY, n INT);"
                        + "CREATE TABLE wide (id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY);"
                        + "INSERT INTO t (n) SELECT X FROM SYSTEM_RANGE(1, " + rows + ")",
                "type=counter",
                "column=t.code,wide.id");
        assertThat(Long.parseLong(app.follow(app.refusal()).next())).isBetween(rows + 1L, 32_767L);
    }

    @Test
    void segmentThatARemedyMakesEndsWhereItsColumnDoes() {
        App app = app(Kind.H2, "CREATE TABLE t (code SMALLINT)").insert("t", "%d", 10_248, 11_077);
        assertThat(app.refusal()).contains("uid.type=segment", "uid.max-id=32767");
    }

    @ParameterizedTest
    @CsvSource({"VARCHAR(8), type=serial, pattern=NAR{00000000}", "DOUBLE PRECISION, type=cached, zone=UTC"})
    void columnThatCannotHoldAValueWholeIsRefused(String type, String kind, String setting) {
        assertThat(app(Kind.H2, "CREATE TABLE t (code " + type + ")", kind, setting)
                        .refusal())
                .contains("t.code has the type");
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 2500, 20_000})
    void importedRowsDoNotUseUpAScrambledSeries(int rows) {
        App app = app(Kind.H2, "CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", SCRAMBLED);
        app.next();
        app.insert("t", "'X%06d'", 1, rows);
        List<String> imported =
                IntStream.rangeClosed(1, rows).mapToObj("X%06d"::formatted).toList();
        assertThat(app.take(2000)).hasSize(2000).noneMatch(Set.copyOf(imported)::contains);
        assertThat(Long.parseLong(
                        app.database.sql("SELECT max_id FROM uid_counter").get(0)))
                .isLessThan(100_000);
    }

    private static long position(App app) {
        return Long.parseLong(app.database
                .sql("SELECT COALESCE(MAX(max_id), 0) FROM uid_counter")
                .get(0));
    }

    @ParameterizedTest
    @CsvSource({"60000, 250000", "150000, 750000"})
    void scrambledSeriesGivesUpOnlyThePartForWhichItHasTooManyRows(int rows, long most) {
        App app = app(Kind.H2, "CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", SCRAMBLED);
        app.next();
        app.database.sql("INSERT INTO t SELECT 'X' || LPAD(X, 6, '0') FROM SYSTEM_RANGE(1, " + rows + ")");
        try (Uids uids = app.start()) {
            Programs.until("the rows to be read", () -> position(app) > 1000);
            assertThat(position(app)).isLessThan(most);
            assertThat(uids.next("default", 2000, ""))
                    .allMatch(number -> Integer.parseInt(number.substring(1)) > rows || number.equals("X000000"));
        }
    }

    @Test
    void noKeyOfAScrambledSeriesPaysForAllTheOthers() {
        App app = app(Kind.H2, "CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", SCRAMBLED)
                .set("pattern={key}-{000000}");
        app.start().close();
        String rows = "INSERT INTO t SELECT '%s-' || LPAD(X, 6, '0') FROM SYSTEM_RANGE(1, %d)";
        app.database.sql(rows.formatted("a", 30_000), rows.formatted("b", 30_000), rows.formatted("c", 100));
        try (Uids uids = app.start()) {
            Programs.until("the rows to be read", () -> position(app) > 1000);
            uids.serial("default").next("c");
            assertThat(position(app)).isLessThan(250_000);
        }
    }

    @Test
    void ownRowsOfOtherKeysCostAScrambledKeyNextToNothing() {
        App app = app(Kind.H2, "CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", SCRAMBLED)
                .set("pattern={key}-{000000}");
        try (Uids uids = app.start()) {
            IntStream.range(0, 20)
                    .forEach(key -> app.insert(
                            "t", uids.next("default", 3000, "k" + key).stream().map("'%s'"::formatted)));
        }
        app.database.sql("INSERT INTO t SELECT 'a-' || LPAD(X, 6, '0') FROM SYSTEM_RANGE(1, 20000)");
        String position = "SELECT max_id FROM uid_counter WHERE biz_tag LIKE '%:a.0'";
        try (Uids uids = app.start()) {
            Programs.until(
                    "the rows to be read", () -> !app.database.sql(position).isEmpty());
            assertThat(Long.parseLong(app.database.sql(position).get(0))).isLessThan(4000);
            assertThat(uids.next("default", 2000, "a"))
                    .allMatch(number -> Integer.parseInt(number.substring(2)) > 20_000 || number.equals("a-000000"));
        }
    }

    @Test
    void restartsNearTheEndOfAScrambledSeriesCostItNothing() {
        App app = app(Kind.H2, "CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", SCRAMBLED);
        app.next();
        app.insert("t", "'X%06d'", 1, 500);
        app.database.sql("UPDATE uid_counter SET max_id = 920000");
        app.next();
        app.next();
        assertThat(position(app)).isLessThan(920_100);
    }

    @Test
    void remedyForAScrambledSeriesBesideOtherRowsStartsAtTheNextTry() {
        App app = app(Kind.H2, "CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", SCRAMBLED)
                .insert("t", "'X%06d'", 1, 500);
        String refusal = app.refusal();
        assertThat(refusal).contains("A pattern with other text");
        app.follow(refusal).insert("t", app.take(100).stream().map(number -> "'" + number + "'"));
        assertThat(app.database.sql("SELECT code FROM t")).hasSize(600);
    }
}
