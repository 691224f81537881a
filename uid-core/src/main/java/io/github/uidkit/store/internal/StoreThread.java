package io.github.uidkit.store.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.platform.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one thread on which a store is called, so that a hung socket holds up no caller, and no caller's transaction or
 * interrupt reaches the store.
 *
 * <p>Work comes as jobs: chains of futures that wait for nothing but this thread's batches. The thread works in rounds.
 * It starts the new jobs, then sends each batch, which moves every job that had a request in it one step on. So a
 * thousand jobs cost the round trips of one, and none waits behind the others' whole chains.
 *
 * <p>A job's outcome is told exactly when its callback has returned. If a Throwable cuts a round short, every job in it
 * fails as in an outage, however often that has to be tried.
 */
public final class StoreThread {
    /** What a batch does with its requests. */
    interface Sender<Q, A> {
        List<A> send(List<Q> requests);
    }

    private final Executor executor;
    private final Failures failures;
    private final Runnable onIdle;
    private final Queue<Job<?>> arrivals = new ConcurrentLinkedQueue<>();
    private final List<Job<?>> jobs = new ArrayList<>();
    private final List<Batch<?, ?>> batches = new ArrayList<>();
    private @Nullable Throwable upset;

    StoreThread(Executor executor, Failures failures, Runnable onIdle) {
        this.onIdle = onIdle;
        this.executor = executor;
        this.failures = failures;
    }

    /** Runs a job, and then one of the callbacks, on this thread. If the first throws, the second is called. Any thread may call. */
    <T> void run(Supplier<CompletableFuture<T>> job, Consumer<T> onResult, Consumer<UidException> onFailure) {
        arrivals.add(new Job<>(job, onResult, onFailure));
        executor.execute(this::work);
    }

    /** Runs a job, with its outcome as a future. Any thread may call. */
    public <T> CompletableFuture<T> submit(Supplier<CompletableFuture<T>> job) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        run(job, outcome::complete, outcome::completeExceptionally);
        return outcome;
    }

    /** Runs an action once the jobs sent so far have ended. */
    CompletableFuture<Boolean> whenIdle(Runnable action) {
        return CompletableFuture.runAsync(action, executor).handle((ran, thrown) -> thrown == null);
    }

    <Q, A> Batch<Q, A> batch(int largest, Sender<Q, A> sender) {
        Batch<Q, A> batch = new Batch<>(largest, sender);
        batches.add(batch);
        return batch;
    }

    private void work() {
        try {
            if (upset != null) {
                batches.forEach(Batch::forget);
                failAll(upset);
                upset = null;
            }
            while (round()) {
                finishJobs();
            }
            onIdle.run();
        } catch (Throwable thrown) {
            upset = thrown;
            throw thrown;
        }
    }

    private boolean round() {
        for (Job<?> job = arrivals.peek(); job != null; job = arrivals.peek()) {
            jobs.add(job);
            arrivals.remove();
            job.start();
        }
        finishJobs();
        boolean sent = false;
        for (Batch<?, ?> batch : batches) {
            if (batch.send()) {
                sent = true;
                finishJobs();
            }
        }
        if (!sent && !jobs.isEmpty()) {
            failAll(new Error("a step of its work was lost"));
        }
        return sent;
    }

    private void finishJobs() {
        jobs.removeIf(Job::finish);
    }

    private void failAll(Throwable cause) {
        jobs.forEach(job -> job.fail(cause));
        jobs.clear();
    }

    private final class Job<T> {
        private final Supplier<CompletableFuture<T>> work;
        private final Consumer<T> onResult;
        private final Consumer<UidException> onFailure;
        private @Nullable CompletableFuture<T> chain;
        private boolean told;

        Job(Supplier<CompletableFuture<T>> work, Consumer<T> onResult, Consumer<UidException> onFailure) {
            this.work = work;
            this.onResult = onResult;
            this.onFailure = onFailure;
        }

        void start() {
            chain = Futures.attempt(work);
        }

        boolean finish() {
            if (chain != null && chain.isDone()) {
                try {
                    onResult.accept(chain.join());
                    told = true;
                } catch (RuntimeException e) {
                    fail(e);
                }
            }
            return told;
        }

        void fail(Throwable cause) {
            if (!told) {
                onFailure.accept(failures.classify(cause));
                told = true;
            }
        }
    }

    /** Requests of one kind that wait to be sent together. For jobs alone. */
    static final class Batch<Q, A> {
        private final int largest;
        private final Sender<Q, A> sender;
        private List<Request<Q, A>> waiting = new ArrayList<>();

        private record Request<Q, A>(Q question, CompletableFuture<A> answer) {}

        private Batch(int largest, Sender<Q, A> sender) {
            this.largest = largest;
            this.sender = sender;
        }

        CompletableFuture<A> ask(Q question) {
            Request<Q, A> request = new Request<>(question, new CompletableFuture<>());
            waiting.add(request);
            return request.answer;
        }

        private void forget() {
            waiting.clear();
        }

        private boolean send() {
            List<Request<Q, A>> all = waiting;
            if (all.isEmpty()) {
                return false;
            }
            waiting = new ArrayList<>();
            for (int from = 0; from < all.size(); from += largest) {
                Throwable failure = send(all.subList(from, (int) Math.min(all.size(), (long) from + largest)));
                if (failure != null && !(failure instanceof UidSettingsException || failure instanceof Fence.Broken)) {
                    // The store is out, and each further request would only wait out its own timeout.
                    all.forEach(request -> request.answer.completeExceptionally(failure));
                    break;
                }
            }
            return true;
        }

        private @Nullable Throwable send(List<Request<Q, A>> requests) {
            List<A> answers;
            try {
                answers = sender.send(requests.stream().map(Request::question).toList());
            } catch (Throwable thrown) {
                if (thrown instanceof RequestRefused && requests.size() > 1) {
                    requests.forEach(request -> send(List.of(request)));
                    return null;
                }
                Throwable failure = thrown instanceof RequestRefused refused ? refused.reason : thrown;
                requests.forEach(request -> request.answer.completeExceptionally(failure));
                return failure;
            }
            for (int i = 0; i < requests.size(); i++) {
                requests.get(i).answer.complete(answers.get(i));
            }
            return null;
        }
    }

    /** The store is well, but refused a batch. Each request is then sent alone, so that one bad row fails only its own. */
    static final class RequestRefused extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final UidSettingsException reason;

        RequestRefused(UidSettingsException reason) {
            super(null, null, false, false);
            this.reason = reason;
        }
    }
}
