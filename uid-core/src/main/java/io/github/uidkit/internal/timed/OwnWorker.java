package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Gate;
import io.github.uidkit.internal.admission.Looks;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.stores.Failures;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A worker number from the user's own {@link WorkerIdAssigner}, which is asked at the start and after each restore. */
public final class OwnWorker implements Workers {
    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Executor thread;
    private volatile List<Reservation> reserved = List.of();
    private volatile Runnable onChange = () -> {};
    private volatile boolean withdrawn;
    private int checkpoints;

    /** The assigner runs on the thread given. */
    public OwnWorker(Context context, TimedSettings settings, TickClock clock, Executor thread) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.thread = thread;
        if (waitNanos() >= context.timeout().toNanos()) {
            throw new UidSettingsException("With your own WorkerIdAssigner the start waits out "
                    + context.name().setting("max-ahead") + ", which does not fit the timeout of "
                    + Durations.format(context.timeout()) + ". Lower the one or raise the other.");
        }
    }

    /**
     * How long to wait before the first ID. An earlier process with the same number may have stamped IDs up to {@code
     * max-ahead} into the future.
     */
    private long waitNanos() {
        long now = context.platform().millis();
        return settings.assigner() == Assigner.DISPOSABLE
                ? 0
                : TimeUnit.MILLISECONDS.toNanos(
                        clock.startMillis(clock.tickAt(now + clock.aheadMillis()) + 1) - now + 1);
    }

    @Override
    public void start(Runnable changed) {
        onChange = changed;
        if (!withdrawn) {
            thread.execute(this::assign);
        }
    }

    private void assign() {
        int asked = checkpoints();
        try {
            if (!context.startup().isOver() && !settings.columns().all().isEmpty()) {
                warnOfColumns();
            }
            long worker = Objects.requireNonNull(settings.custom()).assignWorkerId();
            settings.requireInRange(
                    context.name(), worker, "The WorkerIdAssigner returned ", "Return a number in that range.");
            context.platform().schedule(() -> use(worker, asked), waitNanos());
        } catch (Throwable thrown) {
            UidException failure = new Failures("the WorkerIdAssigner").classify(thrown);
            context.health().storeFailed(failure);
            context.startup().fail(failure);
        }
    }

    /** With no store, nothing tells whether the name is new. So it counts as in use, and what its columns show is only a warning. */
    private void warnOfColumns() {
        Gate gate = new Gate(
                context, settings.columns(), isNew -> new TimedIds(context, settings, clock, isNew, null), () -> {});
        gate.lookAndWarn(Looks.withoutStore(context.platform()));
    }

    /** A number that was asked for before a checkpoint is in every copy of the process, so it is dropped. */
    private void use(long worker, int asked) {
        synchronized (this) {
            if (asked != checkpoints || withdrawn) {
                return;
            }
            reserved = List.of(Reservation.forEver(worker, clock));
        }
        onChange.run();
    }

    private synchronized int checkpoints() {
        return checkpoints;
    }

    @Override
    public synchronized void withdraw() {
        withdrawn = true;
        reserved = List.of();
    }

    @Override
    public synchronized void reserveAnew() {
        checkpoints++;
        withdrawn = false;
        thread.execute(this::assign);
    }

    @Override
    public List<Reservation> reserved() {
        return reserved;
    }
}
