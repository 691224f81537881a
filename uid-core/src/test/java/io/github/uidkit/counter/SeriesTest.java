package io.github.uidkit.counter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Serials that go on from a number, grow, have keys, and meet wrong clocks and lost rows. */
class SeriesTest extends Scenario {
    private static final String DAILY = "pattern={yyyyMMdd}{000}";

    private SerialGenerator start(Node process, String... settings) {
        return Node.get(
                process.start(
                        store,
                        Stream.concat(Stream.of("type=serial"), Stream.of(settings))
                                .toArray(String[]::new)),
                "default");
    }

    @Test
    void newKeyCostsOneWriteWhereTheStoreCan() {
        store.insertsWithRecord = true;
        SerialGenerator serial = start(node, "pattern={key}-{yyyy}-{0000}");
        serial.next("BJ");
        int before = store.calls;
        assertThat(serial.next("SH")).isEqualTo("SH-2026-0001");
        assertThat(store.calls - before).isEqualTo(1);
    }

    @Test
    void keyThatWasOpenedInOneWriteIsKnownToBeLost() {
        store.insertsWithRecord = true;
        start(node, "pattern={key}-{0000}").next("BJ");
        store.counters.keySet().removeIf(counter -> counter.tag().startsWith("serial:"));
        SerialGenerator other = start(another(), "pattern={key}-{0000}");
        other.next("SH");
        assertThatThrownBy(() -> other.next("BJ")).hasMessageContaining("has vanished");
    }

    @Test
    void keyThatAFailoverForgotIsMadeAgainThoughTheFirstAttemptFails() {
        SerialGenerator serial = start(node, "pattern={key}-{0000}");
        store.cutReplication();
        assertThat(serial.next("BJ")).isEqualTo("BJ-0001");
        store.failOver();
        assertThat(serial.next("SH")).isEqualTo("SH-0101");
        store.nextWrite(MemoryStore.Fault.REFUSED);
        assertThat(serial.next("BJ")).isEqualTo("BJ-0101");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14})
    void recoveryThatAnotherProcessOvertakesReportsNoDamage(int overtakenAtCall) {
        SerialGenerator slow = start(node, DAILY);
        SerialGenerator quick = start(another(), DAILY);
        store.cutReplication();
        List<String> numbers = new ArrayList<>(List.of(slow.next()));
        store.failOver();
        AtomicInteger calls = new AtomicInteger();
        store.faults = (caller, writes) -> {
            if (caller.equals(node) && calls.incrementAndGet() == overtakenAtCall) {
                numbers.add(quick.next());
            }
            return MemoryStore.Fault.NONE;
        };
        numbers.add(slow.next());
        assertThat(numbers).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void startAppliesToTheFirstPeriodOnly() {
        String[] settings = {"pattern=INV{yyyy}-{000000}", "start=3047"};
        for (String number : List.of("INV2026-003047", "INV2026-003048")) {
            Engine engine = another().start(store, "type=serial", settings[0], settings[1]);
            assertThat(Node.<SerialGenerator>get(engine, "default").next()).isEqualTo(number);
            engine.close();
        }
        assertThat(start(another().at("2027-01-01T00:00:00Z"), settings).next()).isEqualTo("INV2027-000001");
    }

    @Test
    void fullSeriesGoesOnOnceItMayGrow() {
        SerialGenerator fixed = start(node, "pattern={0}/{MM}/{yyyy}");
        assertThat(Stream.generate(fixed::next).limit(9)).endsWith("9/06/2026");
        SerialGenerator growing = start(another(), "pattern={0+}/{MM}/{yyyy}");
        assertThat(growing.next()).isEqualTo("10/06/2026");
        assertThat(growing.parse("10/06/2026").number()).isEqualTo(10);
        assertThatThrownBy(() -> growing.parse("010/06/2026")).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a b", "a:b", "\u5317\u4EAC", "a'--", "x12345678901234567890123456789012345678901"})
    void keyOutsideTheAlphabetIsRefused(String key) {
        SerialGenerator serial = start(node, "pattern={key}-{000}");
        assertThatThrownBy(() -> serial.next(key))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("1 to 40");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{key}{0+}", "{key}{yyyy}{000+}", "{0+}1{key}"})
    void patternInWhichTwoKeysCouldMeetIsRefused(String pattern) {
        assertThatThrownBy(() -> start(node, "pattern=" + pattern)).hasMessageContaining("two keys");
    }

    @Test
    void hundredThousandKeysCostTheSameEachAndGoOnAfterTheyAreForgotten() {
        SerialGenerator serial = start(node, "pattern={key}-{0+}");
        Set<Integer> costs = new HashSet<>();
        for (int key = 0; key < 100_000; key++) {
            int before = store.calls - store.noteWrites;
            assertThat(serial.next("k" + key)).endsWith("-1");
            costs.add(store.calls - store.noteWrites - before);
        }
        assertThat(costs).hasSize(1);
        assertThat(store.noteWrites).isLessThan(20);
        int before = store.calls;
        assertThat(serial.next("k99999")).isEqualTo("k99999-2");
        assertThat(store.calls - before).as("a key still in memory").isOne();
        assertThat(serial.next("k0")).isEqualTo("k0-2");
        assertThat(store.calls - before).as("one that has made room").isGreaterThan(2);
    }

    @Test
    void newPeriodCostsTheSameAtAnyAge() {
        SerialGenerator serial = start(node, "pattern={yyMMddHHmmss}{000}");
        int listings = store.listings;
        Set<Integer> costs = new HashSet<>();
        for (int second = 0; second < 3000; second++) {
            pass(1);
            int before = store.calls;
            serial.next();
            costs.add(store.calls - before);
        }
        assertThat(costs).hasSize(1);
        assertThat(store.listings).isEqualTo(listings);
    }

    @ParameterizedTest
    @ValueSource(strings = {DAILY, "pattern=N{000}"})
    void deletedRowDoesNotBeginAgain(String pattern) {
        start(node, pattern).next();
        store.counters.clear();
        assertThatThrownBy(() -> start(another(), pattern).next())
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("uid recover");
    }

    @Test
    void futureClocksHarmNoOtherNode() {
        SerialGenerator healthy = start(node, DAILY);
        healthy.next();
        for (int year : new int[] {2031, 2040, 2050, 2076}) {
            start(another().at(year + "-01-01T00:00:00Z"), DAILY).next();
        }
        assertThat(List.of(healthy.next(), start(another(), DAILY).next()))
                .containsExactly("20260601002", "20260601003");
        pass(86_400);
        assertThat(healthy.next()).isEqualTo("20260602001");
    }

    @Test
    void statusDuringAJumpLeavesTheDateAlone() {
        SerialGenerator serial = start(node, DAILY);
        serial.next();
        node.jump(Duration.ofDays(400));
        status(serial);
        pass(1);
        node.jump(Duration.ofDays(-400));
        assertThat(serial.next()).isEqualTo("20260601002");
    }
}
