package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.store.internal.Routine;
import io.github.uidkit.store.internal.StoreClient;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows whether a counter's store answered last time, and keeps asking one that did not. Any thread may call. */
final class StoreMonitor {
    private final Context context;
    private final Routine checks;
    private final Runnable onNews;
    private volatile @Nullable UidException failure;
    private volatile boolean heard;

    /** The check is a job that fails if the counter cannot serve. */
    StoreMonitor(Context context, StoreClient store, Supplier<CompletableFuture<?>> check, Runnable onNews) {
        this.context = context;
        this.onNews = onNews;
        Routine.Run run = new Routine.Run(
                store,
                () -> check.get().thenApply(well -> {
                    answered();
                    return Routine.REST;
                }));
        checks = new Routine(context.platform(), () -> run, this::note);
    }

    Optional<UidException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Sends for fresh news. */
    void ask() {
        checks.wake();
    }

    void answered() {
        if (failure != null || !heard) {
            failure = null;
            heard = true;
            onNews.run();
        }
    }

    void failed(UidException cause) {
        note(cause);
        ask();
    }

    private void note(UidException cause) {
        failure = cause;
        context.health().storeFailed(cause);
        onNews.run();
    }

    void stop() {
        checks.stop();
    }
}
