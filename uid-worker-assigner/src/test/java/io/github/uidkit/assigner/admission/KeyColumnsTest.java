package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The table is the last witness. */
class KeyColumnsTest {
    private static final String COLUMN = "column=orders.id";

    private static Address withOrders(Kind kind, String type, long... keys) {
        Address store = kind.fresh();
        store.sql("CREATE TABLE orders (id " + type + " PRIMARY KEY)");
        LongStream.of(keys).forEach(key -> store.sql("INSERT INTO orders VALUES (" + key + ")"));
        return store;
    }

    private static long first(Uids.Builder builder) {
        try (Uids uids = builder.build()) {
            return uids.unstable().numbers("default").getUID();
        }
    }

    private static long first(Address store, String... settings) {
        return first(Uids.builder().properties(store.settings(settings)));
    }

    private static void assertRefused(Address store, String words, String... settings) {
        assertThatThrownBy(() -> first(store, settings))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(words);
    }

    private static List<String> findings(Address store, String... settings) {
        try (Uids uids = Uids.builder()
                .properties(store.settings(settings))
                .startOnFirstUse()
                .build()) {
            return uids.check().stream()
                    .map(finding -> finding.level() + " " + finding)
                    .toList();
        }
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void newCounterOnATableWithKeysIsRefusedAndChangesNothing(Kind kind) {
        Address store = withOrders(kind, "BIGINT", 1, 2, 5000);
        assertRefused(store, "uid.start=5001", "type=segment", COLUMN);
        assertThatThrownBy(() -> store.sql("SELECT * FROM uid_schema"))
                .as("not even a table was made")
                .isInstanceOf(IllegalStateException.class);
        assertThat(first(store, "type=segment", COLUMN, "start=5001")).isEqualTo(5001);
    }

    @Test
    void keysAboveMaxIdDoNotCount() {
        assertThat(first(withOrders(Kind.H2, "BIGINT", 1_000_000), "type=counter", COLUMN, "max-id=999999"))
                .isOne();
    }

    @Test
    void checkColumnsTurnsTheLookOffForNamedGeneratorsToo() {
        Address store = withOrders(Kind.H2, "BIGINT", 7);
        try (Uids uids = Uids.from(
                store.settings("check-columns=false", "generators.n.type=counter", "generators.n." + COLUMN))) {
            assertThat(uids.next("n")).isEqualTo("1");
        }
    }

    @Test
    void steppedStoreIsJudgedByItsOwnOffset() {
        Address store = withOrders(Kind.H2, "BIGINT", 101, 103);
        Function<Integer, String[]> at = offset ->
                new String[] {"type=counter", COLUMN, "increment=2", "stores." + offset + ".url=" + store.url()};
        assertRefused(store, "IDs up to 103", at.apply(1));
        assertThat(first(store, at.apply(2))).isEqualTo(2);
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void textKeysAreReadAsNumbers(Kind kind) {
        Address store = withOrders(kind, "VARCHAR(20)", 999, 1000, 1200);
        assertRefused(store, "uid.start=1201", "type=counter", COLUMN);
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void narrowColumnIsRefused(Kind kind) {
        for (String type : List.of("INT", "DECIMAL(15)", "VARCHAR(12)")) {
            assertRefused(withOrders(kind, type), "Every insert would fail", COLUMN);
        }
        assertRefused(withOrders(kind, "SMALLINT"), "at most 32767", "type=counter", "start=32768", COLUMN);
    }

    @Test
    void largerKeysOfAnotherLayoutAreRefused() {
        long myBatisPlus = Layout.TWITTER.firstIdAt(Instant.now().minusSeconds(60));
        Address store = withOrders(Kind.H2, "BIGINT", myBatisPlus);
        assertRefused(store, "uid plan --largest-id " + myBatisPlus, COLUMN);
        assertThat(first(store, "layout=twitter", COLUMN)).isGreaterThan(myBatisPlus);
    }

    @Test
    void keyThatTheNamesOwnWrongClockMadeIsAccountedFor() {
        Address store = withOrders(Kind.H2, "BIGINT");
        long future = first(Uids.builder()
                .properties(store.settings(COLUMN))
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(30))));
        store.sql("INSERT INTO orders VALUES (" + future + ")");
        assertThat(first(store, COLUMN)).isLessThan(future);
    }

    @Test
    void keyThatAnotherRegionHasJustMadeStopsNothing() {
        Address store = withOrders(
                Kind.H2, "BIGINT", Layout.DEFAULT.firstIdAt(Instant.now().plusSeconds(5)));
        assertThat(first(store, COLUMN)).isPositive();
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void missingTableIsAFindingAndStopsNothing(Kind kind) {
        Address store = kind.fresh();
        assertThat(first(store, "type=counter", COLUMN)).isOne();
        assertThat(findings(store, "type=counter", COLUMN))
                .anyMatch(line -> line.startsWith("WARN column"))
                .noneMatch(line -> line.startsWith("FAIL"));
    }

    @ParameterizedTest
    @CsvSource({"H2, \"ORDER\"", "POSTGRESQL, \"order\"", "MARIADB, `order`"})
    @Tag("full")
    void tableWhoseNameIsAReservedWordIsRead(Kind kind, String quoted) {
        Address store = kind.fresh();
        store.sql("CREATE TABLE " + quoted + " (id BIGINT PRIMARY KEY)", "INSERT INTO " + quoted + " VALUES (3)");
        assertRefused(store, "IDs up to 3", "type=counter", "column=order.ID");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "orders.id; DROP TABLE orders", "orders.\"id\" --\"", ""})
    void textThatIsNoColumnIsRefused(String text) {
        assertRefused(Kind.EMBEDDED.fresh(), "TABLE.COLUMN", "column=" + text);
    }

    @Test
    void columnsAreInTheDataSourceWhenTheStoreIsElsewhere() {
        Address database = withOrders(Kind.H2, "BIGINT", 41);
        DataSource source = new DriverManagerDataSource(database.url(), database.user(), database.password());
        assertThatThrownBy(() -> first(Uids.builder()
                        .dataSource(source)
                        .properties(Kind.EMBEDDED.fresh().settings("type=segment", COLUMN))))
                .hasMessageContaining("uid.start=42");
    }

    @Test
    void unreachableTableHoldsUpOnlyAFirstUse() {
        DataSource down = new DriverManagerDataSource("jdbc:h2:tcp://127.0.0.1:" + Programs.freePort() + "/none");
        Address store = Kind.EMBEDDED.fresh();
        Supplier<Uids.Builder> settings =
                () -> Uids.builder().dataSource(down).properties(store.settings("type=counter", COLUMN, "timeout=2s"));
        assertThatThrownBy(() -> first(settings.get())).isInstanceOf(UidUnavailableException.class);
        Address up = withOrders(Kind.H2, "BIGINT");
        first(settings.get().dataSource(new DriverManagerDataSource(up.url(), up.user(), up.password())));
        assertThat(first(settings.get())).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    @Tag("full")
    void autoIncrementWithRowsIsRefusedAtFirstUseUntilItIsAboveMaxId(Kind kind) {
        Address store = withOrders(kind, "BIGINT AUTO_INCREMENT", 1, 2, 3);
        assertRefused(store, "ALTER TABLE `orders` AUTO_INCREMENT=1000000000", COLUMN);
        assertRefused(store, "AUTO_INCREMENT=1000000000", "type=segment", "start=2000000", "max-id=999999999", COLUMN);
        store.sql("ALTER TABLE orders AUTO_INCREMENT=1000000000");
        assertThat(first(store, "type=segment", "start=2000000", "max-id=999999999", COLUMN))
                .isEqualTo(2_000_000);
    }

    @Test
    @Tag("full")
    void nameInUseGoesOnBesideAutoIncrement() {
        Address store = withOrders(Kind.MARIADB, "BIGINT");
        store.sql(
                "INSERT INTO orders VALUES (" + first(store, COLUMN) + ")",
                "ALTER TABLE orders MODIFY id BIGINT AUTO_INCREMENT");
        assertThat(first(store, COLUMN)).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"counter", "serial"})
    void nameThatWasLeftBehindInTheApplicationsDatabaseIsRefused(String type) {
        Address database = Kind.H2.fresh();
        Supplier<Uids.Builder> application = () -> {
            Uids.Builder builder = Uids.builder()
                    .set("type", type)
                    .dataSource(new DriverManagerDataSource(database.url(), database.user(), database.password()));
            return type.equals("serial") ? builder.pattern("{000}") : builder;
        };
        application.get().storeUrl(Kind.EMBEDDED.fresh().url()).build().close();
        application.get().build().close();
        assertThatThrownBy(application.get().storeUrl(Kind.EMBEDDED.fresh().url())::build)
                .hasMessageContaining("uid move");
        application
                .get()
                .storeUrl(Kind.EMBEDDED.fresh().url())
                .start(500)
                .build()
                .close();
    }
}
