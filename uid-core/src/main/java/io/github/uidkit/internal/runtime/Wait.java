package io.github.uidkit.internal.runtime;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.text.Durations;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A caller's wait for one answer from a generator or its store.
 *
 * @param holdUp says, as a sentence, what the caller is waiting for if the time runs out
 */
public record Wait(Context context, Duration limit, Supplier<String> holdUp) {
    /** For a call, which has {@code uid.timeout} even if it also waits for a start. */
    public Wait(Context context, Supplier<String> holdUp) {
        this(context, context.timeout(), holdUp);
    }

    /** Waits for an answer, and withdraws it if it does not come in time. */
    public <T> T forAnswer(CompletableFuture<T> answer) {
        try {
            if (!answer.isDone()) {
                newDeadline().await(answer);
            }
        } finally {
            if (!answer.isDone()) {
                answer.completeExceptionally(timedOut());
            }
        }
        return Rethrow.result(answer);
    }

    /**
     * The same without waiting: the future for a user, which is complete already if the answer is. It is the only stage
     * between the two, so cancelling it withdraws the answer.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    public <T, R> CompletableFuture<R> withoutBlocking(CompletableFuture<T> answer, Function<T, R> read) {
        CompletableFuture<R> promised = new CompletableFuture<>();
        Runnable pass = () -> {
            try {
                promised.complete(read.apply(Rethrow.result(answer)));
            } catch (Throwable thrown) {
                promised.completeExceptionally(thrown);
            }
        };
        if (answer.isDone()) {
            pass.run();
            return promised;
        }
        Deadline deadline = newDeadline();
        Routine timer = new Routine(context.platform(), () -> {
            long nanos = answer.isDone() ? 0 : deadline.sleepNanos();
            if (nanos == 0 && !answer.isDone()) {
                answer.completeExceptionally(timedOut());
            }
            return nanos == 0 ? Routine.UNTIL_WOKEN : context.platform().nanos() + nanos;
        });
        timer.wake();
        answer.whenComplete((value, thrown) -> {
            timer.wake();
            context.platform().deliver(pass);
        });
        promised.whenComplete((value, thrown) -> answer.cancel(false));
        return promised;
    }

    /** The failure of a call whose time is up. */
    public UidUnavailableException timedOut() {
        return new UidUnavailableException(
                "No ID within " + Durations.format(limit) + " for " + context.name() + ": " + holdUp.get()
                        + context.health().problem().map(text -> " " + text).orElse(""));
    }

    private Deadline newDeadline() {
        return new Deadline(context.platform(), context.platform().nanos(), limit);
    }
}
