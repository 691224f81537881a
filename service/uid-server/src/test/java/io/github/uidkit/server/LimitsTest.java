package io.github.uidkit.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest extends Served {

    @Test
    void oversizedAndMalformedRequestsAreRefusedInTheirTurn() throws IOException {
        serve("type=counter");
        String post = "POST /v1/ids/default HTTP/1.1\r\nHost: test\r\n";
        Map.of(
                        request("/" + "a".repeat(5000)),
                        414,
                        post + "X: " + "a".repeat(9000) + "\r\n\r\n",
                        431,
                        post + "Content-Length: 1000000000\r\n\r\n",
                        413,
                        post + "Transfer-Encoding: chunked\r\n\r\n3000\r\n" + "a".repeat(0x3000),
                        413,
                        "nonsense\r\n\r\n",
                        400,
                        request("/v1/ids/%zz"),
                        400)
                .forEach((bad, status) -> assertThatCode(() -> assertThat(raw(request("/health") + bad))
                                .containsSubsequence("HTTP/1.1 200", "HTTP/1.1 " + status, "problem+json"))
                        .doesNotThrowAnyException());
        assertThat(raw(post + "Content-Length: 2\r\n\r\n{}")).endsWith("\r\n1\n");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        serve("generators.slow.type=counter", "generators.quick.type=segment", "generators.quick.start=1001");
        assertThat(raw((request("/v1/ids/slow") + request("/v1/ids/quick")).repeat(200))
                        .lines()
                        .filter(line -> line.matches("\\d+")))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 200)
                        .boxed()
                        .flatMap(i -> Stream.of("" + i, "" + (1000 + i)))
                        .toList());
    }

    @Test
    void idleAndSurplusConnectionsAreClosed() throws IOException {
        serve(MEMORY, PLAIN, new Limits(Duration.ofSeconds(2), 1, 1, 1 << 20, Duration.ZERO));
        try (Socket idle = socket(request("/health") + "GET /hea")) {
            assertThat(idle.getInputStream().read()).isEqualTo('H');
            assertThat(raw(request("/health"))).contains("503", "1 connections already");
            assertThat(new String(idle.getInputStream().readAllBytes(), UTF_8)).endsWith("\"UP\"}");
        }
        Programs.until("room", () -> get("/health").statusCode() == 200);
    }

    @Test
    void clientThatNeverReadsCostsAFewRepliesAndStopsNoSmallRequest() throws IOException {
        serve(MEMORY, PLAIN, new Limits(Duration.ofSeconds(60), 100, 100, 1 << 20, Duration.ZERO));
        try (Socket deaf = socket(request("/v1/ids/default?count=100000").repeat(500))) {
            Programs.until("the buffers to fill", () -> {
                long before = uids.status().get(0).issued();
                LockSupport.parkNanos(500_000_000);
                return before > 0 && uids.status().get(0).issued() == before;
            });
            assertThat(uids.status().get(0).issued()).isLessThan(2_000_000);
            assertThat(get("/v1/ids/default?count=1000").body()).contains("large replies");
            assertThat(get("/v1/ids/default").statusCode()).isEqualTo(200);
            // Once it reads what was made for it, at 19 bytes an ID, the server goes on to its next request.
            long made = uids.status().get(0).issued();
            deaf.getInputStream().skipNBytes(made * 19 + 100_000);
            assertThat(uids.status().get(0).issued()).isGreaterThan(made);
        }
        Programs.until("room", () -> get("/v1/ids/default?count=1000").statusCode() == 200);
    }

    @Test
    @Tag("full")
    void hungStoreHoldsUpOnlyTheRequestsThatNeedIt() throws IOException {
        Address store = Kind.POSTGRESQL.fresh();
        try (Proxy proxy = new Proxy(store.port())) {
            serve(
                    store.through(proxy.port()),
                    PLAIN,
                    new Limits(Duration.ofSeconds(60), 100, 4, 1 << 20, Duration.ZERO),
                    "timeout=5s",
                    "type=cached",
                    "generators.n.type=counter");
            proxy.set(Proxy.Mode.HANG);
            List<CompletableFuture<HttpResponse<String>>> waiting =
                    Stream.generate(() -> send("GET", "/v1/ids/n")).limit(12).toList();
            assertThat(((HttpResponse<?>) CompletableFuture.anyOf(waiting.toArray(CompletableFuture[]::new))
                                    .join())
                            .body()
                            .toString())
                    .contains("waiting for this generator");
            IntStream.range(0, 20)
                    .forEach(
                            i -> assertThat(get("/v1/ids/default").statusCode()).isEqualTo(200));
            assertThat(waiting).anyMatch(each -> !each.isDone());
            assertThat(waiting.stream().map(CompletableFuture::join))
                    .allMatch(reply -> reply.statusCode() == 503
                            && reply.headers().firstValue("Retry-After").isPresent())
                    .anyMatch(reply -> reply.body().contains("No ID within 5s"));
            assertThat(get("/health").statusCode()).isEqualTo(503);
            proxy.set(Proxy.Mode.PASS);
        }
    }

    @Test
    void stoppingServerSaysSoAndAnswersWhatItOwes() throws IOException {
        Address store = Kind.H2.fresh();
        try (Proxy proxy = new Proxy(store.port())) {
            serve(
                    store.through(proxy.port()),
                    PLAIN,
                    new Limits(Duration.ofSeconds(60), 100, 4, 1 << 20, Duration.ofSeconds(2)),
                    "timeout=30s",
                    "type=counter");
            proxy.set(Proxy.Mode.HANG);
            CompletableFuture<HttpResponse<String>> owed = send("GET", "/v1/ids/default");
            // The client needs the common pool, which may have only one thread.
            CompletableFuture<Void> stopped =
                    CompletableFuture.runAsync(server::close, task -> new Thread(task).start());
            Programs.until("503", () -> get("/health").body().contains("stopping"));
            Programs.until(
                    "the port to close", () -> catchThrowable(() -> socket("").close()) != null);
            proxy.set(Proxy.Mode.PASS);
            assertThat(owed.join().body()).isEqualTo("1\n");
            stopped.join();
        }
    }

    @ParameterizedTest
    @CsvSource({"1.1, 0, 400", "1.1, 2, 400", "1.0, 2, 400", "1.0, 0, 200"})
    void requestNeedsOneHostHeader(String version, int hosts, int status) throws IOException {
        serve();
        assertThat(raw("GET /v1/ids/default HTTP/" + version + "\r\n" + "Host: a\r\n".repeat(hosts) + "\r\n"))
                .startsWith("HTTP/1.1 " + status);
    }
}
