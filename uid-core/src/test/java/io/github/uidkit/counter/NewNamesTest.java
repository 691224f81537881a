package io.github.uidkit.counter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.store.BatchStore;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Renames, raised starts, and the first uses that are refused. */
class NewNamesTest extends Scenario {
    private static final String SECRET = "secret=" + "5e".repeat(16);

    private String next(String name, String key, String... settings) {
        Engine engine = node.start(store, settings);
        try {
            return Node.<AbstractGenerator>get(engine, name)
                    .call(1, key)
                    .texts()
                    .get(0);
        } finally {
            engine.close();
        }
    }

    private static String[] serial(String name, String pattern, String... more) {
        return Stream.concat(Stream.of("type=serial", "pattern=" + pattern), Stream.of(more))
                .map(pair -> pair.startsWith("secret") ? pair : "generators." + name + "." + pair)
                .toArray(String[]::new);
    }

    private void assertRefused(String remedy, String... settings) {
        Map<String, String> records = Map.copyOf(store.records);
        Map<BatchStore.Counter, Long> counters = Map.copyOf(store.counters);
        assertThatThrownBy(() -> node.start(store, settings))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(remedy);
        assertThat(List.of(store.records, store.counters))
                .as("nothing is written")
                .containsExactly(records, counters);
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter", "type=segment"})
    void raisedStartIsAFloorOfACounter(String type) {
        next("default", "", type);
        assertThat(next("default", "", type, "start=500000")).isEqualTo("500000");
        assertThat(Long.parseLong(next("default", "", type, "start=500000"))).isGreaterThan(500_000);
        assertThat(Long.parseLong(next("default", "", type, "start=5"))).isGreaterThan(500_001);
    }

    @Test
    void recoverySkipsFromARaisedStartThatTheStoreForgot() {
        next("default", "", "type=counter");
        store.cutReplication();
        next("default", "", "type=counter", "start=500000");
        store.failOver();
        assertThat(next("default", "", "type=counter", "start=500000")).isEqualTo("510002");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a"})
    void raisedStartIsAFloorOfASerialsPresentPeriodOnly(String key) {
        String pattern = "{yyyyMMdd}-" + (key.isEmpty() ? "" : "{key}-") + "{0000}";
        next("s", key, serial("s", pattern));
        assertThat(next("s", key, serial("s", pattern, "start=700"))).endsWith("-0700");
        assertThat(next("s", key, serial("s", pattern, "start=700"))).endsWith("-0701");
        pass(86_400);
        assertThat(next("s", key, serial("s", pattern, "start=700"))).endsWith("-0001");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INV{0000}", "INV{0000+}"})
    void renamedSerialIsRefused(String pattern) {
        next("invoice", "", serial("invoice", "INV{0000}"));
        assertRefused("uid.generators.bills.stored-name=invoice", serial("bills", pattern));
    }

    @Test
    void storedNameGoesOnWithTheOldSeries() {
        next("invoice-no", "", serial("invoice-no", "INV{0000}"));
        assertThat(next("bills", "", serial("bills", "INV{0000}", "stored-name=Invoice-No")))
                .isEqualTo("INV0002");
    }

    @Test
    void storedNameKeepsTheScrambling() {
        String scrambled = next("a", "", serial("a", "{000000}", "scramble=true", SECRET));
        Settings renamed = Node.settings(serial("b", "{000000}", "scramble=true", "stored-name=a", SECRET));
        assertThat(renamed.of("b").serial().pattern().parse(scrambled).number()).isOne();
    }

    @Test
    void storedNameKeepsThePublicIds() {
        assertThat(Node.settings(SECRET, "generators.b.stored-name=default")
                        .of("b")
                        .publicIds()
                        .encode(42))
                .isEqualTo(Node.settings(SECRET).of("default").publicIds().encode(42));
    }

    @Test
    void secondSeriesWithOnePatternNeedsOnlyToSaySo() {
        next("a", "", serial("a", "{0000}"));
        assertThat(next("b", "", serial("b", "{0000}", "stored-name=b"))).isEqualTo("0001");
    }

    @Test
    void twoGeneratorsCannotShareAStoredName() {
        assertRefused(
                "both \"a\"", "generators.a.type=counter", "generators.b.type=counter", "generators.b.stored-name=a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORD{yyyyMMdd}{0000} # order number", "\"ORD{0000}\"", "'ORD{0000}'"})
    void quotesOrACommentInANewPatternAreRefused(String pattern) {
        assertRefused("into every number", serial("s", pattern));
        next("s", "", serial("s", pattern, "stored-name=s"));
        assertThat(next("s", "", serial("s", pattern)))
                .as("a name in use goes on")
                .contains("0002");
    }

    @Test
    void newDatedSerialNeedsAZoneOnAHostOutsideUtc() {
        next("old", "", serial("old", "A{yyyy}{00}"));
        node.zone = ZoneId.of("Asia/Shanghai");
        assertRefused("uid.zone=Asia/Shanghai", serial("s", "B{yyyy}{00}"));
        assertThat(next("s", "", serial("s", "B{yyyy}{00}", "zone=UTC"))).isEqualTo("B202601");
        assertThat(next("undated", "", serial("undated", "C{00}"))).isEqualTo("C01");
        assertThat(next("old", "", serial("old", "A{yyyy}{00}"))).isEqualTo("A202602");
    }

    @Test
    void seriesThatCannotTakeOverANameIsToldHowToGoOn() {
        next("old", "n", serial("old", "{key}{000000}"));
        assertRefused(
                "--key KEY --to N --config YOUR_SETTINGS_FILE` for each key",
                serial("new", "{key}{000000}", "scramble=true", SECRET));
    }
}
