package io.github.uidkit.cli.move;

import static io.github.uidkit.cli.move.UsedStores.NAMES;
import static io.github.uidkit.cli.move.UsedStores.connect;
import static io.github.uidkit.cli.move.UsedStores.open;
import static io.github.uidkit.cli.move.UsedStores.used;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.cli.Run;
import io.github.uidkit.internal.text.StoreUrls;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.store.BatchStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class MoveTest {
    @TempDir
    Path directory;

    private Run move(Address from, Address to) {
        return Run.uid(
                "move",
                "--config",
                Run.file(directory, from.settings(NAMES)),
                "--to",
                Run.file(directory, to.settings()));
    }

    private static String shown(Address store) {
        return StoreUrls.display(store.url());
    }

    /** Runs a move that dies once it has stopped the old store. */
    private static void moveHalfWay(Address from, Address to) {
        try (BatchStore old = connect(from);
                BatchStore next = connect(to)) {
            StoreMove move =
                    new StoreMove(new Side(old, "old"), new Plan(Map.of(), List.of(), false, false), (doing, items) -> {
                        throw new CancellationException();
                    });
            assertThatThrownBy(() -> move.run(new Side(next, "new"))).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void processOnTheOldStoreUsesWhatItHoldsBeforeItSaysWhereTheStoreWent() {
        Address from = Kind.H2.fresh();
        Address to = Kind.H2.fresh();
        try (Uids uids = open(from, "timeout=1s")) {
            assertThat(uids.next("orders")).isEqualTo("1");
            uids.next("default");
            move(from, to).result();
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining(shown(to));
            uids.askStores(Duration.ofSeconds(5)).join();
            assertThat(uids.next("default")).isNotEmpty();
            assertThat(uids.next("orders", 9, "")).endsWith("10");
            assertThatThrownBy(() -> uids.next("orders", 100, "")).hasMessageContaining(shown(to));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "next",
                "next --name fresh --set uid.generators.fresh.type=counter",
                "recover --name default",
                "recover",
                "whois 5",
                "advance --name tickets --to 99"
            })
    void retiredStoreRefusesEveryUse(String command) {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        move(from, to).result();
        Run run = Run.uid(Stream.concat(
                        Stream.of(command.split(" ")), Stream.of("--config", Run.file(directory, from.settings(NAMES))))
                .toArray());
        assertThat(run.exit()).isNotZero();
        assertThat(run.errors()).contains("retired", shown(to));
    }

    @Test
    void secondRunSetsNothingBack() {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        assertThat(move(from, to).result()).startsWith("Moved 4 names");
        try (Uids uids = open(to)) {
            assertThat(uids.next("tickets")).isEqualTo("2");
            assertThat(move(from, to).result()).contains("is complete");
            assertThat(uids.next("tickets")).isEqualTo("3");
        }
    }

    @Test
    void retiredStoreIsNotCopiedAgain() {
        Address from = used(Kind.H2);
        move(from, Kind.H2.fresh()).result();
        assertThat(move(from, Kind.H2.fresh()).refusal()).contains("out of date");
    }

    @Test
    void retiredStoreIsNoTarget() {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        assertThat(move(to, from).refusal()).contains("nothing to move");
        move(from, to).result();
        assertThat(move(to, from).refusal()).contains("never serves again");
    }

    @Test
    void targetWithOneOfTheNamesLeavesTheOldStoreServing() {
        Address from = used(Kind.H2);
        assertThat(move(from, used(Kind.H2)).refusal()).contains("has the name \"default\" already");
        assertThat(move(from, new Address(from.url() + ";LOCK_TIMEOUT=5000", from.user(), from.password()))
                        .refusal())
                .contains("already");
        assertThat(move(from, from).refusal()).contains("name no store");
        try (Uids uids = open(from)) {
            assertThat(uids.next("tickets")).isEqualTo("2");
        }
    }

    @Test
    void eachNameKeepsItsIdentityInAStoreThatServesOthers() {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        try (Uids old = open(from);
                Uids next = open(to, "generators.other.type=counter")) {
            next.next("other");
            List<String> before = List.of(
                    old.unstable().storeIdentity("tickets").join(),
                    next.unstable().storeIdentity("other").join());
            move(from, to).result();
            try (Uids later = open(to, "generators.other.type=counter")) {
                assertThat(List.of(
                                later.unstable().storeIdentity("tickets").join(),
                                later.unstable().storeIdentity("other").join()))
                        .isEqualTo(before)
                        .doesNotHaveDuplicates();
            }
        }
    }

    @Test
    void targetServesNothingBeforeTheMoveIsOver() {
        Address to = Kind.H2.fresh();
        moveHalfWay(used(Kind.H2), to);
        try (Uids uids = open(to, "timeout=500ms")) {
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("is being moved");
        }
    }

    @Test
    void unfinishedMoveCanGoToAnotherTarget() {
        Address from = used(Kind.H2);
        Address abandoned = Kind.H2.fresh();
        Address to = Kind.H2.fresh();
        moveHalfWay(from, abandoned);
        move(from, to).result();
        assertThat(move(from, abandoned).refusal()).contains("does not have that copy");
        try (Uids uids = open(to)) {
            assertThat(uids.next("tickets")).isEqualTo("2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "jdbc:h2:mem:ids", "jdbc:sqlite::memory:", "jdbc:hsqldb:mem:ids"})
    void storeInMemoryIsNoTarget(String url) {
        Address from = used(Kind.H2);
        assertThat(move(from, new Address(url, "", "")).refusal()).contains("ends with its process");
        try (Uids uids = open(from)) {
            assertThat(uids.next("tickets")).isEqualTo("2");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowThatOnlyLeafHasUsedMovesIfEitherFileNamesIt(boolean inOldFile) {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        from.sql(
                "CREATE TABLE leaf_alloc (biz_tag VARCHAR(128) PRIMARY KEY, max_id BIGINT, step INT, description VARCHAR(256), update_time TIMESTAMP)",
                "INSERT INTO leaf_alloc (biz_tag, max_id, step) VALUES ('pay', 900000, 1000)");
        String[] pay = {"generators.pay.type=segment", "generators.pay.table=leaf_alloc", "generators.pay.start=1"};
        Run.uid(
                        "move",
                        "--config",
                        Run.file(directory, inOldFile ? from.settings(pay) : from.settings()),
                        "--to",
                        Run.file(directory, inOldFile ? to.settings() : to.settings(pay)))
                .result();
        try (Uids uids = open(to, pay)) {
            assertThat(uids.next("pay")).isEqualTo("900000");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "recover"})
    void nameThatTheSettingsLackIsRetiredAndNotDamaged(String command) {
        Address from = used(Kind.H2);
        move(from, Kind.H2.fresh()).result();
        Run run = Run.uid(command, "--config", Run.file(directory, from.settings()));
        assertThat(run.toString()).contains("retired").doesNotContain("may repeat", "is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:postgresql://127.0.0.1:1/ids?password=S3cret", "redis://:S3cret@127.0.0.1:1/0"})
    void urlInPlaceOfAFileIsNotRepeated(String url) {
        Path file = Run.file(directory, Kind.H2.fresh().settings());
        assertThat(List.of(
                        Run.uid("move", "--config", file, "--to", url).refusal(),
                        Run.uid("move", "--config", url, "--to", file).refusal()))
                .allSatisfy(words -> assertThat(words).contains("uid.store.url").doesNotContain("S3cret"));
    }

    @Test
    void gapFreeSeriesIsRefused() {
        Address from = Kind.H2.fresh();
        try (Uids uids = open(
                from,
                "generators.books.type=serial",
                "generators.books.pattern=B{000}",
                "generators.books.gap-free=true")) {
            uids.serial("books");
        }
        assertThat(move(from, Kind.H2.fresh()).refusal()).contains("gap-free");
    }

    @Test
    void disposableWorkersNeedTheirTableCopied() {
        Address from = Kind.H2.fresh();
        try (Uids uids = open(from, "worker.assigner=disposable")) {
            uids.next("default");
        }
        assertThat(move(from, Kind.H2.fresh()).refusal()).contains("WORKER_NODE");
    }

    @Test
    void oneOfSeveralSteppedStoresMoves() {
        Address one = Kind.ZOOKEEPER.fresh();
        Function<Address, Path> settings = second -> {
            Properties keys = new Properties();
            keys.putAll(Map.of(
                    "uid.type",
                    "counter",
                    "uid.increment",
                    "2",
                    "uid.stores.1.url",
                    one.url(),
                    "uid.stores.2.url",
                    second.url()));
            return Run.file(directory, keys);
        };
        Path before = settings.apply(Kind.ZOOKEEPER.fresh());
        Path after = settings.apply(Kind.ZOOKEEPER.fresh());
        List<String> ids = new ArrayList<>();
        for (Path file : List.of(before, after)) {
            try (Uids uids = Uids.load(file)) {
                IntStream.range(0, 10).forEach(i -> ids.add(uids.next("default")));
            }
            Run.uid("move", "--config", before, "--to", after).result();
        }
        assertThat(ids).doesNotHaveDuplicates();
    }

    @Test
    void applicationsVariableDoesNotChooseTheTarget() throws IOException {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        Path file = Files.writeString(
                directory.resolve("application.properties"),
                "spring.datasource.url=" + to.url() + "\nspring.datasource.username=" + to.user()
                        + "\nspring.datasource.password=" + to.password());
        assertThat(Run.withVariables(
                                Map.of("SPRING_DATASOURCE_URL", from.url()),
                                "move",
                                "--config",
                                Run.file(directory, from.settings()),
                                "--to",
                                file)
                        .refusal())
                .contains("SPRING_DATASOURCE_URL", shown(to));
    }

    @Test
    void targetMayTakeItsLoginFromASpringVariable() {
        Address to = Kind.H2.fresh();
        Path file =
                Run.file(directory, new Address(to.url(), "${SPRING_DATASOURCE_USERNAME}", to.password()).settings());
        assertThat(Run.withVariables(
                                Map.of("SPRING_DATASOURCE_USERNAME", to.user()),
                                "move",
                                "--config",
                                Run.file(directory, used(Kind.H2).settings()),
                                "--to",
                                file)
                        .result())
                .contains("to " + shown(to));
    }

    @Test
    void runningProcessNamesTheTargetThatTheMoveEndedIn() {
        Address from = used(Kind.H2);
        Address to = Kind.H2.fresh();
        try (Uids uids = open(from)) {
            uids.next("tickets");
            moveHalfWay(from, Kind.H2.fresh());
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("retired");
            move(from, to).result();
            assertThatThrownBy(() -> uids.next("orders")).hasMessageContaining(shown(to));
        }
    }

    @Test
    void targetMayBeASpringFile() throws IOException {
        Address to = Kind.H2.fresh();
        Path yaml = Files.writeString(
                directory.resolve("application.yml"),
                "spring:\n  datasource:\n    url: " + to.url() + "\n    username: '" + to.user() + "'\n    password: '"
                        + to.password() + "'\n");
        Run.uid("move", "--config", Run.file(directory, used(Kind.H2).settings()), "--to", yaml)
                .result();
        try (Uids uids = open(to)) {
            assertThat(uids.next("invoices", 1, "Acme").get(0)).endsWith("-000002");
        }
    }

    @Tag("full")
    @Test
    void failoverThatWasNotYetRecoveredFromIsRecoveredOnTheNewStore() {
        Address from = used(Kind.MARIADB);
        // Tables that are made anew are what a restored dump leaves.
        from.sql("DO SLEEP(1.1)");
        for (String table : List.of("uid_record", "uid_schema")) {
            from.sql(
                    "CREATE TABLE restored LIKE " + table,
                    "INSERT INTO restored SELECT * FROM " + table,
                    "DROP TABLE " + table,
                    "RENAME TABLE restored TO " + table);
        }
        Address to = Kind.H2.fresh();
        move(from, to).result();
        try (Uids uids = open(to)) {
            assertThat(Long.parseLong(uids.next("tickets"))).isGreaterThan(10_000);
        }
    }

    @Tag("full")
    @ParameterizedTest
    @Kinds({Kind.POSTGRESQL, Kind.MARIADB})
    void claimThatHasYetToCommitIsWaitedFor(Kind kind) throws Exception {
        Address from = used(kind);
        try (BatchStore store = connect(from);
                Connection slow = from.connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO uid_worker_node VALUES ('default', 7, 1, 1, 'owner', 99, 'host', 1)");
            CompletableFuture<Void> awaited = CompletableFuture.runAsync(() -> store.awaitWrites(List.of()));
            assertThatThrownBy(() -> awaited.get(500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            slow.commit();
            awaited.get();
        }
    }
}
