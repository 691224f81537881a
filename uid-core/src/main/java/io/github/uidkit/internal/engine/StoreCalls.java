package io.github.uidkit.internal.engine;

import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.store.BatchStore;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Calls a store from another thread than its own, and waits for each answer as long as a start would, since it may be the first use of the store. */
public record StoreCalls(Context context, StoreLoop loop) {
    public <T> T await(Function<BatchStore, T> job) {
        return new Wait(
                        context,
                        context.startLimit(),
                        () -> loop + " has not answered. Check that it is up and reachable.")
                .forAnswer(loop.submit(job));
    }

    /**
     * The store, for long work on another thread than its own. Each call is a job that the caller waits for, so the store's other
     * work goes on between them.
     */
    public BatchStore stepwise() {
        return stepwise(job -> await(job));
    }

    /** The same, where each call is tried again through an outage. Every call must be one that may be repeated. */
    public BatchStore stepwiseUntilAnswered() {
        return stepwise(job -> new Wait(context, context.startLimit(), () -> loop + " has not answered.")
                .forAnswer(loop.submitUntilAnswered(job)));
    }

    private static BatchStore stepwise(Function<Function<BatchStore, Optional<Object>>, Optional<Object>> runner) {
        return (BatchStore) Proxy.newProxyInstance(
                BatchStore.class.getClassLoader(),
                new Class<?>[] {BatchStore.class},
                (self, method, arguments) -> runner.apply(store -> {
                            try {
                                return Optional.ofNullable(method.invoke(store, arguments));
                            } catch (ReflectiveOperationException e) {
                                throw e.getCause() instanceof RuntimeException thrown
                                        ? thrown
                                        : new CompletionException(e.getCause());
                            }
                        })
                        .orElse(null));
    }
}
