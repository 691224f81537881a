package io.github.uidkit.platform;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
