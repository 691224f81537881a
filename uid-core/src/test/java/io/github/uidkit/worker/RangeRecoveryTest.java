package io.github.uidkit.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.timed.WorkerInspector;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.status.WorkerReport;
import io.github.uidkit.store.WorkerRow;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a recovery knows of ranges and leases that only other processes have used. */
class RangeRecoveryTest extends Scenario {
    private static final String LOW = "worker.range=0-511";
    private static final String HIGH = "worker.range=512-1023";

    private long claim(Node process, String... settings) {
        UidGenerator generator = process.generator(
                store,
                Stream.concat(Stream.of("store.url=memory:1"), Stream.of(settings))
                        .toArray(String[]::new));
        return generator.decode(generator.getUID()).worker();
    }

    private Instant latestMark() {
        return Layout.DEFAULT
                .epoch()
                .plusSeconds(store.rows("default").values().stream()
                        .mapToLong(WorkerRow::mark)
                        .max()
                        .orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void forgottenFirstUseOfARangeGivesNoNumberTwice(boolean otherRangeRecoversFirst) {
        claim(another(), LOW);
        store.cutReplication();
        long forgotten = claim(node, HIGH);
        node.kill();
        store.failOver();
        if (otherRangeRecoversFirst) {
            claim(another(), LOW);
        }
        assertThat(take(40, () -> claim(another(), HIGH))).doesNotContain(forgotten);
    }

    @Test
    void rangeThatTheRecordCannotHoldIsRefused() {
        assertThatThrownBy(() -> IntStream.range(0, 30)
                        .forEach(i -> claim(another(), "worker.range=" + 100 * i + "-" + (100 * i + 99))))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("worker.range to one that is in use");
        store.cutReplication();
        pass(30);
        store.failOver();
        assertThat(claim(another(), "worker.range=0-99")).isBetween(0L, 99L);
        assertThat(store.records.values()).allMatch(text -> text.length() <= 1000);
    }

    @Test
    void idleRangesMakeRoom() {
        for (int i = 0; i < 30; i++) {
            Node process = another();
            assertThat(claim(process, "worker.range=" + 100 * i + "-" + (100 * i + 99)) / 100)
                    .isEqualTo(i);
            process.kill();
            pass(600);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {10, 3 * 86_400})
    void endedRunWithALongLeaseLengthensNoRecovery(long seconds) {
        Engine stray = node.start(store, "worker.lease=7d");
        pass(seconds);
        stray.close();
        claim(another());
        store.cutReplication();
        store.failOver();
        claim(another());
        assertThat(latestMark()).isBefore(node.now().plus(Duration.ofMinutes(31)));
    }

    @Test
    void liveLongLeaseIsRecoveredInFull() {
        claim(node, "worker.lease=7d");
        pass(86_400);
        claim(another());
        store.cutReplication();
        pass(86_400);
        Instant reserved = latestMark();
        node.kill();
        store.failOver();
        claim(another());
        assertThat(latestMark()).isAfterOrEqualTo(reserved);
    }

    @Test
    void liveLongLeaseIsNotTakenForAWrongClock() {
        claim(node, "worker.lease=7d");
        pass(4 * 86_400);
        Engine operator = another().start(store);
        assertThat(new Operator(operator)
                        .inspect(operator.settings().of("default"), WorkerInspector::workers)
                        .holders())
                .hasSize(2)
                .noneMatch(WorkerReport.Holder::ahead);
    }
}
