package io.github.uidkit.assigner.redis;

import io.github.uidkit.assigner.internal.ClientLibrary;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;

/** Opens {@code redis://} and {@code rediss://} URLs. It is public only for {@code ServiceLoader}. */
public final class RedisStoreProvider implements StoreProvider {
    @Override
    public boolean accepts(StoreSettings settings) {
        return settings.url().matches("(?s)rediss?://.*");
    }

    @Override
    public Store open(StoreSettings settings) {
        ClientLibrary.require("io.lettuce.core.RedisClient", "io.lettuce:lettuce-core", settings);
        return new RedisStore(new RedisLink(settings), settings);
    }
}
