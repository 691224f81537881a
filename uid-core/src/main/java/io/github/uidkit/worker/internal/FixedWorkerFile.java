package io.github.uidkit.worker.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.DurableFiles;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.LockFile;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import io.github.uidkit.store.internal.OpenStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The one-row table behind a {@code fixed} worker, so that it runs on the same protocol as a leased one.
 *
 * <p>Holding the file's lock proves that the last holder is gone, so the row is first shown as released. A missing file
 * is shown as if that holder had borrowed all it could. The file is a properties file in format 1: {@code format},
 * {@code terms} and {@code mark}.
 */
final class FixedWorkerFile implements WorkerTable, AutoCloseable {
    private static final Set<String> HELD_IN_JVM = ConcurrentHashMap.newKeySet();
    private static final String FORMAT = "1";

    private final String id;
    private final Path file;
    private final String terms;
    private final LockFile lock;
    private WorkerRow row;

    private FixedWorkerFile(String id, Path file, String terms, LockFile lock, WorkerRow row) {
        this.id = id;
        this.file = file;
        this.terms = terms;
        this.lock = lock;
        this.row = row;
    }

    static FixedWorkerFile open(GeneratorName name, TimedSettings settings, TickClock clock) {
        String id = name.scope() + "-" + settings.datacenter() + "-" + settings.low();
        Path file = settings.stateDir().resolve(id + ".worker");
        if (!HELD_IN_JVM.add(id)) {
            throw taken(name, settings, "in this JVM. Share one Uids");
        }
        boolean opened = false;
        LockFile lock = null;
        try {
            lock = LockFile.tryLock(settings.stateDir(), id + ".lock");
            if (lock == null) {
                throw taken(name, settings, "by another process on this host. Stop that process");
            }
            long mark = Files.exists(file) ? readMark(name, file, settings.terms()) : clock.limitTick();
            opened = true;
            return new FixedWorkerFile(
                    id, file, settings.terms(), lock, new WorkerRow(settings.low(), 1, "", mark, "", 0));
        } catch (IOException e) {
            throw new UidSettingsException(
                    "Cannot keep " + file + ": " + e + ". Set " + name.key("worker.state-dir")
                            + " to a local directory that this process may write.",
                    e);
        } finally {
            if (!opened) {
                unlock(id, lock);
            }
        }
    }

    private static UidSettingsException taken(GeneratorName name, TimedSettings settings, String where) {
        return new UidSettingsException("Worker " + settings.low() + " of " + name + " is already in use " + where
                + ", or set another " + name.key("worker.id") + ".");
    }

    private static long readMark(GeneratorName name, Path file, String terms) throws IOException {
        Properties state = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            state.load(in);
        }
        String mark = state.getProperty("mark", "");
        if (!FORMAT.equals(state.getProperty("format")) || !mark.matches("-?\\d{1,18}")) {
            throw new UidSettingsException(
                    file
                            + " is damaged or from a newer UidKit. Upgrade; or, once the clock is past every ID that this worker issued, delete it.");
        }
        OpenStore.requireSame(name, state.getProperty("terms", ""), terms, file.toString());
        return Long.parseLong(mark);
    }

    @Override
    public List<WorkerRow> read(long low, long high) {
        return List.of(row);
    }

    @Override
    public boolean compareAndSet(WorkerRow next, @Nullable WorkerClaim claim) {
        if (next.version() != row.version() + 1) {
            return false;
        }
        Path draft = file.resolveSibling(id + ".draft");
        try {
            Files.writeString(draft, "format=" + FORMAT + "\nterms=" + terms + "\nmark=" + next.mark() + "\n");
            DurableFiles.replace(draft, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        row = next;
        return true;
    }

    @Override
    public List<WorkerClaim> claims(long worker) {
        return List.of();
    }

    @Override
    public void close() {
        unlock(id, lock);
    }

    private static void unlock(String id, @Nullable LockFile lock) {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD_IN_JVM.remove(id);
        }
    }
}
