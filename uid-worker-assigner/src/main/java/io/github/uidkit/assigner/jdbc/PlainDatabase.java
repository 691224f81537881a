package io.github.uidkit.assigner.jdbc;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.SQLExceptionTranslator;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs the {@link PlainStore}'s transactions with spring-jdbc, on the connection that {@link Database} lends.
 *
 * <p>Standard SQL has no "insert unless there", and not every product has {@code SELECT ... FOR UPDATE}. So each write first
 * locks its row with an update that changes nothing, then reads the row, and then updates or inserts it. Two processes that
 * both find a row missing both insert it; the loser is rolled back, runs again, and finds the row.
 */
final class PlainDatabase {
    /** A constraint that is broken this often in a row is a fault in a table, and no lost race. */
    private static final int MOST_VIOLATIONS = 8;

    final PlainProduct product;
    private final Database database;
    private final Duration timeout;
    private final SQLExceptionTranslator translator;

    /** Whether the product's query for the incarnation has worked here. Until then it is tried each time, as a right may be granted. */
    private boolean tellsIncarnation;

    PlainDatabase(Database database, Duration timeout) {
        this.database = database;
        this.timeout = timeout;
        product = database.use(false, PlainProduct::of);
        translator = product.translator(
                database.use(false, connection -> connection.getMetaData().getDatabaseProductName()));
    }

    <T> T read(Function<JdbcTemplate, T> work) {
        return run(false, work);
    }

    /** Empty if the work names a table or a function that is missing, or hidden from this user. */
    <T> Optional<T> readIfThere(Function<JdbcTemplate, T> work) {
        try {
            return Optional.of(read(work));
        } catch (UidSettingsException e) {
            // Spring's table of Derby's codes lacks the one for a schema that has no table yet.
            if (e.getCause() instanceof BadSqlGrammarException
                    || e.getCause() instanceof PermissionDeniedDataAccessException
                    || e.getCause() instanceof SQLSyntaxErrorException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Commits the work if every fence holds. They are read last, so the work holds its locks by then. */
    <T> T write(Stream<Fence> fences, Function<JdbcTemplate, T> work) {
        List<Fence> all = fences.distinct().toList();
        boolean asksIncarnation =
                all.stream().anyMatch(fence -> !fence.incarnation().isEmpty()) && tellsIncarnation();
        return run(true, jdbc -> {
            T result = work.apply(jdbc);
            String incarnation = asksIncarnation ? incarnation(jdbc).orElse("") : "";
            for (Fence fence : all) {
                fence.check(
                        fence.key().isEmpty() ? null : record(jdbc, fence.key()).orElse(null), incarnation);
            }
            return result;
        });
    }

    /** Commits work that has no fence and no result. */
    void change(Consumer<JdbcTemplate> work) {
        run(true, jdbc -> {
            work.accept(jdbc);
            return true;
        });
    }

    /** Locks the rows that match until the commit, and returns whether there are any. */
    static boolean lock(JdbcTemplate jdbc, String table, String column, String where, Object... values) {
        String update = "UPDATE " + table + " SET " + column + " = " + column + " WHERE " + where;
        if (jdbc.update(update, values) > 0) {
            return true;
        }
        // SQL Server gives no count under NOCOUNT ON. A row that shows now may have come after the update, so it is
        // locked again.
        boolean there = !jdbc.queryForList("SELECT " + column + " FROM " + table + " WHERE " + where, values)
                .isEmpty();
        if (there) {
            jdbc.update(update, values);
        }
        return there;
    }

    /** Whether a query about the server's set-up gives a text. A server that lacks what it reads gives none. */
    boolean gives(String query, String text) {
        return readIfThere(jdbc -> jdbc.queryForList(query, String.class).contains(text))
                .orElse(false);
    }

    static Optional<String> record(JdbcTemplate jdbc, String key) {
        return jdbc.query("SELECT content FROM uid_record WHERE record_key = ?", (row, i) -> text(row, 1), key).stream()
                .findFirst();
    }

    /** Oracle stores an empty text as NULL. */
    static String text(ResultSet row, int column) throws SQLException {
        return Objects.toString(row.getString(column), "");
    }

    /** Applies a step to each request, and returns the answers in the requests' order. Rows are locked in key order, against deadlocks. */
    static <R, T> List<T> inKeyOrder(List<R> requests, Function<R, String> key, Function<R, T> step) {
        SortedMap<Integer, T> answers = new TreeMap<>();
        IntStream.range(0, requests.size())
                .boxed()
                .sorted(Comparator.comparing(i -> key.apply(requests.get(i))))
                .forEachOrdered(i -> answers.put(i, step.apply(requests.get(i))));
        return List.copyOf(answers.values());
    }

    /** A page of those of a unique column's values that start with a prefix. */
    BatchStore.Page page(JdbcTemplate jdbc, String table, String column, String prefix, Optional<String> after) {
        Sql where = after.map(last -> Sql.of(column + " > ?", last)).orElse(Sql.of(column + " IS NOT NULL"));
        where = prefix.isEmpty() ? where : where.then(" AND ").then(product.startsWith(column, prefix));
        jdbc.setMaxRows(BatchStore.Page.SIZE);
        return BatchStore.Page.ordered(jdbc.query(
                "SELECT " + column + " FROM " + table + " WHERE " + where.text() + " ORDER BY " + column,
                (row, i) -> text(row, 1),
                where.values().toArray()));
    }

    boolean tellsIncarnation() {
        if (!tellsIncarnation) {
            tellsIncarnation = !product.incarnationQuery.isEmpty()
                    && readIfThere(this::incarnation).flatMap(found -> found).isPresent();
        }
        return tellsIncarnation;
    }

    Incarnation incarnation() {
        return tellsIncarnation()
                ? Incarnation.of(read(this::incarnation).orElseThrow(Fence.Broken::new))
                : Incarnation.NONE;
    }

    private Optional<String> incarnation(JdbcTemplate jdbc) {
        return jdbc.query(product.incarnationQuery, (row, i) -> text(row, 1)).stream()
                .findFirst();
    }

    private <T> T run(boolean writes, Function<JdbcTemplate, T> work) {
        long endNanos = System.nanoTime() + timeout.toNanos();
        return database.use(writes, connection -> {
            connection.setAutoCommit(true);
            JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
            jdbc.setExceptionTranslator(translator);
            try {
                return product.comparingBytes(
                        jdbc,
                        () -> writes
                                ? product.committing(
                                        jdbc,
                                        () -> untilUncontended(
                                                jdbc, same -> committed(jdbc, work.apply(jdbc)), endNanos))
                                : untilUncontended(jdbc, work, endNanos));
            } catch (DataAccessException | TransactionException e) {
                throw driversOwn(e);
            }
        });
    }

    private <T> T committed(JdbcTemplate jdbc, T result) {
        product.commitDurably(jdbc);
        return result;
    }

    /** Runs a transaction, again each time that it loses to another and is rolled back. */
    private <T> T untilUncontended(JdbcTemplate jdbc, Function<JdbcTemplate, T> work, long endNanos) {
        // This manager leaves a failed commit untranslated, so one whose outcome is unknown is never run again.
        DataSourceTransactionManager manager = new DataSourceTransactionManager(requireNonNull(jdbc.getDataSource()));
        manager.setRollbackOnCommitFailure(true);
        manager.setTransactionSynchronization(DataSourceTransactionManager.SYNCHRONIZATION_NEVER);
        for (int violations = 0; ; ) {
            int seconds = (int) Math.max(1, TimeUnit.NANOSECONDS.toSeconds(endNanos - System.nanoTime()));
            try {
                return requireNonNull(
                        new TransactionTemplate(manager).execute(status -> product.waitingAtMost(seconds, jdbc, work)));
            } catch (DuplicateKeyException | ConcurrencyFailureException rolledBack) {
                if (System.nanoTime() - endNanos >= 0) {
                    throw new DataAccessResourceFailureException("other transactions keep its rows locked: "
                            + rolledBack.getMostSpecificCause().getMessage());
                }
            } catch (DataIntegrityViolationException perhapsDuplicate) {
                // Firebird, for one, gives a duplicate key the same state as any other broken constraint.
                if (++violations == MOST_VIOLATIONS) {
                    throw perhapsDuplicate;
                }
            }
        }
    }

    /** Throws for a fault that needs a person. Otherwise it returns the driver's exception, for {@link Database} to judge. */
    private SQLException driversOwn(RuntimeException thrown) {
        SQLException cause = SqlErrors.chain(thrown).stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .findFirst()
                .orElseGet(() -> new SQLException(thrown));
        if (!SqlErrors.isReadOnly(cause)
                && (thrown instanceof BadSqlGrammarException
                        || thrown instanceof PermissionDeniedDataAccessException
                        || thrown instanceof DataIntegrityViolationException)) {
            throw new UidSettingsException(this + " " + SqlErrors.explain(cause), thrown);
        }
        return cause;
    }

    @Override
    public String toString() {
        return database.toString();
    }
}
