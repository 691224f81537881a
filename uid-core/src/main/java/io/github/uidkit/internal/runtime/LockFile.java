package io.github.uidkit.internal.runtime;

import io.github.uidkit.internal.text.Durations;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An exclusive lock among the processes of a host, which the system frees when its holder dies.
 *
 * <p>POSIX drops a process's lock when it closes any descriptor of the file, so a rival in the same JVM must be turned
 * away before it opens one. The JVM-wide claim is a system property, because two copies of this class in different
 * class loaders share nothing else.
 */
public final class LockFile implements AutoCloseable {
    private final String claim;
    private final FileChannel channel;

    private LockFile(String claim, FileChannel channel) {
        this.claim = claim;
        this.channel = channel;
    }

    /** Takes the lock, creating its directory if need be; null if somebody has it. */
    public static @Nullable LockFile tryLock(Path directory, String name) throws IOException {
        Path file = (Files.isDirectory(directory) ? directory : Files.createDirectories(directory))
                .toRealPath()
                .resolve(name);
        String claim = "io.github.uidkit.lock:" + file;
        if (System.getProperties().putIfAbsent(claim, "held") != null) {
            return null;
        }
        boolean locked = false;
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = channel.tryLock() != null;
            return locked ? new LockFile(claim, channel) : null;
        } finally {
            if (!locked) {
                release(claim, channel);
            }
        }
    }

    /**
     * Waits for the lock. Each holder replaces the guarded file when it has done, so a changing file shows that the queue is
     * moving, and the wait goes on.
     *
     * @throws IOException if the file does not change within the timeout
     */
    public static LockFile await(Path guarded, String name, Duration timeout) throws IOException {
        Path directory = Objects.requireNonNull(guarded.getParent());
        long sinceNanos = System.nanoTime();
        long seen = guarded.toFile().lastModified();
        LockFile lock;
        while ((lock = tryLock(directory, name)) == null) {
            long modified = guarded.toFile().lastModified();
            if (modified != seen) {
                seen = modified;
                sinceNanos = System.nanoTime();

            } else if (System.nanoTime() - sinceNanos > timeout.toNanos()) {
                throw new IOException(
                        "another process has held " + directory.resolve(name) + " for " + Durations.format(timeout));
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2_000_000, 15_000_000));
        }
        return lock;
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            release(claim, channel);
        }
    }

    private static void release(String claim, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            System.clearProperty(claim);
        }
    }
}
