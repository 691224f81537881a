package io.github.uidkit.lifecycle;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.platform.Deadline;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.text.Durations;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What the parts of one generator share. */
public record Context(GeneratorName name, Platform platform, Duration timeout, Health health) {
    public Context(GeneratorName name, Platform platform, Duration timeout) {
        this(name, platform, timeout, new Health(name));
    }

    /** Waits for an answer that comes within the timeout or not at all. The supplier says what is holding it up. */
    public <T> T await(CompletableFuture<T> answer, Supplier<String> state) {
        try {
            newDeadline().await(answer);
        } finally {
            if (!answer.isDone()) {
                answer.completeExceptionally(timedOut(state.get()));
            }
        }
        return Futures.result(answer);
    }

    /** The same without waiting: the future for a user, which is complete already if the answer is. */
    public <T> CompletableFuture<T> promise(CompletableFuture<T> answer, Supplier<String> state) {
        if (answer.isDone()) {
            return answer;
        }
        CompletableFuture<T> promised = new CompletableFuture<>();
        Runnable cancelTimer = platform.schedule(
                () -> answer.completeExceptionally(timedOut(state.get())),
                newDeadline().nanosLeft());
        Futures.whenOver(answer, () -> {
            cancelTimer.run();
            platform.deliver(() -> Futures.pass(answer, promised));
        });
        Futures.whenOver(promised, () -> answer.cancel(false));
        return promised;
    }

    public Deadline newDeadline() {
        return new Deadline(platform, platform.nanos(), timeout);
    }

    /** The failure of a call whose time is up. */
    public UidUnavailableException timedOut(String state) {
        return new UidUnavailableException("No ID within " + Durations.format(timeout) + " for " + name + ": " + state
                + health.problem().map(text -> " " + text).orElse(""));
    }

    public UidFatalException closed() {
        return new UidFatalException(
                "Generator " + name + " is closed. Keep its Uids open for as long as IDs are needed.");
    }
}
