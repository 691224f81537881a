package io.github.uidkit.worker.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerTable;
import io.github.uidkit.store.internal.OpenStore;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Gets a time-based generator its first worker number, from whichever assigner its settings name. */
public final class WorkerStart {
    private static final Duration FIXED_MARK_AHEAD = Duration.ofSeconds(3);

    private final Context context;
    private final GeneratorName name;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Demand demand;
    private final Deadline deadline;

    public WorkerStart(Context context, TimedSettings settings, TickClock clock, Demand demand, Deadline deadline) {
        this.context = context;
        this.name = context.name();
        this.settings = settings;
        this.clock = clock;
        this.demand = demand;
        this.deadline = deadline;
    }

    /** How far ahead a fixed worker keeps its mark. */
    public static Duration fixedLease(Duration maxAhead) {
        return maxAhead.plus(FIXED_MARK_AHEAD);
    }

    /** Starts with a {@code fixed} number or the user's own assigner. */
    public Workers without(Lane local) {
        WorkerIdAssigner custom = settings.custom();
        if (custom == null) {
            FixedWorkerFile file = FixedWorkerFile.open(name, settings, clock);
            return lease(local, file, file::close);
        }
        long worker = local.call(deadline, custom::assignWorkerId);
        requireInRange(worker, "The WorkerIdAssigner returned " + worker, "Return a number in that range.");
        if (settings.assigner() != Assigner.DISPOSABLE) {
            long now = context.host().millis();
            long waitNanos = TimeUnit.MILLISECONDS.toNanos(
                    clock.startMillis(clock.tickAt(now + clock.aheadMillis()) + 1) - now + 1);
            if (waitNanos > deadline.nanosLeft()) {
                throw new UidSettingsException("With your own WorkerIdAssigner the start waits out "
                        + name.key("max-ahead") + ", which does not fit the timeout of " + deadline
                        + ". Lower the one or raise the other.");
            }
            deadline.sleep(waitNanos);
        }
        return forEver(worker);
    }

    /** Starts with a {@code leased} or {@code disposable} number. */
    public Workers on(OpenStore open) {
        Store store = open.store();
        if (settings.assigner() == Assigner.LEASED) {
            open.lane().call(deadline, () -> {
                store.prepare();
                if (store.readRecord(name.scope()).isEmpty()) {
                    refuseBesideBaidu(store);
                }
                open.register(name, settings.terms());
                return true;
            });
            return lease(open.lane(), store.workers(name.scope(), settings.datacenter()), () -> {});
        }
        WorkerNodeTable nodes = store.workerNodes()
                .orElseThrow(() -> new UidSettingsException(
                        name.key("worker.assigner") + "=disposable needs the SQL table WORKER_NODE, which "
                                + open.lane() + " cannot have. Use leased, or a SQL store."));
        long worker = open.lane().call(deadline, () -> {
            store.prepare();
            open.register(name, settings.terms());
            return nodes.insert(
                    context.host().name(), Long.toString(context.host().pid()));
        });
        requireInRange(
                worker,
                "WORKER_NODE gave worker " + worker,
                "Disposable numbers are never reused: move to a new name with min-id and leased workers.");
        return forEver(worker);
    }

    private void refuseBesideBaidu(Store store) {
        long highest =
                store.workerNodes().map(nodes -> nodes.highest().orElse(-1)).orElse(-1L);
        if (highest >= 0 && settings.minId() < 0 && !(settings.rangeGiven() && settings.low() > highest)) {
            throw new UidSettingsException("This database's WORKER_NODE has rows, up to worker " + highest
                    + ", so Baidu UidGenerator has issued IDs here, and leased workers for "
                    + name + " could repeat them. Choose one: " + name.key("worker.assigner")
                    + "=disposable with Baidu's layout, to share the table; "
                    + name.key("worker.range") + " above any number Baidu will reach, with its layout; or "
                    + name.key("min-id")
                    + " set to the largest existing ID, with a layout from `uid plan`.");
        }
    }

    private Workers lease(Lane lane, WorkerTable table, Runnable afterRelease) {
        LeaseKeeper keeper = new LeaseKeeper(context, lane, table, settings, clock, demand, afterRelease);
        try {
            keeper.start(deadline);
            return keeper;
        } catch (UidException e) {
            deadline.await(keeper.release(-1));
            throw e;
        }
    }

    private void requireInRange(long worker, String source, String remedy) {
        if (worker < settings.low() || worker > settings.high()) {
            throw new UidSettingsException(source + ", but " + name + " can use only " + settings.low() + " to "
                    + settings.high() + " (" + settings.layout().bits().workerBits() + " worker bits). " + remedy);
        }
    }

    private Workers forEver(long worker) {
        long nowTick = clock.wallTick();
        clock.reached(nowTick);
        List<Reservation> all = List.of(new Reservation(worker, nowTick, clock.lastTick()));
        return () -> all;
    }
}
