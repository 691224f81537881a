package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** What a gap-free series does with its caller's thread and connection. */
class GapFreeCallsTest {
    private static Uids open(Address database) {
        return Uids.from(database.settings("type=serial", "pattern=N{0+}", "gap-free=true"));
    }

    /** Agroal, which is Quarkus's pool, logs a leak for a result set that only its statement closes. */
    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void everyResultSetIsClosed(Kind kind) throws SQLException {
        Address database = kind.fresh();
        Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());
        try (Uids uids = open(database);
                Connection connection = database.connect()) {
            connection.setAutoCommit(false);

            assertThat(uids.serial("default").nextIn((Connection) watched(connection, Connection.class, open)))
                    .isEqualTo("N1");
        }
        assertThat(open).isEmpty();
    }

    private static Object watched(Object target, Class<?> type, Set<Object> open) {
        if (type == ResultSet.class) {
            open.add(target);
        }
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.getName().equals("close")) {
                open.remove(target);
            }
            Object result = method.invoke(target, arguments);
            return !method.getName().equals("unwrap") && (result instanceof Statement || result instanceof ResultSet)
                    ? watched(result, method.getReturnType(), open)
                    : result;
        });
    }

    @Test
    void asynchronousCallIsRefusedEvenInATransaction() {
        Address database = Kind.H2.fresh();
        DataSource source = new DriverManagerDataSource(database.url(), database.user(), database.password());
        try (Uids uids = open(database)) {
            CompletableFuture<List<String>> answer = new TransactionTemplate(new DataSourceTransactionManager(source))
                    .execute(status -> uids.nextAsync("default", 1, ""));

            assertThatThrownBy(answer::join).hasMessageContaining("an asynchronous call has none");
        }
    }
}
