package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.DurableFiles;
import io.github.uidkit.internal.runtime.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Connections to the file of the {@link EmbeddedStore}. A host's processes take turns at the file, and no socket is opened.
 *
 * <p>When H2 recovers a file after a crash, it can roll back commits that were synced. So it never opens the real file, and each
 * call works on a copy. A write locks the directory, and renames its copy over the file once H2 has closed it cleanly. A read
 * takes no lock, so a process that is still loading H2's classes holds up no other.
 */
final class EmbeddedFile implements Connections {
    private static final String FILE = "uid.mv.db";
    private static final String COPY = "uid-work.mv.db";

    /** A process's first writes are slow, as they load much of H2. So this many are first run on a throwaway copy, without the lock. */
    private static final int REHEARSALS = 2;

    private final Path directory;
    private final Duration timeout;
    private final DriverOpener h2;
    private int rehearsals;

    /** The connection to the copy on which every call works, while {@link #keepOpen} runs. */
    private @Nullable Connection kept;

    EmbeddedFile(Path directory, Duration timeout) {
        this.directory = directory;
        this.timeout = timeout;
        h2 = opener(directory, timeout);
        if (Files.exists(directory) && !(Files.isDirectory(directory) && Files.isWritable(directory))) {
            throw new UidSettingsException("The embedded store cannot write to " + directory
                    + ". Set uid.store.url=embedded:DIR to a local directory that it may.");
        }
    }

    static boolean existsIn(Path directory) {
        return Files.exists(directory.resolve(FILE));
    }

    private static DriverOpener opener(Path directory, Duration timeout) {
        return new DriverOpener(
                "jdbc:h2:retry:" + directory.resolve("uid-work")
                        + ";WRITE_DELAY=0;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE",
                "",
                timeout,
                self -> self.connect("", "", new Properties()));
    }

    @Override
    public <T> T use(boolean writes, Work<T> work) throws SQLException, IOException {
        if (kept != null) {
            return work.on(kept);
        }
        if (!writes) {
            return read(work);
        }
        if (rehearsals < REHEARSALS) {
            rehearsals++;
            read(work);
        }
        return write(work);
    }

    /** Has all the calls of some work share one copy of the file. None of their writes is kept unless the work returns. */
    void keepOpen(Runnable work) throws SQLException, IOException {
        write(connection -> {
            kept = connection;
            try (Statement statement = connection.createStatement()) {
                // The copy is synced at the end, so its commits need not each reach the file.
                statement.execute("SET WRITE_DELAY 1000");
                work.run();
                return true;
            } finally {
                kept = null;
            }
        });
    }

    private <T> T write(Work<T> work) throws SQLException, IOException {
        LockFile lock = LockFile.await(directory.resolve(FILE), "uid.lock", timeout);
        try (lock) {
            Path copy = copyTo(directory);
            T result;
            try (Connection connection = h2.open();
                    Statement statement = connection.createStatement()) {
                result = work.on(connection);
                statement.execute("CHECKPOINT SYNC");
            }
            DurableFiles.replace(copy, directory.resolve(FILE));
            return result;
        }
    }

    private <T> T read(Work<T> work) throws SQLException, IOException {
        Path own = Files.createTempDirectory("uid-read-");
        try {
            copyTo(own);
            try (Connection connection = opener(own, timeout).open()) {
                return work.on(connection);
            }
        } finally {
            Files.deleteIfExists(own.resolve(COPY));
            Files.delete(own);
        }
    }

    /** No lock is needed: the file is replaced by a rename, so it cannot change while it is being copied. */
    private Path copyTo(Path place) throws IOException {
        Path copy = place.resolve(COPY);
        Files.deleteIfExists(copy);
        if (!Files.notExists(directory.resolve(FILE))) {
            Files.copy(directory.resolve(FILE), copy);
        }
        return copy;
    }

    @Override
    public void close() {
        // Nothing stays open between calls.
    }
}
