package io.github.uidkit.internal.engine;

import io.github.uidkit.internal.admission.Looks;
import io.github.uidkit.internal.check.Checks;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.stores.Failures;
import io.github.uidkit.internal.stores.Providers;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Reach;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores that generators use. Those with equal settings are one store: one thread and one connection. */
final class OpenStores {

    private final Platform platform;
    private final Function<StoreSettings, BatchStore> opener;
    private final Map<StoreSettings, StoreLoop> open = new LinkedHashMap<>();
    private final List<StoreLoop> files = new ArrayList<>();
    private final Map<String, Executor> assignerThreads = new HashMap<>();
    private @Nullable Executor localThread;
    private boolean suspended;

    OpenStores(Platform platform, Function<StoreSettings, BatchStore> opener) {
        this.platform = platform;
        this.opener = opener;
    }

    /** How far a store reaches, by its own answer if it has given one. This does no I/O. */
    synchronized Reach reach(StoreSettings settings) {
        return Optional.ofNullable(open.get(settings))
                .flatMap(loop -> loop.policy().lastKnown())
                .map(StoreTraits::reach)
                .orElseGet(() -> Providers.reach(settings));
    }

    synchronized StoreLoop get(StoreSettings settings) {
        return open.computeIfAbsent(settings, unused -> {
            Failures failures = new Failures(settings);
            try {
                return opened(new StoreLoop(
                        platform,
                        opener.apply(settings),
                        failures,
                        platform.newThread("uid-store"),
                        settings.trustDurability(),
                        new Looks(platform, timeout -> opener.apply(withTimeout(settings, timeout))),
                        this::warn));
            } catch (RuntimeException | LinkageError e) {
                throw failures.classify(e);
            }
        });
    }

    private void warn(StoreLoop loop, OptionalLong storeMillis) {
        Checks.warnOf(loop, platform, storeMillis);
    }

    private static StoreSettings withTimeout(StoreSettings store, Duration timeout) {
        return new StoreSettings(
                store.url(),
                store.user(),
                store.password(),
                store.passwordFile(),
                store.dataSource(),
                store.createSchema(),
                store.trustDurability(),
                timeout);
    }

    /** The thread of a name's own {@code WorkerIdAssigner}, or of its backfill, which may block for as long as it likes. */
    synchronized Executor assignerThread(GeneratorName name) {
        return assignerThreads.computeIfAbsent(name.scope(), unused -> platform.newThread("uid-assigner"));
    }

    /** The one thread of all fixed workers' files. */
    private Executor localThread() {
        localThread = localThread == null ? platform.newThread("uid-store") : localThread;
        return localThread;
    }

    /** A loop for one generator's worker file. */
    synchronized StoreLoop local(BatchStore file) {
        files.removeIf(StoreLoop::isClosed);
        files.add(opened(new StoreLoop(
                platform,
                file,
                new Failures("the source of worker numbers"),
                localThread(),
                false,
                Looks.withoutStore(platform),
                this::warn)));
        return files.get(files.size() - 1);
    }

    /** Closes a loop if it was one generator's own, so that its file's lock goes with it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
    synchronized void release(StoreLoop loop) {
        if (files.contains(loop)) {
            loop.close();
        }
    }

    /** A store that is first asked for during a checkpoint does nothing until the restore. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its thread has nothing else to do yet.
    private StoreLoop opened(StoreLoop loop) {
        if (suspended) {
            loop.suspend();
        }
        return loop;
    }

    /** Has each store that is opened from now on begin suspended, and returns those that are open. */
    synchronized List<StoreLoop> suspend() {
        suspended = true;
        return all();
    }

    synchronized void resume() {
        suspended = false;
        all().forEach(StoreLoop::resume);
    }

    private List<StoreLoop> all() {
        return Stream.concat(open.values().stream(), files.stream())
                .filter(loop -> !loop.isClosed())
                .toList();
    }

    /** Closes every store. Each event says whether that store was given back all that its generators held. */
    synchronized List<CompletableFuture<Boolean>> close() {
        return Stream.concat(open.values().stream(), files.stream())
                .map(StoreLoop::close)
                .toList();
    }
}
