package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.recovery.Loss;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.NodeTable;
import java.util.List;

/** A worker number from Baidu's table, which is taken once and never renewed. */
public final class DisposableWorker extends Task implements Workers {
    private static final int MOST_SKIPPED = 128;
    private static final Protocol<DisposableWorker> PROTOCOL = new Protocol<>(
            DisposableWorker.class,
            arriving -> arriving.each(DisposableWorker::table),
            fresh -> {},
            all -> all.each(DisposableWorker::take));

    private final TimedSettings settings;
    private final TickClock clock;
    private volatile List<Reservation> reserved = List.of();
    private volatile Runnable onChange = () -> {};

    public DisposableWorker(
            Context context, TimedSettings settings, TickClock clock, StoreLoop loop, AfterFailover policy) {
        super(context, loop, policy, "");
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    protected Columns columns() {
        return settings.columns();
    }

    @Override
    protected Numbers numbers(boolean nameIsNew) {
        return new TimedIds(context, settings, clock, nameIsNew, loop);
    }

    private void take() {
        if (!reserved.isEmpty()) {
            return;
        }
        // Once the table is past the range, each further row would only use up a number that others may want.
        requireInRange(Math.max(settings.low(), table().highest().orElse(0) + 1));
        Platform platform = context.platform();
        long worker = table().insert(platform.name(), Long.toString(platform.pid()), 1, recovery.fence());
        requireInRange(worker);
        reserved = List.of(Reservation.forEver(worker, clock));
        stop();
        onChange.run();
    }

    private void requireInRange(long worker) {
        settings.requireInRange(
                context.name(),
                worker,
                "WORKER_NODE gives worker ",
                "Disposable numbers are never reused: move to a new name with min-id and leased workers.");
    }

    @Override
    public void withdraw() {
        reserved = List.of();
    }

    @Override
    public void reserveAnew() {
        loop.onOwnThread(this::restart);
    }

    private NodeTable table() {
        return loop.store()
                .sql()
                .map(sql -> sql.nodeTable(settings.nodeTable()))
                .orElseThrow(() -> new UidSettingsException(context.name().setting("worker.assigner")
                        + "=disposable needs the SQL table WORKER_NODE, which " + loop
                        + " cannot have. Use leased, or a SQL store."));
    }

    @Override
    public List<Reservation> reserved() {
        return reserved;
    }

    @Override
    public void askForMore() {
        wake();
    }

    @Override
    public List<Task> tasks() {
        return List.of(this);
    }

    @Override
    public void start(Runnable changed) {
        onChange = changed;
    }

    @Override
    protected Protocol<?> protocol() {
        return PROTOCOL;
    }

    @Override
    protected String terms() {
        return settings.terms();
    }

    @Override
    protected List<Finding> examine(boolean used) {
        long free = Math.max(0, settings.high() - table().highest().orElse(0));
        return List.of(WorkerInspector.judge(free, settings.workerCount()));
    }

    @Override
    protected Recoverer recoverer() {
        return new UseUpRows();
    }

    /** Disposable numbers are recovered by adding rows that no process uses. */
    private final class UseUpRows implements Recoverer {
        @Override
        public boolean isCounter() {
            return false;
        }

        @Override
        public void requireReadable(List<String> entries, String plan) {
            if (!plan.isEmpty() && Long.parseLong(plan) < 0) {
                throw new IllegalArgumentException("a negative plan");
            }
        }

        /**
         * The rows that the store forgot had the next auto-increment values, so recovery inserts rows to use those up. The
         * plan is the last value to be used up.
         */
        @Override
        public Loss.Plan plan(Loss loss) {
            long highest = table().highest().orElse(0);
            return loss.plan(Long.toString(highest
                    + Math.max(1, Math.min(MOST_SKIPPED, (settings.high() - highest) / 8))));
        }

        @Override
        public String repair(String plan, Fence fence) {
            long missing = Long.parseLong(plan) - table().highest().orElse(0);
            if (missing > 0) {
                table().insert(LeaseRecovery.HOST, "0", (int) Math.min(missing, MOST_SKIPPED), fence);
            }
            return "used up the disposable worker numbers to " + plan;
        }
    }
}
