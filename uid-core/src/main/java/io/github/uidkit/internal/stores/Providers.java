package io.github.uidkit.internal.stores;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits.Reach;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Finds the kind of store that settings mean. */
public final class Providers {
    private static final String MEMORY = "memory";

    private Providers() {}

    /** Makes a store with a provider from the class path. It does not connect. */
    public static BatchStore open(StoreSettings settings) {
        if (settings.url().equalsIgnoreCase(MEMORY)) {
            return new HeapStore(new HeapStore.Contents());
        }
        return provider(settings)
                .orElseThrow(
                        () -> new UidSettingsException(
                                "No kind of store is known for " + settings + ". "
                                        + (settings.url().startsWith("mongodb")
                                                ? "Add io.github.uidkit:uid-mongodb to your dependencies."
                                                : providers().findAny().isEmpty()
                                                        ? "Add io.github.uidkit:uid-worker-assigner to your dependencies."
                                                        : "Use jdbc:..., mongodb://..., redis://..., zookeeper://..., embedded or embedded:DIR.")))
                .open(settings);
    }

    /** UidKit's own class loader comes first, since the calling thread's may hold another copy of UidKit. */
    private static Stream<StoreProvider> providers() {
        return Stream.of(
                        ServiceLoader.load(StoreProvider.class, StoreProvider.class.getClassLoader()),
                        ServiceLoader.load(StoreProvider.class))
                .flatMap(ServiceLoader::stream)
                .map(ServiceLoader.Provider::get);
    }

    private static Optional<StoreProvider> provider(StoreSettings settings) {
        return providers().filter(provider -> provider.accepts(settings)).findFirst();
    }

    /** How far a store reaches, by its settings alone. One that has no provider passes here, and is refused when it is opened. */
    public static Reach reach(StoreSettings settings) {
        return settings.url().equalsIgnoreCase(MEMORY)
                ? Reach.PROCESS
                : provider(settings).map(provider -> provider.reach(settings)).orElse(Reach.NETWORK);
    }
}
