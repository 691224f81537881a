package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Where a name or a column is new, nothing that could repeat gets through. */
class NewColumnTest {
    private static App withCodes(Kind kind, String type, String... settings) {
        App app = new App(kind.fresh(), "column=t.code", "zone=UTC").set(settings);
        app.database.sql("CREATE TABLE t (code " + type + ")");
        return app;
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, type=segment",
        "POSTGRESQL, pattern={000000}",
        "MARIADB, type=segment",
        "MYSQL, pattern={000000}"
    })
    @Tag("full")
    void lockedTableIsWaitedForAndThenNamed(Kind kind, String setting) throws SQLException {
        App app = withCodes(kind, "VARCHAR(20)", "type=serial", setting, "timeout=2s")
                .insert("t", Stream.of("'000001'"));
        try (Connection migration = app.database.connect();
                Statement lock = migration.createStatement()) {
            migration.setAutoCommit(false);
            lock.execute(kind == Kind.POSTGRESQL ? "LOCK TABLE t" : "LOCK TABLES t WRITE");
            assertThatThrownBy(app::start)
                    .isInstanceOf(UidUnavailableException.class)
                    .hasMessageContainingAll("t.code", "locked");
        }
        assertThat(app.refusal()).contains("uid.start=2");
    }

    @Test
    @Tag("full")
    void rowsThatSecurityHidesAreNotTakenForNone() {
        App app = withCodes(Kind.POSTGRESQL, "BIGINT", "type=segment").insert("t", Stream.of(7));
        String user = "reader" + System.nanoTime();
        app.database.sql(
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE USER " + user + " PASSWORD 'long-secret'",
                "GRANT ALL ON SCHEMA public TO " + user,
                "GRANT SELECT ON t TO " + user);
        assertThat(app.set("store.user=" + user, "store.password=long-secret").refusal())
                .contains("row-level security");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void serialIsFoundBehindOtherTextThatSortsLater(Kind kind) {
        App app = withCodes(kind, "VARCHAR(20)", "type=serial", "pattern=INV-{0+}")
                .insert("t", "'INV-%d'", 1, 1200)
                .insert("t", "'INV-CN-%d'", 5001, 5150);
        assertThat(app.follow(app.refusal()).next()).isEqualTo("INV-1201");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void serialIsFoundInANumericColumn(Kind kind) {
        String year = Year.now(ZoneOffset.UTC).toString();
        App dated = withCodes(kind, "BIGINT", "type=serial", "pattern={yyyy}{0000}")
                .insert("t", year + "%04d", 1, 40)
                .insert("t", Stream.of(20010999));
        assertThat(dated.follow(dated.refusal()).next()).isEqualTo(year + "0041");
        App padded =
                withCodes(kind, "BIGINT", "type=serial", "pattern={000000}").insert("t", "%d", 1, 40);
        assertThat(padded.follow(padded.refusal()).next()).isEqualTo("000041");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void serialIsFoundInAPaddedColumn(Kind kind) {
        App app = withCodes(kind, "CHAR(20)", "type=serial", "pattern=é{000}-X{luhn}")
                .insert("t", "'é%03d-X1'", 1, 40);
        assertThat(app.follow(app.refusal()).next()).startsWith("é041-X");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void mistypedColumnIsRefused(Kind kind) {
        assertThat(withCodes(kind, "VARCHAR(9)", "type=serial", "pattern={000}", "column=t.cdoe")
                        .refusal())
                .contains("t.cdoe", "mistyped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter", "pattern={000}"})
    void advanceBelowTheColumnIsRefused(String setting) {
        App app = withCodes(Kind.H2, "VARCHAR(9)", "type=serial", setting).insert("t", "'%03d'", 1, 300);
        try (Uids operator = app.builder().startOnFirstUse().build()) {
            assertThatThrownBy(() -> operator.advance("default", "", 200)).hasMessageContaining("Give 301 or more");
            operator.advance("default", "", 301);
        }
        assertThat(app.next()).isEqualTo("301");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void remedyForMixedTextGoesPastEveryNumber(Kind kind) {
        App app = withCodes(kind, "VARCHAR(20)", "type=counter")
                .insert("t", "'%d'", 1, 5000)
                .insert("t", Stream.of("'1234-copy'"));
        assertThat(app.refusal()).contains("uid.start=5001");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void remedyForAScrambledSeriesGoesPastEveryNumber(Kind kind) {
        String[] scrambled = {"type=serial", "pattern=S{000000}", "scramble=true", "secret=" + "5e".repeat(16)};
        List<String> given = new App(Kind.H2.fresh(), scrambled).take(5000);
        App app = withCodes(kind, "VARCHAR(20)", scrambled)
                .insert("t", given.stream().map(number -> "'" + number + "'"));
        assertThat(app.refusal()).contains("uid.start=5001");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void serialIsFoundInTextThatTheColumnTakesForEqual(Kind kind) {
        App app = new App(kind.fresh(), "column=t.code", "type=serial", "pattern=INV-{0000}");
        app.database.sql("CREATE TABLE t (code VARCHAR(20) PRIMARY KEY)", "INSERT INTO t VALUES ('inv-0007')");
        assertThat(app.follow(app.refusal()).next()).isEqualTo("INV-0008");
    }

    @Test
    void startThatWasSetLongAgoDoesNotHideARename() {
        Address store = Kind.H2.fresh();
        App before =
                new App(store, "generators.a.type=serial", "generators.a.pattern=C{00000}", "generators.a.start=3047");
        try (Uids uids = before.start()) {
            uids.next("a", 10, "");
        }
        App renamed =
                new App(store, "generators.b.type=serial", "generators.b.pattern=C{00000}", "generators.b.start=3047");
        assertThat(renamed.refusal()).contains("uid.generators.b.stored-name=a", "uid.generators.b.start=3057");
    }

    @ParameterizedTest
    @ValueSource(strings = {"start=500", "check-columns=false"})
    void noOtherSettingHidesAChangedStore(String setting) {
        Address database = Kind.H2.fresh();
        new App(database, "type=counter", setting).take(100);
        App moved = new App(Kind.EMBEDDED.fresh(), "type=counter", setting);
        assertThatThrownBy(
                        moved.builder()
                                .dataSource(new DriverManagerDataSource(
                                        database.url(), database.user(), database.password()))::build)
                .hasMessageContaining("uid move");
    }

    @Test
    void databaseThatDoesNotAnswerDoesNotHideAChangedStore() {
        DataSource down = new DriverManagerDataSource("jdbc:h2:tcp://127.0.0.1:" + Programs.freePort() + "/none");
        assertThatThrownBy(new App(Kind.EMBEDDED.fresh(), "type=counter", "timeout=1s")
                        .builder()
                        .dataSource(down)::build)
                .hasMessageContaining("the application's own database");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void tableThatIsAddedAfterTheFirstStartIsJudged(Kind kind) {
        App app = withCodes(kind, "BIGINT", "type=segment");
        app.next();
        boolean mySql = kind == Kind.MARIADB || kind == Kind.MYSQL;
        app.database.sql("CREATE TABLE later (id BIGINT " + (mySql ? "AUTO_INCREMENT" : "GENERATED ALWAYS AS IDENTITY")
                + " PRIMARY KEY)");
        app.set("column=t.code,later.id").follow(app.refusal());
        for (String id : app.take(3)) {
            app.insert("later", Stream.of(id)).insert("later", Stream.of("DEFAULT"));
        }
        assertThat(app.database.sql("SELECT id FROM later")).hasSize(6);
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void twoHundredTablesCostAFewStatements(Kind kind) {
        Address database = kind.fresh();
        boolean mySql = kind == Kind.MARIADB || kind == Kind.MYSQL;
        String key = " (id BIGINT " + (mySql ? "AUTO_INCREMENT" : "GENERATED BY DEFAULT AS IDENTITY") + " PRIMARY KEY)";
        database.sql(IntStream.range(0, 200)
                .mapToObj(i -> "CREATE TABLE t" + i + key)
                .toArray(String[]::new));
        AtomicInteger statements = new AtomicInteger();
        DataSource counting = new DriverManagerDataSource(database.url(), database.user(), database.password()) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection real = super.getConnection();
                return (Connection) Proxy.newProxyInstance(
                        getClass().getClassLoader(), new Class<?>[] {Connection.class}, (self, method, arguments) -> {
                            if (method.getName().endsWith("Statement")) {
                                statements.incrementAndGet();
                            }
                            try {
                                return method.invoke(real, arguments);
                            } catch (InvocationTargetException e) {
                                throw e.getCause();
                            }
                        });
            }
        };
        String columns = IntStream.range(0, 200).mapToObj(i -> "t" + i + ".id").collect(Collectors.joining(","));
        assertThatThrownBy(new App(Kind.EMBEDDED.fresh(), "type=segment", "column=" + columns, "timeout=60s")
                        .builder()
                        .dataSource(counting)::build)
                .hasMessageContainingAll("t0.id", "t199.id");
        assertThat(statements).hasValueLessThan(10);
    }
}
