package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.runtime.Backoff;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongFunction;

/**
 * Serves each call from a store write sent after the call began, which is what orders IDs across processes. Calls that
 * arrive while a write is under way share the next one, so a crowd costs no more round trips than the store can make.
 *
 * @param <T> what one write reserves
 */
final class RoundTrips<T> {
    private final Context context;
    private final LongFunction<CompletableFuture<T>> write;
    private final Queue<Request<T>> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean writing = new AtomicBoolean();
    private volatile boolean stopped;

    /** A caller's part of a reservation: it starts {@code skip} numbers in. */
    record Share<T>(T reserved, long skip) {}

    private record Request<T>(int count, CompletableFuture<Share<T>> answer) {}

    RoundTrips(Context context, LongFunction<CompletableFuture<T>> write) {
        this.context = context;
        this.write = write;
    }

    Share<T> take(int count) {
        Deadline deadline = context.newDeadline();
        Backoff backoff = new Backoff();
        while (!deadline.passed()) {
            requireOpen();
            Request<T> request = new Request<>(count, new CompletableFuture<>());
            waiting.add(request);
            try {
                send();
                if (!deadline.await(request.answer())) {
                    break;
                }
                requireOpen();
                return Lane.join(request.answer());
            } catch (UidUnavailableException e) {
                context.countWait();
                deadline.sleep(backoff.nextNanos());
            } finally {
                if (!request.answer().isDone()) {
                    waiting.remove(request);
                }
            }
        }
        throw context.timedOut("the store has not answered.");
    }

    Optional<String> stopMessage() {
        return stopped ? Optional.ofNullable(context.closed().getMessage()) : Optional.empty();
    }

    void stop() {
        stopped = true;
        drain().forEach(request -> request.answer().completeExceptionally(context.closed()));
    }

    private void requireOpen() {
        if (stopped) {
            throw context.closed();
        }
    }

    private void send() {
        while (!waiting.isEmpty() && writing.compareAndSet(false, true)) {
            List<Request<T>> batch = drain();
            if (!batch.isEmpty()) {
                Lane.whenDone(
                        write.apply(batch.stream().mapToLong(Request::count).sum()),
                        reserved -> {
                            long skip = 0;
                            for (Request<T> request : batch) {
                                request.answer().complete(new Share<>(reserved, skip));
                                skip += request.count();
                            }
                            sendNext();
                        },
                        failure -> {
                            batch.forEach(request -> request.answer().completeExceptionally(failure));
                            sendNext();
                        });
                return;
            }
            writing.set(false);
        }
    }

    private void sendNext() {
        writing.set(false);
        send();
    }

    private List<Request<T>> drain() {
        List<Request<T>> batch = new ArrayList<>();
        for (Request<T> request = waiting.poll(); request != null; request = waiting.poll()) {
            batch.add(request);
        }
        return batch;
    }
}
