package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.snapshots.Core;
import io.github.uidkit.snapshots.Resource;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Drives the resource that {@code Uids} registers with org.crac, as a JVM that takes checkpoints would. */
class SnapshotTest {
    private static final String[] TYPES = {"type=cached", "generators.s.type=segment", "generators.c.type=counter"};

    private static Resource registered() {
        return Core.getGlobalContext().latest();
    }

    @ParameterizedTest
    @Kinds(except = {Kind.EMBEDDED, Kind.MONGODB})
    void callersKeepTheirGeneratorsWhichReserveAnew(Kind kind) {
        try (Uids uids = Uids.from(kind.fresh().settings(TYPES))) {
            UidGenerator timed = uids.generator();
            UidCounter segment = uids.counter("s");
            long before = timed.getUID();
            assertThat(segment.getUID()).isOne();
            registered().beforeCheckpoint(Core.getGlobalContext());
            CompletableFuture<Long> waiting = segment.getUIDAsync();
            assertThat(waiting).isNotDone();
            registered().afterRestore(Core.getGlobalContext());
            assertThat(waiting.join()).as("from a new segment").isGreaterThan(1000);
            assertThat(timed.getUID()).isGreaterThan(before);
            assertThat(uids.next("c")).isEqualTo("1");
        }
    }

    @Test
    @Tag("full")
    void noConnectionOrLeaseOutlivesTheCheckpoint() {
        Address store = Kind.POSTGRESQL.fresh();
        try (Uids uids = Uids.from(store.settings(TYPES))) {
            uids.next("c");
            registered().beforeCheckpoint(Core.getGlobalContext());
            assertThat(store.sql("SELECT owner FROM uid_worker_node")).containsExactly("");
            Programs.until(
                    "the connection to close",
                    () -> store.sql("SELECT pid FROM pg_stat_activity WHERE datname = current_database()")
                                    .size()
                            == 1);
        }
    }

    @Test
    void disposableWorkerTakesANewRow() {
        try (Uids uids = Uids.from(Kind.H2.fresh().settings("worker.assigner=disposable"))) {
            registered().beforeCheckpoint(Core.getGlobalContext());
            registered().afterRestore(Core.getGlobalContext());
            assertThat(uids.generator().decode(uids.generator().getUID()).worker())
                    .isEqualTo(2);
        }
    }
}
