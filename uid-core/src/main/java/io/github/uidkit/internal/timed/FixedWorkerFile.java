package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Terms;
import io.github.uidkit.internal.runtime.DurableFiles;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.LockFile;
import io.github.uidkit.internal.stores.HeapStore;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerRow;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The one-row store behind a {@code fixed} worker, so that it runs on the same protocol as a leased one.
 *
 * <p>Holding the file's lock proves that the last holder is gone, so the row is first shown as released. A missing file
 * is shown as if that holder had borrowed all it could. The file is a properties file in format 1: {@code format},
 * {@code terms} and {@code mark}.
 */
public final class FixedWorkerFile extends HeapStore {
    private static final Set<String> HELD_IN_JVM = ConcurrentHashMap.newKeySet();
    private static final String FORMAT = "1";

    private final GeneratorName name;
    private final TimedSettings settings;
    private final TickClock clock;
    private final String id;
    private final Path file;
    private boolean held;
    private @Nullable LockFile lock;

    public FixedWorkerFile(GeneratorName name, TimedSettings settings, TickClock clock) {
        super(new Contents());
        this.name = name;
        this.settings = settings;
        this.clock = clock;
        id = id(name, settings);
        file = path(name, settings);
    }

    private static String id(GeneratorName name, TimedSettings settings) {
        return name.scope() + "-" + settings.datacenter() + "-" + settings.low();
    }

    static Path path(GeneratorName name, TimedSettings settings) {
        return settings.stateDir().resolve(id(name, settings) + ".worker");
    }

    @Override
    public void prepare() {
        if (lock != null) {
            return;
        }
        held = held || HELD_IN_JVM.add(id);
        if (!held) {
            throw taken("in this JVM. Share one Uids");
        }
        boolean opened = false;
        try {
            lock = LockFile.tryLock(settings.stateDir(), id + ".lock");
            if (lock == null) {
                throw taken("by another process on this host. Stop that process");
            }
            WorkerRow row =
                    new WorkerRow(settings.low(), 1, "", Files.exists(file) ? readMark() : clock.limitTick(), "", 0);
            contents.rows(settings.pool(name)).put(row.worker(), row);
            opened = true;
        } catch (IOException e) {
            throw new UidSettingsException(
                    "Cannot keep " + file + ": " + e + ". Set " + name.setting("worker.state-dir")
                            + " to a local directory that this process may write.",
                    e);
        } finally {
            if (!opened) {
                close();
            }
        }
    }

    private UidSettingsException taken(String where) {
        return new UidSettingsException("Worker " + settings.low() + " of " + name + " is already in use " + where
                + ", or set another " + name.setting("worker.id") + ".");
    }

    private long readMark() throws IOException {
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
        Terms.requireSame(name, state.getProperty("terms", ""), settings.terms(), file);
        return Long.parseLong(mark);
    }

    @Override
    public StoreTraits traits() {
        return new StoreTraits(
                StoreTraits.Reach.HOST,
                StoreTraits.Assurance.sound("Each write replaces the file whole, and waits for the disk."),
                StoreTraits.Assurance.sound("It has no failover."));
    }

    /** Only this process writes, so every write applies. */
    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        Path draft = file.resolveSibling(id + ".draft");
        try {
            Files.writeString(
                    draft,
                    "format=" + FORMAT + "\nterms=" + settings.terms() + "\nmark="
                            + writes.get(0).row().mark() + "\n");
            DurableFiles.replace(draft, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return super.writeRows(writes);
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            lock = null;
            if (held) {
                HELD_IN_JVM.remove(id);
            }
            held = false;
        }
    }
}
