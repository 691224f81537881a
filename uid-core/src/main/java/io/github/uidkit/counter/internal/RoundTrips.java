package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.store.internal.Routine;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves each call from a store write sent after the call began, which is what orders IDs across processes. Calls that
 * arrive while a write is under way share the next one, so a crowd costs no more round trips than the store can make.
 *
 * @param <T> what one write reserves
 */
final class RoundTrips<T> {
    /** Why a call is still waiting. */
    static final String UNANSWERED = "the store has not answered.";

    private final Context context;
    private final Routine writes;
    private final BooleanSupplier closed;

    /** A request stays here until it is answered or given up, so a failed write loses none. */
    private final Queue<Request<T>> waiting = new ConcurrentLinkedQueue<>();

    private volatile @Nullable Reserver<T> tried;

    /** A caller's part of a reservation: it starts {@code skip} numbers in. */
    record Share<T>(T reserved, long skip) {}

    private record Request<T>(int count, CompletableFuture<?> answer, Consumer<Share<T>> serve) {}

    RoundTrips(Context context, Supplier<? extends Reserver<T>> source, BooleanSupplier closed) {
        this.context = context;
        this.closed = closed;
        writes = new Routine(
                context.platform(),
                () -> {
                    Reserver<T> counter = source.get();
                    tried = counter;
                    return new Routine.Run(counter.store(), () -> write(counter));
                },
                this::failed);
    }

    /** The function makes the caller's answer from its share. Completing the future from outside withdraws the call. */
    <R> CompletableFuture<R> take(int count, Function<Share<T>, R> read) {
        CompletableFuture<R> answer = new CompletableFuture<>();
        waiting.add(new Request<>(count, answer, share -> {
            try {
                answer.complete(read.apply(share));
            } catch (UidException e) {
                answer.completeExceptionally(e);
            }
        }));
        if (!refuseIfClosed()) {
            writes.wake();
        }
        return answer;
    }

    private CompletableFuture<Long> write(Reserver<T> counter) {
        waiting.removeIf(request -> request.answer.isDone());
        List<Request<T>> batch = List.copyOf(waiting);
        if (refuseIfClosed() || batch.isEmpty()) {
            return CompletableFuture.completedFuture(Routine.REST);
        }
        return counter.reserve(batch.stream().mapToLong(Request::count).sum()).thenApply(reserved -> {
            long skip = 0;
            for (Request<T> request : refuseIfClosed() ? List.<Request<T>>of() : batch) {
                request.serve.accept(new Share<>(reserved, skip));
                skip += request.count;
            }
            waiting.removeIf(request -> request.answer.isDone());
            return Routine.REST;
        });
    }

    private void failed(UidException failure) {
        Objects.requireNonNull(tried).failed(failure);
        if (failure instanceof UidUnavailableException) {
            context.health().countWait();
        } else {
            refuseAll(failure);
        }
    }

    /** Ends the waiting calls if the generator is closed, and returns whether it is. */
    boolean refuseIfClosed() {
        if (!closed.getAsBoolean()) {
            return false;
        }
        writes.stop();
        refuseAll(context.closed());
        return true;
    }

    private void refuseAll(UidException failure) {
        for (Request<T> request = waiting.poll(); request != null; request = waiting.poll()) {
            request.answer.completeExceptionally(failure);
        }
    }
}
