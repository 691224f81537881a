package io.github.uidkit.counter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SerialTest extends Scenario {
    private SerialGenerator start(Node process, String pattern, String zone) {
        return Node.get(process.start(store, "type=serial", "pattern=" + pattern, "zone=" + zone), "default");
    }

    @Test
    void numberRestartsWithTheDateInTheZone() {
        SerialGenerator serial = start(node.at("2026-12-25T15:59:59Z"), "ORD{yyyyMMdd}{000000}", "Asia/Shanghai");
        assertThat(List.of(serial.next(), serial.next())).containsExactly("ORD20261225000001", "ORD20261225000002");
        pass(1);
        assertThat(serial.next()).isEqualTo("ORD20261226000001");
    }

    @Test
    void dateNeverGoesBackWithTheClock() {
        SerialGenerator serial = start(node.at("2026-12-25T15:59:59Z"), "ORD{yyyyMMdd}{000000}", "Asia/Shanghai");
        assertThat(List.of(serial.next(), serial.next())).containsExactly("ORD20261225000001", "ORD20261225000002");
        pass(1);
        assertThat(serial.next()).isEqualTo("ORD20261226000001");
        node.jump(Duration.ofHours(-1));
        assertThat(serial.next()).isEqualTo("ORD20261226000002");
    }

    @Test
    void hostWithASlowClockGoesOnWithTheOldDatesCounter() {
        SerialGenerator serial = start(node.at("2026-12-25T15:59:59Z"), "ORD{yyyyMMdd}{000000}", "Asia/Shanghai");
        assertThat(List.of(serial.next(), serial.next())).containsExactly("ORD20261225000001", "ORD20261225000002");
        pass(1);
        assertThat(serial.next()).isEqualTo("ORD20261226000001");
        assertThat(start(another().at("2026-12-25T15:00:00Z"), "ORD{yyyyMMdd}{000000}", "Asia/Shanghai")
                        .next())
                .isEqualTo("ORD20261225000003");
    }

    @Test
    void serialNumberIsParsed() {
        SerialGenerator serial = start(node.at("2026-12-25T15:59:59Z"), "ORD{yyyyMMdd}{000000}", "Asia/Shanghai");
        assertThat(serial.parse("ORD20261225000123"))
                .isEqualTo(new SerialParts(Optional.of(LocalDateTime.parse("2026-12-25T00:00")), 123));
    }

    @Test
    void overflowIsAnErrorUntilTheNextPeriod() {
        SerialGenerator serial = start(node, "{yy-MM-dd}/{0}", "UTC");
        assertThat(Stream.generate(serial::next).limit(9)).endsWith("26-06-01/9");
        assertThatThrownBy(serial::next)
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("used all 9 numbers");
        assertThat(status(serial).canIssue()).isFalse();
        node.jump(Duration.ofDays(1));
        assertThat(serial.next()).isEqualTo("26-06-02/1");
    }

    @Test
    void oldPeriodsAreCleaned() {
        SerialGenerator serial = start(node, "{yyyyMMdd}{000}", "UTC");
        for (int day = 0; day < 50; day++) {
            serial.next();
            pass(86_400);
        }
        assertThat(store.counters).hasSizeBetween(35, 42);
    }

    @Test
    void cleanedPeriodCannotBeReopened() {
        SerialGenerator serial = start(node, "{yyyyMMdd}{000}", "UTC");
        for (int day = 0; day < 50; day++) {
            serial.next();
            pass(86_400);
        }
        assertThatThrownBy(() -> start(another().at("2026-06-02T00:00:00Z"), "{yyyyMMdd}{000}", "UTC"))
                .hasMessageContaining("has been cleaned up");
    }

    @Test
    void oneWildClockDoesNotCleanTheLivePeriod() {
        SerialGenerator serial = start(node, "{yyyyMMdd}{000}", "UTC");
        serial.next();
        start(another().at("2031-01-01T00:00:00Z"), "{yyyyMMdd}{000}", "UTC").next();
        assertThat(serial.next()).isEqualTo("20260601002");
    }

    @Test
    void patternWithNoDateCountsForEverAndMayNotChange() {
        Engine first = node.start(store, "type=serial", "pattern=INV-{0000}");
        assertThat(Node.<SerialGenerator>get(first, "default").next()).isEqualTo("INV-0001");
        first.close();
        assertThat(start(another().at("2040-01-01T00:00:00Z"), "INV-{0000}", "UTC")
                        .next())
                .isEqualTo("INV-0002");
        assertThatThrownBy(() -> start(another(), "INV-{yy}{00}", "UTC"))
                .hasMessageContaining("recorded:     serial; pattern INV-{0000}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{MMdd}{000}|has MM without yyyy",
                "{yyyymmdd}{000}|without MM",
                "{YYYYMMdd}{0}|field YYYY",
                "{yyyy}|exactly one number",
                "{0}{0}|exactly one number",
                "A{000|unmatched",
                "{123}|neither"
            })
    void patternThatCouldRepeatOrIsUnclearIsRefused(String pattern, String message) {
        assertThatThrownBy(() -> start(node, pattern, "UTC"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(message);
    }
}
