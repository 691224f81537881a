package io.github.uidkit.runtime;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one thread on which a store is called. Callers wait for it with a deadline of their own, so a hung socket holds
 * up the lane and never a caller; and no caller's transaction or interrupt can reach the store.
 */
public final class Lane implements Executor {
    private static final int ATTEMPTS = 3;
    private static final long RETRY_NANOS = 50_000_000;
    private static final int MOST_CAUSES = 12;

    private final Executor thread;
    private final String label;
    private final Secrets secrets;

    public Lane(Host host, String label, Secrets secrets) {
        this.thread = host.newThread("uid-store");
        this.label = label;
        this.secrets = secrets;
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(task);
    }

    /** Queues work. If it fails, the future holds a {@link UidException} that is safe to show. */
    public <T> CompletableFuture<T> submit(Supplier<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        execute(() -> {
            try {
                result.complete(work.get());
            } catch (RuntimeException | LinkageError e) {
                result.completeExceptionally(explain(e));
            }
        });
        return result;
    }

    /** Runs work that is safe to repeat, trying a few times, and waits for its result. */
    public <T> T call(Deadline deadline, Supplier<T> work) {
        String lastFailure = "";
        for (int attempt = 1; ; attempt++) {
            CompletableFuture<T> result = submit(work);
            if (!deadline.await(result)) {
                throw new UidUnavailableException("No answer within " + deadline + " from " + label
                        + ". Check that it is up and reachable, or raise uid.timeout." + lastFailure);
            }
            try {
                return join(result);
            } catch (UidUnavailableException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                lastFailure = " Before that: " + e.getMessage();
                deadline.sleep(RETRY_NANOS);
            }
        }
    }

    /** The result of finished work, or its failure, thrown with the caller's stack. */
    public static <T> T join(CompletableFuture<T> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw again(unwrap(e));
        }
    }

    /** Runs one of two actions when the work ends, on whichever thread ends it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are handled here.
    public static <T> void whenDone(CompletableFuture<T> work, Consumer<T> onResult, Consumer<UidException> onFailure) {
        work.whenComplete((result, thrown) -> {
            if (thrown == null) {
                onResult.accept(result);
            } else {
                onFailure.accept(unwrap(thrown));
            }
        });
    }

    /** The failure that a future's stage was handed. */
    public static UidException unwrap(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        return cause instanceof UidException known ? known : new UidUnavailableException(String.valueOf(cause), cause);
    }

    /** A copy of a failure, to be thrown on another thread. */
    public static UidException again(UidException failure) {
        return like(failure, String.valueOf(failure.getMessage()), failure.getCause());
    }

    /** Turns whatever a store threw into a failure that names the store and the root cause, and no password. */
    public UidException explain(Throwable thrown) {
        boolean leaks = false;
        String reason = thrown.getClass().getSimpleName();
        Throwable link = thrown;
        for (int depth = 0; link != null && depth < MOST_CAUSES; depth++, link = link.getCause()) {
            String message = link.getMessage();
            if (message != null && !message.isBlank()) {
                leaks |= !secrets.scrub(message).equals(message);
                reason = link instanceof IOException ? link.getClass().getSimpleName() + ": " + message : message;
            }
        }
        if (thrown instanceof UidException known) {
            // One with no cause was worded by UidKit, which never quotes a password.
            return leaks && known.getCause() != null
                    ? like(known, secrets.scrub(String.valueOf(known.getMessage())), null)
                    : known;
        }
        String firstLine =
                secrets.scrub(reason).strip().lines().findFirst().orElse("").replaceFirst("\\.$", "");
        return new UidUnavailableException(
                "A call to " + label + " failed: " + firstLine + ". Check that it is up and reachable.",
                leaks ? null : thrown);
    }

    @Override
    public String toString() {
        return label;
    }

    private static UidException like(UidException kind, String message, @Nullable Throwable cause) {
        if (kind instanceof UidSettingsException) {
            return new UidSettingsException(message, cause);
        }
        return kind instanceof UidFatalException
                ? new UidFatalException(message, cause)
                : new UidUnavailableException(message, cause);
    }
}
