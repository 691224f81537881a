package io.github.uidkit.assigner.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.testkit.Crowd;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** What the published contract does not ask of the plain store. */
class PlainStoreTest {
    private static Uids open(DataSource source, String... settings) {
        Uids.Builder builder = Uids.builder().dataSource(source);
        Stream.of(settings).map(pair -> pair.split("=", 2)).forEach(pair -> builder.set(pair[0], pair[1]));
        return builder.build();
    }

    private static String next(Address database, String... settings) {
        try (Uids uids = Uids.from(database.settings(settings))) {
            return uids.next("default");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlite:target/ids.db",
                "jdbc:sqlite:file:./target/ids.db",
                "jdbc:hsqldb:file:target/ids",
                "jdbc:derby:target/ids",
                "jdbc:derby:~/ids",
                "jdbc:h2:./target/ids",
                "jdbc:h2:file:./target/ids"
            })
    void relativePathIsRefusedByName(String url) {
        assertThatThrownBy(() -> next(new Address(url, "SA", "")))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContainingAll(url, "absolute path");
    }

    /** A source whose connections claim to be another product's. */
    private static DataSource posingAs(String product, Address database) {
        return new DelegatingDataSource(
                new DriverManagerDataSource(database.url(), database.user(), database.password())) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection real = super.getConnection();
                DatabaseMetaData renamed = answering(
                        DatabaseMetaData.class, real.getMetaData(), Map.of("getDatabaseProductName", product));
                return answering(Connection.class, real, Map.of("getMetaData", renamed, "isWrapperFor", false));
            }
        };
    }

    private static <T> T answering(Class<T> type, T real, Map<String, Object> answers) {
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(
                PlainStoreTest.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    try {
                        return answers.containsKey(method.getName())
                                ? answers.get(method.getName())
                                : method.invoke(real, arguments);
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    @ParameterizedTest
    @EnumSource(Product.class)
    void disposableWorkersEachGetANewNumber(Product product) {
        Properties settings = product.fresh().settings("worker.assigner=disposable");
        try (Uids first = Uids.from(settings);
                Uids second = Uids.from(settings)) {
            assertThat(second.generator().decode(second.generator().getUID()).worker())
                    .isEqualTo(
                            first.generator().decode(first.generator().getUID()).worker() + 1);
        }
    }

    @ParameterizedTest
    @EnumSource(Product.class)
    void counterKeepsClearOfKeysThatItWouldRepeat(Product product) {
        Address database = product.fresh();
        database.sql("CREATE TABLE orders (id BIGINT PRIMARY KEY)", "INSERT INTO orders VALUES (5000)");
        if (product == Product.SQLITE) {
            assertThatThrownBy(() -> next(database, "type=counter", "column=orders.id"))
                    .isInstanceOf(UidSettingsException.class)
                    .hasMessageContaining("uid.start");
        } else {
            // The others are in memory, where no other program can be writing.
            assertThat(next(database, "type=counter", "column=orders.id")).isEqualTo("5001");
        }
    }

    @ParameterizedTest
    @EnumSource(Product.class)
    void gapFreeSeriesIsRefusedBeforeItsNameIsRecorded(Product product) {
        Address database = product.fresh();
        assertThatThrownBy(() -> next(database, "type=serial", "pattern={000}", "gap-free=true"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("Remove gap-free=true");
        assertThat(next(database, "type=serial", "pattern={000}")).isEqualTo("001");
    }

    @ParameterizedTest
    @CsvSource({"DERBY, standard", "HSQLDB, standard", "SQLITE, sqlite", "H2_AS_ORACLE, oracle"})
    void scriptThatTheRefusalNamesIsAllThatADbaMustRun(Product product, String scripts) throws SQLException {
        Address database = product.fresh();
        String script = "io/github/uidkit/schema/" + scripts + "/schema.sql";
        assertThatThrownBy(() -> next(database, "type=counter", "store.create-schema=false"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(script);
        try (Connection connection = database.connect()) {
            new ResourceDatabasePopulator(new ClassPathResource(script)).populate(connection);
        }
        assertThat(next(database, "type=counter", "store.create-schema=false")).isEqualTo("1");
    }

    @Test
    void tableInAnotherCaseGetsNoTwin() {
        Address database = Product.HSQLDB.fresh();
        database.sql("CREATE TABLE \"uid_counter\" (biz_tag VARCHAR(128) PRIMARY KEY, max_id BIGINT)");
        assertThatThrownBy(() -> next(database, "type=counter"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("Rename it");
    }

    @Test
    void sourceThatAlternatesBetweenTwoDatabasesIsRefused() {
        List<Address> both = List.of(Product.SQLITE.fresh(), Product.SQLITE.fresh());
        AtomicInteger turn = new AtomicInteger();
        DataSource router = new DelegatingDataSource(new DriverManagerDataSource()) {
            @Override
            public Connection getConnection() throws SQLException {
                return both.get(turn.getAndIncrement() % 2).connect();
            }
        };
        assertThatThrownBy(() -> open(router, "type=counter"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("the one database");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
    void borrowedConnectionGoesBackAsItCame(Product product) throws SQLException {
        try (Connection only = product.fresh().connect()) {
            only.setAutoCommit(false);
            try (Uids uids =
                    open(new DelegatingDataSource(new SingleConnectionDataSource(only, true)), "type=counter")) {
                assertThat(uids.next("default")).isEqualTo("1");
            }
            assertThat(only.getAutoCommit()).isFalse();
            only.rollback();
        }
    }

    /** HSQLDB stands in for a product that UidKit has never heard of, and for a SQL Server that lacks the view of restores. */
    @ParameterizedTest
    @ValueSource(strings = {"Unheard Of", "Microsoft SQL Server"})
    void serverThatHidesItsFailoversMustBeTrusted(String product) {
        Address database = Product.HSQLDB.fresh();
        next(database, "type=counter");
        DataSource source = posingAs(product, database);
        assertThatThrownBy(() -> open(source, "type=counter"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("uid.store.after-failover=trust");
        try (Uids uids = open(source, "type=counter", "store.after-failover=trust")) {
            assertThat(uids.next("default")).isEqualTo("2");
        }
    }

    @Test
    void serverThatHidesItsFailoversIsRefusedBeforeAnyTableIsMade() {
        Address database = Product.HSQLDB.fresh();
        assertThatThrownBy(() -> open(posingAs("Unheard Of", database), "type=counter"))
                .hasMessageContaining("uid.store.after-failover=trust");
        assertThat(database.sql("SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'UID%'"))
                .isEmpty();
    }

    /** A default method that was not passed on would silently take the place of the chosen store's own. */
    @Test
    void everyCallReachesTheStoreThatTheProductChose() throws ClassNotFoundException {
        assertThat(Class.forName("io.github.uidkit.assigner.jdbc.StoreByProduct")
                        .getMethods())
                .filteredOn(method -> method.isDefault())
                .extracting(method -> method.getName())
                .containsExactly("readRecord");
    }

    @Test
    void threeProcessesOnOneSqliteFileRepeatNothing() {
        String url = Product.SQLITE.fresh().url();
        assertThat(Crowd.run(3, i -> takeAndDie(url, 50)).stream().flatMap(List::stream))
                .hasSize(450)
                .doesNotHaveDuplicates();
    }

    @Test
    void hsqldbFileKeepsWhatAKilledProcessTook(@TempDir Path directory) {
        String url = "jdbc:hsqldb:file:" + directory.resolve("ids") + ";hsqldb.lock_file=false;shutdown=true";
        assertThat(takeAndDie(url, 20)).contains("ID counter 20");
        assertThat(next(new Address(url, "SA", ""), "type=counter", "stored-name=counter"))
                .isEqualTo("21");
    }

    private static List<String> takeAndDie(String url, int rounds) {
        return Programs.run(Programs.java(Taker.class.getName(), url, "" + rounds))
                .lines()
                .filter(line -> line.startsWith("ID "))
                .toList();
    }

    /** Takes IDs of three types, and ends as if it were killed. */
    static final class Taker {
        public static void main(String[] words) {
            Uids uids = Uids.from(new Address(words[0], "SA", "")
                    .settings(
                            "timeout=30s",
                            "generators.segment.type=segment",
                            "generators.segment.step=2",
                            "generators.counter.type=counter"));
            for (int round = Integer.parseInt(words[1]); round > 0; round--) {
                Stream.of("default", "segment", "counter")
                        .forEach(name -> System.out.println("ID " + name + " " + uids.next(name)));
            }
            Runtime.getRuntime().halt(0);
        }
    }
}
