package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Lane;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds out in the background whether a store answers, and keeps asking one that does not. */
final class Probe {
    private static final long EVERY_NANOS = 1_000_000_000;

    private final Context context;
    private final Lane lane;
    private final Runnable question;
    private final Runnable onAnswer;
    private final AtomicBoolean asking = new AtomicBoolean();
    private volatile @Nullable UidException failure;
    private volatile boolean stopped;

    /** The question runs on the lane and throws if the store is not well. */
    Probe(Context context, Lane lane, Runnable question, Runnable onAnswer) {
        this.context = context;
        this.lane = lane;
        this.question = question;
        this.onAnswer = onAnswer;
    }

    /** Why the store's latest call failed, if it did. */
    Optional<UidException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Runs work on the lane, and takes its outcome as news of the store. */
    <T> CompletableFuture<T> submit(Supplier<T> work) {
        return lane.submit(() -> {
            try {
                T result = work.get();
                failure = null;
                onAnswer.run();
                return result;
            } catch (RuntimeException | LinkageError e) {
                UidException explained = lane.explain(e);
                failure = explained;
                context.storeFailed(explained);
                ask(EVERY_NANOS);
                throw explained;
            }
        });
    }

    /** Puts the question after a delay, unless it is on its way. */
    void ask(long delayNanos) {
        if (!stopped && asking.compareAndSet(false, true)) {
            context.host().schedule(this::askNow, delayNanos);
        }
    }

    void stop() {
        stopped = true;
    }

    private void askNow() {
        if (!stopped) {
            CompletableFuture<Boolean> answer = submit(() -> {
                question.run();
                return true;
            });
            Lane.whenDone(answer, well -> asking.set(false), this::askAgain);
        }
    }

    private void askAgain(UidException cause) {
        asking.set(false);
        if (cause instanceof UidUnavailableException) {
            ask(EVERY_NANOS);
        }
    }
}
