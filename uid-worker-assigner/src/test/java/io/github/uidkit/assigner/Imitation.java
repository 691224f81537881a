package io.github.uidkit.assigner;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * A data source on a real database that behaves, in one respect, as a server that the tests cannot start is documented to. It
 * shows that UidKit handles that behaviour, and not that it works on that server.
 */
final class Imitation extends DelegatingDataSource {
    /** What the driver calls the product; null for its real name. */
    String product;

    /** Whether the driver gives no update counts. */
    boolean hidesCounts;

    /** Edits each statement before the real database sees it, or throws in its place. */
    volatile Editor editor = (sql, leads) -> sql;

    interface Editor {
        /** A statement leads if it is the first since its connection's last commit or rollback. */
        String edit(String sql, boolean leads) throws SQLException;
    }

    Imitation(Address database) {
        super(new DriverManagerDataSource(database.url(), database.user(), database.password()));
    }

    Uids.Builder settings(String... pairs) {
        Uids.Builder builder = Uids.builder().dataSource(this).set("type", "counter");
        Stream.of(pairs).map(pair -> pair.split("=", 2)).forEach(pair -> builder.set(pair[0], pair[1]));
        return builder;
    }

    /** Starts a counter, and takes one number. */
    String next(String... pairs) {
        try (Uids uids = settings(pairs).build()) {
            return uids.next("default");
        }
    }

    String check(String... pairs) {
        try (Uids uids = settings(pairs).startOnFirstUse().build()) {
            return uids.check().toString();
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        return wrap(Connection.class, super.getConnection(), new AtomicBoolean(true));
    }

    private <T> T wrap(Class<T> type, Object real, AtomicBoolean leads) {
        return type.cast(Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    String name = method.getName();
                    if (name.equals("isWrapperFor")) {
                        return false;
                    }
                    if (name.equals("getDatabaseProductName") && product != null) {
                        return product;
                    }
                    if (name.equals("commit") || name.equals("rollback")) {
                        leads.set(true);
                    }
                    if (name.matches("prepareStatement|execute.*")
                            && arguments != null
                            && arguments[0] instanceof String sql) {
                        arguments[0] = editor.edit(sql, leads.getAndSet(false));
                    }
                    Object result;
                    try {
                        result = method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    Class<?> returned = method.getReturnType();
                    if (Statement.class.isAssignableFrom(returned) || returned == DatabaseMetaData.class) {
                        return wrap(returned, result, leads);
                    }
                    return hidesCounts && name.equals("executeUpdate") ? (Object) (-1) : result;
                }));
    }
}
