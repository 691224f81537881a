package io.github.uidkit.assigner.jdbc;

import java.sql.Connection;
import java.util.List;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The only class that touches spring-jdbc, where JPA, MyBatis and {@code JdbcTemplate} all keep their transaction's connection. */
final class SpringTransactions {
    private SpringTransactions() {}

    static List<Connection> current() {
        return TransactionSynchronizationManager.getResourceMap().values().stream()
                .filter(resource -> TransactionSynchronizationManager.isActualTransactionActive()
                        && resource instanceof ConnectionHolder holder
                        && holder.getConnectionHandle() != null)
                .map(resource -> ((ConnectionHolder) resource).getConnection())
                .toList();
    }
}
