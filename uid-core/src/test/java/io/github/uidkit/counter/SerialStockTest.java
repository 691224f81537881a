package io.github.uidkit.counter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.serial.SerialStock;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a transaction that fills many entities takes ahead. After 101 numbers it holds eleven more. */
class SerialStockTest extends Scenario {
    private final SerialStock stock = new SerialStock();

    private Engine engine(String pattern) {
        return node.start(store, "type=serial", "pattern=" + pattern, "zone=UTC");
    }

    private SerialGenerator serial(String pattern) {
        return Node.get(engine(pattern), "default");
    }

    private List<String> oneByOne(SerialGenerator serial, String key, int count) {
        return Stream.generate(() -> stock.take(serial, key, 1).get(0))
                .limit(count)
                .toList();
    }

    @Test
    void aHundredNumbersLeaveNoGap() {
        SerialGenerator serial = serial("{0+}");
        oneByOne(serial, "", 100);
        assertThat(serial.next()).isEqualTo("101");
    }

    @ParameterizedTest
    @ValueSource(ints = {101, 113, 777, 5000})
    void gapIsAtMostAnEighthOfWhatWasUsed(int used) {
        SerialGenerator serial = serial("{0+}");
        oneByOne(serial, "", used);
        assertThat(Integer.parseInt(serial.next()) - 1 - used).isBetween(0, used / 8);
    }

    @Test
    void numbersComeInOrder() {
        assertThat(oneByOne(serial("{0+}"), "", 1000))
                .isEqualTo(IntStream.rangeClosed(1, 1000)
                        .mapToObj(Integer::toString)
                        .toList());
    }

    @Test
    void longTransactionCallsTheStoreRarely() {
        oneByOne(serial("{0+}"), "", 50_000);
        assertThat(store.calls).isLessThan(500);
    }

    @Test
    void listsTakeOnlyWhatTheyNeed() {
        SerialGenerator serial = serial("{0+}");
        stock.take(serial, "", 1000);
        stock.take(serial, "", 1000);
        assertThat(serial.next()).isEqualTo("2001");
    }

    @Test
    void listUsesUpWhatWasTakenAhead() {
        SerialGenerator serial = serial("{0+}");
        oneByOne(serial, "", 101);
        assertThat(stock.take(serial, "", 50)).hasSize(50).startsWith("102").endsWith("151");
    }

    @Test
    void expectedNumbersEndWithTheirPeriod() {
        SerialGenerator serial = serial("{yyyyMMdd}-{0+}");
        stock.take(serial, "", 1, 5);
        node.jump(Duration.ofDays(1));
        assertThat(stock.take(serial, "", 1)).containsExactly("20260602-1");
    }

    @Test
    void expectedNumbersLeaveNoGap() {
        SerialGenerator serial = serial("{0+}");
        stock.take(serial, "", 1, 30);
        oneByOne(serial, "", 30);
        assertThat(serial.next()).isEqualTo("32");
    }

    @Test
    void eachKeyHasItsOwnHundred() {
        SerialGenerator serial = serial("{key}-{0+}");
        oneByOne(serial, "a", 101);
        assertThat(List.of(stock.take(serial, "b", 1).get(0), serial.next("b"))).containsExactly("b-1", "b-2");
    }

    @Test
    void newPeriodStartsAfresh() {
        SerialGenerator serial = serial("{yyyyMMdd}-{0+}");
        oneByOne(serial, "", 101);
        node.jump(Duration.ofDays(1));
        assertThat(List.of(stock.take(serial, "", 1).get(0), serial.next()))
                .containsExactly("20260602-1", "20260602-2");
    }

    @Test
    void transactionCanUseThePatternsLastNumber() {
        assertThat(oneByOne(serial("{000}"), "", 999)).endsWith("999");
    }

    @Test
    void lastNumberIsGivenThoughOthersTookTheRest() {
        SerialGenerator serial = serial("{000}");
        oneByOne(serial, "", 100);
        new SerialStock().take(serial, "", 898);
        assertThat(stock.take(serial, "", 1)).containsExactly("999");
    }

    @Test
    void listWithVeryManyKeysLeavesNoGap() {
        SerialGenerator serial = serial("{key}-{0+}");
        IntStream.range(0, 4200).forEach(key -> stock.take(serial, "k" + key, 1, 2));
        assertThat(stock.take(serial, "k7", 1)).containsExactly("k7-2");
    }

    @Test
    void listThatDoesNotFitTakesNothing() {
        SerialGenerator serial = serial("{000}");
        stock.take(serial, "", 900);
        assertThatThrownBy(() -> new SerialStock().take(serial, "", 1, 100)).isInstanceOf(UidFatalException.class);
        assertThat(serial.next()).isEqualTo("901");
    }

    @Test
    void patternWithLittleRoomIsNotTakenAhead() {
        SerialGenerator serial = serial("{000}");
        oneByOne(serial, "", 800);
        assertThat(serial.next()).isEqualTo("801");
    }

    @Test
    void checkpointDropsWhatWasTakenAhead() {
        Engine engine = engine("{0+}");
        SerialGenerator serial = Node.get(engine, "default");
        oneByOne(serial, "", 101);
        engine.suspend();
        engine.resume();
        assertThat(stock.take(serial, "", 1)).containsExactly("113");
    }

    @Test
    void closedGeneratorGivesNothing() {
        Engine engine = engine("{0+}");
        SerialGenerator serial = Node.get(engine, "default");
        oneByOne(serial, "", 101);
        engine.close();
        assertThatThrownBy(() -> stock.take(serial, "", 1)).isInstanceOf(UidFatalException.class);
    }
}
