package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.SqlAccess;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a store's SQL, and turns each failure into an outage or a fault that needs a person. A transaction is a {@link #read}
 * or a {@link #write}. Work that manages its own transaction gets the bare connection from {@link #use}.
 */
final class Database implements AutoCloseable {

    final ServerState server = new ServerState(this);
    final OthersWrites othersWrites = new OthersWrites(server);
    private final Connections connections;
    private final String name;
    private final Duration timeout;
    private @Nullable Dialect dialect;
    private @Nullable Boolean hasDialect;

    Database(Connections connections, StoreSettings settings) {
        this.connections = connections;
        name = settings.toString();
        timeout = settings.callTimeout();
    }

    <T> T read(Session.Work<T> query) {
        return readOr(null, failure -> false, query);
    }

    /** Auto-commit is left on afterwards, since each transaction sets the mode that it needs. */
    <T> T lend(SqlAccess.Work<T> work) {
        return use(false, connection -> {
            connection.setAutoCommit(true);
            Optional<Dialect> known = Dialect.find(connection);
            return known.isPresent() ? known.get().keepingUnnamed(connection, work) : work.on(connection);
        });
    }

    /** The same as {@link #read}, but returns {@code otherwise} if the read fails in an expected way. */
    <T> T readOr(@Nullable T otherwise, Predicate<SQLException> expected, Session.Work<T> query) {
        return use(false, connection -> {
            try {
                return Session.read(connection, query);
            } catch (SQLException e) {
                if (otherwise != null && expected.test(e)) {
                    return otherwise;
                }
                throw e;
            }
        });
    }

    /** Commits the work. To make it conditional on fences, pass it through {@link ServerState#fenced}. */
    <T> T write(Session.Work<T> work) {
        return use(
                true,
                connection -> Patience.untilLetThrough(timeout, patience -> {
                    try {
                        return Session.transact(connection, patience, work);
                    } catch (SQLException e) {
                        // On H2 two inserts of one key can race. The loser has rolled back, and finds the row when it
                        // runs again.
                        if ("23505".equals(e.getSQLState())) {
                            return Session.transact(connection, patience, work);
                        }
                        throw e;
                    }
                }));
    }

    Dialect dialect() {
        if (dialect == null) {
            hasDialect();
        }
        return Objects.requireNonNull(dialect);
    }

    /** Whether {@link JdbcStore} can serve this database. If not, only {@link #use} and {@link #lend} work on it. */
    boolean hasDialect() {
        if (hasDialect == null) {
            hasDialect = use(false, connection -> {
                dialect = Dialect.find(connection).orElse(null);
                return dialect != null && dialect.serves(connection);
            });
        }
        return hasDialect;
    }

    String url() {
        return use(false, connection -> String.valueOf(connection.getMetaData().getURL()));
    }

    <T> T use(boolean writes, Connections.Work<T> work) {
        try {
            return connections.use(writes, work);
        } catch (SQLException | IOException | RuntimeException e) {
            throw classify(e instanceof CompletionException && e.getCause() != null ? e.getCause() : e);
        }
    }

    private RuntimeException classify(Throwable thrown) {
        if (thrown instanceof UidException || thrown instanceof Fence.Broken) {
            return (RuntimeException) thrown;
        }
        List<Throwable> chain = SqlErrors.chain(thrown);
        List<SQLException> states = chain.stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .toList();
        if (states.stream().anyMatch(SqlErrors::isReadOnly)) {
            return new UidUnavailableException(
                    name
                            + " is read-only, as a replica is, so nothing is written to it. If no switchover is under way, point uid.store.url at the primary.");
        }
        Optional<SQLException> refusal =
                states.stream().filter(SqlErrors::needsPerson).findFirst();
        if (refusal.isPresent()) {
            return new UidSettingsException(name + " " + SqlErrors.explain(refusal.get()), refusal.get());
        }
        boolean outage = !states.isEmpty()
                || chain.stream()
                        .anyMatch(link -> link instanceof IOException
                                || link instanceof TimeoutException
                                || link instanceof Error);
        return outage
                ? new CompletionException(thrown)
                : new UidSettingsException(
                        name + " cannot be used: " + thrown + ". Correct it, or set uid.store.url to a plain database.",
                        thrown);
    }

    /** Any thread may call. */
    boolean borrowsConnections() {
        return connections.areBorrowed();
    }

    void releaseConnection() {
        connections.releaseConnection();
    }

    @Override
    public void close() {
        connections.close();
    }

    @Override
    public String toString() {
        return name;
    }
}
