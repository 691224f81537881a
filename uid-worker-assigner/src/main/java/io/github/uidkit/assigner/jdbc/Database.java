package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.internal.Fence;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs transactions, checks their fences, and classes their failures. */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final int MOST_CAUSES = 12;

    private final Connections connections;
    private final String name;
    private @Nullable Dialect dialect;

    /** The expression that gives this server's incarnation, once it has been found. */
    private @Nullable String state;

    Database(Connections connections, StoreSettings settings) {
        this.connections = connections;
        name = settings.toString();
    }

    <T> T read(Session.Work<T> query) {
        return readOr(null, failure -> false, query);
    }

    /** Reads, or gives the first argument if that meets one of the failures named. */
    <T> T readOr(@Nullable T otherwise, Predicate<SQLException> expected, Session.Work<T> query) {
        return use(false, connection -> {
            try {
                return Session.transact(connection, query);
            } catch (SQLException e) {
                if (otherwise != null && expected.test(e)) {
                    return otherwise;
                }
                throw e;
            }
        });
    }

    /** Commits the work, if the server may be written to and every fence holds after it. */
    <T> T write(Collection<Fence> fences, Session.Work<T> work) {
        return writeChecked(session -> {
            T result = work.in(session);
            check(session, fences);
            return result;
        });
    }

    /** Commits work that makes those checks itself. */
    <T> T writeChecked(Session.Work<T> work) {
        state();
        return change(work);
    }

    /** Commits work with no check. */
    <T> T change(Session.Work<T> work) {
        return use(true, connection -> Session.transact(connection, work));
    }

    void check(Session session, Collection<Fence> fences) throws SQLException {
        List<Fence> all =
                Stream.concat(Stream.of(Fence.NONE), fences.stream()).distinct().toList();
        Map<String, String> texts = new HashMap<>();
        List<String> states = session.query(
                Sql.of("SELECT s.state, r.record_key, r.content FROM (SELECT " + state() + " AS state"
                                + " LIMIT 1) s LEFT JOIN uid_record r ON r.record_key IN (")
                        .then(Sql.join(", ", all, fence -> Sql.of("?", fence.key())))
                        .then(")"),
                row -> {
                    texts.put(row.getString(2), row.getString(3));
                    return row.getString(1);
                });
        String incarnation = writable(states.get(0));
        all.forEach(fence -> fence.check(texts.get(fence.key()), incarnation));
    }

    /** Takes what {@link #state()} gave, and returns the incarnation. */
    static String writable(@Nullable String state) throws SQLException {
        if (Dialect.READ_ONLY.equals(state)) {
            throw new SQLException("read-only", "25006");
        }
        if (state == null) {
            throw new Fence.Broken();
        }
        return state;
    }

    Dialect dialect() {
        dialect = dialect == null ? use(false, Dialect::of) : dialect;
        return dialect;
    }

    String incarnation() {
        String expression = state();
        return read(session -> writable(session.value(expression)));
    }

    /** Refuses a read-only server, whether or not it has UidKit's tables yet. */
    void requireWritable() {
        readOr("", Dialect::needsPerson, session -> writable(session.value(last(session.dialect.states()))));
    }

    /** The best expression that this server can answer. Call it first outside a transaction. */
    String state() {
        if (state == null) {
            Dialect dialect = dialect();
            boolean cluster = dialect.clusterSigns().stream()
                    .anyMatch(sign -> answers("IF(" + sign + ", 1, 0)").equals(Optional.of("1")));
            String blind = last(dialect.states());
            state = dialect.states().stream()
                    .filter(each ->
                            (!cluster || each.equals(blind)) && answers(each).isPresent())
                    .findFirst()
                    .orElse("''");
            if (dialect != Dialect.H2 && (state.equals(blind) || state.equals("''"))) {
                LOG.warn(
                        "{} {}, so UidKit will not notice if it loses writes. Run `uid recover` after a restore.",
                        name,
                        cluster
                                ? "is a cluster whose servers all take writes"
                                : "does not tell when it has failed over");
            }
        }
        return state;
    }

    private Optional<String> answers(String expression) {
        Predicate<SQLException> unknown = e -> !Dialect.isReadOnly(e)
                && !Dialect.isMissingTable(e)
                && e.getSQLState() != null
                && !e.getSQLState().matches("(08|28|53|57|70).*");
        return readOr(Optional.empty(), unknown, session -> Optional.of(writable(session.value(expression))));
    }

    private static String last(List<String> texts) {
        return texts.get(texts.size() - 1);
    }

    <T> T use(boolean writes, Connections.Work<T> work) {
        try {
            return connections.use(writes, work);
        } catch (SQLException | IOException | RuntimeException e) {
            throw classify(Futures.cause(e));
        }
    }

    private RuntimeException classify(Throwable thrown) {
        if (thrown instanceof UidException || thrown instanceof Fence.Broken) {
            return (RuntimeException) thrown;
        }
        List<Throwable> chain = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .toList();
        List<SQLException> states = chain.stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .toList();
        if (states.stream().anyMatch(Dialect::isReadOnly)) {
            return new UidUnavailableException(
                    name
                            + " is read-only, as a replica is, so nothing is written to it. If no switchover is under way, point uid.store.url at the primary.");
        }
        Optional<SQLException> refusal =
                states.stream().filter(Dialect::needsPerson).findFirst();
        if (refusal.isPresent()) {
            String said = String.valueOf(refusal.get().getMessage())
                    .lines()
                    .findFirst()
                    .orElse("");
            return new UidSettingsException(
                    Dialect.isLogin(refusal.get())
                            ? name + " refused the login: " + said + ". Check uid.store.user and uid.store.password."
                            : name + " refused a statement: " + said
                                    + ". Check the database's name, its tables against the shipped schema, and this user's grants.",
                    refusal.get());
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

    void rest() {
        connections.rest();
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
