package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.pool.DruidDataSource;
import com.baomidou.dynamic.datasource.DynamicRoutingDataSource;
import com.zaxxer.hikari.HikariDataSource;
import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.PgBouncer;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Server;
import io.github.uidkit.testkit.Crowd;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** Poolers, pools and routers between UidKit and its database. */
@Tag("full")
class PoolsTest {
    private final Address store = Kind.POSTGRESQL.fresh();

    private static Uids counter(DataSource source) {
        return Uids.builder().dataSource(source).type(GeneratorType.COUNTER).build();
    }

    private static long first(DataSource source) {
        try (Uids uids = counter(source)) {
            return uids.counter("default").getUID();
        }
    }

    private static DataSource plain(Address address) {
        return new DriverManagerDataSource(address.url(), address.user(), address.password());
    }

    /** A source whose settings cannot be seen. */
    private static DataSource opaque(Callable<Connection> lender) {
        return new AbstractDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                try {
                    return lender.call();
                } catch (Exception e) {
                    throw new SQLException(e);
                }
            }

            @Override
            public Connection getConnection(String user, String password) throws SQLException {
                return getConnection();
            }
        };
    }

    private static HikariDataSource hikari(Address address) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(address.url());
        pool.setUsername(address.user());
        pool.setPassword(address.password());
        return pool;
    }

    private DruidDataSource druid() {
        DruidDataSource pool = new DruidDataSource();
        pool.setUrl(store.url());
        pool.setUsername(store.user());
        pool.setPassword(store.password());
        return pool;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pgBouncerInTransactionModeRepeatsAndLosesNothing(boolean borrowed) {
        try (Server bouncer = new PgBouncer(store)) {
            bouncer.start();
            Address pooled = bouncer.fresh();
            try (HikariDataSource pool = hikari(pooled)) {
                List<List<Long>> ids = Crowd.run(6, i -> {
                    if (i < 2) {
                        IntStream.range(0, 30)
                                .forEach(round -> pooled.sql("BEGIN", "SELECT pg_sleep(0.01)", "ROLLBACK"));
                        return List.of();
                    }
                    try (Uids uids = borrowed
                            ? counter(opaque(pool::getConnection))
                            : Uids.from(pooled.settings("type=counter"))) {
                        List<Long> taken = Stream.generate(uids.counter("default")::getUID)
                                .limit(100)
                                .toList();
                        assertThat(uids.status()).allMatch(status -> status.failedStoreCalls() == 0);
                        return taken;
                    }
                });
                assertThat(ids.stream().flatMap(List::stream).sorted())
                        .containsExactlyElementsOf(
                                LongStream.rangeClosed(1, 400).boxed().toList());
            }
        }
    }

    /** A statement that one start left on the server under a name would clash with the next start's. */
    @ParameterizedTest
    @ValueSource(strings = {"type=counter start=100", "type=serial pattern={key}-{000}"})
    void lookAtColumnsLeavesNoNamedStatementBehindPgBouncer(String generator) {
        store.sql("CREATE TABLE orders (id TEXT PRIMARY KEY)", "CREATE TABLE items (id TEXT PRIMARY KEY)");
        try (Server bouncer = new PgBouncer(store)) {
            bouncer.start();
            Address pooled = bouncer.fresh();
            for (int start = 0; start < 8; start++) {
                Uids.from(pooled.settings((generator + " column=orders.id,items.id").split(" ")))
                        .close();
                assertThat(pooled.sql("SELECT statement FROM pg_prepared_statements"))
                        .isEmpty();
            }
        }
    }

    @Test
    void connectionPropertiesOfDruidAndTomcatAreKept() {
        store.sql("CREATE SCHEMA shop");
        org.apache.tomcat.jdbc.pool.DataSource tomcat = new org.apache.tomcat.jdbc.pool.DataSource();
        tomcat.setDriverClassName("org.postgresql.Driver");
        tomcat.setUrl(store.url());
        tomcat.setUsername(store.user());
        tomcat.setPassword(store.password());
        tomcat.setConnectionProperties("currentSchema=shop");
        try (DruidDataSource druid = druid()) {
            druid.setConnectionProperties("currentSchema=shop");
            assertThat(List.of(first(druid), first(tomcat))).containsExactly(1L, 2L);
        } finally {
            tomcat.close();
        }
        assertThat(store.sql("SELECT schemaname FROM pg_tables WHERE tablename = 'uid_counter'"))
                .containsExactly("shop");
    }

    @Test
    void encryptedAndProvidedPasswordsWork() throws Exception {
        String[] keys = com.alibaba.druid.filter.config.ConfigTools.genKeyPair(512);
        try (DruidDataSource druid = druid();
                HikariDataSource hikari = hikari(new Address(store.url(), null, null))) {
            druid.setFilters("config,wall");
            druid.setPassword(com.alibaba.druid.filter.config.ConfigTools.encrypt(keys[0], store.password()));
            druid.setConnectionProperties("config.decrypt=true;config.decrypt.key=" + keys[1]);
            hikari.setCredentialsProvider(() -> com.zaxxer.hikari.util.Credentials.of(store.user(), store.password()));
            assertThat(List.of(first(hikari), first(druid))).containsExactly(1L, 2L);
        }
    }

    @Test
    void borrowedConnectionGoesBackAsItCame() throws SQLException {
        try (Connection only = store.connect()) {
            only.setAutoCommit(false);
            only.setNetworkTimeout(Runnable::run, 123_000);
            assertThat(first(opaque(new SingleConnectionDataSource(only, true)::getConnection)))
                    .isOne();
            assertThat(only.getAutoCommit()).isFalse();
            assertThat(only.getNetworkTimeout()).isEqualTo(123_000);
        }
    }

    @Test
    void routerServesOnlyIfItAlwaysPicksOneDatabase() {
        AtomicInteger step = new AtomicInteger();
        AtomicInteger turn = new AtomicInteger();
        AbstractRoutingDataSource router = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return turn.addAndGet(step.get()) % 2;
            }
        };
        router.setTargetDataSources(Map.of(0, plain(store), 1, plain(Kind.POSTGRESQL.fresh())));
        router.afterPropertiesSet();
        assertThat(first(router)).isOne();
        step.set(1);
        assertThatThrownBy(() -> first(router))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("uid.store.url");
    }

    @Test
    void baomidousRouterServesOnlyIfItsDefaultIsOneDatabase() {
        DynamicRoutingDataSource router = new DynamicRoutingDataSource(List.of());
        router.addDataSource("master_1", plain(store));
        router.addDataSource("reports", plain(Kind.POSTGRESQL.fresh()));
        assertThat(first(router)).isOne();
        router.addDataSource("master_2", plain(Kind.POSTGRESQL.fresh()));
        assertThatThrownBy(() -> first(router))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("uid.store.url");
    }

    @Test
    void driverInAChildClassLoaderIsFound() {
        List<String> command = Programs.java(Child.class.getName(), store.url(), store.user(), store.password());
        Map<Boolean, List<String>> jars = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .collect(Collectors.partitioningBy(jar -> jar.contains("postgresql")));
        command.set(command.indexOf("-cp") + 1, String.join(File.pathSeparator, jars.get(false)));
        command.add(jars.get(true).get(0));
        assertThat(Programs.run(command)).contains("ID 1");
    }

    static final class Child {
        public static void main(String[] words) throws IOException {
            Thread.currentThread()
                    .setContextClassLoader(new URLClassLoader(
                            new URL[] {Path.of(words[3]).toUri().toURL()}));
            try (Uids uids = Uids.from(new Address(words[0], words[1], words[2]).settings("type=counter"))) {
                System.out.println("ID " + uids.counter("default").getUID());
            }
        }
    }
}
