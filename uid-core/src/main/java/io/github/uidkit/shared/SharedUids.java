package io.github.uidkit.shared;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidCursor;
import io.github.uidkit.generator.UidSource;
import io.github.uidkit.internal.engine.Sharing;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.stores.Providers;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * A share in the one {@link Uids} that this class loader has for some settings. It is for code that a framework builds
 * many times, such as the tasks of a job. The last share to be closed closes the generators; so does the JVM's exit. Those on
 * a store in memory stay open until then.
 */
public final class SharedUids implements AutoCloseable {
    private static final Map<Map<String, String>, Open> OPEN = new HashMap<>();

    private final Map<String, String> keys;
    private final Open open;
    private boolean closed;

    private static final class Open {
        final Uids uids;
        final Thread atExit;
        final CompletableFuture<Boolean> closed = new CompletableFuture<>();
        int shares;
        boolean closing;

        Open(Map<String, String> keys) {
            Properties properties = new Properties();
            properties.putAll(keys);
            Uids.Builder builder = Uids.builder().startOnFirstUse();
            Collection<GeneratorSettings> generators = read(keys).generators().values();
            // The next task would find an empty store, and repeat the last one's IDs.
            shares = generators.stream()
                            .flatMap(each -> each.stores().values().stream())
                            .anyMatch(store -> Providers.reach(store) == StoreTraits.Reach.PROCESS)
                    ? 1
                    : 0;
            generators.stream()
                    .filter(each -> each.timed() != null || each.counted() != null)
                    .forEach(each -> builder.set(each.name().setting("ordering").substring("uid.".length()), "thread"));
            uids = builder.properties(properties).build();
            atExit = new Thread(uids::close, "uid-close");
            Runtime.getRuntime().addShutdownHook(atExit);
        }

        void close() {
            uids.close();
            try {
                Runtime.getRuntime().removeShutdownHook(atExit);
            } catch (IllegalStateException exiting) {
                // The hook finds nothing left to close.
            }
        }
    }

    private SharedUids(Map<String, String> keys, Open open) {
        this.keys = keys;
        this.open = open;
    }

    /**
     * Takes a share for the {@code uid.*} keys of a map. Each generator starts when it is first asked for. Tasks keep
     * no order between them, so {@code ordering} is {@code thread} unless it is set.
     */
    public static SharedUids acquire(Map<String, String> settings) {
        Map<String, String> keys = Map.copyOf(settings);
        CompletableFuture<Boolean> closed;
        synchronized (OPEN) {
            Open open = OPEN.computeIfAbsent(keys, Open::new);
            if (!open.closing) {
                open.shares++;
                return new SharedUids(keys, open);
            }
            closed = open.closed;
        }
        // The last generators may still hold what new ones would need, such as a fixed worker's lock.
        closed.join();
        return acquire(keys);
    }

    /** Checks a generator's settings, and returns its type. This reaches no store. */
    public static GeneratorType check(Map<String, String> settings, String name) {
        return checkCall(settings, name, false);
    }

    /** The same for a call that may give a key. */
    public static GeneratorType checkCall(Map<String, String> settings, String name, boolean withKey) {
        GeneratorSettings each = read(settings).of(name);
        Settings.refuse(each.startFaults());
        if (each.describe().gapFree()) {
            throw new UidSettingsException("The serial " + each.name()
                    + " is gap-free, so it needs the transaction that saves its document. Use another generator here.");
        }
        if (each.takesKey() != withKey) {
            throw new UidSettingsException("Generator " + each.name()
                    + (withKey
                            ? " takes no key. Leave it out."
                            : " needs a key, and this call gives none. In SQL, write uid('" + name + "', key)."));
        }
        return each.type();
    }

    /** Checks a call for IDs of a past time. This reaches no store. */
    public static void checkBackfill(Map<String, String> settings, String name, boolean withKey) {
        GeneratorSettings each =
                read(settings).of(name).require(Set.of(GeneratorType.CACHED, GeneratorType.SNOWFLAKE), "a backfill");
        if (each.takesKey() && !withKey) {
            throw new UidSettingsException("Generator " + each.name()
                    + " needs a key, and this call gives none. In SQL, write uid_at(time, '" + name + "', key).");
        }
        checkCall(settings, name, withKey);
    }

    /**
     * Checks the settings of an engine's job, and returns those that its tasks should use. Since hundreds of tasks may start
     * at once, {@code timeout} is a minute unless it is set.
     *
     * @param manyProcesses whether the job runs in several JVMs, which settings for one alone would not keep apart
     */
    public static Map<String, String> forJob(Map<String, String> settings, String name, boolean manyProcesses) {
        GeneratorSettings each = read(settings).of(name);
        if (manyProcesses) {
            Sharing.requireForCluster(each);
        }
        for (StoreSettings store : each.stores().values()) {
            if (store.url().matches("(?is).*(@|(pass|pwd)\\w*=).*")) {
                throw new UidSettingsException(
                        "The URL of " + store
                                + " has a login, which the engine would show on its web pages. Put it in uid.store.user and uid.store.password.");
            }
        }
        Map<String, String> forTasks = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        forTasks.putAll(settings);
        forTasks.keySet().removeIf(key -> !new Setting(key, "", 0).isOurs());
        forTasks.putIfAbsent("uid.timeout", "60s");
        return new HashMap<>(forTasks);
    }

    /** The layout of a time-based generator. This reaches no store, and needs none. */
    public static Layout layout(Map<String, String> settings, String name) {
        return requireNonNull(read(settings)
                        .of(name)
                        .require(Set.of(GeneratorType.CACHED, GeneratorType.SNOWFLAKE), "an ID's time")
                        .timed())
                .layout();
    }

    private static Settings read(Map<String, String> settings) {
        return Settings.read(
                settings.entrySet().stream()
                        .map(each -> new Setting(each.getKey(), each.getValue(), 0))
                        .toList(),
                null,
                Map.of(),
                false);
    }

    /** The generators. Close this share, not them. */
    public Uids uids() {
        return open.uids;
    }

    /** One task's way to a generator's 64-bit IDs: a cursor, unless the settings ask for one order across the process. */
    public UidCursor cursor(String name) {
        UidSource numbers = open.uids.unstable().numbers(name);
        String ordering = SettingName.fold(new GeneratorName(name).setting("ordering"));
        boolean ordered = keys.entrySet().stream()
                .anyMatch(each -> SettingName.fold(each.getKey()).equals(ordering)
                        && each.getValue().strip().equalsIgnoreCase("process"));
        return ordered ? numbers::getUID : numbers.cursor();
    }

    /** Gives up the share. It may be called again. */
    @Override
    public void close() {
        synchronized (OPEN) {
            if (closed) {
                return;
            }
            closed = true;
            if (--open.shares > 0) {
                return;
            }
            open.closing = true;
        }
        try {
            open.close();
        } finally {
            synchronized (OPEN) {
                OPEN.remove(keys);
            }
            open.closed.complete(true);
        }
    }
}
