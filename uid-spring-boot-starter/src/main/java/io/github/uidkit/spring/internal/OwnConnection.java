package io.github.uidkit.spring.internal;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.boot.jdbc.UnsupportedDataSourcePropertyException;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.ClassUtils;

/** Finds a way to the application's database that does not wait for its pool. */
final class OwnConnection {
    private static final Logger LOG = LoggerFactory.getLogger(OwnConnection.class);

    private OwnConnection() {}

    static DataSource beside(DataSource source, Environment environment) {
        // The store reads a HikariCP pool's settings itself, and more of them than Boot would copy.
        if (isHikari(source)) {
            return source;
        }
        if (isPresent("org.springframework.boot.jdbc.DataSourceBuilder")) {
            Optional<DataSource> copy = Copier.copy(source, environment);
            if (copy.isPresent()) {
                return copy.get();
            }
        }
        LOG.warn(
                "The settings of {} cannot be read, so UidKit borrows its connections, and waits when all are in use."
                        + " Set uid.store.url to give it one of its own.",
                source.getClass().getName());
        return source;
    }

    private static boolean isHikari(DataSource source) {
        try {
            return source.isWrapperFor(Class.forName("com.zaxxer.hikari.HikariDataSource"));
        } catch (ClassNotFoundException | SQLException another) {
            return false;
        }
    }

    private static boolean isPresent(String name) {
        return ClassUtils.isPresent(name, OwnConnection.class.getClassLoader());
    }

    /** Apart, because Boot 4 keeps its builder in a jar that may be absent. */
    private static final class Copier {
        static Optional<DataSource> copy(DataSource source, Environment environment) {
            try {
                SimpleDriverDataSource copy = DataSourceBuilder.derivedFrom(source)
                        .type(SimpleDriverDataSource.class)
                        .build();
                // Some pools will not give their password back.
                if (Objects.equals(copy.getUrl(), environment.getProperty("spring.datasource.url"))
                        && Objects.equals(copy.getUsername(), environment.getProperty("spring.datasource.username"))
                        && environment.containsProperty("spring.datasource.password")) {
                    copy.setPassword(environment.getProperty("spring.datasource.password"));
                }
                return copy.getUrl() == null || copy.getDriver() == null ? Optional.empty() : Optional.of(copy);
            } catch (UnsupportedDataSourcePropertyException | IllegalStateException unreadable) {
                return Optional.empty();
            }
        }
    }
}
