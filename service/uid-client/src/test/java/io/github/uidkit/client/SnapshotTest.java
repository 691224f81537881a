package io.github.uidkit.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.server.UidServer;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Proxy;
import io.github.uidkit.snapshots.Core;
import io.github.uidkit.snapshots.Resource;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Copies that are restored from one snapshot of a process must share no ID and no connection. */
@Timeout(60)
class SnapshotTest {
    private static Uids uids;
    private static UidServer server;

    private Proxy proxy;
    private UidClient client;
    private Resource registered;

    @BeforeAll
    static void start() {
        uids = Uids.from(ClientTest.TYPES);
        server = ClientTest.serve(uids);
    }

    @AfterAll
    static void stop() {
        server.close();
        uids.close();
    }

    @BeforeEach
    void takeSomeIds() throws IOException {
        proxy = new Proxy(URI.create(server.url()).getPort());
        // The JDK would close an idle connection after five seconds by itself, unless it is told to keep it.
        proxy.replaceInReplies("cache-control: no-store", "keep-alive: timeout=600");
        client = UidClient.builder()
                .timeout(Duration.ofMinutes(1))
                .servers("http://127.0.0.1:" + proxy.port())
                .build();
        registered = Core.getGlobalContext().latest();
        IntStream.range(0, 1000).parallel().forEach(i -> client.getUID(i % 50 == 0 ? "n" : "seg"));
        System.gc();
    }

    @AfterEach
    void close() throws IOException {
        client.close();
        proxy.close();
    }

    @Test
    void idsAfterARestoreWereFetchedAfterIt() {
        registered.beforeCheckpoint(Core.getGlobalContext());
        long meanwhile = uids.counter("seg").getUID();
        registered.afterRestore(Core.getGlobalContext());
        assertThat(client.getUID("seg")).isGreaterThan(meanwhile);
    }

    @Test
    void checkpointClosesEveryConnection() {
        assertThat(proxy.connections()).isPositive();
        registered.beforeCheckpoint(Core.getGlobalContext());
        Programs.until("the connections to close", () -> proxy.connections() == 0);
        assertThat(proxy.connections()).isZero();
    }

    @Test
    void callDuringACheckpointWaitsForTheRestore() {
        registered.beforeCheckpoint(Core.getGlobalContext());
        CompletableFuture<Long> call = new CompletableFuture<>();
        Thread caller = new Thread(() -> call.complete(client.getUID("seg")));
        caller.start();
        Programs.until(
                "the call to wait or end", () -> caller.getState() == Thread.State.TIMED_WAITING || call.isDone());
        assertThat(call).isNotDone();
        long meanwhile = uids.counter("seg").getUID();
        registered.afterRestore(Core.getGlobalContext());
        assertThat(call.join()).isGreaterThan(meanwhile);
    }
}
