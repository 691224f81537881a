package io.github.uidkit.assigner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A process of the last release and a new one go through a failover together. */
class MixedReleasesTest {
    private static final List<String> TYPES = List.of("cached", "segment", "counter");

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "REDIS"})
    void eitherMayRecoverFirstAndTheOldReleaseGoesOnAlone(Lossy.Way way) throws Exception {
        int port = Programs.freePort();
        List<String> ids = new ArrayList<>();
        try (Lossy store = way.start()) {
            Properties settings = store.settings(
                    "timeout=30s",
                    "generators.cached.type=cached",
                    "generators.segment.type=segment",
                    "generators.counter.type=counter");
            Process old = new ProcessBuilder(Released.command(settings, "serve", "--port", "" + port))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Runnable fromOld = () -> TYPES.forEach(
                    type -> get(port, "/v1/ids/" + type + "?count=20").lines().forEach(id -> ids.add(type + id)));
            try (Uids uids = Uids.from(settings)) {
                Runnable fromNew =
                        () -> TYPES.forEach(type -> uids.next(type, 20, "").forEach(id -> ids.add(type + id)));
                Programs.until("the old service", () -> catchThrowable(() -> get(port, "/health")) == null);
                store.beginToLose();
                List<Runnable> both = way == Lossy.Way.MARIADB ? List.of(fromOld, fromNew) : List.of(fromNew, fromOld);
                both.forEach(Runnable::run);
                store.lose();
                IntStream.range(0, 10).forEach(round -> both.forEach(Runnable::run));
                assertThat(uids.status("counter").orElseThrow().recoveries())
                        .as("neither recovers from the other")
                        .isOne();
            } finally {
                old.destroyForcibly().waitFor();
            }
            TYPES.forEach(type -> Programs.run(Released.command(settings, "next", "--count", "20", "--name", type))
                    .lines()
                    .filter(line -> line.matches("\\d+"))
                    .forEach(id -> ids.add(type + id)));
        }
        assertThat(ids).hasSize(23 * 60).doesNotHaveDuplicates();
    }

    private static String get(int port, String path) {
        try {
            URLConnection connection =
                    URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
            connection.setRequestProperty("Accept", "text/plain");
            return new String(connection.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
