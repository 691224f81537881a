package io.github.uidkit.cli.move;

import static io.github.uidkit.cli.move.UsedStores.NAMES;
import static io.github.uidkit.cli.move.UsedStores.connect;
import static io.github.uidkit.cli.move.UsedStores.open;
import static io.github.uidkit.cli.move.UsedStores.used;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.Uids;
import io.github.uidkit.cli.Run;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.store.BatchStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Moves between real databases that go wrong, and what the same command or {@code --abort} makes of them. */
@Timeout(120)
class MoveFaultsTest {
    private static final String[] UNUSED = {"generators.unused.type=counter", "timeout=300ms"};

    private final Address from = used(Kind.H2);
    private final Address to = Kind.H2.fresh();

    @TempDir
    Path directory;

    private static final class Killed extends Error {}

    private Run uid(String... more) {
        List<Object> words = new ArrayList<>(List.of("move", "--config", Run.file(directory, from.settings(NAMES))));
        words.addAll(List.of(more));
        return Run.uid(words.toArray());
    }

    private Run move() {
        return uid("--to", Run.file(directory, to.settings()).toString());
    }

    private static Settings read(Properties keys) {
        return Settings.read(
                keys.stringPropertyNames().stream()
                        .map(key -> new Setting(key, keys.getProperty(key), 0))
                        .toList(),
                null,
                Map.of(),
                false);
    }

    /** Moves, and does something when the command prints its first line of progress. */
    private void moveAnd(Runnable meanwhile) {
        AtomicBoolean done = new AtomicBoolean();
        Mover.move(read(from.settings(NAMES)), read(to.settings()), (doing, items) -> {
            if (!done.getAndSet(true)) {
                meanwhile.run();
            }
        });
    }

    private void moveUntilKilled() {
        assertThatThrownBy(() -> moveAnd(() -> {
                    throw new Killed();
                }))
                .isInstanceOf(Killed.class);
    }

    /** The action takes the records and counters back to what they are now, as a failover to a lagging replica does. */
    private static Runnable replicaOf(Address store) {
        store.sql(
                "CREATE TABLE records AS SELECT * FROM uid_record",
                "CREATE TABLE counters AS SELECT * FROM uid_counter");
        return () -> store.sql(
                "DELETE FROM uid_record",
                "INSERT INTO uid_record SELECT * FROM records",
                "DELETE FROM uid_counter",
                "INSERT INTO uid_counter SELECT * FROM counters");
    }

    private static long ticket(Address store) {
        try (Uids uids = open(store)) {
            return uids.counter("tickets").getUID();
        }
    }

    private static void assertServesNothing(Address store) {
        try (Uids uids = open(store, UNUSED)) {
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("uid move");
            assertThatThrownBy(() -> uids.next("unused")).hasMessageContaining("uid move");
        }
    }

    @Test
    void newStoreThatLostPartOfItsCopyIsFilledAgain() {
        List<Runnable> failOver = new ArrayList<>();
        moveAnd(() -> failOver.add(replicaOf(to)));
        long given = ticket(to);
        failOver.get(0).run();
        move().result();
        assertThat(ticket(to)).isGreaterThan(given);
    }

    @Test
    void newStoreThatLostEverythingIsFilledAgain() {
        move().result();
        long given = ticket(to);
        to.sql("DROP ALL OBJECTS");
        assertThat(move().result()).contains("skip ahead");
        assertThat(ticket(to)).isGreaterThan(given);
    }

    @Test
    void processThatSawTheStoreRetiredNeverReservesThereAgain() {
        try (Uids uids = open(from, "timeout=500ms")) {
            uids.next("tickets");
            Runnable failOver = replicaOf(from);
            move().result();
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("retired");
            failOver.run();
            assertThatThrownBy(() -> uids.next("invoices", 1, "Acme")).hasMessageContaining("retired");
        }
    }

    @Test
    void nameThatNobodyHasUsedDoesNotBeginInTheNewStoreDuringTheMove() {
        moveAnd(() -> {
            try (Uids uids = open(to, UNUSED)) {
                assertThatThrownBy(() -> uids.next("unused")).hasMessageContaining("being moved");
            }
        });
        try (Uids uids = open(to, UNUSED[0])) {
            assertThat(uids.next("unused")).isEqualTo("1");
        }
    }

    @Test
    void newStoreThatFailsAfterTheStopLeavesTheOldOneServing() {
        assertThat(catchThrowable(() -> moveAnd(() -> to.sql("ALTER TABLE uid_counter ADD CHECK (max_id < 0)"))))
                .hasMessageContaining("has been undone");
        assertThat(ticket(from)).isEqualTo(2);
        assertServesNothing(to);
    }

    @Test
    void gapFreeSeriesThatBeginsAfterTheCheckUndoesTheStop() {
        try (BatchStore old = connect(from);
                BatchStore next = connect(to)) {
            SteppedCommand command = new SteppedCommand(old, next, StoreMove::run);
            while (Departure.read(old).isEmpty()) {
                command.step();
            }
            try (Uids uids = open(
                    from,
                    "generators.books.type=serial",
                    "generators.books.pattern=B{000}",
                    "generators.books.gap-free=true")) {
                uids.serial("books");
            }
            assertThat(command.finish()).contains("gap-free", "has been undone");
        }
        assertThat(ticket(from)).isEqualTo(2);
    }

    @Test
    void keyThatTheOldStoreLosesInMidCopyServesInTheNewOne() {
        Runnable failOver = replicaOf(from);
        try (Uids uids = open(from);
                BatchStore old = connect(from);
                BatchStore next = connect(to)) {
            uids.next("invoices", 1, "late");
            SteppedCommand command = new SteppedCommand(old, next, StoreMove::run);
            while (next.readRecord("invoices/late.0").isEmpty()) {
                command.step();
            }
            command.kill();
            failOver.run();
            assertThat(new SteppedCommand(old, next, StoreMove::run).finish()).startsWith("Moved");
        }
        try (Uids uids = open(to)) {
            assertThat(uids.next("invoices", 1, "late").get(0)).endsWith("-000002");
        }
    }

    @Test
    void abortNeedsNoNewStore() {
        moveUntilKilled();
        assertServesNothing(from);
        assertThat(uid("--abort").result()).contains("serves");
        assertThat(ticket(from)).isEqualTo(2);
        assertServesNothing(to);
    }

    @Test
    void runningProcessGoesOnAfterAnAbort() {
        try (Uids uids = open(from)) {
            assertThat(uids.next("tickets")).isEqualTo("2");
            moveUntilKilled();
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("retired");
            uid("--abort").result();
            while (catchThrowable(() -> uids.next("tickets")) != null) {
                Thread.onSpinWait();
            }
            assertThat(uids.next("tickets")).isEqualTo("4");
        }
    }

    @Test
    void abortedMoveCanBeMadeLater() {
        moveUntilKilled();
        uid("--abort", "--to", Run.file(directory, to.settings()).toString()).result();
        assertThat(ticket(from)).isEqualTo(2);
        move().result();
        assertThat(ticket(to)).isEqualTo(3);
    }

    @Test
    void abortLetsASharedStoreBeginNamesAgain() {
        try (Uids uids = open(to, "generators.other.type=counter")) {
            uids.next("other");
        }
        moveUntilKilled();
        uid("--abort", "--to", Run.file(directory, to.settings()).toString()).result();
        try (Uids uids = open(to, UNUSED[0])) {
            assertThat(uids.next("unused")).isEqualTo("1");
        }
    }

    @Test
    void storeThatWasGivenUpForAnotherIsFreedAndCanBeMovedToLater() {
        try (Uids uids = open(to, "generators.other.type=counter")) {
            uids.next("other");
        }
        moveUntilKilled();
        Address third = Kind.H2.fresh();
        uid("--to", Run.file(directory, third.settings()).toString()).result();
        uid("--abort", "--to", Run.file(directory, to.settings()).toString()).result();
        try (Uids uids = open(to, UNUSED)) {
            assertThat(uids.next("unused")).isEqualTo("1");
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("uid move");
        }
        assertServesNothing(from);
        assertThat(ticket(third)).isEqualTo(2);

        Run.uid("move", "--config", Run.file(directory, third.settings()), "--to", Run.file(directory, to.settings()))
                .result();
        assertThat(ticket(to)).isEqualTo(3);
        assertServesNothing(third);
    }

    @Test
    void storeThatWasGivenUpWithNoNamesOfItsOwnSaysHowItCanServeAgain() {
        moveUntilKilled();
        uid("--abort", "--to", Run.file(directory, to.settings()).toString()).result();
        try (Uids uids = open(to, UNUSED)) {
            assertThatThrownBy(() -> uids.next("unused")).hasMessageContaining("delete its record \"#intake\"");
            to.sql("DELETE FROM uid_record WHERE record_key = '#intake'");
        }
        try (Uids uids = open(to, UNUSED)) {
            assertThat(uids.next("unused")).isEqualTo("1");
            assertThatThrownBy(() -> uids.next("tickets")).hasMessageContaining("uid move");
        }
    }

    @Test
    void abortIsRefusedOnceTheNewStoreMayHaveServed() {
        move().result();
        Run abort = uid("--abort");
        assertThat(abort.exit()).isNotZero();
        assertThat(abort.errors()).contains("too late");
        assertServesNothing(from);
    }
}
