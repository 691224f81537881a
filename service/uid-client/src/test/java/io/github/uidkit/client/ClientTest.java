package io.github.uidkit.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.client.UidClientException.Reason;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.server.ServerOptions;
import io.github.uidkit.server.UidServer;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Certificates;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The client against real servers. */
@Timeout(120)
class ClientTest {
    static final Properties TYPES = new Address("memory", "", "")
            .settings(
                    "type=cached",
                    "generators.n.type=counter",
                    "generators.seg.type=segment",
                    "generators.no.type=serial",
                    "generators.no.pattern={key}-{0+}",
                    "generators.u.type=uuid");

    @TempDir
    Path directory;

    private static Uids sharedUids;
    private static UidServer shared;

    @BeforeAll
    static void start() {
        sharedUids = Uids.from(TYPES);
        shared = serve(sharedUids);
    }

    @AfterAll
    static void stop() {
        shared.close();
        sharedUids.close();
    }

    private static UidClient onShared() {
        return UidClient.builder().servers(shared.url()).build();
    }

    static UidServer serve(Uids uids) {
        return new UidServer(uids, new ServerOptions("127.0.0.1", 0, null, false, null, null, null));
    }

    static void assertFails(Reason reason, String words, Runnable call) {
        assertThatThrownBy(call::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        UidClientException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(reason));
    }

    @Test
    void segmentIsFetchedAheadInOrderOverFewConnections() throws IOException {
        try (Proxy proxy = new Proxy(URI.create(shared.url()).getPort());
                UidClient client = UidClient.builder()
                        .servers("http://127.0.0.1:" + proxy.port() + "/")
                        .token(null)
                        .build()) {
            assertThat(LongStream.generate(() -> client.getUID("seg"))
                            .limit(100_000)
                            .toArray())
                    .isEqualTo(LongStream.rangeClosed(1, 100_000).toArray());
            assertThat(proxy.connections()).isBetween(1, 3);
        }
    }

    @Test
    void counterIsNotFetchedAhead() {
        try (UidClient client = onShared()) {
            long last = Stream.generate(() -> client.getUID("n"))
                    .limit(50)
                    .reduce((one, next) -> next)
                    .orElseThrow();
            assertThat(sharedUids.counter("n").getUID()).isEqualTo(last + 1);
        }
    }

    @Test
    void serialsAndUuidsComeAsText() {
        try (UidClient client = onShared()) {
            assertThat(client.next("no", "BJ")).isEqualTo("BJ-1");
            assertThat(client.next("u")).hasSize(36);
        }
    }

    @Test
    void staleTimeBasedIdsAreDropped() throws InterruptedException {
        try (UidClient client = onShared()) {
            // After three calls the client holds some IDs, and has sent for no more. A longer pause changes nothing.
            IntStream.range(0, 3).forEach(call -> client.getUID("default"));
            long meanwhile = sharedUids.generator().getUID();
            Thread.sleep(1100);
            assertThat(client.getUID("default")).isGreaterThan(meanwhile);
        }
    }

    @Test
    void wrongCallSaysWhatToCorrect() {
        try (UidClient client = onShared()) {
            assertFails(Reason.NAME, "no generator \"a/b\"", () -> client.getUID("a/b"));
            assertFails(Reason.REQUEST, "needs a key", () -> client.next("no"));
            assertFails(Reason.REQUEST, "Call next", () -> client.getUID("u"));
        }
    }

    @Test
    void idsOfANewClientIncreaseWithinEachThread() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            for (int round = 0; round < 100; round++) {
                try (UidClient client = onShared()) {
                    Callable<long[]> some = () -> LongStream.generate(() -> client.getUID("default"))
                            .limit(4)
                            .toArray();
                    for (Future<long[]> taken : threads.invokeAll(Collections.nCopies(8, some))) {
                        assertThat(taken.get()).isSorted();
                    }
                }
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void silentOrDrainingServerIsPassedOver() throws IOException {
        try (Uids uids = Uids.from(TYPES);
                UidServer last = serve(uids);
                UidServer draining = serve(uids);
                Proxy silent = new Proxy(URI.create(last.url()).getPort());
                UidClient client = UidClient.builder()
                        .servers("http://127.0.0.1:" + silent.port(), draining.url(), last.url())
                        .timeout(Duration.ofSeconds(6))
                        .build()) {
            silent.set(Proxy.Mode.HANG);
            assertThat(client.getUID("n")).isPositive();
            CompletableFuture<?> stopped =
                    CompletableFuture.runAsync(draining::close, task -> new Thread(task).start());
            while (!stopped.isDone()) {
                assertThat(client.getUID("n")).isPositive();
            }
            assertThat(client.getUID("n")).isPositive();
        }
    }

    @Test
    void killedServerAndStoreOutageFailNoCallAndRepeatNoId() throws Exception {
        Address store = Kind.H2.fresh();
        List<Process> servers = new ArrayList<>();
        try (Proxy proxy = new Proxy(store.port())) {
            List<String> urls = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                List<String> command = Programs.java("io.github.uidkit.cli.Main", "serve", "--port", "0");
                store.through(proxy.port())
                        .settings()
                        .forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));
                servers.add(new ProcessBuilder(command)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start());
                urls.add(servers.get(i).inputReader().readLine().replace("Serving on ", ""));
            }
            try (UidClient client =
                    UidClient.builder().servers(urls.toArray(String[]::new)).build()) {
                AtomicInteger calls = new AtomicInteger();
                long[] ids = IntStream.range(0, 3_000_000)
                        .parallel()
                        .mapToLong(i -> {
                            if (calls.incrementAndGet() == 500_000) {
                                proxy.set(Proxy.Mode.REFUSE);
                                servers.get(0).destroyForcibly().onExit().join();
                            }
                            return client.getUID("default");
                        })
                        .sorted()
                        .toArray();
                assertThat(IntStream.range(1, ids.length).filter(i -> ids[i] == ids[i - 1]))
                        .isEmpty();
                assertThat(LongStream.of(ids)
                                .map(Layout.DEFAULT.bits()::workerOf)
                                .distinct()
                                .count())
                        .as("both served")
                        .isGreaterThan(1);
            }
        } finally {
            servers.forEach(Process::destroyForcibly);
        }
    }

    @Test
    @Tag("full")
    void realJavaEightSpeaksTlsAndTellsAWrongToken() throws IOException {
        String java = Programs.named("UID_JAVA8", "the java of a Java 8");
        Path program = Files.writeString(directory.resolve("Eight.java"), """
                import io.github.uidkit.client.*;
                public class Eight {
                    public static void main(String[] words) {
                        for (String token : new String[] {"right", "wrong"}) {
                            try (UidClient ids = UidClient.builder().servers(words[0]).token(token).build()) {
                                for (int i = 1; i < 50000; i++) ids.getUID("seg");
                                System.out.println(System.getProperty("java.specification.version") + " " + ids.getUID("seg") + " " + ids.next("no", "BJ"));
                            } catch (UidClientException e) {
                                System.out.println(e.reason());
                            }
                        }
                    }
                }""");
        String classes = Path.of("target", "classes").toAbsolutePath().toString();
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "--release", "8", "-cp", classes, program.toString()))
                .isZero();
        Path trusted = Certificates.make(directory.resolve("cert.pem"), directory.resolve("key.pem"));
        ServerOptions options = new ServerOptions(
                "127.0.0.1",
                0,
                Files.writeString(directory.resolve("tokens"), "right"),
                false,
                directory.resolve("cert.pem"),
                directory.resolve("key.pem"),
                null);
        try (Uids uids = Uids.from(TYPES);
                UidServer server = new UidServer(uids, options)) {
            assertThat(Programs.run(List.of(
                                    java,
                                    "-Djavax.net.ssl.trustStore=" + trusted,
                                    "-Djavax.net.ssl.trustStorePassword=" + Certificates.PASSWORD,
                                    "-cp",
                                    classes + File.pathSeparator + directory,
                                    "Eight",
                                    server.url()))
                            .lines())
                    .containsExactly("1.8 50000 BJ-1", "TOKEN");
        }
    }
}
