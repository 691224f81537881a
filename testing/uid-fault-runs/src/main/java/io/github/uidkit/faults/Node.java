package io.github.uidkit.faults;

import io.github.uidkit.servers.FakeClock;
import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An {@link Issuer} as its parent sees it: a process to kill, pause and mislead about the time. */
final class Node {
    private final Path directory;
    private final Process process;
    private final FakeClock clock = new FakeClock();
    private final Map<String, Journal> journals = new LinkedHashMap<>();

    /** Starts the process, under libfaketime if it is given a clock offset in seconds. */
    Node(Path parent, Properties settings, List<String> generators, @Nullable Integer clockOffset) throws IOException {
        directory = Files.createTempDirectory(parent, "node");
        Path file = directory.resolve("uid.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        generators.forEach(name -> journals.put(name, new Journal(directory.resolve(name))));
        List<String> command = Programs.java(Issuer.class.getName(), file.toString(), directory.toString());
        command.addAll(generators);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile());
        if (clockOffset != null) {
            setClock(clockOffset);
            builder.environment().putAll(clock.environment());
        }
        process = builder.start();
    }

    /** Steps the process's wall clock, which it notices within two seconds. */
    void setClock(int offsetSeconds) {
        clock.set(offsetSeconds);
    }

    /** Waits until every generator has served calls that began after this one. */
    void awaitProgress() {
        awaitProgress(journals.keySet());
    }

    void awaitProgress(Collection<String> names) {
        names.forEach(name -> {
            Journal journal = journal(name);
            int before = journal.count();
            Programs.until(name + " to issue IDs", () -> {
                if (!process.isAlive()) {
                    throw new IllegalStateException("The process ended: " + log());
                }
                return journal.count() > before + 1;
            });
        });
    }

    Journal journal(String name) {
        return Objects.requireNonNull(journals.get(name));
    }

    void signal(String name) {
        Programs.run(List.of("sh", "-c", "kill -" + name + " " + process.pid()));
    }

    void kill() {
        process.toHandle().destroyForcibly();
        exitCode();
    }

    int exitCode() {
        return process.onExit().orTimeout(1, TimeUnit.MINUTES).join().exitValue();
    }

    String log() {
        return Programs.read(directory.resolve("log"));
    }

    void delete() {
        Programs.delete(directory);
    }
}
