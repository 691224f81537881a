package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.assigner.internal.ClientLibrary;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Ledger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Takes gap-free numbers on callers' connections. It never commits, rolls back or changes one. */
record JdbcLedger(io.github.uidkit.assigner.jdbc.Database store, Duration timeout) implements Ledger {
    private static final boolean HAS_SPRING =
            ClientLibrary.isPresent("org.springframework.jdbc.datasource.ConnectionHolder");

    @Override
    public Ledger.Database database() {
        Place place = store.use(false, connection -> Session.transact(connection, session -> Place.of(connection)));
        return (transactions, counter, count, largest) -> {
            try {
                return take(choose(transactions, place), counter, count, largest);
            } catch (SQLException e) {
                throw new UidUnavailableException(
                        "The transaction could not take a number: " + e.getMessage() + ". Roll it back and try again.",
                        e);
            }
        };
    }

    @Override
    public List<Connection> currentTransactions() {
        return HAS_SPRING ? SpringTransactions.current() : List.of();
    }

    private static Connection choose(List<Connection> transactions, Place store) throws SQLException {
        List<String> others = new ArrayList<>();
        for (Connection connection : transactions) {
            Place place = Place.isSharded(connection) ? null : Place.of(connection);
            if (place != null && place.isSame(store)) {
                if (connection.getAutoCommit()) {
                    throw new UidSettingsException(
                            "The connection is in auto-commit, so a gap-free number would be kept even if its document were not. Begin a transaction first.");
                }
                return connection;
            }
            others.add(place == null ? "ShardingSphere's DataSource" : place.toString());
        }
        throw new UidSettingsException("The transaction is on another database, " + String.join(" and ", others)
                + ", so it cannot give back a gap-free number of " + store
                + ". Make the generator's store the database that holds the documents.");
    }

    /** The update comes first: it waits for the series' last taker, and a read before it would fix an older snapshot. */
    private OptionalLong take(Connection connection, BatchStore.Counter counter, int count, long largest)
            throws SQLException {
        boolean taken;
        try (PreparedStatement update = prepare(
                connection,
                "UPDATE " + counter.table() + " SET max_id = max_id + " + count + " WHERE biz_tag = ? AND max_id <= "
                        + (largest - count + 1),
                counter)) {
            taken = update.executeUpdate() == 1;
        }
        try (PreparedStatement query =
                prepare(connection, "SELECT max_id FROM " + counter.table() + " WHERE biz_tag = ?", counter)) {
            ResultSet row = query.executeQuery();
            if (!row.next()) {
                throw new SQLException("its snapshot is older than the series, which has just begun", "40001");
            }
            return taken ? OptionalLong.of(row.getLong(1) - count) : OptionalLong.empty();
        }
    }

    private PreparedStatement prepare(Connection connection, String sql, BatchStore.Counter counter)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        Dialect dialect = Dialect.of(connection);
        dialect.keepUnnamed(statement);
        // H2 would keep the limit for the whole connection, and has one of its own for locks.
        if (!dialect.isInProcess()) {
            statement.setQueryTimeout((int) Math.max(1, timeout.toSeconds()));
        }
        statement.setString(1, counter.tag());
        return statement;
    }
}
