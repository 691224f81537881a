package io.github.uidkit.internal.issue;

import io.github.uidkit.error.UidException;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.status.GeneratorStatus;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A generator of any type, with the calls that all types share. Making one does no I/O. */
public abstract class AbstractGenerator {
    protected final Context context;
    protected final Waiters waiters = new Waiters();
    private volatile boolean stopped;

    protected AbstractGenerator(Context context) {
        this.context = context;
        context.health().watchQueue(waiters::any);
    }

    /** Its work on its stores. */
    public abstract List<? extends Task> tasks();

    public abstract GeneratorStatus status();

    /** Answers a call at once, or else has it {@linkplain #queue queued} and served later. */
    protected abstract void begin(Call call);

    /** Why a call is still waiting, as a sentence. */
    protected String shortage() {
        return context.health().problem().isPresent() ? "the store has given none." : "the store has not answered.";
    }

    /** Begins to reserve what the first call needs, and goes on until it has that or meets a fault that needs a person. */
    public void start() {
        tasks().forEach(Task::start);
    }

    /** Stops at once, started or not. What was reserved is given back in the background. */
    public void stop() {
        stopped = true;
        waiters.refuseAll(context.startup().whyStopped());
        tasks().forEach(Task::stop);
    }

    /** Gives up all that is in hand, before a checkpoint. Its stores' threads are at rest meanwhile. */
    public void suspend() {}

    /** Begins anew after a restore, with nothing that another copy of the process has too. */
    public void resume() {}

    public final boolean isStopped() {
        return stopped;
    }

    /** Why no call is served, if the generator has been stopped. */
    protected final Optional<String> stopMessage() {
        return stopped ? Optional.ofNullable(context.startup().whyStopped().getMessage()) : Optional.empty();
    }

    /**
     * Has a call wait for IDs. The stop flag is read after the call has joined the queue, so a stop that comes at the same
     * time either finds the call and refuses it, or is seen here.
     */
    protected final void queue(Call call) {
        waiters.add(call);
        if (stopped) {
            call.refuse(context.startup().whyStopped());
        }
    }

    private CompletableFuture<Call> open(int count, String key) {
        Call call = new Call(count, key);
        try {
            if (count == 0) {
                call.add(0, 0, 1);
            } else {
                begin(call);
            }
        } catch (UidException e) {
            call.refuse(e);
        }
        return call.answer;
    }

    private String state() {
        return context.startup().isOver() ? shortage() : "it has not started yet.";
    }

    /** Makes a call and waits for it. */
    public final Call call(int count, String key) {
        return new Wait(context, this::state).forAnswer(open(count, key));
    }

    /** Makes a call without waiting. The function makes the user's result. */
    public final <T> CompletableFuture<T> callAsync(int count, String key, Function<Call, T> read) {
        return new Wait(context, this::state).withoutBlocking(open(count, key), read);
    }

    protected final long callForOne() {
        return call(1, "").first();
    }

    public final void getUIDs(long[] ids) {
        call(ids.length, "").copyTo(ids);
    }

    public final CompletableFuture<Long> getUIDAsync() {
        return callAsync(1, "", Call::first);
    }

    public final CompletableFuture<long[]> getUIDsAsync(int count) {
        return callAsync(count, "", Call::ids);
    }
}
