package io.github.uidkit.cli.move;

import static io.github.uidkit.cli.move.UsedStores.connect;
import static io.github.uidkit.cli.move.UsedStores.open;
import static io.github.uidkit.cli.move.UsedStores.takeOneOfEach;
import static io.github.uidkit.cli.move.UsedStores.used;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Moves that die at random points and are run again, while two instances take IDs. */
@Timeout(120)
class MoveUnderLoadTest {
    /** Runs a move that dies just before its nth call to a store. Returns whether it got to its end first. */
    private static boolean moveUntilCall(BatchStore from, BatchStore to, int call) {
        SteppedCommand command = new SteppedCommand(from, to, StoreMove::run);
        for (int made = 1; made < call; made++) {
            Optional<String> outcome = command.step();
            if (outcome.isPresent()) {
                assertThat(outcome.get()).matches("Moved .*|The move from .* is complete.*");
                return true;
            }
        }
        command.kill();
        return false;
    }

    @Test
    void moveBetweenKindsThatNeedNoServerRepeatsNoId() throws Exception {
        moveUnderLoad(Kind.EMBEDDED, Kind.ZOOKEEPER);
        moveUnderLoad(Kind.ZOOKEEPER, Kind.H2);
    }

    static Stream<Arguments> pairs() {
        List<Kind> kinds =
                List.of(Kind.EMBEDDED, Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS, Kind.ZOOKEEPER, Kind.MONGODB);
        return Stream.concat(
                kinds.stream()
                        .flatMap(from -> kinds.stream().filter(to -> to != from).map(to -> Arguments.of(from, to))),
                Stream.of(Arguments.of(Kind.MYSQL, Kind.POSTGRESQL), Arguments.of(Kind.REDIS, Kind.MYSQL)));
    }

    @Tag("full")
    @ParameterizedTest
    @MethodSource("pairs")
    void moveUnderLoadThatDiesAtRandomRepeatsNoId(Kind from, Kind to) throws Exception {
        moveUnderLoad(from, to);
    }

    private void moveUnderLoad(Kind fromKind, Kind toKind) throws Exception {
        Address from = used(fromKind);
        Address to = toKind.fresh();
        Queue<String> ids = new ConcurrentLinkedQueue<>();
        ExecutorService callers = Executors.newCachedThreadPool();
        try (Uids one = open(from);
                Uids two = open(from);
                Uids early = open(to, "timeout=30s");
                BatchStore old = connect(from);
                BatchStore next = connect(to)) {
            long timed = one.generator().getUID();
            Optional<UidOrigin> origin = one.whois("default", timed);
            String identity = one.unstable().storeIdentity("default").join();
            List<Future<?>> load = Stream.of(one, two)
                    .<Future<?>>map(uids -> callers.submit(() -> takeUntilRetired(uids, ids)))
                    .toList();

            Random random = new Random(31L * fromKind.ordinal() + toKind.ordinal());
            Future<?> waiting = null;
            for (int reach = 40; !moveUntilCall(old, next, 1 + random.nextInt(reach)); reach *= 2) {
                if (waiting == null && next.readRecord("default").isPresent()) {
                    waiting = callers.submit(() -> takeOneOfEach(early, ids::add));
                }
            }
            for (Future<?> each : load) {
                each.get();
            }
            if (waiting != null) {
                waiting.get();
            }
            for (int i = 0; i < 3; i++) {
                takeOneOfEach(early, ids::add);
            }

            assertThat(ids).doesNotHaveDuplicates();
            assertThat(early.whois("default", timed)).isPresent().isEqualTo(origin);
            assertThat(early.unstable().storeIdentity("default").join()).isEqualTo(identity);
            assertThat(Long.parseLong(early.next("tickets")))
                    .as("no recovery has skipped numbers")
                    .isLessThan(ids.size() + 1000);
            BatchStore.Pool pool = new BatchStore.Pool("default", 0);
            for (WorkerRow row : old.readRows(pool, 0, 4095)) {
                assertThat(next.readRows(pool, row.worker(), row.worker())
                                .get(0)
                                .mark())
                        .isGreaterThanOrEqualTo(row.mark());
                assertThat(next.readClaims(pool, row.worker())).containsAll(old.readClaims(pool, row.worker()));
            }
        } finally {
            callers.shutdownNow();
        }
    }

    private static void takeUntilRetired(Uids uids, Queue<String> ids) {
        while (true) {
            try {
                takeOneOfEach(uids, ids::add);
            } catch (UidException e) {
                if (String.valueOf(e.getMessage()).contains("retired")) {
                    return;
                }
                assertThat(e).isInstanceOf(UidUnavailableException.class);
            }
        }
    }
}
