package io.github.uidkit.worker.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.Routine;
import io.github.uidkit.store.internal.StoreClient;
import io.github.uidkit.store.internal.Terms;
import io.github.uidkit.text.Durations;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A worker number that is taken once and never renewed: from Baidu's table, or from the user's own assigner. */
public final class PermanentWorker implements Workers {
    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final StoreClient store;
    private final Recovery recovery;
    private final Routine attempts;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private volatile List<Reservation> reserved = List.of();

    /** With the user's own assigner, the store only lends its thread. */
    public PermanentWorker(
            Context context, TimedSettings settings, TickClock clock, StoreClient store, AfterFailover policy) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.store = store;
        recovery = new Recovery(context, store, policy, "", new Rows());
        attempts = new Routine(context.platform(), () -> new Routine.Run(store, this::take), failure -> {
            context.health().storeFailed(failure);
            if (!(failure instanceof UidUnavailableException)) {
                ready.completeExceptionally(failure);
            }
        });
    }

    @Override
    public CompletableFuture<?> start(Runnable onChange) {
        if (waitNanos() > context.newDeadline().nanosLeft()) {
            throw new UidSettingsException("With your own WorkerIdAssigner the start waits out "
                    + context.name().key("max-ahead") + ", which does not fit the timeout of "
                    + Durations.format(context.timeout()) + ". Lower the one or raise the other.");
        }
        attempts.wake();
        return ready;
    }

    /** An earlier holder of a number that comes round again may have borrowed this much. */
    private long waitNanos() {
        long now = context.platform().millis();
        return settings.assigner() == Assigner.DISPOSABLE
                ? 0
                : TimeUnit.MILLISECONDS.toNanos(
                        clock.startMillis(clock.tickAt(now + clock.aheadMillis()) + 1) - now + 1);
    }

    private CompletableFuture<Long> take() {
        WorkerIdAssigner custom = settings.custom();
        Platform platform = context.platform();
        CompletableFuture<Long> number = custom != null
                ? store.call(unused -> inRange(
                        custom.assignWorkerId(), "The WorkerIdAssigner returned ", "Return a number in that range."))
                : recovery.write(fence -> store.call(
                                bulk -> table(bulk).insert(platform.name(), Long.toString(platform.pid()), 1, fence)))
                        .thenApply(
                                key -> inRange(
                                        key,
                                        "WORKER_NODE gave worker ",
                                        "Disposable numbers are never reused: move to a new name with min-id and leased workers."));
        return number.thenApply(worker -> {
            context.health().clear();
            platform.schedule(
                    () -> {
                        long nowTick = clock.wallTick();
                        clock.reached(nowTick);
                        reserved = List.of(new Reservation(worker, nowTick, clock.lastTick()));
                        ready.complete(true);
                    },
                    waitNanos());
            return Routine.REST;
        });
    }

    private long inRange(long worker, String source, String remedy) {
        if (worker < settings.low() || worker > settings.high()) {
            throw new UidSettingsException(source + worker + ", but " + context.name() + " can use only "
                    + settings.low() + " to " + settings.high() + " ("
                    + settings.layout().bits().workerBits() + " worker bits). " + remedy);
        }
        return worker;
    }

    private BulkStore.NodeTable table(BulkStore bulk) {
        return bulk.nodeTable(settings.nodeTable())
                .orElseThrow(() -> new UidSettingsException(
                        context.name().key("worker.assigner") + "=disposable needs the SQL table WORKER_NODE, which "
                                + store + " cannot have. Use leased, or a SQL store."));
    }

    @Override
    public List<Reservation> reserved() {
        return reserved;
    }

    @Override
    public CompletableFuture<String> recover() {
        return settings.needsStore() ? store.thread().submit(() -> recovery.byHand(-1)) : Workers.super.recover();
    }

    @Override
    public CompletableFuture<?> release(long lastTick) {
        attempts.stop();
        return Futures.done();
    }

    /** Forgotten rows had the next keys, so recovery uses those up. The plan is the last key to be used up. */
    private final class Rows implements Recovery.Subject {
        private static final int MOST_SKIPPED = 128;

        @Override
        public CompletableFuture<?> register() {
            return Terms.record(store, context.name(), settings.terms(), () -> store.call(PermanentWorker.this::table))
                    .thenApply(recorded -> Terms.requireSame(context.name(), recorded, settings.terms(), store));
        }

        @Override
        public String user() {
            return "disposable";
        }

        @Override
        public CompletableFuture<String> plan(List<String> users, long largestId) {
            return store.call(bulk -> table(bulk).highest().orElse(0))
                    .thenApply(highest -> Long.toString(highest
                            + Math.max(1, Math.min(MOST_SKIPPED, (settings.high() - highest) / 8))));
        }

        @Override
        public CompletableFuture<String> repair(String plan, Fence fence) {
            return store.call(bulk -> {
                long missing = Long.parseLong(plan) - table(bulk).highest().orElse(0);
                if (missing > 0) {
                    table(bulk).insert(LeaseRecovery.HOST, "0", (int) Math.min(missing, MOST_SKIPPED), fence);
                }
                return "used up the disposable worker numbers to " + plan;
            });
        }
    }
}
