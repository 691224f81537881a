package io.github.uidkit.assigner;

import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import java.util.ServiceLoader;

/** A store of a user's own, written to the one-request interface: {@code wrapped:URL} passes each call on to URL. */
public final class Wrapped implements StoreProvider {
    private static final String SCHEME = "wrapped:";

    @Override
    public boolean accepts(StoreSettings settings) {
        return settings.url().startsWith(SCHEME);
    }

    @Override
    public Store open(StoreSettings given) {
        Store inner = builtIn(new StoreSettings(
                given.url().substring(SCHEME.length()),
                given.user(),
                given.password(),
                null,
                true,
                false,
                given.callTimeout()));
        return (Store) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Store.class},
                (proxy, method, arguments) -> method.invoke(inner, arguments));
    }

    static Store builtIn(StoreSettings settings) {
        return ServiceLoader.load(StoreProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.accepts(settings))
                .findFirst()
                .orElseThrow()
                .open(settings);
    }
}
