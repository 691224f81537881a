package io.github.uidkit.assigner.jdbc;

import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from a driver's error whether waiting can cure it. */
final class SqlErrors {
    private static final Set<String> MISSING = Set.of("42P01", "3F000", "42S02", "42S03", "42S04");

    /** MySQL gives this error in place of "no such table" to a user whose grants name other tables. */
    private static final int MYSQL_TABLE_DENIED = 1142;

    private static final Set<String> CONFLICT = Set.of("40001", "40P01");
    private static final int MARIADB_ROW_CHANGED = 1020;
    private static final Set<String> LOCK_WAIT = Set.of("55P03", "57014", "HYT00");
    private static final Set<Integer> MYSQL_LOCK_WAIT = Set.of(1205, 1969, 3572);
    private static final Set<Integer> MYSQL_READ_ONLY = Set.of(1290, 1792, 1836);
    private static final Set<Integer> MYSQL_NO_VARIABLE = Set.of(1193, 1238);
    private static final Set<Integer> MYSQL_TOO_MANY = Set.of(1203, 1226);
    private static final Set<Integer> MYSQL_NEEDS_PERSON = Set.of(1046, 1130, 1364);

    /** A password that has expired, and an account that is locked or blocked. */
    private static final Set<Integer> MYSQL_ACCOUNT = Set.of(1820, 1862, 3118, 3955, 4150, 4151);

    /** The drivers give a mismatch of TLS the state of any failure to connect, and no code of its own. */
    private static final Pattern NO_TLS = Pattern.compile(
            "(?i)ssl not enabled|does not support (SSL|TLS)|SSL Connection required|insecure transport");

    /** The classes of SQL state that no wait cures: data, login, catalog, schema, syntax, rights, features and triggers. */
    private static final Set<String> NEEDS_PERSON =
            Set.of("0A", "21", "22", "23", "28", "3D", "3F", "42", "44", "45", "P0");

    /** The state and code of a refused login on Oracle and on SQL Server, which do not use the standard state. */
    private static final Set<String> OTHER_LOGIN = Set.of("72000/1017", "S0001/18456");

    private static final int MOST_CAUSES = 12;

    private SqlErrors() {}

    static List<Throwable> chain(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .toList();
    }

    static boolean isMissingTable(SQLException e) {
        return MISSING.contains(String.valueOf(e.getSQLState()));
    }

    static boolean isDenied(SQLException e) {
        return e.getErrorCode() == MYSQL_TABLE_DENIED || "42501".equals(e.getSQLState());
    }

    static boolean isMissingOrHidden(SQLException e) {
        return isMissingTable(e) || e.getErrorCode() == MYSQL_TABLE_DENIED;
    }

    static boolean isReadOnly(SQLException e) {
        return "25006".equals(e.getSQLState()) || MYSQL_READ_ONLY.contains(e.getErrorCode());
    }

    /**
     * Whether the server says that it lacks a function or a variable, or keeps it from this user. Aurora gives 55000 for a function
     * that its set-up does not allow. A general error, such as HY000 or XX000, says nothing of the kind.
     */
    static boolean isUnsupported(SQLException e) {
        return MYSQL_NO_VARIABLE.contains(e.getErrorCode())
                || (String.valueOf(e.getSQLState()).matches("(0A|22|42)...|55000")
                        && !isMissingTable(e)
                        && !MYSQL_TOO_MANY.contains(e.getErrorCode()));
    }

    /** A serialization failure or a deadlock, after which the whole transaction can be run again. */
    static boolean isConflict(SQLException e) {
        return !isLockWait(e)
                && (CONFLICT.contains(String.valueOf(e.getSQLState())) || e.getErrorCode() == MARIADB_ROW_CHANGED);
    }

    /** A statement that gave up on a lock, at once or at its time limit. */
    static boolean isLockWait(SQLException e) {
        return e instanceof SQLTimeoutException
                || LOCK_WAIT.contains(String.valueOf(e.getSQLState()))
                || MYSQL_LOCK_WAIT.contains(e.getErrorCode());
    }

    static boolean isSilence(SQLException e) {
        return chain(e).stream().anyMatch(SocketTimeoutException.class::isInstance);
    }

    static boolean isTlsMismatch(SQLException e) {
        return chain(e).stream()
                .anyMatch(link -> link instanceof java.security.cert.CertificateException
                        || NO_TLS.matcher(String.valueOf(link.getMessage())).find());
    }

    static boolean isLogin(SQLException e) {
        // PostgreSQL's driver, which has no error codes, says 08004 when it lacks a password.
        return String.valueOf(e.getSQLState()).startsWith("28")
                || MYSQL_ACCOUNT.contains(e.getErrorCode())
                || OTHER_LOGIN.contains(e.getSQLState() + "/" + e.getErrorCode())
                || ("08004".equals(e.getSQLState()) && e.getClass().getName().startsWith("org.postgresql"));
    }

    static boolean needsPerson(SQLException e) {
        String state = Objects.toString(e.getSQLState(), "");
        return isLogin(e)
                || isTlsMismatch(e)
                || e instanceof SQLFeatureNotSupportedException
                || MYSQL_NEEDS_PERSON.contains(e.getErrorCode())
                || (state.length() == 5
                        && NEEDS_PERSON.contains(state.substring(0, 2))
                        && !MYSQL_TOO_MANY.contains(e.getErrorCode()));
    }

    /** What a person should do about an error that {@link #needsPerson}. */
    static String explain(SQLException e) {
        String said = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        if (isTlsMismatch(e)) {
            return "and its driver do not agree on TLS: " + said
                    + ". Set TLS up on the server and trust its certificate, or set the driver's SSL mode in uid.store.url, such as ?sslMode=disable for MariaDB's.";
        }
        return isLogin(e)
                ? "refused the login: " + said
                        + ". Check uid.store.user and uid.store.password, or your DataSource's login, and that the account is neither locked nor expired."
                : "refused a statement: " + said
                        + ". Check the database's name, its tables against the shipped schema, and this user's grants.";
    }
}
