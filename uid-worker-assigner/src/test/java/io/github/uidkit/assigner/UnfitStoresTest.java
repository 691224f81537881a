package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.shared.SharedUids;
import io.github.uidkit.snapshots.Core;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stores that reach too few processes, drop commits, or hold what UidKit did not write. */
class UnfitStoresTest {
    @TempDir
    Path directory;

    private Address at(String url) {
        return new Address(url.replace("DIR", directory.toString()), "SA", "");
    }

    private static String next(Address store, String... settings) {
        try (Uids uids = Uids.from(store.settings(settings))) {
            return uids.next("default");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlite:/ids.db",
                "jdbc:derby:/ids",
                "jdbc:hsqldb:file:/ids",
                "jdbc:hsqldb:mem:ids",
                "jdbc:p6spy:h2:/ids",
                "jdbc:h2:/ids",
                "embedded",
                "memory"
            })
    void jobOnAClusterRefusesAStoreOfOneHost(String url) {
        Map<String, String> settings = Map.of("uid.store.url", url);
        assertThatThrownBy(() -> SharedUids.forJob(settings, "default", true))
                .hasMessageContaining("Set uid.store.url to a server");
        assertThat(SharedUids.forJob(settings, "default", false)).containsAllEntriesOf(settings);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:derby://db/ids",
                "jdbc:hsqldb:hsql://db/ids",
                "jdbc:h2:tcp://db/ids",
                "jdbc:postgresql://db/ids",
                "redis://db"
            })
    void jobOnAClusterTakesAServer(String url) {
        assertThat(SharedUids.forJob(Map.of("uid.store.url", url), "default", true))
                .containsValue(url);
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "embedded:DIR", "jdbc:sqlite:DIR/ids.db"})
    void checkpointIsRefusedIfItWouldCopyTheStore(String url) {
        try (Uids uids = Uids.builder()
                .properties(at(url).settings("type=counter"))
                .startOnFirstUse()
                .build()) {
            assertCheckpointIsRefused("Set uid.store.url to a server");
            assertThat(uids.next("default")).isEqualTo("1");
        }
    }

    @Test
    void checkpointIsRefusedIfItWouldCopyADataSourcesDatabase() {
        try (Uids uids = new Imitation(at("jdbc:hsqldb:mem:DIR")).settings().build()) {
            assertCheckpointIsRefused("Set uid.store.url to a server");
            assertThat(uids.next("default")).isEqualTo("1");
        }
    }

    @Test
    void checkpointIsRefusedWithAFixedWorker() {
        try (Uids uids = Uids.builder()
                .set("worker.assigner", "fixed")
                .set("worker.id", "7")
                .set("worker.state-dir", directory.toString())
                .build()) {
            assertCheckpointIsRefused("worker.assigner=fixed");
            assertThat(uids.generator().getUID()).isPositive();
        }
    }

    private static void assertCheckpointIsRefused(String words) {
        assertThatThrownBy(() -> Core.getGlobalContext().latest().beforeCheckpoint(Core.getGlobalContext()))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:hsqldb:file:DIR/ids;hsqldb.log_data=false, log_data",
        "jdbc:sqlite:file:DIR/ids.db?vfs=memdb, vfs=memdb"
    })
    void storeThatDropsCommitsMustBeTrusted(String url, String cause) {
        assertThatThrownBy(() -> next(at(url), "type=counter"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContainingAll(cause, "uid.store.trust-durability=true");
        assertThat(next(at(url), "type=counter", "store.trust-durability=true")).isEqualTo("1");
    }

    @Test
    void hsqldbWithReadOnlyFilesIsRefused() {
        Address database = at("jdbc:hsqldb:file:DIR/ids");
        next(database, "type=counter");
        database.sql("SHUTDOWN");
        assertThatThrownBy(() -> next(at(database.url() + ";files_readonly=true"), "type=counter"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("files_readonly");
    }

    @Test
    void applicationsOwnSqliteFileIsRefused() {
        Address database = at("jdbc:sqlite:DIR/app.db");
        assertThatThrownBy(new Imitation(database)::next)
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContainingAll("one writer", "uid.store.url");
        assertThat(database.sql("SELECT name FROM sqlite_master")).isEmpty();
    }

    @Test
    void tableNameFromARecordNeverReachesSql() {
        Address store = Kind.H2.fresh();
        next(store, "type=counter");
        store.sql(
                "UPDATE uid_record SET content = REPLACE(content, 'uid_counter', '(SELECT*FROM(uid_counter))') WHERE record_key = 'default'");
        try (Uids uids =
                Uids.builder().properties(store.settings()).startOnFirstUse().build()) {
            assertThatThrownBy(uids::storedNames).hasMessageContaining("not a plain table name");
        }
    }

    @Test
    void backfillOutlivesTheClaimHistory() {
        Address store = Kind.H2.fresh();
        try (Uids uids = Uids.from(store.settings("worker.range=0-0"))) {
            store.sql("DELETE FROM uid_worker_claim");
            Instant past = Instant.now().minusSeconds(3600).truncatedTo(ChronoUnit.SECONDS);
            assertThat(uids.generator()
                            .decode(uids.backfill("default").idAt(past))
                            .time())
                    .isEqualTo(past);
        }
    }

    @Test
    void backfillKeepsClearOfLiveIdsWhoseClaimsWereDeleted() {
        Address store = Kind.H2.fresh();
        Instant began = Instant.now().minusSeconds(7200);
        Uids.builder()
                .properties(store.settings("worker.range=0-0"))
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(-2)))
                .build()
                .close();
        store.sql("DELETE FROM uid_worker_claim");
        try (Uids uids = Uids.from(store.settings("worker.range=0-0"))) {
            assertThatThrownBy(() -> uids.backfill("default").idAt(began.plusSeconds(60)))
                    .hasMessageContaining("too late");
        }
    }

    @Test
    void startOutlivesTheClaimHistory() {
        Address store = Kind.H2.fresh();
        try (Uids ahead = Uids.builder()
                .properties(store.settings())
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(2)))
                .build()) {
            store.sql(
                    "CREATE TABLE orders (id BIGINT PRIMARY KEY)",
                    "INSERT INTO orders VALUES (" + ahead.generator().getUID() + ")");
        }
        store.sql("DELETE FROM uid_worker_claim");
        assertThat(next(store, "column=orders.id")).isNotEmpty();
    }
}
