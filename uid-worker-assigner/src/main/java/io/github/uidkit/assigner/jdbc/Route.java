package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a store is reached: on connections of UidKit's own, or on ones borrowed for each call. */
record Route(Opener opener, boolean borrowed) {
    private static final Logger LOG = LoggerFactory.getLogger(Route.class);

    /** A source that picks one of two databases at random shows both in so many tries, but for one start in 8 million. */
    private static final int SAMPLES = 24;

    /** Examines a data source: does it reach one database, does its copy reach the same, and where are the tables? */
    static Route choose(DataSource source, Optional<Opener> copy, Optional<Opener> former, Duration timeout)
            throws SQLException {
        boolean direct = PoolCopy.isDirect(source);
        Route lent = new Route(source::getConnection, true);
        Route own = copy.map(opener -> new Route(opener, false)).orElse(lent);
        Place place = direct ? own.place(timeout) : lent.onePlace(timeout);
        Route chosen =
                direct || own.placeIfReached(timeout).filter(place::isSame).isPresent() ? own : lent;
        Optional<Route> earlier =
                former.or(() -> chosen.equals(own) ? Optional.empty() : copy).map(opener -> new Route(opener, false));
        if (earlier.isPresent() && !chosen.hasRecords("%#recovery%", timeout)) {
            Optional<Place> other = earlier.get().placeIfReached(timeout).filter(found -> !found.isSame(place));
            if (other.isPresent() && earlier.get().hasRecords("%", timeout)) {
                LOG.warn(
                        "UidKit's tables are in {}, where an earlier release put them, but the application uses {}. They stay in use, so that no ID of"
                                + " theirs repeats; but a WORKER_NODE or Leaf table of the application's is not seen. To mend that, stop every process and move them.",
                        other.get(),
                        place);
                return earlier.get();
            }
        }
        LOG.info("UidKit's store is {}.", place);
        if (chosen.borrowed) {
            LOG.warn(
                    "The settings of {} cannot be copied in full, so UidKit borrows its connections, and waits when all are in use."
                            + " Set uid.store.url to give it one of its own.",
                    source.getClass().getName());
        }
        return chosen;
    }

    private Place onePlace(Duration timeout) throws SQLException {
        Place first = place(timeout);
        for (int i = 1; i < SAMPLES; i++) {
            Place next = place(timeout);
            if (!next.isSame(first)) {
                throw new UidSettingsException(
                        "The DataSource leads now to " + first + " and now to " + next
                                + ", and each would give the same IDs. Set uid.store.url to the one database that all processes share.");
            }
        }
        return first;
    }

    private Place place(Duration timeout) throws SQLException {
        try (Link link = new Link(this, timeout)) {
            return Session.transact(link.connection(), session -> Place.of(link.connection()));
        }
    }

    /** A copy that the database turns away is one that no release can have used. */
    private Optional<Place> placeIfReached(Duration timeout) throws SQLException {
        try {
            return Optional.of(place(timeout));
        } catch (SQLException e) {
            if (SqlErrors.needsPerson(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private boolean hasRecords(String keys, Duration timeout) throws SQLException {
        try (Link link = new Link(this, timeout)) {
            return Session.transact(
                    link.connection(),
                    session -> session.query(
                                    Sql.of("SELECT COUNT(*) FROM uid_record WHERE record_key LIKE ?", keys),
                                    row -> row.getLong(1) > 0)
                            .get(0));
        } catch (SQLException e) {
            if (SqlErrors.needsPerson(e)) {
                return false;
            }
            throw e;
        }
    }
}
