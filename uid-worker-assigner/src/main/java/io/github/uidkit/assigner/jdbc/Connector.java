package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.Durations;
import io.github.uidkit.runtime.SystemHost;
import io.github.uidkit.store.StoreSettings;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.AbstractDriverBasedDataSource;
import org.springframework.util.ClassUtils;

/** Connections to a database server: one of UidKit's own that stays open, or one borrowed from a pool for each call. */
final class Connector implements Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connector.class);

    /** Servers and firewalls drop idle connections, so one that rested this long is tested before use. */
    private static final long IDLE_NANOS = 5_000_000_000L;

    /** How many attempts to connect may hang at once, each on its thread, in a source with no timeout of its own. */
    private static final int MOST_HUNG_ATTEMPTS = 8;

    private final Callable<Connection> source;
    private final boolean keepsOpen;
    private final Duration timeout;
    private final ExecutorService connecting = new ThreadPoolExecutor(
            0,
            MOST_HUNG_ATTEMPTS,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            SystemHost.daemon("uid-connect"),
            (task, pool) -> {
                throw new IllegalStateException("earlier attempts to connect still hang");
            });
    private @Nullable Connection kept;
    private long usedAtNanos;

    private Connector(Callable<Connection> source, boolean keepsOpen, Duration timeout) {
        this.source = source;
        this.keepsOpen = keepsOpen;
        this.timeout = timeout;
    }

    static Connector of(StoreSettings settings) {
        Duration timeout = settings.callTimeout();
        DataSource given = settings.dataSource();
        if (given == null) {
            Dialect.requireDriver(settings.url());
            return new Connector(
                    byUrl(settings.url(), settings.user(), settings.password(), new Properties(), timeout),
                    true,
                    timeout);
        }
        Optional<Callable<Connection>> own =
                ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", Connector.class.getClassLoader())
                        ? HikariSettings.ownConnections(given, timeout)
                        : Optional.empty();
        return new Connector(
                own.orElse(given::getConnection),
                own.isPresent() || given instanceof AbstractDriverBasedDataSource,
                timeout);
    }

    static Callable<Connection> byUrl(
            String url, @Nullable String user, @Nullable String password, Properties options, Duration timeout) {
        Properties properties = new Properties();
        options.forEach((key, value) -> properties.put(key, value.toString()));
        if (user != null && !user.isEmpty()) {
            properties.put("user", user);
        }
        if (password != null && !password.isEmpty()) {
            properties.put("password", password);
        }
        Dialect.named(url.split(":", 3)[1]).ifPresent(dialect -> dialect.addTimeouts(properties, timeout));
        return () -> DriverManager.getConnection(url, properties);
    }

    @Override
    public <T> T use(boolean writes, Work<T> work) throws SQLException {
        Connection connection = kept;
        kept = null;
        if (connection != null
                && System.nanoTime() - usedAtNanos > IDLE_NANOS
                && !connection.isValid((int) Math.max(1, timeout.toSeconds() / 2))) {
            discard(connection);
            connection = null;
        }
        if (connection == null) {
            connection = connect();
        }
        boolean keep = false;
        try {
            T result = work.on(connection);
            keep = keepsOpen;
            return result;
        } finally {
            if (keep) {
                kept = connection;
                usedAtNanos = System.nanoTime();
            } else {
                discard(connection);
            }
        }
    }

    private Connection connect() throws SQLException {
        CompletableFuture<Connection> attempt = new CompletableFuture<>();
        connecting.execute(() -> connect(attempt));
        try {
            return attempt.orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new SQLException("no answer to the attempt to connect within " + Durations.format(timeout), e);
            }
            if (e.getCause() instanceof SQLException refused
                    && String.valueOf(refused.getSQLState()).startsWith("28")) {
                throw new UidSettingsException(
                        "The database refused the login: " + refused.getMessage()
                                + ". Check uid.store.user and uid.store.password.",
                        refused);
            }
            throw new SQLException("cannot connect", e.getCause());
        }
    }

    private void connect(CompletableFuture<Connection> attempt) {
        Connection connection = null;
        try {
            connection = source.call();
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
            connection.setAutoCommit(true);
            if (attempt.complete(connection)) {
                return;
            }
        } catch (Exception e) {
            attempt.completeExceptionally(e);
        }
        discard(connection);
    }

    private static void discard(@Nullable Connection connection) {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            LOG.debug("A connection did not close cleanly: SQL state {}", e.getSQLState());
        }
    }

    @Override
    public void close() {
        connecting.shutdownNow();
        discard(kept);
        kept = null;
    }
}
