package io.github.uidkit.lifecycle;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.platform.Deadline;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.platform.Routine;
import io.github.uidkit.text.Durations;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One generator's name, machine and timeout, and where it is in its life. Every wait for the generator goes through
 * {@link #await} or {@link #promise}, so a call has one deadline, however much it waits for.
 */
public final class Context {
    private final GeneratorName name;
    private final Platform platform;
    private final Duration timeout;
    private final Health health;
    private final CompletableFuture<Boolean> start = new CompletableFuture<>();
    private volatile @Nullable UidException startFailure;

    public Context(GeneratorName name, Platform platform, Duration timeout) {
        this.name = name;
        this.platform = platform;
        this.timeout = timeout;
        health = new Health(name);
    }

    public GeneratorName name() {
        return name;
    }

    public Platform platform() {
        return platform;
    }

    public Duration timeout() {
        return timeout;
    }

    public Health health() {
        return health;
    }

    /** Completes when the first call could be served, or fails with what keeps the generator from ever starting. */
    public CompletableFuture<Boolean> start() {
        return start;
    }

    public void started() {
        if (!start.isDone()) {
            health.markStarted();
            start.complete(true);
        }
    }

    /** Ends a start that is under way. A generator that has started goes on. */
    public void failStart(UidException failure) {
        if (!start.isDone()) {
            startFailure = failure;
            start.completeExceptionally(failure);
        }
    }

    /** Why a generator that has been stopped serves no call. */
    public UidException closed() {
        UidException failure = startFailure;
        return failure != null
                ? copy(failure)
                : new UidFatalException(
                        "Generator " + name + " is closed. Keep its Uids open for as long as IDs are needed.");
    }

    /** The failure of a call whose time is up. */
    public UidUnavailableException timedOut(String state) {
        return new UidUnavailableException("No ID within " + Durations.format(timeout) + " for " + name + ": " + state
                + health.problem().map(text -> " " + text).orElse(""));
    }

    private Deadline newDeadline() {
        return new Deadline(platform, platform.nanos(), timeout, !start.isDone());
    }

    /** Waits for an answer, and withdraws it if it does not come in time. The supplier says what is holding it up. */
    public <T> T await(CompletableFuture<T> answer, Supplier<String> state) {
        try {
            if (!answer.isDone()) {
                newDeadline().await(answer);
            }
        } finally {
            if (!answer.isDone()) {
                answer.completeExceptionally(timedOut(state.get()));
            }
        }
        return result(answer);
    }

    /**
     * The same without waiting: the future for a user, which is complete already if the answer is. It is the only stage
     * between the two, so cancelling it withdraws the answer.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    public <T, R> CompletableFuture<R> promise(
            CompletableFuture<T> answer, Supplier<String> state, Function<T, R> read) {
        CompletableFuture<R> promised = new CompletableFuture<>();
        Runnable pass = () -> {
            try {
                promised.complete(read.apply(result(answer)));
            } catch (Throwable thrown) {
                promised.completeExceptionally(thrown);
            }
        };
        if (answer.isDone()) {
            pass.run();
            return promised;
        }
        Deadline deadline = newDeadline();
        Routine timer = new Routine(platform, () -> {
            long nanos = answer.isDone() ? 0 : deadline.sleepNanos();
            if (nanos == 0 && !answer.isDone()) {
                answer.completeExceptionally(timedOut(state.get()));
            }
            return nanos == 0 ? Routine.REST : platform.nanos() + nanos;
        });
        timer.wake();
        answer.whenComplete((value, thrown) -> {
            timer.wake();
            platform.deliver(pass);
        });
        promised.whenComplete((value, thrown) -> answer.cancel(false));
        return promised;
    }

    /** The result of finished work, or its failure, thrown with the caller's stack. */
    public static <T> T result(CompletableFuture<T> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UidException known ? copy(known) : e;
        }
    }

    private static UidException copy(UidException failure) {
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
