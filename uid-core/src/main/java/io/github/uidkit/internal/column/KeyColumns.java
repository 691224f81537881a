package io.github.uidkit.internal.column;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.SystemPlatform;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.SqlAccess;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The key columns that a generator fills, and where they are.
 *
 * @param source the application's main database, if that is not the generator's store
 */
public record KeyColumns(List<Located> columns, @Nullable DataSource source) {
    public static final KeyColumns NONE = new KeyColumns(List.of(), null);

    private static final String NO_CONNECTION = "the DataSource gave no working connection in time";
    private static final String NO_DATABASE = "the store is no SQL database, and no DataSource was given";

    /** A column and its database, which is null for the main one. */
    public record Located(ColumnName name, @Nullable DataSource database) {}

    /** What the generator will issue. The increment is 0 for a time-based one. */
    public record Issuer(Context context, long maxId, int increment, boolean firstUse) {}

    /**
     * Reads every column. A table that is missing or may not be read becomes a finding. So does a database that cannot be
     * reached, unless this is the name's first use, which waits for it as for the store.
     *
     * @param store the way into the generator's store, if that is a SQL database
     */
    public KeysInUse look(Issuer issuer, Optional<SqlAccess> store) {
        KeysInUse keys = new KeysInUse(issuer);
        columns.stream()
                .map(Located::name)
                .filter(name -> !name.isSound())
                .forEach(name -> keys.unread(name, "its name has characters that UidKit does not put into SQL"));
        byDatabase().forEach((database, names) -> {
            SqlAccess.Work<KeysInUse> reading = connection -> readAll(connection, names, issuer);
            Optional<KeysInUse> read = database.isPresent()
                    ? borrow(database.get(), issuer.context, reading)
                    : store.map(access -> access.lend(reading));
            if (read.isEmpty() && database.isPresent() && issuer.firstUse) {
                throw firstUseMustWait(issuer.context.name(), names);
            }
            String why = database.isPresent() ? NO_CONNECTION : NO_DATABASE;
            read.ifPresentOrElse(keys::addAll, () -> names.forEach(name -> keys.unread(name, why)));
        });
        return keys;
    }

    /** The columns that can be read, by the pool that leads to them. Those with no pool are in the store. */
    private Map<Optional<DataSource>, List<ColumnName>> byDatabase() {
        return columns.stream()
                .filter(column -> column.name.isSound())
                .collect(Collectors.groupingBy(
                        column -> Optional.ofNullable(column.database == null ? source : column.database),
                        LinkedHashMap::new,
                        Collectors.mapping(Located::name, Collectors.toList())));
    }

    /** For a name's first use: the values that sort last in each column, among those that match a {@link TextSearch}. */
    public List<String> lastTexts(Context context, Optional<SqlAccess> store, String like) {
        List<String> all = new ArrayList<>();
        byDatabase().forEach((database, names) -> {
            SqlAccess.Work<List<String>> search = connection -> {
                List<String> texts = new ArrayList<>();
                for (ColumnName name : names) {
                    texts.addAll(new TextSearch(like, secondsPerColumn(context)).in(connection, name));
                }
                return texts;
            };
            all.addAll(
                    database.isPresent()
                            ? borrow(database.get(), context, search)
                                    .orElseThrow(() -> firstUseMustWait(context.name(), names))
                            : store.map(access -> access.lend(search)).orElse(List.of()));
        });
        return all;
    }

    private static UidUnavailableException firstUseMustWait(GeneratorName name, List<ColumnName> names) {
        return new UidUnavailableException("The first use of " + name + " must look at " + names.get(0) + ", but "
                + NO_CONNECTION + ". Check that database, or set " + name.key("check-columns") + "=false.");
    }

    /**
     * Refuses a counter's or a serial's first use on a store, if the application's own database has been that name's store.
     * That is what setting {@code store.url} on an application in use looks like.
     */
    public void requireNotLeftBehind(Context context, BatchStore store) {
        GeneratorName name = context.name();
        boolean usedThere = source != null
                && borrow(source, context, connection -> {
                            try (Statement statement = connection.createStatement();
                                    // A name has only letters and digits. A Leaf row's adds a colon and dashes.
                                    ResultSet found = statement.executeQuery(
                                            "SELECT 1 FROM uid_record WHERE record_key = '" + name.scope() + "'")) {
                                return found.next();
                            }
                        })
                        .orElse(false);
        // The URL may lead to that same database, where another process has just made the first use.
        if (usedThere && store.readRecord(name.scope()).isEmpty()) {
            throw new UidSettingsException("Generator " + name
                    + " is new to the store in uid.store.url, but the application's own database has been its store,"
                    + " so it would begin again and repeat its numbers. Remove that setting, or bring the numbers along with `uid move`."
                    + " To begin anew, set " + name.key("start") + " above every number in use.");
        }
    }

    /**
     * Does work on a connection from a pool; empty if that fails or takes too long. A pool may keep its borrower waiting for
     * long, so it is asked on a thread of its own. The failure is not passed on, since a driver's words may quote a password.
     */
    private static <T> Optional<T> borrow(DataSource pool, Context context, SqlAccess.Work<T> work) {
        FutureTask<T> reading = new FutureTask<>(() -> {
            try (Connection connection = pool.getConnection()) {
                boolean autoCommit = connection.getAutoCommit();
                connection.setAutoCommit(true);
                try {
                    return work.on(connection);
                } finally {
                    connection.setAutoCommit(autoCommit);
                }
            }
        });
        SystemPlatform.daemon("uid-columns").newThread(reading).start();
        try {
            return Optional.of(reading.get(context.timeout().toNanos() / 3, TimeUnit.NANOSECONDS));
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            return Optional.empty();
        }
    }

    private static KeysInUse readAll(Connection connection, List<ColumnName> names, Issuer issuer) throws SQLException {
        KeysInUse keys = new KeysInUse(issuer);
        int seconds = secondsPerColumn(issuer.context);
        for (ColumnName name : names) {
            try (Statement statement = connection.createStatement()) {
                limitTime(statement, seconds);
                keys.add(new ColumnReader(statement, name).read(issuer.maxId, issuer.increment, issuer.firstUse));
            } catch (SQLException e) {
                if (!connection.isValid(seconds)) {
                    throw e;
                }
                keys.unread(
                        name, String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            }
        }
        return keys;
    }

    private static int secondsPerColumn(Context context) {
        return (int) Math.max(1, context.timeout().toSeconds() / 4);
    }

    static void limitTime(Statement statement, int seconds) throws SQLException {
        // H2 would keep the limit for the whole connection, which may be the application's.
        if (!statement.getConnection().getMetaData().getDatabaseProductName().equals("H2")) {
            statement.setQueryTimeout(seconds);
        }
    }
}
