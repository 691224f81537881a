package io.github.uidkit.engine;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.internal.Failures;
import io.github.uidkit.store.internal.HeapStore;
import io.github.uidkit.store.internal.StoreClient;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores that generators use. Those with equal settings are one store: one thread and one connection. */
final class OpenStores {
    private static final String MEMORY = "memory";

    private final Platform platform;
    private final Function<StoreSettings, Store> opener;
    private final Map<StoreSettings, StoreClient> open = new LinkedHashMap<>();
    private @Nullable Executor localThread;

    OpenStores(Platform platform, Function<StoreSettings, Store> opener) {
        this.platform = platform;
        this.opener = opener;
    }

    /** Finds the provider for a store on the class path. */
    static Store fromProvider(StoreSettings settings) {
        if (settings.url().equalsIgnoreCase(MEMORY)) {
            return new HeapStore(new HeapStore.Contents());
        }
        List<StoreProvider> providers = Stream.of(
                        ServiceLoader.load(StoreProvider.class),
                        ServiceLoader.load(StoreProvider.class, StoreProvider.class.getClassLoader()))
                .flatMap(ServiceLoader::stream)
                .map(ServiceLoader.Provider::get)
                .toList();
        return providers.stream()
                .filter(provider -> provider.accepts(settings))
                .findFirst()
                .orElseThrow(() -> new UidSettingsException("No kind of store is known for " + settings + ". "
                        + (providers.isEmpty()
                                ? "Add io.github.uidkit:uid-worker-assigner to your dependencies."
                                : "Use jdbc:..., redis://..., zookeeper://..., embedded or embedded:DIR.")))
                .open(settings);
    }

    synchronized StoreClient get(StoreSettings settings) {
        return open.computeIfAbsent(settings, unused -> {
            Failures failures = new Failures(settings);
            try {
                return new StoreClient(
                        platform, opener.apply(settings), failures, () -> platform.newThread("uid-store"));
            } catch (RuntimeException | LinkageError e) {
                throw failures.classify(e);
            }
        });
    }

    /** A store of one generator's own: a worker file, or an empty one that lends its thread. All share one thread. */
    synchronized StoreClient local(Store store) {
        Executor thread = localThread == null ? platform.newThread("uid-store") : localThread;
        localThread = thread;
        return new StoreClient(platform, store, new Failures("the source of worker numbers"), () -> thread);
    }

    /** Closes each store once its thread has run what is queued. */
    synchronized CompletableFuture<?> close() {
        return Futures.each(open.values(), StoreClient::close);
    }
}
