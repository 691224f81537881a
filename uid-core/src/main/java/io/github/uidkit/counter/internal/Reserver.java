package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.store.internal.StoreClient;
import java.util.concurrent.CompletableFuture;

/**
 * A counter in one store, as the work that reserves from it sees it.
 *
 * @param <T> what one write reserves
 */
interface Reserver<T> {
    StoreClient store();

    /** For a job on the store's thread. */
    CompletableFuture<T> reserve(long count);

    /** Reports that such a job failed. */
    void failed(UidException failure);
}
