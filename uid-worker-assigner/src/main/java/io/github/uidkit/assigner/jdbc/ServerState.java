package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a database server says of itself: whether it takes writes, and which incarnation it is. Fences are checked against that. */
final class ServerState {
    private final Database database;
    private Dialect.@Nullable Probe probe;

    ServerState(Database database) {
        this.database = database;
    }

    /** Adds a last step to a transaction's work, which fails it unless the server takes writes and every fence holds. */
    <T> Session.Work<T> fenced(Collection<Fence> fences, Session.Work<T> work) {
        chooseProbe();
        return session -> {
            T result = work.in(session);
            checkFences(session, fences);
            return result;
        };
    }

    /** Choosing a probe runs transactions of its own, so it must be done before one that checks fences begins. */
    void chooseProbe() {
        probe();
    }

    /** Throws unless the server takes writes and every fence holds. It costs one statement. */
    void checkFences(Session session, Collection<Fence> fences) throws SQLException {
        List<Fence> all =
                Stream.concat(Stream.of(Fence.NONE), fences.stream()).distinct().toList();
        Map<String, String> texts = new HashMap<>();
        List<String> states = session.query(
                Sql.of("SELECT s.state, r.record_key, r.content FROM (SELECT " + stateSql() + " AS state"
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

    /** The same check as a condition, for a write that is a transaction of one statement. */
    Sql holds(Fence fence) {
        Sql server = fence.incarnation().isEmpty()
                ? Sql.of(stateSql() + " <> ?", Dialect.READ_ONLY)
                : Sql.of(stateSql() + " = ?", fence.incarnation());
        return fence.key().isEmpty()
                ? server
                : server.then(
                        " AND (SELECT content FROM uid_record WHERE record_key = ?"
                                + database.dialect().fenceLock() + ") = ?",
                        fence.key(),
                        fence.text());
    }

    /** Returns the incarnation from the value of {@link #stateSql()}, or throws if that value says that the server takes no writes. */
    static String writable(@Nullable String state) throws SQLException {
        if (Dialect.READ_ONLY.equals(state)) {
            throw new SQLException("read-only", "25006");
        }
        if (state == null) {
            throw new Fence.Broken();
        }
        return state;
    }

    Incarnation incarnation() {
        Dialect.Probe known = probe();
        database.dialect().requireWhole(database);
        return database.read(session -> session.query(
                        Sql.of("SELECT " + known.state() + ", " + known.detail()), row -> {
                            String state = writable(row.getString(1));
                            return state.isEmpty()
                                    ? Incarnation.NONE
                                    : session.dialect.incarnation(state, row.getString(2));
                        })
                .get(0));
    }

    /** Refuses a read-only server, whether or not it has UidKit's tables yet. */
    void requireWritable() {
        firstThatRuns(true);
    }

    boolean tellsIncarnation() {
        return !probe().isBlind();
    }

    /** The SQL expression for the incarnation's text. Inside a transaction, call it only after {@link #chooseProbe()}. */
    String stateSql() {
        return probe().state();
    }

    private Dialect.Probe probe() {
        if (probe == null) {
            probe = firstThatRuns(database.dialect().isCluster(database));
        }
        return probe;
    }

    /** The first of the dialect's probes that this server and this user can run. */
    private Dialect.Probe firstThatRuns(boolean onlyBlind) {
        return database.dialect().probes().stream()
                .filter(each -> each.isBlind() || !onlyBlind)
                .filter(each -> ask(each.state() + ", " + each.detail()).isPresent())
                .findFirst()
                .orElse(Dialect.BLIND);
    }

    /** An expression's value, or empty if this server or this user does not have it. An error that may pass is thrown. */
    Optional<String> ask(String expression) {
        return database.readOr(
                Optional.empty(),
                SqlErrors::isUnsupported,
                session -> Optional.of(writable(session.value(expression))));
    }
}
