package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.status.Finding;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On PostgreSQL a cleaner or a migration locks table after table in one transaction. UidKit's own work must never make that fail. */
@Tag("full")
class GivingWayTest {
    private static final String ALL_TABLES = "uid_record, uid_worker_node, uid_worker_claim, uid_counter, uid_schema";

    private final Address store = Kind.POSTGRESQL.fresh();

    private Uids open(String timeout) {
        return open(store, timeout);
    }

    private static Uids open(Address store, String timeout) {
        Uids uids = Uids.builder()
                .properties(store.settings(
                        "timeout=" + timeout,
                        "generators.counter.type=counter",
                        "generators.keyed.type=serial",
                        "generators.keyed.pattern={key}-{0000}"))
                .startOnFirstUse()
                .build();
        uids.next("counter");
        uids.serial("keyed").next("BJ");
        return uids;
    }

    /**
     * Makes a call while another transaction holds one table, and then wants the rest. The server looks for a deadlock once, when a
     * session has waited for a second, and ends that session. So after the pause here, it could only be the other transaction.
     */
    private <T> T whileLockedFrom(String firstTable, Supplier<T> call) throws SQLException {
        try (Connection other = store.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("LOCK TABLE " + firstTable);
            CompletableFuture<T> answer = CompletableFuture.supplyAsync(call);
            awaitWaiter(statement, "relation = '" + firstTable + "'::regclass");
            statement.execute("SELECT pg_sleep(1.2)");
            statement.execute("LOCK TABLE " + ALL_TABLES);
            other.commit();
            return answer.join();
        }
    }

    private static void awaitWaiter(Statement statement, String lock) throws SQLException {
        statement.setQueryTimeout(20);
        statement.execute("DO $$ BEGIN WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND " + lock
                + ") LOOP PERFORM pg_sleep(0.005); END LOOP; END $$");
    }

    /** After many calls the statement is kept on the server, and takes its locks at another step. */
    @ParameterizedTest
    @CsvSource({"uid_record, 1", "uid_schema, 1", "uid_record, 50"})
    void counterGivesWayAndLeavesNoGap(String firstTable, int calls) throws SQLException {
        try (Uids uids = open("30s")) {
            for (int i = 0; i < calls; i++) {
                uids.next("counter");
            }
            long last = uids.counter("counter").getUID();
            assertThat(whileLockedFrom(firstTable, uids.counter("counter")::getUID))
                    .isEqualTo(last + 1);
        }
    }

    /** In this mode the driver sends each statement of a text by itself. */
    @Test
    void counterGivesWayInSimpleQueryMode() throws SQLException {
        String url = store.url() + (store.url().contains("?") ? "&" : "?") + "preferQueryMode=simple";
        try (Uids uids = open(new Address(url, store.user(), store.password()), "30s")) {
            assertThat(whileLockedFrom("uid_record", uids.counter("counter")::getUID))
                    .isEqualTo(2);
        }
    }

    /** A writer that went to the back of the queue again and again would never be served beside others that stay in it. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 FROM uid_counter WHERE biz_tag = 'counter' FOR UPDATE",
                "LOCK TABLE uid_counter IN EXCLUSIVE MODE"
            })
    void writeKeepsItsPlaceInTheQueue(String lock) throws SQLException {
        try (Uids uids = open("30s");
                Connection holder = store.connect();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute(lock);
            CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> uids.next("counter"));
            awaitWaiter(
                    statement,
                    "pg_backend_pid() = ANY (pg_blocking_pids(pid)) AND waitstart < clock_timestamp() - interval '0.6s'");
            CompletableFuture<?> second = CompletableFuture.supplyAsync(() -> store.sql(
                    "BEGIN", lock, "UPDATE uid_counter SET max_id = max_id + 100 WHERE biz_tag = 'counter'", "COMMIT"));
            awaitWaiter(
                    statement, "relation = 'uid_counter'::regclass AND (locktype = 'tuple' OR mode = 'ExclusiveLock')");
            statement.execute("SELECT pg_sleep(0.6)");
            holder.commit();

            second.join();
            assertThat(first.join()).isEqualTo("2");
        }
    }

    /** The migration's own {@code deadlock_timeout} is short, so that it would be the one to find the deadlock, and to be ended. */
    @Test
    void lookAtSeveralTablesGivesWay() throws SQLException {
        store.sql("CREATE TABLE orders (id BIGINT PRIMARY KEY)", "CREATE TABLE items (id BIGINT PRIMARY KEY)");
        try (Connection migration = store.connect();
                Statement statement = migration.createStatement()) {
            migration.setAutoCommit(false);
            statement.execute("SET LOCAL deadlock_timeout = '600ms'; LOCK TABLE orders");
            CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> {
                try (Uids uids = Uids.from(store.settings("type=counter", "column=items.id,orders.id"))) {
                    return uids.next("default");
                }
            });
            awaitWaiter(statement, "relation = 'orders'::regclass");
            statement.execute("LOCK TABLE items");
            migration.commit();

            assertThat(first.join()).isEqualTo("1");
        }
    }

    @Test
    void newKeyGivesWay() throws SQLException {
        try (Uids uids = open("30s")) {
            assertThat(whileLockedFrom("uid_schema", () -> uids.serial("keyed").next("SH")))
                    .isEqualTo("SH-0001");
        }
    }

    @Test
    void claimOfAWorkerNumberGivesWay() throws SQLException {
        try (Uids uids = open("30s")) {
            assertThat(whileLockedFrom("uid_worker_claim", () -> uids.next("default")))
                    .containsOnlyDigits();
            assertThat(store.sql("SELECT worker FROM uid_worker_claim")).hasSize(1);
        }
    }

    @Test
    void checkGivesWay() throws SQLException {
        try (Uids uids = open("30s")) {
            assertThat(whileLockedFrom("uid_worker_node", uids::check))
                    .noneMatch(finding -> finding.level() == Finding.Level.FAIL);
        }
    }

    @Test
    void lockThatOutlastsTheTimeoutIsAnOutage() throws SQLException {
        try (Uids uids = open("2s")) {
            try (Connection other = store.connect();
                    Statement statement = other.createStatement()) {
                other.setAutoCommit(false);
                statement.execute("LOCK TABLE uid_record");
                assertThatThrownBy(() -> uids.next("counter")).isInstanceOf(UidUnavailableException.class);
                statement.execute("LOCK TABLE " + ALL_TABLES);
                other.commit();
            }
            uids.askStores(Duration.ofSeconds(10)).join();
            assertThat(uids.counter("counter").getUID()).isGreaterThan(1);
        }
    }
}
