package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.Secrets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** The kinds of database that have schema scripts. */
enum Dialect {
    H2("com.h2database:h2"),
    POSTGRESQL("org.postgresql:postgresql"),
    MYSQL("com.mysql:mysql-connector-j"),
    MARIADB("org.mariadb.jdbc:mariadb-java-client");

    private final String driver;

    Dialect(String driver) {
        this.driver = driver;
    }

    static Optional<Dialect> named(String name) {
        return Stream.of(values())
                .filter(dialect -> dialect.name().equalsIgnoreCase(name))
                .findFirst();
    }

    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return named(product)
                .orElseThrow(() -> new UidSettingsException("UidKit has no schema for " + product
                        + ". Set uid.store.url to PostgreSQL, MySQL, MariaDB, Redis or ZooKeeper."));
    }

    /** Refuses a URL that no driver on the class path takes. */
    static void requireDriver(String url) {
        try {
            DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new UidSettingsException(
                    "No JDBC driver takes " + Secrets.shorten(url) + ". "
                            + named(url.split(":", 3)[1])
                                    .map(dialect ->
                                            "Add " + dialect.driver + " to your dependencies, and check the URL.")
                                    .orElse("Use a URL for PostgreSQL, MySQL, MariaDB or H2."),
                    e);
        }
    }

    /** Where a shipped script is on the class path. */
    String script(String name) {
        return "io/github/uidkit/schema/"
                + (this == MARIADB ? MYSQL : this).name().toLowerCase(Locale.ROOT) + "/" + name;
    }

    /** The driver's own limits on connecting, which are off by default. */
    void addTimeouts(Properties properties, Duration timeout) {
        if (this != H2) {
            String limit = Long.toString(this == POSTGRESQL ? timeout.toSeconds() + 1 : timeout.toMillis());
            properties.putIfAbsent("connectTimeout", limit);
            properties.putIfAbsent("socketTimeout", limit);
        }
    }
}
