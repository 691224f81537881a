package io.github.uidkit.worker.internal;

import io.github.uidkit.platform.Futures;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** The worker numbers that a generator may issue from. Any thread may call; nothing blocks. */
public interface Workers {
    /** What is durably reserved, by ascending worker number. */
    List<Reservation> reserved();

    /** Gets the first number. The action runs each time that {@link #reserved()} has changed. */
    default CompletableFuture<?> start(Runnable onChange) {
        return Futures.done();
    }

    /** Asks for more ticks or more numbers, if there is a way to get any. */
    default void wake() {}

    /** How many numbers were free when last counted. */
    default OptionalLong free() {
        return OptionalLong.empty();
    }

    /** Runs recovery by hand, in place of a start. */
    default CompletableFuture<String> recover() {
        return CompletableFuture.completedFuture(
                "Its worker number comes from no store, so there is nothing to recover.");
    }

    /** Gives back all ticks after the given one. Call only once issuing has stopped. */
    default CompletableFuture<?> release(long lastTick) {
        return Futures.done();
    }
}
