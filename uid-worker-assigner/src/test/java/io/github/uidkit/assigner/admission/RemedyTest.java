package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever follows a refusal starts at the next try, and no table is left exposed. Each seed draws a schema. */
class RemedyTest {
    private static final int SEEDS = Integer.getInteger("remedy.seeds", 12);

    /** One table. Each but the first refers to the first. */
    private record Table(String name, String generator, boolean isText, boolean numbersItself) {}

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void schemaIsTakenOverAtTheSecondTry(Kind kind) {
        int refused = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919L + kind.ordinal());
            App app = new App(kind.fresh());
            boolean allEmpty = seed % 4 == 0;
            List<Table> tables = IntStream.range(0, 2 + random.nextInt(5))
                    .mapToObj(i -> create(app, kind, i, allEmpty, random))
                    .toList();
            for (String generator :
                    tables.stream().map(Table::generator).distinct().toList()) {
                app.set(
                        "generators." + generator + ".type=" + pick(random, "cached", "cached", "segment", "counter"),
                        tables.stream()
                                .filter(table -> table.generator.equals(generator))
                                .map(table -> table.name + ".id")
                                .collect(Collectors.joining(",", "generators." + generator + ".column=", "")));
            }
            String refusal = "";
            try {
                app.start().close();
            } catch (UidSettingsException e) {
                refused++;
                refusal = e.getMessage();
                // The old release goes on until the remedy has been carried out.
                insertWithoutIds(app, kind, tables);
                app.follow(refusal);
            }
            assertThatCode(() -> fillFromBothSides(app, kind, tables))
                    .as("seed %d, after: %s", seed, refusal)
                    .doesNotThrowAnyException();
            assertThat(app.complaints()).as("seed %d", seed).noneMatch(line -> line.contains("column"));
        }
        assertThat(refused).isGreaterThan(SEEDS / 2);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String quoted(Kind kind, String name) {
        return kind == Kind.H2
                ? '"' + name.toUpperCase(Locale.ROOT) + '"'
                : kind == Kind.POSTGRESQL ? '"' + name + '"' : '`' + name + '`';
    }

    private static Table create(App app, Kind kind, int number, boolean allEmpty, Random random) {
        boolean mySql = kind == Kind.MARIADB || kind == Kind.MYSQL;
        boolean isText = number > 0 && random.nextInt(5) == 0;
        String type = isText ? "VARCHAR(30)" : number == 0 ? "BIGINT" : pick(random, "BIGINT", "BIGINT", "INT");
        String identity = isText || random.nextInt(4) == 0
                ? ""
                : mySql ? " AUTO_INCREMENT" : " GENERATED " + pick(random, "BY DEFAULT", "ALWAYS") + " AS IDENTITY";
        if (kind == Kind.POSTGRESQL && !identity.isEmpty() && random.nextInt(3) == 0) {
            type = type.equals("INT") ? "SERIAL" : "BIGSERIAL";
        }
        Table table = new Table(
                number == 0 ? "order" : "t" + number, pick(random, "a", "a", "b"), isText, !identity.isEmpty());
        String name = quoted(kind, table.name);
        app.database.sql("CREATE TABLE " + name + " (id " + type + (type.contains("SERIAL") ? "" : identity)
                + " PRIMARY KEY, parent BIGINT"
                + (number == 0 ? "" : ", FOREIGN KEY (parent) REFERENCES " + quoted(kind, "order") + " (id)") + ")");
        int rows = allEmpty ? 0 : pick(random, 0, 3, 60, 400);
        List<String> byHand = new ArrayList<>();
        if (table.numbersItself && rows > 0) {
            app.insert(name + " (parent)", Stream.generate(() -> "NULL").limit(rows));
        } else {
            LongStream.rangeClosed(1, rows).forEach(id -> byHand.add(isText ? "'" + id + "'" : "" + id));
        }
        if (isText) {
            byHand.addAll(List.of("'1234-copy'", "'zz'", "'99999999999999999999999'", "''"));
        }
        // MySQL's counter would follow a row to the very end, and no plain insert could succeed after that.
        if (!allEmpty && random.nextInt(3) == 0) {
            boolean toTheEnd = type.contains("BIG") && !(mySql && table.numbersItself) && random.nextBoolean();
            byHand.add(toTheEnd ? "" + Long.MAX_VALUE : isText ? "'999999999'" : "999999999");
        }
        if (!byHand.isEmpty()) {
            app.insert(name + " (id)" + (mySql ? "" : " OVERRIDING SYSTEM VALUE"), byHand.stream());
        }
        return table;
    }

    private static void insertWithoutIds(App app, Kind kind, List<Table> tables) {
        tables.stream()
                .filter(Table::numbersItself)
                .forEach(table -> app.insert(
                        quoted(kind, table.name) + " (parent)",
                        Stream.generate(() -> "NULL").limit(150)));
    }

    private static void fillFromBothSides(App app, Kind kind, List<Table> tables) {
        try (Uids uids = app.start()) {
            for (int round = 0; round < 3; round++) {
                for (Table table : tables) {
                    app.insert(
                            quoted(kind, table.name) + " (id)",
                            uids.next(table.generator, 200, "").stream().map(id -> table.isText ? "'" + id + "'" : id));
                }
                insertWithoutIds(app, kind, tables);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void tableThatJoinsATimeBasedNameLosesItsCounterDespiteAForeignKey(Kind kind) {
        App app = new App(kind.fresh());
        app.next();
        app.database.sql(
                "CREATE TABLE parent (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY COMMENT 'it''s the key')",
                "CREATE TABLE child (parent BIGINT UNSIGNED, FOREIGN KEY (parent) REFERENCES parent (id))");
        String refusal = app.set("column=parent.id").refusal();
        assertThat(refusal).contains("reads its keys back").doesNotContain("can go on meanwhile", "may not see");
        app.follow(refusal);
        app.insert("parent", app.take(3).stream());
        assertThat(app.database.sql(
                        "INSERT INTO parent VALUES ()", "SELECT id FROM parent WHERE (id >> 20) % 4096 >= 3840"))
                .hasSize(1);
        assertThat(
                        app.database.sql(
                                "SELECT CONCAT(column_comment, LOCATE('auto_increment', extra)) FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'parent'"))
                .containsExactly("it's the key0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"layout=twitter", "worker.range=0-4095"})
    @Tag("full")
    void defaultThatWouldNotBeSafeIsLeftOutWithItsReason(String setting) {
        App app = new App(Kind.MARIADB.fresh(), "column=t.id", setting);
        app.database.sql("CREATE TABLE t (id BIGINT AUTO_INCREMENT PRIMARY KEY)");
        assertThat(app.refusal()).contains("must give an ID", "could repeat").doesNotContain("SET DEFAULT");
    }

    @Test
    @Tag("full")
    void defaultWaitsForAProcessThatHoldsANumberOfSqls() {
        App app = new App(Kind.MARIADB.fresh(), "column=t.id");
        try (Uids older = new App(app.database, "worker.range=4000-4095").start()) {
            older.generator().getUID();
            app.database.sql("CREATE TABLE t (id BIGINT AUTO_INCREMENT PRIMARY KEY)");
            assertThat(app.refusal())
                    .contains("holds one of the worker numbers")
                    .doesNotContain("SET DEFAULT");
        }
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL})
    void identityColumnSimplyStaysBesideTimeBasedIds(Kind kind) {
        App app = new App(kind.fresh(), "column=t.id");
        app.database.sql(
                "CREATE TABLE t (id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY)",
                "INSERT INTO t VALUES (DEFAULT)");
        assertThat(Long.parseLong(app.next())).isGreaterThan(1L << 50);
    }

    @Test
    void remedyLeavesRoomForASequenceThatOnlyTheOldReleaseKnows() {
        App app = new App(Kind.H2.fresh(), "column=t.id", "type=segment");
        app.database.sql("CREATE TABLE t (id BIGINT PRIMARY KEY)");
        String refusal = app.insert("t", "%d", 1, 5).refusal();
        app.insert("t", "%d", 6, 500)
                .follow(refusal)
                .insert("t", app.take(500).stream())
                .insert("t", "%d", 501, 5000);
        assertThat(refusal).contains("uid.start=6 will do");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "INT GENERATED BY DEFAULT AS IDENTITY (START WITH 1500000011)"})
    void remedyGoesOnAboveRowsThatWerePurged(String type) {
        App app = new App(Kind.H2.fresh(), "column=t.id", "type=segment");
        app.database.sql("CREATE TABLE t (id " + type + " PRIMARY KEY)");
        app.insert("t", "%d", 1_500_000_000, 1_500_000_010);
        assertThat(Long.parseLong(app.follow(app.refusal()).next())).isGreaterThan(1_500_000_010);
    }

    @Test
    @Tag("full")
    void sequenceThatThisUserMayNotSeeIsNotGuessedAtEachRestart() {
        App owner = new App(Kind.POSTGRESQL.fresh(), "column=t.id", "type=counter", "start=1000000000");
        owner.database.sql("CREATE TABLE t (id BIGSERIAL PRIMARY KEY)");
        owner.insert("t", owner.take(3).stream());
        owner.database.sql(
                "CREATE ROLE without_sequences LOGIN PASSWORD 'secret'",
                "GRANT ALL ON ALL TABLES IN SCHEMA public TO without_sequences");
        assertThat(owner.set("store.user=without_sequences", "store.password=secret")
                        .complaints())
                .noneMatch(line -> line.contains("numbers its own rows"));
    }

    @Test
    @Tag("full")
    void sequenceThatWasRestartedFarUpIsSeenThere() {
        App app = new App(Kind.POSTGRESQL.fresh(), "column=t.id", "type=counter", "max-id=999999999");
        app.database.sql(
                "CREATE TABLE t (id INT GENERATED BY DEFAULT AS IDENTITY)",
                "ALTER TABLE t ALTER COLUMN id RESTART WITH 1000000000");
        assertThat(app.next()).isEqualTo("1");
    }
}
