package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.FormerSource;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.runtime.SystemPlatform;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TransferQueue;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Connections through a URL or a data source: either one of UidKit's own, which is kept between calls, or one that is borrowed
 * for each call. Connecting is done on a helper thread, since a driver or a pool may block for longer than a call may take.
 */
final class ServerConnections implements Connections {
    /** Servers and firewalls drop idle connections, so one that rested this long is tested before use. */
    private static final long IDLE_NANOS = 5_000_000_000L;

    /** A source with no timeout of its own can block an attempt for ever. This limits the threads that are lost so. */
    private static final int MOST_HUNG_ATTEMPTS = 8;

    /** How long a late connection waits to be taken. It is longer than the pause before a failed call is tried again. */
    private static final long OFFER_NANOS = 1_500_000_000;

    private final Callable<Opener> chooser;
    private final Duration timeout;
    private ExecutorService connecting = newThreads();

    /** Chosen when the first connection is made, and never changed. */
    private final AtomicReference<@Nullable Opener> opener = new AtomicReference<>();

    /** Helper threads hand over their results here. A connection that came too late for its own call serves the next. */
    private final TransferQueue<Outcome> outcomes = new LinkedTransferQueue<>();

    private record Outcome(
            Object attempt,
            @Nullable HeldConnection held,
            @Nullable Throwable failure) {}

    private @Nullable HeldConnection kept;
    private long usedAtNanos;

    ServerConnections(StoreSettings settings) {
        timeout = settings.callTimeout();
        DataSource given = settings.dataSource();
        if (given == null) {
            Opener driver = new DriverOpener(
                    settings.url(),
                    "",
                    timeout,
                    self -> self.connect(settings.user(), settings.password(), new Properties()));
            chooser = () -> driver;
        } else {
            DataSource source = given instanceof FormerSource both ? both.present() : given;
            Optional<Opener> former =
                    given instanceof FormerSource both ? Optional.of(both.former()::getConnection) : Optional.empty();
            Optional<Opener> copy = PoolCopy.of(source, timeout);
            chooser = () -> new DataSourceExam(timeout).choose(source, copy, former);
        }
    }

    @Override
    public <T> T use(boolean writes, Work<T> work) throws SQLException {
        if (kept != null
                && System.nanoTime() - usedAtNanos > IDLE_NANOS
                && !kept.connection().isValid((int) Math.max(1, timeout.toSeconds() / 2))) {
            releaseConnection();
        }
        HeldConnection held = kept == null ? connect() : kept;
        Opener used = Objects.requireNonNull(opener.get());
        kept = held;
        boolean keep = false;
        try {
            T result = work.on(held.connection());
            keep = true;
            return result;
        } catch (SQLException e) {
            keep = SqlErrors.needsPerson(e);
            if (SqlErrors.isReadOnly(e) || SqlErrors.isSilence(e)) {
                used.preferNextHost();
                held.abort();
            }
            throw e;
        } catch (Fence.Broken | UidSettingsException e) {
            keep = true;
            throw e;
        } finally {
            usedAtNanos = System.nanoTime();
            if (!keep || used.borrows()) {
                releaseConnection();
            }
        }
    }

    private HeldConnection connect() throws SQLException {
        Object attempt = new Object();
        long end = System.nanoTime() + timeout.toNanos();
        Outcome outcome = outcomes.poll();
        if (outcome == null || outcome.held == null) {
            ExecutorService threads = connecting;
            threads.execute(() -> connect(attempt, threads));
        }
        try {
            while (outcome == null || (outcome.held == null && !outcome.attempt.equals(attempt))) {
                outcome = outcomes.poll(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (outcome == null && areBorrowed()) {
                    throw new UidUnavailableException(
                            "The DataSource lent no connection within " + Durations.format(timeout)
                                    + ": its pool is full, or cannot connect. Make the pool larger than the number of open transactions,"
                                    + " or set uid.store.url to give UidKit a connection of its own.");
                }
                if (outcome == null) {
                    throw new SQLException("no answer to the attempt to connect within " + Durations.format(timeout));
                }
            }
        } catch (InterruptedException e) {
            throw new SQLException("interrupted while connecting", e);
        }
        if (outcome.held != null) {
            return outcome.held;
        }
        if (outcome.failure instanceof SQLException refused) {
            throw refused;
        }
        throw new CompletionException(outcome.failure);
    }

    private void connect(Object attempt, ExecutorService threads) {
        Outcome outcome;
        try {
            if (opener.get() == null) {
                opener.compareAndSet(null, chooser.call());
            }
            outcome = new Outcome(attempt, new HeldConnection(Objects.requireNonNull(opener.get()), timeout), null);
        } catch (Throwable thrown) {
            outcome = new Outcome(attempt, null, thrown);
        }
        boolean taken = false;
        try {
            taken = !threads.isShutdown() && outcomes.tryTransfer(outcome, OFFER_NANOS, TimeUnit.NANOSECONDS);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
        if (!taken && outcome.held != null) {
            outcome.held.close();
        }
    }

    @Override
    public boolean areBorrowed() {
        Opener chosen = opener.get();
        return chosen != null && chosen.borrows();
    }

    @Override
    public void releaseConnection() {
        HeldConnection held = kept;
        kept = null;
        if (held != null) {
            held.close();
        }
    }

    @Override
    public void close() {
        connecting.shutdownNow();
        connecting = newThreads();
        releaseConnection();
    }

    private static ExecutorService newThreads() {
        return new ThreadPoolExecutor(
                0,
                MOST_HUNG_ATTEMPTS,
                1,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                SystemPlatform.daemon("uid-connect"),
                (task, pool) -> {
                    throw new UncheckedIOException(new IOException("earlier attempts to connect still hang"));
                });
    }
}
