package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.testkit.Crowd;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that wait, on real threads: in queues, in callbacks, and through outages. */
@Timeout(120)
class WaitingTest {
    private static Uids inMemory(String... settings) {
        return Uids.from(new Address("memory", "", "").settings(settings));
    }

    /** More callers than cores, so that some are descheduled at any point; and cancelled calls among them. */
    @Test
    void noCallHangsWhileIdsAreReady() {
        try (Uids uids = inMemory("layout=twitter", "worker.max-per-process=1", "max-ahead=0s", "timeout=5s")) {
            UidGenerator generator = uids.generator();
            List<long[]> taken = Crowd.run(
                    8,
                    thread -> IntStream.range(0, 40)
                            .mapToObj(round -> {
                                generator.getUIDsAsync(5000).cancel(false);
                                long[] ids = new long[8192];
                                generator.getUIDs(ids);
                                return LongStream.of(ids);
                            })
                            .flatMapToLong(ids -> ids)
                            .toArray());
            assertThat(taken.stream().flatMapToLong(LongStream::of).distinct().count())
                    .isEqualTo(8 * 40 * 8192);
        }
    }

    @Test
    void cancelledCallsLeaveTheQueueFair() {
        AtomicLong millis = new AtomicLong(System.currentTimeMillis());
        try (Uids uids = Uids.builder()
                .storeUrl("memory")
                .bits(new BitsAllocator(31, 0, 0, 3))
                .maxAhead(Duration.ZERO)
                .clock(() -> Instant.ofEpochMilli(millis.get()))
                .build()) {
            UidGenerator generator = uids.generator();
            generator.getUIDs(new long[8]);
            IntStream.range(0, 2000)
                    .parallel()
                    .forEach(i -> generator.getUIDsAsync(1).cancel(false));
            CompletableFuture<long[]> first = generator.getUIDsAsync(1);
            CompletableFuture<long[]> large = generator.getUIDsAsync(100);
            CompletableFuture<long[]> last = generator.getUIDsAsync(1);
            millis.addAndGet(1000);
            assertThat(last.join()[0]).isGreaterThan(first.join()[0]);
            assertThat(large).as("it got only its share").isNotDone();
        }
    }

    @Test
    @Tag("full")
    void callbacksThatWaitForOtherCallsHoldUpNothing() throws IOException {
        Address store = Kind.REDIS.fresh();
        try (Proxy proxy = new Proxy(store.port());
                Uids uids = Uids.from(store.through(proxy.port()).settings("type=counter"))) {
            proxy.delay(Duration.ofMillis(20));
            UidCounter counter = uids.counter("default");
            List<CompletableFuture<Long>> nested = Stream.generate(() -> counter.getUIDAsync()
                            .thenApply(id -> counter.getUIDAsync().join()))
                    .limit(64)
                    .toList();
            nested.forEach(each -> assertThat(each).succeedsWithin(Duration.ofSeconds(20)));
            assertThat(uids.next("default")).isEqualTo("129");
        }
    }

    @Test
    @Tag("full")
    void crowdOnManyKeysSharesOneRecovery() {
        try (Redis server = new Redis("--appendonly", "yes")) {
            server.start();
            try (Uids uids = Uids.from(server.fresh().settings("type=serial", "pattern={key}-{0000}", "timeout=60s"))) {
                SerialGenerator serial = uids.serial("default");
                IntStream.range(0, 1000)
                        .mapToObj(key -> serial.nextAsync("k" + key))
                        .toList()
                        .forEach(CompletableFuture::join);
                server.kill();
                server.start();
                assertThat(Crowd.run(
                                        100,
                                        key -> serial.parse(serial.next("k" + key))
                                                .number())
                                .stream()
                                .distinct())
                        .singleElement()
                        .matches(number -> number >= 102 && number < 400);
                assertThat(server.call("INFO", "commandstats"))
                        .as("reads, far fewer than keys times callers")
                        .containsPattern("cmdstat_hget:calls=\\d{1,4},");
            }
        }
    }

    @Test
    @Tag("full")
    void cancellingWithdrawsTheCall() throws IOException {
        Address store = Kind.POSTGRESQL.fresh();
        try (Proxy proxy = new Proxy(store.port());
                Uids uids = Uids.from(store.through(proxy.port())
                        .settings("type=serial", "pattern=INV{0000}", "generators.n.type=counter"))) {
            assertThat(uids.next("default")).isEqualTo("INV0001");
            proxy.set(Proxy.Mode.REFUSE);
            List<CompletableFuture<?>> calls = List.of(
                    uids.serial("default").nextAsync(),
                    uids.serial("default").nextAsync(""),
                    uids.nextAsync("default", 2, ""),
                    uids.counter("n").getUIDAsync(),
                    uids.counter("n").getUIDsAsync(3));
            calls.forEach(call -> call.cancel(false));
            // A write that had begun cannot be called back. This question follows it, so it has failed by the answer.
            uids.askStores(Duration.ofMinutes(1)).join();
            proxy.set(Proxy.Mode.PASS);
            assertThat(List.of(uids.next("default"), uids.next("n"))).containsExactly("INV0002", "1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{key}{yyyyMMdd}{000}", "{yyyyMMdd}{000}"})
    @Tag("full")
    void oldSerialRowsGo(String pattern) {
        Address store = Kind.POSTGRESQL.fresh();
        AtomicReference<Instant> now = new AtomicReference<>(Instant.now().minus(Duration.ofDays(100)));
        try (Uids uids = Uids.builder()
                .properties(store.settings("type=serial", "pattern=" + pattern))
                .clock(now::get)
                .build()) {
            for (int day = 0; day < 100; day++) {
                assertThat(uids.serial("default").next(pattern.contains("key") ? "k" + day : ""))
                        .endsWith("001");
                now.updateAndGet(time -> time.plus(Duration.ofDays(1)));
            }
            Programs.until(
                    "the cleaning",
                    () -> store.sql("SELECT biz_tag FROM uid_counter").size() < 42);
            assertThat(store.sql("SELECT biz_tag FROM uid_counter")).hasSizeGreaterThan(34);
        }
    }

    @Test
    void assignerThatThrowsIsCalledOnce() {
        AtomicInteger calls = new AtomicInteger();
        assertThatThrownBy(() -> Uids.builder()
                        .timeout(Duration.ofSeconds(4))
                        .workerIdAssigner(() -> {
                            calls.incrementAndGet();
                            throw new IllegalStateException("no registry");
                        })
                        .build())
                .isInstanceOf(UidException.class)
                .hasMessageContaining("no registry");
        assertThat(calls).hasValue(1);
    }

    @Test
    @Tag("full")
    void startThatFailedOnFirstUseShowsUntilItSucceeds() throws IOException {
        Address store = Kind.REDIS.fresh();
        try (Proxy proxy = new Proxy(store.port());
                Uids uids = Uids.builder()
                        .properties(store.through(proxy.port()).settings("timeout=1s"))
                        .startOnFirstUse()
                        .build()) {
            proxy.set(Proxy.Mode.REFUSE);
            assertThatThrownBy(uids::generator).isInstanceOf(UidUnavailableException.class);
            assertThat(uids.unstable().status("default"))
                    .get()
                    .matches(status -> !status.canIssue() && status.problem().isPresent());
            proxy.set(Proxy.Mode.PASS);
            Programs.until(
                    "the start",
                    () -> uids.unstable().status("default").orElseThrow().canIssue());
        }
    }
}
