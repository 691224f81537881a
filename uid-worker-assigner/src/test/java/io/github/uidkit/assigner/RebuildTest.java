package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With {@code store.when-emptied=rebuild}, a process goes on through whatever a test's cleaner does to the tables. */
class RebuildTest {
    private static final List<String> TABLES =
            List.of("uid_counter", "uid_record", "uid_schema", "uid_worker_claim", "uid_worker_node");

    private static final String[] SETTINGS = {
        "store.when-emptied=rebuild",
        "generators.segment.type=segment",
        "generators.segment.step=2",
        "generators.segment.max-step=2",
        "generators.counter.type=counter",
        "generators.serial.type=serial",
        "generators.serial.pattern={yyyy}{0000}",
        "generators.keyed.type=serial",
        "generators.keyed.pattern={key}-{0000}"
    };

    private static final String[] SMALL_SEGMENTS = {"store.when-emptied=rebuild", "type=segment", "step=2", "max-step=2"
    };

    private static void each(Address store, String statement, List<String> tables) {
        store.sql(tables.stream().map(statement::formatted).toArray(String[]::new));
    }

    /** Takes from every generator between cleanings, and returns what each gave. */
    private static Map<String, List<String>> through(Address store, int cleanings, Runnable cleaner) {
        Map<String, List<String>> given = new TreeMap<>();
        try (Uids uids = Uids.builder().properties(store.settings(SETTINGS)).build()) {
            for (int test = 0; test <= cleanings; test++) {
                for (String name : List.of("default", "segment", "counter", "serial", "keyed")) {
                    for (int call = 0; call < 5; call++) {
                        given.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(name.equals("keyed") ? uids.serial(name).next("BJ") : uids.next(name));
                    }
                }
                if (test < cleanings) {
                    cleaner.run();
                }
            }
            assertThat(uids.status()).allMatch(status -> status.problem().isEmpty());
        }
        assertThat(given.values()).allSatisfy(ids -> assertThat(ids).doesNotHaveDuplicates());
        return given;
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void numbersGoOnWithNoGapThroughTruncation(Kind kind) {
        Address store = kind.fresh();
        Map<String, List<String>> given = through(store, 9, () -> each(store, "TRUNCATE TABLE %s", TABLES));
        assertThat(given.get("counter")).last().isEqualTo("50");
        assertThat(given.get("keyed")).last().isEqualTo("BJ-0050");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void droppedTablesAreMadeAnew(Kind kind) {
        Address store = kind.fresh();
        assertThat(through(store, 5, () -> each(store, "DROP TABLE IF EXISTS %s", TABLES))
                        .get("counter"))
                .last()
                .isEqualTo("30");
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL})
    void anyOneTableMayBeEmptiedAlone(Kind kind) {
        for (String table : TABLES) {
            Address store = kind.fresh();
            assertThat(through(store, 2, () -> each(store, "DELETE FROM %s", List.of(table)))
                            .get("serial"))
                    .as(table)
                    .hasSize(15);
        }
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB})
    void gapFreeSeriesBeginsAnewWithItsDocuments(Kind kind) throws SQLException {
        Address store = kind.fresh();
        try (Uids uids = Uids.builder()
                .properties(
                        store.settings("store.when-emptied=rebuild", "type=serial", "pattern={000}", "gap-free=true"))
                .build()) {
            for (String cleaner : List.of("TRUNCATE TABLE %s", "DROP TABLE %s", "DELETE FROM %s")) {
                try (Connection transaction = store.connect()) {
                    transaction.setAutoCommit(false);
                    assertThat(uids.serial("default").nextIn(transaction, "", 2))
                            .containsExactly("001", "002");
                    transaction.commit();
                }
                each(store, cleaner, TABLES);
            }
        }
    }

    @Test
    void inMemoryDatabaseIsRebuiltWithNoSetting() {
        Address store = new Address("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", "sa", "");
        try (Uids uids =
                Uids.builder().properties(store.settings("type=counter")).build()) {
            uids.next("default");
            store.sql("DROP ALL OBJECTS");
            assertThat(uids.next("default")).isEqualTo("2");
        }
    }

    @Test
    void inMemoryDatabaseWaitsIfToldTo() {
        Address store = new Address("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", "sa", "");
        try (Uids uids = Uids.builder()
                .properties(store.settings("type=counter", "store.when-emptied=wait", "timeout=500ms"))
                .build()) {
            uids.next("default");
            each(store, "TRUNCATE TABLE %s", TABLES);
            assertThatThrownBy(() -> uids.next("default")).isInstanceOf(UidUnavailableException.class);
        }
    }

    /** Tables that appeared now would stop a migration, which expects an empty schema after its clean. */
    @Test
    void segmentThatOnlyFetchesAheadMakesNoTables() {
        Address store = Kind.H2.fresh();
        try (Uids uids = withSegmentsInHand(Uids.builder().properties(store.settings(SMALL_SEGMENTS)))) {
            store.sql("DROP ALL OBJECTS");
            long inHand = useUp(uids);

            assertThat(store.sql("SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
                    .isEmpty();
            assertThat(uids.counter("default").getUID()).isGreaterThan(inHand);
        }
    }

    /** Where each DROP commits by itself, a fetch in the background can come between two of them. */
    @ParameterizedTest
    @ValueSource(strings = {"uid_counter", "uid_record", "uid_schema"})
    void fetchThatMeetsHalfDroppedTablesFailsNoLaterCall(String firstToGo) {
        Address store = Kind.H2.fresh();
        try (Uids uids = withSegmentsInHand(Uids.builder().properties(store.settings(SMALL_SEGMENTS)))) {
            store.sql("DROP TABLE " + firstToGo);
            long inHand = useUp(uids);
            store.sql("DROP ALL OBJECTS");

            assertThat(uids.counter("default").getUID()).isGreaterThan(inHand);
        }
    }

    @Test
    void faultThatNeedsAPersonReachesCallersUntilACleaningEndsIt() {
        Address store = Kind.H2.fresh();
        try (Uids uids = withSegmentsInHand(Uids.builder().properties(store.settings(SMALL_SEGMENTS)))) {
            store.sql("ALTER TABLE uid_counter DROP COLUMN max_id");
            long inHand = useUp(uids);
            assertThatThrownBy(() -> uids.next("default")).isInstanceOf(UidSettingsException.class);

            store.sql("DROP ALL OBJECTS");
            uids.askStores(Duration.ofSeconds(10)).join();
            assertThat(uids.counter("default").getUID()).isGreaterThan(inHand);
        }
    }

    /** The fetch is tried several times in one round, and the cleaning may end during any of the tries. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void callThatComesAsSuchAFetchFailsIsServed(int failures) {
        Imitation database = new Imitation(Kind.H2.fresh());
        AtomicInteger left = new AtomicInteger(failures);
        CompletableFuture<CompletableFuture<List<String>>> call = new CompletableFuture<>();
        try (Uids uids = withSegmentsInHand(database.settings(SMALL_SEGMENTS))) {
            database.editor = (sql, leads) -> {
                if (!sql.contains("uid_counter") || call.isDone()) {
                    return sql;
                }
                if (left.decrementAndGet() == 0) {
                    call.complete(uids.nextAsync("default", 20, ""));
                }
                throw new SQLException("no table uid_counter", "42S02");
            };
            useUp(uids);

            assertThat(call.join().join()).hasSize(20).doesNotHaveDuplicates();
        }
    }

    /** One context's fetch is on its way while another fetches, and while the counter is emptied and put back as it was. */
    @Test
    void fetchesOfTwoContextsOnEitherSideOfACleaningDoNotOverlap() {
        Address store = Kind.H2.fresh();
        Imitation database = new Imitation(store);
        List<String> given = new CopyOnWriteArrayList<>();
        try (Uids other = new Imitation(store).settings(SMALL_SEGMENTS).build();
                Uids uids = withSegmentsInHand(database.settings(SMALL_SEGMENTS))) {
            database.editor = (sql, leads) -> {
                if (sql.startsWith("UPDATE uid_counter")) {
                    database.editor = (later, first) -> later;
                    String before = store.sql("SELECT max_id FROM uid_counter").get(0);
                    given.addAll(other.next("default", 20, ""));
                    other.close();
                    store.sql("UPDATE uid_counter SET max_id = " + before);
                }
                return sql;
            };
            given.addAll(uids.next("default", 20, ""));
        }
        assertThat(given).hasSize(40).doesNotHaveDuplicates();
    }

    /** Starts, and lets the first fetches end. */
    private static Uids withSegmentsInHand(Uids.Builder settings) {
        Uids uids = settings.build();
        uids.askStores(Duration.ofSeconds(10)).join();
        return uids;
    }

    /** Takes the IDs in hand, with no call that waits, and lets the fetch of more end. Returns how many there were. */
    private static long useUp(Uids uids) {
        long inHand = uids.status().get(0).idsInHand().orElseThrow();
        for (long i = 0; i < inHand; i++) {
            uids.next("default");
        }
        uids.askStores(Duration.ofSeconds(10)).join();
        return inHand;
    }
}
