package io.github.uidkit.worker.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.sim.Scenario;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write that the store refuses counts as an earlier attempt that landed only if all of it is read back. */
class ReadBackTest extends Scenario {

    @ParameterizedTest
    @CsvSource({"'', 0, 0, true", "x, 0, 0, false", "'', 1, 0, false", "'', 0, -1, false"})
    void ownerVersionAndMarkMustAllMatch(String ownerSuffix, long versionOff, long markOff, boolean reserves) {
        WorkerTable table = new WorkerTable() {
            private WorkerRow stored;

            @Override
            public boolean compareAndSet(WorkerRow row, WorkerClaim claim) {
                stored = new WorkerRow(
                        row.worker(),
                        row.version() + versionOff,
                        row.owner() + ownerSuffix,
                        row.mark() + markOff,
                        row.host(),
                        row.pid());
                return false;
            }

            @Override
            public List<WorkerRow> read(long low, long high) {
                return List.of(stored);
            }

            @Override
            public List<WorkerClaim> claims(long worker) {
                return List.of();
            }
        };
        Lease lease = new Lease(table, node, Lease.neverUsed(3), 100, 160);

        lease.settle();

        assertThat(lease.reservation()).isEqualTo(reserves ? new Reservation(3, 100, 160) : null);
    }
}
