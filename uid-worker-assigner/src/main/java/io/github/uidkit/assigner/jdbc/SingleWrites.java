package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.internal.stores.LockWaits;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends a write that checks its own fence, as a transaction of one statement: one round trip for a counter. Once a connection is
 * busy with these and proves to have no pooler in front, the server may keep the statement prepared.
 */
final class SingleWrites {
    /** Looking for a pooler costs a query, so it is done only after this many writes on one connection. */
    private static final int WRITES_BEFORE_LOOK = 8;

    private final Database database;
    private @Nullable Connection latest;
    private int writesOnLatest;
    private boolean allowed;
    private boolean mayPrepare;

    SingleWrites(Database database) {
        this.database = database;
    }

    /** Returns the number that the write gives. Empty unless it wrote one row, and also if this server takes no such writes. */
    OptionalLong send(Supplier<Sql> statement) {
        Dialect dialect = database.dialect();
        if (!dialect.hasSingleWrites()) {
            return OptionalLong.empty();
        }
        Sql write = statement.get();
        List<Long> numbers = database.use(true, connection -> {
            meet(connection, dialect);
            try {
                return allowed ? Session.alone(connection, dialect, write, mayPrepare) : List.of();
            } catch (SQLException e) {
                // Nothing was written: a rival has inserted the same key, or holds a lock that a transaction can wait
                // for.
                if ("23505".equals(e.getSQLState()) || LockWaits.gaveWay(e)) {
                    return List.of();
                }
                throw e;
            }
        });
        return numbers.size() == 1 ? OptionalLong.of(numbers.get(0)) : OptionalLong.empty();
    }

    @SuppressWarnings("ReferenceEquality")
    private void meet(Connection connection, Dialect dialect) throws SQLException {
        if (connection != latest) {
            allowed = dialect.replicatesSingleWrites(connection);
            latest = connection;
            writesOnLatest = 0;
            mayPrepare = false;
        } else if (writesOnLatest < WRITES_BEFORE_LOOK && ++writesOnLatest == WRITES_BEFORE_LOOK) {
            mayPrepare = dialect.isUnpooled(connection);
        }
    }
}
