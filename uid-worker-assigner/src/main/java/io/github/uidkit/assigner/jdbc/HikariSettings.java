package io.github.uidkit.assigner.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/** Connects as a HikariCP pool would, but past it, so that a full pool cannot hold up the store. */
final class HikariSettings {
    private HikariSettings() {}

    static Optional<Callable<Connection>> ownConnections(DataSource source, Duration timeout) {
        try {
            if (!source.isWrapperFor(HikariDataSource.class)) {
                return Optional.empty();
            }
            HikariDataSource pool = source.unwrap(HikariDataSource.class);
            return pool.getJdbcUrl() == null && pool.getDataSource() == null
                    ? Optional.empty()
                    : Optional.of(() -> connect(pool, timeout));
        } catch (SQLException cannotTell) {
            return Optional.empty();
        }
    }

    /** The pool is asked each time, since its password may be rotated. */
    private static Connection connect(HikariDataSource pool, Duration timeout) throws Exception {
        DataSource inner = pool.getDataSource();
        Connection connection = inner == null
                ? Connector.byUrl(
                                pool.getJdbcUrl(),
                                pool.getUsername(),
                                pool.getPassword(),
                                pool.getDataSourceProperties(),
                                timeout)
                        .call()
                : pool.getUsername() == null
                        ? inner.getConnection()
                        : inner.getConnection(pool.getUsername(), pool.getPassword());
        try {
            if (pool.getCatalog() != null) {
                connection.setCatalog(pool.getCatalog());
            }
            if (pool.getSchema() != null) {
                connection.setSchema(pool.getSchema());
            }
            if (pool.getConnectionInitSql() != null) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute(pool.getConnectionInitSql());
                }
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}
