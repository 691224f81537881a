package io.github.uidkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.admin.Operator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.status.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counters and serials on data that is hours or days old. */
class OldBackupTest extends Scenario {
    private static final String DAILY = "type=serial pattern=A{yyyyMMdd}{0000}";

    private final Set<String> given = new HashSet<>();
    private final List<String> repeated = new ArrayList<>();
    private String[] settings = {};
    private Node process = node;
    private Engine engine;

    private void start(String line) {
        settings = line.split(" ");
        restart();
    }

    /** Kills the process, and starts another that knows nothing. */
    private void restart() {
        process.kill();
        process = another();
        engine = process.start(store, settings);
    }

    private List<String> take(int count) {
        String key = String.join(" ", settings).contains("{key}") ? "BJ" : "";
        List<String> numbers =
                Node.<AbstractGenerator>get(engine, "default").call(count, key).texts();
        numbers.stream().filter(number -> !given.add(number)).forEach(repeated::add);
        return numbers;
    }

    private void work(int hours, int perHour) {
        for (int hour = 0; hour < hours; hour++) {
            take(perHour);
            pass(3600);
        }
    }

    private List<Finding> check() {
        Node operator = another();
        Engine other = new Engine(Node.settings(settings), operator, unused -> store.connect(operator));
        return new Operator(other)
                .check(List.of(other.settings().of("default")))
                .findings();
    }

    @ParameterizedTest
    @CsvSource({
        "type=counter, 800, dump",
        "type=counter, 800, snapshot",
        "type=segment recovery-gap=1000 step=10, 800, dump",
        "type=segment recovery-gap=1000 step=10, 800, snapshot",
        DAILY + ", 20, dump",
        DAILY + ", 20, snapshot",
        DAILY + ", 120, dump",
        "type=serial pattern={key}-{00000}, 80, dump",
        "type=serial pattern={key}{yyMM}{00000}, 80, snapshot",
        "type=serial pattern={00000}, 80, dump"
    })
    void dayThatWasTwiceAsBusyIsSteppedOver(String line, int perHour, String copy) {
        start(line);
        work(44, perHour);
        store.cutReplication();
        work(24, 2 * perHour);
        process.kill();
        store.restore();
        store.restart();
        store.showsRestarts = true;
        store.becomeServer(copy.equals("dump") ? 1 : 0);
        restart();
        work(24, perHour);
        assertThat(repeated).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter", DAILY, "type=serial pattern={key}-{000000}"})
    void runningProcessGoesOnThroughASnapshot(String line) {
        start(line);
        work(30, 20);
        store.cutReplication();
        work(12, 30);
        store.restore();
        work(5, 20);
        assertThat(repeated).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter recovery-gap=10", DAILY, "type=serial pattern={key}-{000000}"})
    void sameDumpTwiceRepeatsNothingThatWasGivenBetween(String line) {
        start(line);
        work(26, 30);
        store.cutReplication();
        work(8, 30);
        // The first recovery is made by the process that knows what was lost, and the second by one that does not.
        store.failOver();
        store.cutReplication();
        work(6, 30);
        process.kill();
        store.failOver();
        restart();
        work(7, 100);
        assertThat(repeated).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 16, 24, 32, 40, 48, 56})
    void secondRecoveryOfASegmentLandsAboveTheFirstAtAnyTime(int second) {
        pass(second);
        start("type=segment");
        process.kill();
        List<Long> resumedAt = new ArrayList<>();
        store.cutReplication();
        for (int restore = 0; restore < 2; restore++) {
            store.failOver();
            store.cutReplication();
            restart();
            resumedAt.add(Long.parseLong(take(1).get(0)));
            process.kill();
            pass(32);
        }
        assertThat(resumedAt.get(1)).isGreaterThan(resumedAt.get(0) + 100_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 300, 86_400})
    void thousandRecoveriesOfAQuietSegmentLeaveMostOfAnInt(int secondsApart) {
        for (int wake = 1; wake <= 1000; wake++) {
            store.becomeServer(wake);
            start("type=segment");
            take(1);
            engine.close();
            pass(secondsApart);
        }
        assertThat(store.counters.get(MemoryStore.tag("default"))).isLessThan(Integer.MAX_VALUE / 2);
    }

    @Test
    void ordinaryFailoverCostsASerialAFewGaps() {
        start(DAILY);
        for (int minute = 0; minute < 600; minute++) {
            take(3);
            pass(60);
        }
        store.cutReplication();
        pass(5);
        store.failOver();
        assertThat(Long.parseLong(take(1).get(0).substring(9))).isBetween(1900L, 2200L);
    }

    @Test
    void promptRestartAfterAKillSkipsNothing() {
        start("type=counter");
        work(2, 5);
        process.kill();
        pass(100);
        restart();
        assertThat(take(1)).containsExactly("11");
    }

    @Test
    void startLongAfterACleanCloseSkipsNothing() {
        start("type=counter");
        work(2, 5);
        engine.close();
        pass(1_000_000);
        restart();
        assertThat(take(1)).containsExactly("11");
    }

    @Test
    void oneProcessThatClosesDoesNotSpeakForAnother() {
        start("type=counter");
        work(2, 5);
        another().start(store, settings).close();
        store.cutReplication();
        work(2, 5);
        process.kill();
        store.restore();
        restart();
        take(10);
        assertThat(repeated).isEmpty();
    }

    @Test
    void crashSkipsNothingWhileTheServerHasRunOn() {
        store.showsRestarts = true;
        start("type=counter");
        work(2, 5);
        process.kill();
        pass(200_000);
        restart();
        assertThat(take(1)).containsExactly("11");
    }

    @Test
    void longRestartOfTheServerSkipsNothingForAProcessThatWaitedForIt() {
        store.showsRestarts = true;
        start("type=counter");
        work(2, 5);
        store.always(MemoryStore.Fault.REFUSED);
        pass(900);
        store.restart();
        store.always(MemoryStore.Fault.NONE);
        assertThat(take(1)).containsExactly("11");
    }

    @ParameterizedTest
    @CsvSource({
        "type=counter, 1, 190",
        "type=counter, 3, 300",
        "type=counter, 2, 28800",
        DAILY + ", 1, 190",
        DAILY + ", 2, 3600"
    })
    void dumpCoversWhatCrashesInTheLostTimeSkipped(String line, int crashes, int secondsDown) {
        start(line);
        take(20);
        pass(2);
        store.cutReplication();
        for (int crash = 0; crash < crashes; crash++) {
            take(10);
            process.kill();
            pass(secondsDown);
            restart();
        }
        String last = take(40).get(39);
        engine.close();
        store.failOver();
        restart();
        assertThat(Long.parseLong(take(1).get(0).replace("A", "")))
                .isGreaterThan(Long.parseLong(last.replace("A", "")));
    }

    @Test
    void busyDatedSerialStartsOnTheMorningAfterACrash() {
        start(DAILY);
        work(60, 215);
        process.kill();
        pass(42 * 3600);
        restart();
        assertThat(Long.parseLong(take(1).get(0).substring(9))).isLessThan(5000);
    }

    @Test
    void programThatNeverClosesUsesUpNoSerial() {
        for (int run = 0; run < 100; run++) {
            start("type=serial pattern={0000}");
            take(1);
            pass(2);
            process.kill();
            pass(3600);
        }
        assertThat(store.counters.get(MemoryStore.tag("serial:default"))).isLessThan(3000);
    }

    @Test
    void manyQuietKeysDoNotAddUpToOneBusyOne() {
        start("type=serial pattern={key}-{0000}");
        AbstractGenerator serial = Node.get(engine, "default");
        for (int call = 0; call < 20_000; call++) {
            serial.call(1, "k" + call % 5000);
            pass(call % 10 == 0 ? 60 : 0);
        }
        store.cutReplication();
        pass(86_400);
        store.failOver();
        assertThat(Long.parseLong(take(1).get(0).substring(3))).isLessThan(1000);
    }

    private void loseADayThatCannotBeSkipped() {
        start(DAILY);
        work(36, 300);
        store.cutReplication();
        work(24, 300);
        process.kill();
        store.failOver();
    }

    @Test
    void skipThatDoesNotFitWaitsForTheLargestNumber() {
        loseADayThatCannotBeSkipped();
        assertThatThrownBy(this::restart)
                .isInstanceOf(UidFatalException.class)
                .hasMessageContainingAll(
                        "24h earlier", "leaves only 9999", "uid recover --largest-id N", "in the present period");
        recoverByHand(3600, settings);
        restart();
        assertThat(take(1)).containsExactly("A202606033701");
    }

    @Test
    void checkFailsWhileASkipDoesNotFit() {
        loseADayThatCannotBeSkipped();
        assertThat(check())
                .filteredOn(finding -> finding.level() == Finding.Level.FAIL)
                .singleElement()
                .asString()
                .contains("--largest-id N");
    }

    @Test
    void checkSaysHowOldTheDataWasAndWhatWasSkipped() {
        start("type=counter");
        work(2, 5);
        store.cutReplication();
        work(20, 5);
        store.failOver();
        long skipped = Long.parseLong(take(1).get(0)) - 11;
        assertThat(check())
                .filteredOn(finding -> finding.level() == Finding.Level.WARN)
                .singleElement()
                .asString()
                .contains("20h earlier", skipped + " values were skipped", "uid recover --largest-id N");
    }

    @Test
    void smallCounterSurvivesAFailover() {
        start("type=counter max-id=5000");
        take(10);
        store.becomeServer(1);
        assertThat(Long.parseLong(take(1).get(0))).isLessThan(500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"type=counter", "type=segment", "type=serial pattern={0000}"})
    void rowThatIsSetBackWhileNoProcessRunsIsDamage(String line) {
        start(line);
        take(50);
        engine.close();
        store.counters.replaceAll((row, value) -> 10L);
        assertThatThrownBy(this::restart).hasMessageContainingAll("went back", "uid recover");
    }
}
