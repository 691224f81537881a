package io.github.uidkit.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A server process with its data in a temporary directory. It is stopped at the JVM's exit if not before. */
public abstract class Server implements AutoCloseable {
    static final String PASSWORD = "s3cret-Pw";
    static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    final Path directory;
    final int port;

    private final AtomicInteger stores = new AtomicInteger();
    private @Nullable Process process;
    private boolean initialised;

    /** When it may be started again. MariaDB tells one run of itself from the next only by the second in which each began. */
    private long nextStartNanos = System.nanoTime();

    private Map<String, String> environment = Map.of();

    Server() {
        this(Programs.freePort());
    }

    Server(int port) {
        try {
            directory = Files.createTempDirectory("uid-server-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.port = port;
    }

    /** Prepares the data directory. */
    void initialise() {}

    /** The server's command line, or none if the store needs no server. */
    abstract List<String> command();

    /** Throws unless the server answers. */
    abstract void ping() throws Exception;

    abstract Address create(int number);

    /** Writes a file in the server's directory. */
    final Path write(String name, String text) {
        try {
            return Files.writeString(directory.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new, empty store on this server. */
    public final Address fresh() {
        return create(stores.incrementAndGet());
    }

    /** Gives the server another wall clock from its next start on. */
    public final synchronized void useClock(FakeClock clock) {
        environment = clock.environment();
    }

    /** Starts the server, on the same port and data if it ran before, and waits until it answers. */
    public final synchronized void start() {
        if (!initialised) {
            Runtime.getRuntime().addShutdownHook(new Thread(this::close));
            initialise();
            initialised = true;
        }
        if (command().isEmpty()) {
            return;
        }
        while (System.nanoTime() < nextStartNanos) {
            LockSupport.parkNanos(nextStartNanos - System.nanoTime());
        }
        Path log = directory.resolve("server.log");
        Exception last = null;
        for (long start = System.nanoTime(); System.nanoTime() - start < 60e9; LockSupport.parkNanos(50_000_000)) {
            try {
                if (process == null || !process.isAlive()) {
                    process = new ProcessBuilder(withEnvironment(command()))
                            .directory(directory.toFile())
                            .redirectErrorStream(true)
                            .redirectOutput(log.toFile())
                            .start();
                }
                ping();
                nextStartNanos = System.nanoTime() + 1_000_000_000;
                return;
            } catch (Exception e) {
                last = e;
            }
        }
        throw new IllegalStateException(command() + " did not start: " + Programs.read(log), last);
    }

    /** The variables are set after any change of user, since libfaketime makes a semaphore that only its first user may open. */
    private List<String> withEnvironment(List<String> command) {
        List<String> env = new ArrayList<>(List.of("env"));
        environment.forEach((name, value) -> env.add(name + "=" + value));
        List<String> words = new ArrayList<>(command);
        List<String> changeOfUser = Postgres.unprivileged();
        words.addAll(
                Collections.indexOfSubList(command, changeOfUser) == 0 ? changeOfUser.size() : 0,
                environment.isEmpty() ? List.of() : env);
        return words;
    }

    /** Ends the server and its children as {@code kill -9} does. */
    public final synchronized void kill() {
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
            process = null;
        }
    }

    /** Copies the server's files while it is down, as a backup of its disk does. The action puts them back. */
    public final Runnable copyFiles() {
        String copy = directory.resolve("copy").toString();
        String data = directory.resolve("data").toString();
        whileDown(List.of("cp", "-a", data, copy));
        return () -> whileDown(List.of("sh", "-c", "rm -r \"$1\" && mv \"$2\" \"$1\"", "sh", data, copy));
    }

    /** Runs a command on the server's files. The server is stopped as by a crash, and then started again. */
    final void whileDown(List<String> command) {
        shutDown();
        kill();
        Programs.run(command);
        start();
    }

    /** Frees what a kill would leave behind. */
    void shutDown() {}

    @Override
    public final synchronized void close() {
        if (process != null) {
            shutDown();
        }
        kill();
        try {
            // A hundred databases take longer to delete than a test JVM is given to exit.
            new ProcessBuilder("rm", "-rf", directory.toString()).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
