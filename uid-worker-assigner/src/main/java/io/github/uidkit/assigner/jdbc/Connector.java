package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.FormerSource;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.platform.SystemPlatform;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.text.Durations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Connections to a database server: one of UidKit's own that is kept, or one borrowed from a pool for each call. */
final class Connector implements Connections {
    /** Servers and firewalls drop idle connections, so one that rested this long is tested before use. */
    private static final long IDLE_NANOS = 5_000_000_000L;

    /** How many attempts to connect may hang at once, each on its thread, in a source with no timeout of its own. */
    private static final int MOST_HUNG_ATTEMPTS = 8;

    private final Callable<Route> chooser;
    private final Duration timeout;
    private final ExecutorService connecting = new ThreadPoolExecutor(
            0,
            MOST_HUNG_ATTEMPTS,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            SystemPlatform.daemon("uid-connect"),
            (task, pool) -> {
                throw new UncheckedIOException(new IOException("earlier attempts to connect still hang"));
            });

    /** Chosen at the first connection, and then for good. */
    private final AtomicReference<@Nullable Route> route = new AtomicReference<>();

    private @Nullable Link kept;
    private long usedAtNanos;

    Connector(StoreSettings settings) {
        timeout = settings.callTimeout();
        DataSource given = settings.dataSource();
        if (given == null) {
            DriverOpener driver = new DriverOpener(settings.url(), "", timeout);
            chooser = () -> new Route(
                    driver.as(() -> driver.open(settings.user(), settings.password(), new Properties())), false);
        } else {
            DataSource source = given instanceof FormerSource both ? both.present() : given;
            Optional<Opener> former =
                    given instanceof FormerSource both ? Optional.of(both.former()::getConnection) : Optional.empty();
            Optional<Opener> copy = PoolCopy.of(source, timeout);
            chooser = () -> Route.choose(source, copy, former, timeout);
        }
    }

    @Override
    public <T> T use(boolean writes, Work<T> work) throws SQLException {
        if (kept != null
                && System.nanoTime() - usedAtNanos > IDLE_NANOS
                && !kept.connection().isValid((int) Math.max(1, timeout.toSeconds() / 2))) {
            rest();
        }
        Link link = kept == null ? connect() : kept;
        Route used = Objects.requireNonNull(route.get());
        kept = link;
        boolean keep = false;
        try {
            T result = work.on(link.connection());
            keep = true;
            return result;
        } catch (SQLException e) {
            keep = Dialect.needsPerson(e);
            if (Dialect.isReadOnly(e)) {
                used.opener().preferNextHost();
                link.abort();
            }
            throw e;
        } catch (Fence.Broken | UidSettingsException e) {
            keep = true;
            throw e;
        } finally {
            usedAtNanos = System.nanoTime();
            if (!keep || used.borrowed()) {
                rest();
            }
        }
    }

    private Link connect() throws SQLException {
        CompletableFuture<Link> attempt = new CompletableFuture<>();
        connecting.execute(() -> connect(attempt));
        try {
            attempt.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | InterruptedException | ExecutionException e) {
            attempt.completeExceptionally(
                    new SQLException("no answer to the attempt to connect within " + Durations.format(timeout)));
        }
        try {
            return attempt.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SQLException refused) {
                throw refused;
            }
            throw e;
        }
    }

    private void connect(CompletableFuture<Link> attempt) {
        try {
            if (route.get() == null) {
                route.compareAndSet(null, chooser.call());
            }
            Link link = new Link(Objects.requireNonNull(route.get()), timeout);
            if (!attempt.complete(link)) {
                link.close();
            }
        } catch (Throwable thrown) {
            attempt.completeExceptionally(thrown);
        }
    }

    @Override
    public void rest() {
        Link link = kept;
        kept = null;
        if (link != null) {
            link.close();
        }
    }

    @Override
    public void close() {
        connecting.shutdownNow();
        rest();
    }
}
