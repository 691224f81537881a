package io.github.uidkit.platform;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The few things that the protocols do with futures. */
public final class Futures {
    private Futures() {}

    public static CompletableFuture<Boolean> done() {
        return CompletableFuture.completedFuture(true);
    }

    /** Starts a step for each item at once, which lets a store send them together, and gathers the results in order. */
    public static <T, R> CompletableFuture<List<R>> each(Collection<T> items, Function<T, CompletableFuture<R>> step) {
        List<CompletableFuture<R>> steps = items.stream().map(step).toList();
        return CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> steps.stream().map(CompletableFuture::join).toList());
    }

    /** Turns what starting a step throws into its result. */
    public static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Runs an action when the work ends in any way, on whichever thread ends it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void whenOver(CompletableFuture<?> work, Runnable action) {
        work.whenComplete((result, thrown) -> action.run());
    }

    /** Gives a finished future's outcome to another. */
    public static <T> void pass(CompletableFuture<T> done, CompletableFuture<T> to) {
        try {
            to.complete(done.join());
        } catch (CompletionException | CancellationException e) {
            to.completeExceptionally(cause(e));
        }
    }

    /** The result of finished work, or its failure, thrown with the caller's stack. */
    public static <T> T result(CompletableFuture<T> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw cause(e) instanceof UidException known ? copy(known) : e;
        }
    }

    /** The failure that a future's stage was handed. */
    public static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }

    /** A failure, to be thrown on another thread. */
    public static UidException copy(UidException failure) {
        return reword(failure, String.valueOf(failure.getMessage()), failure.getCause());
    }

    /** A failure of the same class, in other words. */
    public static UidException reword(UidException kind, String message, @Nullable Throwable cause) {
        if (kind instanceof UidSettingsException) {
            return new UidSettingsException(message, cause);
        }
        return kind instanceof UidFatalException
                ? new UidFatalException(message, cause)
                : new UidUnavailableException(message, cause);
    }
}
