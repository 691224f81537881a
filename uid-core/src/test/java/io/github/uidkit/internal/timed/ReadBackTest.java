package io.github.uidkit.internal.timed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.stores.HeapStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write counts as having landed only if all of it is read back. */
class ReadBackTest extends Scenario {
    @ParameterizedTest
    @CsvSource({"'', 0, 0, true", "x, 0, 0, false", "'', 1, 0, false", "'', 0, -1, false"})
    void ownerVersionAndMarkMustAllMatch(String ownerSuffix, long versionOff, long markOff, boolean reserves) {
        BatchStore bent = new HeapStore(new HeapStore.Contents()) {
            @Override
            public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
                WorkerRow row = writes.get(0).row();
                return List.of(Optional.of(new WorkerRow(
                        row.worker(),
                        row.version() + versionOff,
                        row.owner() + ownerSuffix,
                        row.mark() + markOff,
                        row.host(),
                        row.pid())));
            }
        };
        Throwable thrown = catchThrowable(new Engine(Node.settings(), node, unused -> bent)::startConfigured);
        assertThat(Stream.ofNullable(thrown))
                .hasSize(reserves ? 0 : 1)
                .allSatisfy(failure -> assertThat(failure)
                        .isInstanceOf(UidUnavailableException.class)
                        .hasMessageContaining("won every worker number"));
    }
}
