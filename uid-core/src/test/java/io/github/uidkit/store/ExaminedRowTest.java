package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.status.Finding;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Leaf row that a server has only looked at, as after each deploy, and that is then set back. */
class ExaminedRowTest extends Scenario {
    private static final BatchStore.Counter ROW = new BatchStore.Counter("leaf_alloc", "orders");

    private final Engine server = new Engine(Node.settings(), node, unused -> store.connect(node));
    private final GeneratorSettings row = server.settings()
            .leafTemplate(ROW.table())
            .onRow(GeneratorName.ofLeafRow(ROW.table(), ROW.tag()), ROW.table(), ROW.tag());

    private List<Finding> failures() {
        return new Operator(server)
                .check(List.of(row)).findings().stream()
                        .filter(finding -> finding.level() == Finding.Level.FAIL)
                        .toList();
    }

    @BeforeEach
    void examineAndSetBack() {
        store.counters.put(ROW, 5000L);
        assertThat(failures()).isEmpty();
        store.counters.put(ROW, 1000L);
    }

    @Test
    void nextExaminationFails() {
        assertThat(failures()).singleElement().asString().contains("went back from 5000 to 1000");
    }

    @Test
    void itGivesNoId() {
        assertThatThrownBy(() -> server.get(row)).hasMessageContaining("uid recover --leaf-table leaf_alloc");
    }

    @Test
    void recoveryGoesOnAboveWhatWasSeen() {
        new Operator(server).recover(row, -1);
        assertThat(Long.parseLong(server.get(row).call(1, "").texts().get(0))).isGreaterThan(5000);
    }
}
