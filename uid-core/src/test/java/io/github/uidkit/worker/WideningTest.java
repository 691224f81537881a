package io.github.uidkit.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WideningTest extends Scenario {
    @ParameterizedTest
    @ValueSource(strings = {"cached", "snowflake"})
    void busyProcessLeasesNumbersToFitItsDemandAndGivesThemBack(String type) {
        UidGenerator generator = node.generator(store, small(8, 4, "type=" + type, "worker.max-per-process=64"));
        List<Long> ids = new ArrayList<>();
        Duration took = timeOf(() -> {
            for (int i = 0; i < 3000; i++) {
                ids.add(generator.getUID());
                assertThat(generator.decode(ids.get(i)).time())
                        .isBeforeOrEqualTo(node.now().plusSeconds(2));
                world.run(Duration.ofMillis(10));
            }
        });
        assertIncreasing(ids);
        assertThat(took).as("100 a second, where one worker gives 16").isLessThan(Duration.ofSeconds(32));
        assertThat(held(generator)).isBetween(7, 16);
        pass(30);
        assertThat(held(generator)).isOne();
        long nowTick = Duration.between(Layout.DEFAULT.epoch(), node.now()).toSeconds();
        assertThat(store.rows("default").values())
                .filteredOn(row -> row.mark() >= nowTick)
                .hasSize(1);
    }

    @Test
    void halfTheRangeStaysFreeForNewcomers() {
        String[] settings = small(4, 2, "worker.max-per-process=16");
        UidGenerator busy = node.generator(store, settings);
        take(400, busy::getUID);
        assertThat(held(busy)).isEqualTo(8);
        assertThat(timeOf(
                        () -> take(8, () -> another().generator(store, settings).getUID())))
                .isZero();
    }

    @Test
    void quietProcessHoldsOneNumber() {
        UidGenerator generator = node.generator(store);
        for (int i = 0; i < 100; i++) {
            generator.getUID();
            world.run(Duration.ofMillis(700));
        }
        assertThat(store.rows("default")).hasSize(1);
    }

    private static int held(UidGenerator generator) {
        return status(generator).time().orElseThrow().workersHeld();
    }
}
