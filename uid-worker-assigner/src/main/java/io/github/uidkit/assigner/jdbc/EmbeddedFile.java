package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.platform.DurableFiles;
import io.github.uidkit.platform.LockFile;
import io.github.uidkit.text.Durations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * The {@code embedded} store: an H2 file that a host's processes take turns at, with no listening socket.
 *
 * <p>H2 can roll back synced commits when it recovers a crashed file, so it is never given one. Each call locks the
 * directory and works on a copy; a write replaces the file by a rename only after H2 has closed the copy cleanly.
 */
final class EmbeddedFile implements Connections {
    private final Path directory;
    private final Duration timeout;
    private final Opener h2;

    EmbeddedFile(Path directory, Duration timeout) {
        this.directory = directory;
        this.timeout = timeout;
        String url = "jdbc:h2:retry:" + directory.resolve("uid-work")
                + ";WRITE_DELAY=0;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE";
        h2 = new DriverOpener(url, "", timeout);
        if (Files.exists(directory) && !(Files.isDirectory(directory) && Files.isWritable(directory))) {
            throw new UidSettingsException("The embedded store cannot write to " + directory
                    + ". Set uid.store.url=embedded:DIR to a local directory that it may.");
        }
    }

    @Override
    public <T> T use(boolean writes, Work<T> work) throws SQLException, IOException {
        Path file = directory.resolve("uid.mv.db");
        Path copy = directory.resolve("uid-work.mv.db");
        LockFile lock = lock();
        try (lock) {
            Files.deleteIfExists(copy);
            if (!Files.notExists(file)) {
                Files.copy(file, copy);
            }
            T result;
            try (Connection connection = h2.open();
                    Statement statement = connection.createStatement()) {
                result = work.on(connection);
                if (writes) {
                    statement.execute("CHECKPOINT SYNC");
                }
            }
            if (writes) {
                DurableFiles.replace(copy, file);
            } else {
                Files.delete(copy);
            }
            return result;
        }
    }

    private LockFile lock() throws IOException {
        long start = System.nanoTime();
        LockFile lock = LockFile.tryLock(directory, "uid.lock");
        while (lock == null) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                throw new IOException("another process has held " + directory.resolve("uid.lock") + " for "
                        + Durations.format(timeout));
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2_000_000, 15_000_000));
            lock = LockFile.tryLock(directory, "uid.lock");
        }
        return lock;
    }

    @Override
    public void close() {
        // Nothing stays open between calls.
    }
}
