package io.github.uidkit.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.Scenario;
import io.github.uidkit.sim.World;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"type=cached", "type=snowflake", "ordering=thread"})
class ClockTest extends Scenario {
    private final String type;

    ClockTest(String type) {
        this.type = type;
    }

    @Test
    void layoutServesItsLastSecondAndThenThrows() {
        UidGenerator generator =
                node.at("2024-11-20T13:24:15Z").generator(store, type, "layout=baidu", "worker.assigner=leased");
        assertThat(generator.decode(generator.getUID()).time()).isEqualTo("2024-11-20T13:24:15Z");
        pass(1);
        assertThatThrownBy(generator::getUID)
                .isInstanceOf(UidFatalException.class)
                .hasMessageContaining("2024-11-20T13:24:16Z");
        assertThatThrownBy(() -> generator.getUIDs(new long[2])).isInstanceOf(UidFatalException.class);
        assertThat(status(generator).canIssue()).isFalse();
    }

    @Test
    void lastIdOfTheLastTickIsTheLargestLong() {
        UidGenerator generator = node.at("2024-11-20T13:24:15Z")
                .generator(
                        store,
                        type,
                        "layout=baidu",
                        "worker.assigner=leased",
                        "worker-bits=33",
                        "seq-bits=2",
                        "worker.range=8589934591-8589934591");
        assertThat(take(4, generator::getUID)).endsWith(Long.MAX_VALUE);
        assertThatThrownBy(generator::getUID).isInstanceOf(UidFatalException.class);
    }

    @Test
    void layoutThatHasRunOutOrNotBegunIsRefusedBeforeItIsRecorded() {
        assertThatThrownBy(() -> node.at("2019-04-15T00:00:00Z")
                        .start(
                                store,
                                type,
                                "time-bits=23",
                                "worker-bits=31",
                                "seq-bits=9",
                                "epoch=2018-12-22T00:00+08:00"))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("ends at 2019-03-28");
        assertThatThrownBy(() -> another().start(store, type, "epoch=2027-01-01"))
                .hasMessageContaining("is in the future");
        assertThat(store.records).isEmpty();
    }

    @Test
    void minIdRefusesALayoutThatIsNotAboveIt() {
        long now = Layout.DEFAULT.range(node.now(), node.now()).lowest();
        assertThatThrownBy(() -> node.start(store, type, "min-id=" + now))
                .hasMessageContaining("pass it at 2026-06-01T00:00:01Z");
        UidGenerator generator = node.generator(store, type, "min-id=" + (now - 1));
        node.jump(Duration.ofHours(-1));
        assertThat(generator.getUID()).isGreaterThanOrEqualTo(now);
    }

    @Test
    void jitteringClockGivesIncreasingIds() {
        UidGenerator generator = node.generator(store, type, "layout=twitter");
        AtomicInteger reading = new AtomicInteger();
        node.clock = millis -> millis - (reading.incrementAndGet() % 4 == 3 ? 1 : 0);
        List<Long> ids = take(4, generator::getUID);
        node.clock = millis -> millis - reading.incrementAndGet() % 2 * 100;
        ids.addAll(take(10_000, generator::getUID));
        assertIncreasing(ids);
    }

    @Test
    void callsGoOnAtTheMonotonicPaceAfterTheClockStepsBackAnHour() {
        UidGenerator generator = node.generator(store, small(0, 2, type));
        List<Long> ids = take(12, generator::getUID);
        node.jump(Duration.ofHours(-1));
        Duration took = timeOf(() -> ids.addAll(take(400, generator::getUID)));
        assertIncreasing(ids);
        assertThat(took).isBetween(Duration.ofSeconds(99), Duration.ofSeconds(102));
    }

    @Test
    void timesComeTrueAgainOnceTheClockHasCaughtUp() {
        UidGenerator generator = node.generator(store, small(0, 10, type));
        generator.getUID();
        node.jump(Duration.ofSeconds(-10));
        for (int second = 0; second < 20; second++) {
            assertThat(timeOf(generator::getUID)).isZero();
            pass(1);
        }
        assertThat(generator.decode(take(5000, generator::getUID).get(4999)).time())
                .isBeforeOrEqualTo(node.now().plusSeconds(2));
    }

    @Test
    void jumpAheadAndBackStopsNeitherCallsNorTheNextStart() {
        Engine engine = node.start(store, type);
        UidGenerator generator = Node.get(engine, "default");
        List<Long> ids = new ArrayList<>();
        for (int hours : new int[] {0, 1, -1}) {
            node.jump(Duration.ofHours(hours));
            pass(2);
            ids.addAll(take(10, generator::getUID));
        }
        engine.close();
        assertIncreasing(ids);
        UidGenerator next = node.generator(store, type);
        assertThat(next.decode(next.getUID()).time()).isEqualTo(node.now());
    }

    @Test
    void quietTicksSpreadOverShards() {
        UidGenerator generator = node.generator(store, type);
        List<Long> ids = take(16_000, () -> {
            pass(1);
            return generator.getUID();
        });
        assertThat(ids).allMatch(id -> generator.decode(id).sequence() < 1 << 16);
        for (int shards : new int[] {2, 8, 16}) {
            assertThat(ids.stream()
                            .collect(Collectors.groupingBy(id -> id % shards, Collectors.counting()))
                            .values())
                    .hasSize(shards)
                    .allMatch(count -> Math.abs(count * shards - 16_000) < 16_000 * 0.12);
        }
    }

    @Test
    void burstBorrowsUpToMaxAheadAndBusyTicksStartAtZero() {
        UidGenerator generator = node.generator(store, small(0, 8, type, "ring.size=1"));
        List<Long> ids = take(2000, () -> {
            long id = generator.getUID();
            assertThat(generator.decode(id).time()).isBeforeOrEqualTo(node.now().plusSeconds(2));
            return id;
        });
        assertThat(ids.get(1999) - ids.get(1000)).isEqualTo(999);
        assertThat(status(generator).issued()).isEqualTo(2000);
        assertThat(status(generator).time().orElseThrow().ahead()).isPositive();
    }

    @Test
    void idleGeneratorWakesOnlyForTheStore() {
        UidGenerator generator = node.generator(store, type);
        generator.getUID();
        pass(2);
        int timers = node.timersFired;
        pass(3600);
        assertThat(node.timersFired - timers)
                .as("a heartbeat and a disconnection every 20 s, and renewals")
                .isLessThan(3600 / 6);
    }

    @Test
    void idAfterAnIdleHourCarriesThePresent() {
        UidGenerator generator = node.generator(store, type);
        generator.getUID();
        pass(3600);
        assertThat(generator.decode(generator.getUID()).time())
                .isEqualTo(node.now().truncatedTo(ChronoUnit.SECONDS));
    }

    @Test
    void layoutWithNoWorkerBitsWorks() {
        UidGenerator generator = node.generator(store, type, "time-bits=32", "worker-bits=0", "seq-bits=31");
        long[] ids = new long[100_000];
        generator.getUIDs(ids);
        assertThat(ids[99_999] - ids[0]).isEqualTo(99_999);
    }

    @Test
    void bulkCallPastTheLimitIsRefused() {
        UidGenerator generator = node.generator(store, type, "time-bits=32", "worker-bits=0", "seq-bits=31");
        assertThatThrownBy(() -> generator.getUIDs(new long[(1 << 24) + 1])).hasMessageContaining("at most 16777216");
    }

    @Test
    void jvmZoneAndLocaleChangeNothing() {
        Supplier<String> run = () -> {
            UidGenerator generator = new Node(new World(1))
                    .generator(new MemoryStore(), type.toUpperCase(Locale.ROOT), "TICK=100MS", "TIME_BITS=31");
            return generator.parseUID(generator.getUID());
        };
        String plain = run.get();
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
            for (String tag : List.of("tr-TR", "th-TH-u-nu-thai", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(run.get()).isEqualTo(plain);
            }
        } finally {
            TimeZone.setDefault(zone);
            Locale.setDefault(locale);
        }
    }

    @Test
    void layoutEndsAtMaxId() {
        long maxId = Layout.DEFAULT.firstIdAt(node.now().plusSeconds(10)) + 5;
        UidGenerator ids = node.generator(store, "max-id=" + maxId);
        pass(9);
        assertThat(ids.getUID()).isLessThan(maxId);
        pass(2);
        assertThatThrownBy(ids::getUID).isInstanceOf(UidFatalException.class).hasMessageContaining("uid.max-id");
    }
}
