package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.admin.WholeStores;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A record that somebody has edited stops its own generator alone, and only until it is recovered by hand. */
class UnreadableRecordTest extends Scenario {
    private static final String[] ALL = {
        "type=cached",
        "generators.c.type=counter",
        "generators.s.type=serial",
        "generators.s.pattern={yyyy}{00000}",
        "generators.well.type=counter"
    };

    private Engine lazy() {
        Node process = another();
        return new Engine(Node.settings(ALL), process, unused -> store.connect(process));
    }

    private static String next(Engine engine, String name) {
        return engine.launched(engine.settings().of(name)).call(1, "").texts().get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "default|default#recovery:0|garbage",
                "default|default#recovery:0|id;abc;0;0;0-4095;done;",
                "default|default#recovery:0|id;abc;0;0;;planned;1 2",
                "c|c#recovery|id;;0;0;;done;",
                "c|c#recovery|id;abc;0;0;;done;ten",
                "s|s#recovery|id;abc;0;0;;done;=",
                "s|s#origin|yesterday"
            })
    void stopsItsOwnGeneratorUntilRecovered(String name, String key, String text) {
        Engine first = node.start(store, ALL);
        String before = next(first, name);
        first.close();
        store.records.put(key, text);

        Engine engine = lazy();
        CompletableFuture<Long> healthy =
                engine.launched(engine.settings().of("well")).getUIDAsync();
        assertThatThrownBy(() -> next(engine, name))
                .isInstanceOf(UidFatalException.class)
                .hasMessageContainingAll(key, "uid recover");
        pass(1);
        assertThat(healthy).isCompletedWithValue(1L);

        assertThat(new WholeStores(lazy()).recoverAll()).hasSize(4);
        assertThat(Long.parseLong(next(engine, name))).isGreaterThan(Long.parseLong(before));
    }

    @Test
    void logOfPeriodsIsWrittenAnewWhileItsSeriesIsThere() {
        next(lazy(), "s");
        store.records.put("s/", "garbage");
        assertThat(next(lazy(), "s")).isEqualTo("202600002");
        assertThat(store.records.get("s/")).startsWith("2026-01-01T00:00");
    }
}
