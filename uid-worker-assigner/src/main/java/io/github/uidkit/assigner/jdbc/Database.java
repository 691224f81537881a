package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.managed.ManagedTransactionFactory;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.init.ScriptUtils;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs {@link Sql} in sessions and transactions of its own, and creates tables. */
final class Database implements AutoCloseable {
    private static final SqlSessionFactory SESSIONS = sessions();

    /** A table or schema is not there: PostgreSQL's states, then MySQL's and H2's. */
    private static final Set<String> MISSING = Set.of("42P01", "3F000", "42S02", "42S03", "42S04");

    /** MySQL gives this error in place of "no such table" to a user whose grants name other tables. */
    private static final int MYSQL_TABLE_DENIED = 1142;

    /** Creating tables at once fails in all but one process on PostgreSQL; by the next attempt they are there. */
    private static final int CREATE_ATTEMPTS = 6;

    private final Connections connections;
    private final StoreSettings settings;

    Database(Connections connections, StoreSettings settings) {
        this.connections = connections;
        this.settings = settings;
    }

    private static SqlSessionFactory sessions() {
        ManagedTransactionFactory transactions = new ManagedTransactionFactory();
        Properties leaveOpen = new Properties();
        leaveOpen.setProperty("closeConnection", "false");
        transactions.setProperties(leaveOpen);
        // Sessions are opened on a given connection, so the environment's data source is never used.
        Configuration configuration =
                new Configuration(new Environment("uid", transactions, new SingleConnectionDataSource()));
        configuration.addMapper(Sql.class);
        return new SqlSessionFactoryBuilder().build(configuration);
    }

    <T> T read(Function<Sql, T> query) {
        return use(false, connection -> inSession(connection, query));
    }

    /** Reads from a table that need not exist. */
    <T> T readOr(T ifMissing, Function<Sql, T> query) {
        return use(false, connection -> {
            try {
                return inSession(connection, query);
            } catch (RuntimeException e) {
                if (cause(e).filter(sql -> MISSING.contains(String.valueOf(sql.getSQLState()))
                                || sql.getErrorCode() == MYSQL_TABLE_DENIED)
                        .isPresent()) {
                    return ifMissing;
                }
                throw e;
            }
        });
    }

    /** Commits the work, or returns the first argument if it met a duplicate key and so changed nothing. */
    <T> T writeOr(T ifDuplicate, Function<Sql, T> work) {
        return use(true, connection -> {
            try {
                return inTransaction(connection, work);
            } catch (RuntimeException e) {
                if (cause(e).filter(sql -> new SQLExceptionSubclassTranslator().translate("", null, sql)
                                instanceof DuplicateKeyException)
                        .isPresent()) {
                    return ifDuplicate;
                }
                throw e;
            }
        });
    }

    <T> T write(Function<Sql, T> work) {
        return use(true, connection -> inTransaction(connection, work));
    }

    /** Makes sure of a table: if the query finds it missing, runs a shipped script, edited by the operator given. */
    void createUnless(Function<Sql, Boolean> present, String table, String script, UnaryOperator<String> edit) {
        for (int attempt = 1; !readOr(false, present); attempt++) {
            String path = use(false, Dialect::of).script(script);
            String remedy = "Have a DBA create it as " + path
                    + " in the uid-worker-assigner jar does, and grant this user its use.";
            if (!settings.createSchema()) {
                throw new UidSettingsException("The table " + table + " is missing from " + settings
                        + ", and uid.store.create-schema is false. " + remedy);
            }
            try {
                use(true, connection -> run(connection, path, edit));
            } catch (RuntimeException e) {
                SQLException refusal = cause(e).filter(
                                sql -> !String.valueOf(sql.getSQLState()).startsWith("08"))
                        .orElseThrow(() -> e);
                if (attempt >= CREATE_ATTEMPTS) {
                    throw new UidSettingsException(
                            "Cannot create the table " + table + " in " + settings + ": " + refusal.getMessage() + ". "
                                    + remedy,
                            refusal);
                }
            }
            if (attempt > CREATE_ATTEMPTS) {
                throw new UidSettingsException("The table " + table + " cannot be read in " + settings + ". " + remedy);
            }
        }
    }

    private static boolean run(Connection connection, String path, UnaryOperator<String> edit) {
        try {
            Resource shipped = new ClassPathResource(path, Database.class.getClassLoader());
            String text = edit.apply(shipped.getContentAsString(StandardCharsets.US_ASCII));
            ScriptUtils.executeSqlScript(
                    connection, new ByteArrayResource(text.getBytes(StandardCharsets.US_ASCII), path));
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T inTransaction(Connection connection, Function<Sql, T> work) {
        TransactionTemplate transaction = new TransactionTemplate(
                new DataSourceTransactionManager(new SingleConnectionDataSource(connection, true)));
        try {
            return Objects.requireNonNull(transaction.execute(status -> inSession(connection, work)));
        } catch (TransactionSystemException e) {
            // On a dead connection the rollback fails too, and would hide why the work did.
            throw e.getApplicationException() instanceof RuntimeException first ? first : e;
        }
    }

    boolean inMemory() {
        return !settings.url().regionMatches(true, 0, "embedded", 0, 8)
                && use(false, connection -> connection.getMetaData().getURL().startsWith("jdbc:h2:mem:"));
    }

    /** A new session for each call, because MyBatis answers a repeated query from the session's cache. */
    private static <T> T inSession(Connection connection, Function<Sql, T> work) {
        try (SqlSession session = SESSIONS.openSession(connection)) {
            return work.apply(session.getMapper(Sql.class));
        }
    }

    private <T> T use(boolean writes, Connections.Work<T> work) {
        try {
            return connections.use(writes, work);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Optional<SQLException> cause(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .findFirst();
    }

    @Override
    public void close() {
        connections.close();
    }

    @Override
    public String toString() {
        return settings.toString();
    }
}
