package io.github.uidkit.spring.internal.entity;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.hibernate.internal.field.UndoLog;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.ConnectionProxy;
import org.springframework.util.ReflectionUtils;

/**
 * Stands in for the connection of one transaction of Spring's JDBC manager, and sees how that transaction ends. Spring's
 * own callbacks would not do: they report savepoints only from Spring 6.2, and where the transactions of two managers are
 * nested they report the inner one's end, even for work that was done in the outer.
 */
final class WatchedConnection implements InvocationHandler {
    private static final Method SET_CONNECTION =
            requireNonNull(ReflectionUtils.findMethod(ConnectionHolder.class, "setConnection", Connection.class));

    static {
        ReflectionUtils.makeAccessible(SET_CONNECTION);
    }

    private final Connection target;
    private final UndoLog log = new UndoLog();

    /** Where the log stood at each savepoint. One that is not here was set before the watch began. */
    private final IdentityHashMap<Object, Integer> savepoints = new IdentityHashMap<>();

    private WatchedConnection(Connection target) {
        this.target = target;
    }

    /** The log of a holder's transaction. The first call begins the watch. */
    static UndoLog logOf(ConnectionHolder holder) {
        Connection held = holder.getConnection();
        if (Proxy.isProxyClass(held.getClass())
                && Proxy.getInvocationHandler(held) instanceof WatchedConnection watch) {
            return watch.log;
        }
        WatchedConnection watch = new WatchedConnection(held);
        ReflectionUtils.invokeMethod(
                SET_CONNECTION,
                holder,
                Proxy.newProxyInstance(
                        ConnectionProxy.class.getClassLoader(), new Class<?>[] {ConnectionProxy.class}, watch));
        return watch.log;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        Object argument = arguments == null ? null : arguments[0];
        switch (method.getName()) {
            case "getTargetConnection" -> {
                return target;
            }
            case "equals" -> {
                // Code that got the connection before the watch began hands it back to Spring, which compares the two.
                return argument == proxy || target.equals(argument);
            }
            case "setSavepoint" -> {
                Object savepoint = forward(method, arguments);
                savepoints.put(savepoint, log.position());
                return savepoint;
            }
            case "rollback" -> log.undoTo(savepoints.getOrDefault(argument, 0));
            case "close" -> log.end(false);
            case "commit" -> {
                boolean committed = false;
                try {
                    forward(method, arguments);
                    committed = true;
                    return null;
                } finally {
                    log.end(committed);
                }
            }
            default -> {}
        }
        return forward(method, arguments);
    }

    private @Nullable Object forward(Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
