package io.github.uidkit.worker.internal;

import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.StoreClient;

/** The rows of one generator's worker numbers, and all that it takes to write one. For the store's thread alone. */
record WorkerPool(Context context, TimedSettings settings, TickClock clock, StoreClient store, Recovery recovery) {

    BulkStore.Pool key() {
        return settings.pool(context.name());
    }
}
