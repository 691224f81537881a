package io.github.uidkit.servers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Finds and runs installed programs. */
public final class Programs {
    private static final Set<Integer> GIVEN_PORTS = ConcurrentHashMap.newKeySet();

    private Programs() {}

    /** Looks on the PATH and in the given directories. A missing program fails the test. */
    public static Path find(String program, String... directories) {
        refuseInPlainBuild(program);
        return Stream.concat(
                        Stream.of(directories), Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> missing(program));
    }

    /** A program that Debian does not have, whose path an environment variable gives. */
    public static String named(String variable, String what) {
        refuseInPlainBuild(what);
        String path = System.getenv(variable);
        if (path == null) {
            throw new IllegalStateException("Set " + variable + " to " + what + "; .ci/run shows how to install it.");
        }
        return path;
    }

    public static RuntimeException missing(String what) {
        return new IllegalStateException(what + " is not installed; .ci/run shows how to install it.");
    }

    /** Fails a test that lacks its tag on every machine, and not only on one that lacks the program. */
    private static void refuseInPlainBuild(String what) {
        if (Build.current() == Build.PLAIN) {
            throw new IllegalStateException("This test needs " + what + ", but the plain build may need only Java."
                    + " Add @Tag(\"full\") to the test and run it with -Pfull, or use Kind.H2 or Kind.EMBEDDED.");
        }
    }

    /** The directories inside one, newest version first, each with a suffix. */
    public static String[] under(String parent, String suffix) {
        File[] children = new File(parent).listFiles(File::isDirectory);
        return Stream.of(children == null ? new File[0] : children)
                .map(child -> child + suffix)
                .sorted(Comparator.reverseOrder())
                .toArray(String[]::new);
    }

    /** Runs a program to its end, and returns what it printed. */
    public static String run(List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(new File(System.getProperty("java.io.tmpdir")))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The command that runs a class in a new JVM with this one's class path, tuned to start quickly. */
    public static List<String> java(String mainClass, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass));
        command.addAll(List.of(arguments));
        return command;
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            // The program that was given a port may not have bound it yet.
            return GIVEN_PORTS.add(socket.getLocalPort()) ? socket.getLocalPort() : freePort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void delete(Path directory) {
        try (Stream<Path> files = Files.exists(directory) ? Files.walk(directory) : Stream.empty()) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits up to a minute for something that should take moments. */
    public static void until(String what, BooleanSupplier done) {
        for (long start = System.nanoTime(); !done.getAsBoolean(); LockSupport.parkNanos(20_000_000)) {
            if (System.nanoTime() - start > TimeUnit.MINUTES.toNanos(1)) {
                throw new IllegalStateException("Waited a minute for " + what);
            }
        }
    }
}
