package io.github.uidkit.config.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.Host;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.runtime.Secrets;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.internal.OpenStore;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores that generators use. Those with equal settings are one store: one thread and one connection. */
final class OpenStores {
    private final Host host;
    private final Function<StoreSettings, Store> opener;
    private final Map<StoreSettings, OpenStore> open = Collections.synchronizedMap(new LinkedHashMap<>());
    private @Nullable Lane local;

    OpenStores(Host host, Function<StoreSettings, Store> opener) {
        this.host = host;
        this.opener = opener;
    }

    /** Finds the provider for a store on the class path. */
    static Store fromProvider(StoreSettings settings) {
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

    OpenStore get(StoreSettings settings) {
        return open.computeIfAbsent(settings, unused -> {
            Lane lane = new Lane(host, settings.toString(), new Secrets(settings.url(), settings.password()));
            try {
                return new OpenStore(opener.apply(settings), lane);
            } catch (RuntimeException e) {
                throw lane.explain(e);
            }
        });
    }

    /** The lane for worker files and users' own assigners. */
    synchronized Lane local() {
        if (local == null) {
            local = new Lane(host, "the source of worker numbers", new Secrets("", ""));
        }
        return local;
    }

    /** Closes each store once its lane has run what is queued. */
    List<CompletableFuture<Boolean>> close() {
        return List.copyOf(open.values()).stream()
                .map(each -> each.lane().submit(() -> {
                    each.store().close();
                    return true;
                }))
                .toList();
    }
}
