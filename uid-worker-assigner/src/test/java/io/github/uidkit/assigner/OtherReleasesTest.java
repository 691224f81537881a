package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.OtherRelease;
import io.github.uidkit.status.Finding;
import io.github.uidkit.testkit.StoreContract;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The store's contract, and what rests on the server's own functions, on the oldest MySQL and the newest PostgreSQL. */
@Tag("full")
@ParameterizedClass
@EnumSource(OtherRelease.class)
class OtherReleasesTest extends StoreContract {
    @Parameter
    OtherRelease release;

    @Override
    protected Properties emptyStore() {
        return release.shared().fresh().settings();
    }

    @Test
    void checkFindsNoTrouble() {
        try (Uids uids = Uids.from(emptyStore())) {
            assertThat(uids.check()).allMatch(finding -> finding.level() == Finding.Level.OK);
        }
    }

    @Test
    void tablesThatAreMadeAnewAreRecoveredFrom() {
        Address store = release.shared().fresh();
        try (Uids uids = Uids.from(store.settings("type=counter"))) {
            assertThat(uids.next("default")).isEqualTo("1");
            // MySQL keeps a table's time of creation in seconds.
            LockSupport.parkNanos(1_100_000_000);
            store.sql(
                    release == OtherRelease.OLDEST_MYSQL
                            ? "ALTER TABLE uid_counter ALGORITHM = COPY, FORCE"
                            : "UPDATE uid_schema SET version = 1");
            assertThat(uids.counter("default").getUID()).isGreaterThan(10_000);
        }
    }

    @Test
    void gapFreeNumberComesBackAfterARollback() throws SQLException {
        Address store = release.shared().fresh();
        try (Uids uids = Uids.from(store.settings("type=serial", "pattern={000}", "gap-free=true"));
                Connection connection = store.connect()) {
            connection.setAutoCommit(false);
            uids.serial("default").nextIn(connection);
            connection.rollback();
            assertThat(uids.serial("default").nextIn(connection)).isEqualTo("001");
        }
    }
}
