package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.stores.Secrets;
import io.github.uidkit.internal.text.StoreUrls;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens connections through a driver, which is found in the caller's class loader as well as in UidKit's. */
final class DriverOpener implements Opener {
    private static final Pattern HOSTS =
            Pattern.compile("(?s)(jdbc:(?:postgresql|mysql|mariadb)[a-z:]*//(?:[^@/?]*@)?)([^/?]*)(.*)");

    private final String url;
    private final Duration timeout;
    private final Login login;
    private final boolean oneHost;

    /** When the latest attempt to connect began, or null if the server answered it. */
    private final AtomicReference<@Nullable Long> unansweredSince = new AtomicReference<>();

    private final Driver driver;
    private final Properties properties = new Properties();
    private volatile int firstHost;

    /** Supplies the login, by calling {@link DriverOpener#connect}. It is asked for each connection, since passwords are rotated. */
    interface Login {
        Connection through(DriverOpener driver) throws SQLException;
    }

    DriverOpener(String url, String driverClass, Duration timeout, Login login) {
        this.login = login;
        this.url = url;
        Optional<Dialect> dialect = Dialect.named(url.split(":", 3)[1]);
        this.timeout = timeout;
        oneHost = dialect.filter(known -> known.takesOneHost(url)).isPresent();
        dialect.ifPresent(known -> properties.putAll(known.options(timeout)));
        properties.keySet().removeIf(option -> url.contains(option + "="));
        driver = find(
                driverClass.isEmpty() ? dialect.map(known -> known.driverClass).orElse("") : driverClass, dialect);
    }

    private Driver find(String className, Optional<Dialect> dialect) {
        try {
            // DriverManager sees only the drivers of its caller's class loader.
            Optional<Class<?>> type = className.isEmpty() ? Optional.empty() : Beans.type(className, this);
            Driver found = type.isPresent()
                    ? (Driver) type.get().getDeclaredConstructor().newInstance()
                    : registered(dialect);
            if (!(dialect.isPresent() ? dialect.get().reads(found, url) : found.acceptsURL(url))) {
                throw malformed(null);
            }
            return found;
        } catch (UidSettingsException e) {
            throw e;
        } catch (SQLException | ReflectiveOperationException | RuntimeException e) {
            throw malformed(new Secrets(url, "").leakFrom(e) ? null : e);
        }
    }

    private Driver registered(Optional<Dialect> dialect) throws SQLException {
        for (Driver each : Stream.concat(
                        DriverManager.drivers(),
                        ServiceLoader.load(Driver.class).stream().map(ServiceLoader.Provider::get))
                .toList()) {
            if (each.acceptsURL(url)) {
                return each;
            }
        }
        throw new UidSettingsException("No JDBC driver takes " + StoreUrls.display(url) + ". "
                + dialect.map(known -> "Add " + known.coordinates + " to your dependencies, and check the URL.")
                        .orElse("Add the database's JDBC driver to the class path, and check the URL."));
    }

    private UidSettingsException malformed(@Nullable Exception cause) {
        return new UidSettingsException(
                StoreUrls.display(url) + " is not a URL that its driver can read. Write jdbc:KIND://HOST:PORT/DATABASE,"
                        + " check its options, and put the login in uid.store.user and uid.store.password.",
                cause);
    }

    @Override
    public Connection open() throws SQLException {
        return login.through(this);
    }

    Connection connect(String user, String password, Properties options) throws SQLException {
        Properties all = new Properties();
        all.putAll(properties);
        options.forEach((key, value) -> all.put(key, value.toString()));
        Map.of("user", user, "password", password)
                .forEach((key, value) -> all.compute(key, (same, old) -> value.isEmpty() ? old : value));
        // A host that never answers uses up the whole timeout, so the driver would never try the next one.
        Long since = unansweredSince.getAndSet(System.nanoTime());
        if (since != null && System.nanoTime() - since > timeout.toNanos() * 0.9) {
            preferNextHost();
        }
        try {
            Connection connection = connectToFirst(rotated(), all);
            unansweredSince.set(null);
            return connection;
        } catch (SQLException e) {
            if (!SqlErrors.isSilence(e) && SqlErrors.needsPerson(e)) {
                unansweredSince.set(null);
            }
            Secrets secrets = new Secrets(url, all.getProperty("password", ""));
            throw secrets.leakFrom(e)
                    ? new SQLException(secrets.scrub(String.valueOf(e.getMessage())), e.getSQLState(), e.getErrorCode())
                    : e;
        }
    }

    private Connection connectToFirst(List<String> urls, Properties all) throws SQLException {
        try {
            return Objects.requireNonNull(driver.connect(urls.get(0), all));
        } catch (SQLException e) {
            if (urls.size() == 1 || SqlErrors.needsPerson(e)) {
                throw e;
            }
            return connectToFirst(urls.subList(1, urls.size()), all);
        }
    }

    /** The URLs to try, with the preferred host first. Left alone, the drivers keep choosing the first host even when it is read-only. */
    private List<String> rotated() {
        Matcher parts = HOSTS.matcher(url);
        if (!parts.matches()) {
            return List.of(url);
        }
        List<String> hosts = Arrays.asList(parts.group(2).split(",(?![^(\\[]*[)\\]])", -1));
        Collections.rotate(hosts, -firstHost);
        return (oneHost ? hosts : List.of(String.join(",", hosts)))
                .stream().map(some -> parts.group(1) + some + parts.group(3)).toList();
    }

    @Override
    public void preferNextHost() {
        firstHost = (firstHost + 1) & Short.MAX_VALUE;
    }
}
