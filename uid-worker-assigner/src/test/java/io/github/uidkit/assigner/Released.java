package io.github.uidkit.assigner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A running service of an earlier release, whose uid.jar the property {@code released.jar} names. */
final class Released implements AutoCloseable {
    private final int port = Programs.freePort();
    private final Process process;

    Released(Properties settings, String... options) throws IOException {
        String jar = System.getProperty("released.jar", "");
        if (jar.isEmpty()) {
            throw Programs.missing("The last release's uid.jar (-Dreleased.jar)");
        }
        List<String> command =
                new ArrayList<>(List.of("java", "-XX:TieredStopAtLevel=1", "-jar", jar, "serve", "--port", "" + port));
        command.addAll(List.of(options));
        settings.forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            Programs.until("the old service", () -> catchThrowable(() -> get("/health")) == null);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** New IDs, each with the generator's name before it. */
    List<String> next(String name, int count) {
        return get("/v1/ids/" + name + "?count=" + count)
                .lines()
                .map(id -> name + id)
                .toList();
    }

    private String get(String path) {
        try {
            URLConnection connection =
                    URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
            connection.setRequestProperty("Accept", "text/plain");
            return new String(connection.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
