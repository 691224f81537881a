package io.github.uidkit.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A wall clock for another process, which libfaketime keeps at an offset from the true one. */
public final class FakeClock {
    /** The process sees a new offset within this time. */
    public static final long NOTICED_MILLIS = 2100;

    private final Path file;

    public FakeClock() {
        try {
            // A server may run as another user.
            Path directory = Files.setPosixFilePermissions(
                    Files.createTempDirectory("uid-clock-"), PosixFilePermissions.fromString("rwxr-xr-x"));
            file = directory.resolve("clock");
            directory.toFile().deleteOnExit();
            file.toFile().deleteOnExit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        set(0);
    }

    public void set(int offsetSeconds) {
        try {
            Path next = Files.writeString(
                    file.resolveSibling("clock.next"), String.format(Locale.ROOT, "%+d%n", offsetSeconds));
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The variables with which to start the process. */
    public Map<String, String> environment() {
        String library = Stream.of(Programs.under("/usr/lib", "/faketime/libfaketimeMT.so.1"))
                .filter(path -> Files.exists(Path.of(path)))
                .findFirst()
                .orElseThrow(() -> Programs.missing("libfaketime"));
        return Map.of(
                "LD_PRELOAD", library,
                "FAKETIME_TIMESTAMP_FILE", file.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
    }
}
