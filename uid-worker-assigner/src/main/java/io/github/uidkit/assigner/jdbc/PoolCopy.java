package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.UnpooledSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Opens connections with a pool's settings but outside the pool, so that a full pool cannot hold up the store. A pool with a
 * setting that cannot be copied gets no copy. The settings are read for each connection, since the password may be rotated.
 *
 * <p>Druid can open such a connection itself. For HikariCP and Tomcat the settings are read and given to {@link DriverOpener},
 * which adds timeouts and passes over dead hosts. HikariCP's {@code copyStateTo} would instead make a second pool, with
 * threads of its own and the password of that moment. Reflection is used because a pool may be in another class loader.
 */
final class PoolCopy {
    private static final String HIKARI = "com.zaxxer.hikari.HikariDataSource";
    private static final String DRUID = "com.alibaba.druid.pool.DruidDataSource";
    private static final String TOMCAT = "org.apache.tomcat.jdbc.pool.DataSourceProxy";

    private PoolCopy() {}

    static Optional<Opener> of(DataSource source, Duration timeout) {
        try {
            for (String name : List.of(HIKARI, DRUID, TOMCAT)) {
                Class<?> type = Beans.type(name, source).orElse(null);
                if (type != null && ((type.isInstance(source) && !name.equals(HIKARI)) || source.isWrapperFor(type))) {
                    Object pool = type.isInstance(source) ? source : source.unwrap(type);
                    return name.equals(HIKARI)
                            ? hikari(pool, timeout)
                            : name.equals(DRUID) ? Optional.of(() -> druid(pool)) : tomcat(pool, timeout);
                }
            }
            return source instanceof UnpooledSource
                            || Beans.is(source, "org.springframework.jdbc.datasource.AbstractDriverBasedDataSource")
                    ? Optional.of(source::getConnection)
                    : Optional.empty();
        } catch (SQLException | RuntimeException cannotTell) {
            return Optional.empty();
        }
    }

    /** Whether a source has one URL of its own, and so cannot choose among databases. */
    static boolean isDirect(Object source) throws SQLException {
        Optional<Object> inner = Beans.is(source, HIKARI) || Beans.is(source, TOMCAT)
                ? Beans.call(source, "getDataSource", Object.class)
                : Optional.empty();
        return inner.isPresent()
                ? isDirect(inner.get())
                : source instanceof UnpooledSource
                        || Stream.of("getUrl", "getURL", "getJdbcUrl").anyMatch(getter -> Beans.has(source, getter));
    }

    private static Optional<Opener> hikari(Object pool, Duration timeout) throws SQLException {
        Optional<DataSource> inner = Beans.call(pool, "getDataSource", DataSource.class);
        if (Beans.call(pool, "getCredentialsProvider", Object.class).isPresent()
                || !Beans.text(pool, "getCredentialsProviderClassName").isEmpty()
                || (inner.isEmpty()
                        && (Beans.text(pool, "getJdbcUrl").isEmpty()
                                || !Beans.text(pool, "getDataSourceClassName").isEmpty()))) {
            return Optional.empty();
        }
        if (inner.isPresent()) {
            return Optional.of(() -> setUp(
                    Beans.text(pool, "getUsername").isEmpty()
                            ? inner.get().getConnection()
                            : inner.get()
                                    .getConnection(Beans.text(pool, "getUsername"), Beans.text(pool, "getPassword")),
                    pool,
                    "getCatalog",
                    "getConnectionInitSql"));
        }
        return Optional.of(new DriverOpener(
                Beans.text(pool, "getJdbcUrl"),
                Beans.text(pool, "getDriverClassName"),
                timeout,
                driver -> setUp(
                        open(driver, pool, "getDataSourceProperties"), pool, "getCatalog", "getConnectionInitSql")));
    }

    /** Druid makes the connection itself, with its filters and its decrypted password, and does not count it as the pool's. */
    private static Connection druid(Object pool) throws SQLException {
        Beans.call(pool, "init", Object.class);
        return Beans.call(
                        Beans.call(pool, "createPhysicalConnection", Object.class)
                                .orElseThrow(),
                        "getPhysicalConnection",
                        Connection.class)
                .orElseThrow();
    }

    private static Optional<Opener> tomcat(Object pool, Duration timeout) throws SQLException {
        if (Beans.call(pool, "getDataSource", Object.class).isPresent()
                || !Beans.text(pool, "getDataSourceJNDI").isEmpty()) {
            return Optional.empty();
        }
        // The pool itself hides its password.
        Object settings = Beans.call(pool, "getPoolProperties", Object.class).orElseThrow();
        return Optional.of(new DriverOpener(
                Beans.text(settings, "getUrl"),
                Beans.text(settings, "getDriverClassName"),
                timeout,
                driver ->
                        setUp(open(driver, settings, "getDbProperties"), settings, "getDefaultCatalog", "getInitSQL")));
    }

    private static Connection open(DriverOpener driver, Object pool, String options) throws SQLException {
        return driver.connect(
                Beans.text(pool, "getUsername"),
                Beans.text(pool, "getPassword"),
                Beans.call(pool, options, Properties.class).orElseGet(Properties::new));
    }

    private static Connection setUp(Connection connection, Object pool, String catalog, String initSql)
            throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!Beans.text(pool, catalog).isEmpty()) {
                connection.setCatalog(Beans.text(pool, catalog));
            }
            if (!Beans.text(pool, "getSchema").isEmpty()) {
                connection.setSchema(Beans.text(pool, "getSchema"));
            }
            if (!Beans.text(pool, initSql).isEmpty()) {
                statement.execute(Beans.text(pool, initSql));
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}
