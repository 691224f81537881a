package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open connection, set up for the store's calls. If it was borrowed from a pool, closing it restores its settings. */
final class HeldConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HeldConnection.class);

    private static final int NO_NETWORK_TIMEOUT = -1;

    /** Connector/J rolls back before it closes. Nothing depends on that answer, so a silent server gets only this long. */
    private static final Duration CLOSING = Duration.ofMillis(250);

    private final Connection given;
    private final Connection driversOwn;
    private final boolean borrowed;

    /** Whether closing surely ends it. One that came from a data source may live on in other hands. */
    private final boolean endsAtClose;

    private final boolean autoCommit;
    private final int networkTimeout;
    private final boolean wasSerializable;

    HeldConnection(Opener opener, Duration timeout) throws SQLException {
        borrowed = opener.borrows();
        endsAtClose = opener instanceof DriverOpener;
        given = opener.open();
        try {
            if (Place.isSharded(given)) {
                throw new UidSettingsException(
                        "ShardingSphere's DataSource cannot see UidKit's tables. Set uid.store.url to one of the databases behind it, or to another.");
            }
            // The pool's wrapper is bypassed, since its filters would count, cache or forbid UidKit's statements.
            driversOwn = given.isWrapperFor(Connection.class) ? given.unwrap(Connection.class) : given;
            Optional<Dialect> dialect = Dialect.find(driversOwn);
            autoCommit = driversOwn.getAutoCommit();
            networkTimeout = limitWaits(driversOwn, timeout);
            // A read must not wait for a caller who holds a gap-free series.
            wasSerializable = dialect.isPresent() && dialect.get().readsTakeLocks(driversOwn);
            if (wasSerializable) {
                driversOwn.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            }
        } catch (Throwable thrown) {
            given.close();
            throw thrown;
        }
    }

    /** Sets the network timeout, and returns the one before. The drivers of embedded databases have none. */
    private static int limitWaits(Connection connection, Duration timeout) throws SQLException {
        try {
            int before = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
            return before;
        } catch (SQLFeatureNotSupportedException e) {
            return NO_NETWORK_TIMEOUT;
        }
    }

    Connection connection() {
        return driversOwn;
    }

    /** Cuts the connection, so that a pool does not lend it again. */
    void abort() throws SQLException {
        driversOwn.abort(Runnable::run);
    }

    @Override
    public void close() {
        try (given) {
            if (borrowed) {
                // If the connection is dead, this call goes through the pool's wrapper, so that the pool sees it fail.
                (driversOwn.isClosed() ? given : driversOwn).setAutoCommit(autoCommit);
                if (networkTimeout != NO_NETWORK_TIMEOUT) {
                    driversOwn.setNetworkTimeout(Runnable::run, networkTimeout);
                }
                if (wasSerializable) {
                    driversOwn.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                }
            } else if (endsAtClose && !driversOwn.isClosed()) {
                limitWaits(driversOwn, CLOSING);
            }
        } catch (SQLException e) {
            LOG.debug("A connection did not close cleanly: SQL state {}", e.getSQLState());
        }
    }
}
