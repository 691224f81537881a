package io.github.uidkit.worker.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.Routine;
import io.github.uidkit.store.internal.StoreClient;
import io.github.uidkit.worker.Assigner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a generator in worker numbers: claims, renews, widens and releases. All of it runs on the store's thread; other
 * threads only read {@code reserved} and ask for a round.
 *
 * <p>The first lease held is the long one. The others are extras, on short leases. An extra is given back by letting
 * it lapse: lowering its mark would race with a caller who is planning a range from an older {@code reserved}.
 */
public final class LeaseKeeper implements Workers {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseKeeper.class);
    private static final int MOST_CLAIM_ATTEMPTS = 24;
    private static final int WIDEST_CHOICE = 128;
    private static final long COUNT_EVERY_NANOS = 30_000_000_000L;

    private final Context context;
    private final Platform platform;
    private final WorkerPool pool;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Demand demand;
    private final LeaseLengths lengths;
    private final Vacancies vacancies;
    private final Routine rounds;
    private final List<Lease> leases = new ArrayList<>();
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private volatile List<Reservation> reserved = List.of();
    private volatile Runnable onChange = () -> {};
    private volatile boolean closed;
    private CompletableFuture<?> latestRound = Futures.done();
    private long noExtrasUntilNanos;
    private long countAtNanos;

    public LeaseKeeper(
            Context context,
            TimedSettings settings,
            TickClock clock,
            Demand demand,
            StoreClient store,
            AfterFailover policy) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.demand = demand;
        platform = context.platform();
        Recovery recovery = new Recovery(
                context,
                store,
                policy,
                ":" + settings.datacenter(),
                new LeaseRecovery(context, settings, clock, store));
        pool = new WorkerPool(context, settings, clock, store, recovery);
        lengths = new LeaseLengths(platform, settings, clock);
        vacancies = new Vacancies(pool);
        rounds = new Routine(platform, () -> new Routine.Run(store, this::round), this::failed);
        noExtrasUntilNanos = platform.nanos();
        countAtNanos = noExtrasUntilNanos;
    }

    @Override
    public CompletableFuture<?> start(Runnable changed) {
        onChange = changed;
        rounds.wake();
        return ready;
    }

    @Override
    public List<Reservation> reserved() {
        return reserved;
    }

    @Override
    public void wake() {
        rounds.wake();
    }

    @Override
    public OptionalLong free() {
        if (settings.assigner() != Assigner.LEASED) {
            return OptionalLong.empty();
        }
        long free = vacancies.free();
        if (free < 0) {
            // The claim stopped at the first free number, and the next round counts them all.
            rounds.wake();
        }
        return free < 0 ? OptionalLong.empty() : OptionalLong.of(free);
    }

    @Override
    public CompletableFuture<String> recover() {
        return settings.needsStore()
                ? pool.store().thread().submit(() -> pool.recovery().byHand(-1))
                : Workers.super.recover();
    }

    @Override
    public CompletableFuture<?> release(long lastTick) {
        closed = true;
        rounds.stop();
        CompletableFuture<?> released = pool.store()
                .thread()
                .submit(() -> latestRound
                        .handle((delay, thrown) -> true)
                        .thenCompose(ended -> Futures.each(leases, lease -> lease.release(lastTick))));
        // A fixed worker's file is this generator's alone, and its lock must go with it.
        return settings.needsStore()
                ? released
                : CompletableFuture.allOf(released, pool.store().close());
    }

    private void failed(UidException failure) {
        publish();
        context.health().storeFailed(failure);
        if (!(failure instanceof UidUnavailableException)) {
            ready.completeExceptionally(failure);
        }
    }

    /** Does whatever is due. */
    private CompletableFuture<Long> round() {
        CompletableFuture<Long> round = pool.recovery()
                .fence()
                .thenCompose(fence -> write(held(), Lease::settle))
                .thenCompose(settled -> keep(demand.workersWanted(held().size())));
        latestRound = round;
        return round;
    }

    private CompletableFuture<Long> keep(int wanted) {
        return renew(wanted)
                .thenCompose(renewed -> {
                    long pastTick = Math.max(clock.usedTick(), clock.wallTick());
                    List<Lease> kept = held().stream().limit(wanted).toList();
                    leases.removeIf(lease -> !kept.contains(lease) && lease.mark() < pastTick);
                    publish();
                    return kept.isEmpty() ? claimFirst(0) : countIfDue();
                })
                .thenCompose(holds -> {
                    if (!holds) {
                        context.health().report(noneFree());
                        return CompletableFuture.completedFuture(Routine.RETRY);
                    }
                    context.health().clear();
                    ready.complete(true);
                    return widen(wanted).thenApply(widened -> nanosToNextRound());
                });
    }

    private String noneFree() {
        Instant soonest = vacancies.soonest();
        boolean ahead = soonest.toEpochMilli()
                > platform.millis()
                        + settings.lease().plus(Recovery.SKEW).plusMinutes(1).toMillis();
        if (settings.assigner() == Assigner.FIXED) {
            return "Worker " + settings.low() + " may have been used until " + soonest
                    + ". Correct the clock if it is behind, or wait until then. If a clock"
                    + " was ahead, set another " + context.name().key("worker.id")
                    + "; or, if no ID with such a time is in use, delete "
                    + FixedWorkerFile.path(context.name(), settings) + ".";
        }
        return "All " + settings.workerCount() + " worker numbers are taken; the next comes free at " + soonest
                + " unless it is renewed. "
                + (ahead
                        ? "If this host's clock is right, a wrong one took them: stop that host, and run `uid workers --free-ahead`."
                        : "Stop a process, or move to a layout with more worker-bits.");
    }

    private List<Lease> held() {
        return leases.stream().filter(lease -> !lease.lost()).toList();
    }

    /** Writes to several rows at once. Returns whether all are still held. */
    private CompletableFuture<Boolean> write(List<Lease> some, Function<Lease, CompletableFuture<Boolean>> write) {
        return Futures.each(some, write).thenApply(written -> {
            publish();
            return some.stream().noneMatch(Lease::lost);
        });
    }

    private CompletableFuture<Boolean> renew(int wanted) {
        List<Lease> held = held().stream().limit(closed ? 0 : wanted).toList();
        return write(held, lease -> {
                    boolean first = lease.equals(held.get(0));
                    if (!lengths.due(lease, first)) {
                        return Futures.done();
                    }
                    lease.renewAtNanos = pool.store().nextBeatNanos(lengths.periodNanos(first));
                    return lease.renew(lengths.mark(first));
                })
                .thenCompose(allHeld -> {
                    held.stream()
                            .filter(Lease::lost)
                            .forEach(lease -> LOG.warn(
                                    "Generator {} has lost worker {}, and will go on under a new number.",
                                    context.name(),
                                    lease.worker()));
                    // The lease that is first now must be made long at once.
                    return allHeld ? Futures.done() : renew(wanted);
                });
    }

    private CompletableFuture<Boolean> countIfDue() {
        if (platform.nanos() - countAtNanos < 0) {
            return Futures.done();
        }
        countAtNanos = pool.store().nextBeatNanos(COUNT_EVERY_NANOS);
        return vacancies.count().thenApply(census -> true);
    }

    private CompletableFuture<Boolean> claimFirst(int attempt) {
        if (attempt == MOST_CLAIM_ATTEMPTS || closed) {
            throw new UidUnavailableException(
                    "Other processes won every worker number that " + context.name() + " tried for.");
        }
        // Rivals all want the lowest number, so each lost race widens the choice, but only well inside what recovery
        // closes.
        long widest = Math.max(1, Math.min(WIDEST_CHOICE, LeaseRecovery.enough(settings.workerCount()) / 4));
        return vacancies
                .find((int) Math.min(widest, 1L << Math.min(4 * attempt, Integer.SIZE)), false)
                .thenCompose(found -> found.isEmpty()
                        ? CompletableFuture.completedFuture(false)
                        : claim(List.of(found.get(platform.random(found.size()))), true)
                                .thenCompose(won -> won ? Futures.done() : claimFirst(attempt + 1)));
    }

    private CompletableFuture<Boolean> widen(int wanted) {
        int missing = wanted - held().size();
        if (missing <= 0 || platform.nanos() - noExtrasUntilNanos < 0) {
            return Futures.done();
        }
        return vacancies.find(missing, true).thenCompose(found -> {
            long spare = Math.min(found.size(), vacancies.free() - (settings.workerCount() + 1) / 2);
            if (spare <= 0 || closed) {
                noExtrasUntilNanos = platform.nanos() + TimeUnit.SECONDS.toNanos(1);
                return Futures.done();
            }
            return claim(found.subList(0, (int) spare), false);
        });
    }

    private CompletableFuture<Boolean> claim(List<WorkerRow> rows, boolean first) {
        long nowTick = Math.min(clock.wallTick(), clock.lastTick());
        // If the clock steps back from here, the generator must still be able to reach the ticks it is claiming.
        clock.reached(nowTick);
        long mark = lengths.mark(first);
        List<Lease> claims = rows.stream()
                .map(row -> new Lease(pool, row, Math.max(0, nowTick), mark))
                .toList();
        claims.forEach(lease -> lease.renewAtNanos = pool.store().nextBeatNanos(lengths.periodNanos(first)));
        leases.addAll(claims);
        return write(claims, Lease::settle).thenApply(allWon -> {
            claims.forEach(lease -> vacancies.taken());
            leases.removeIf(lease -> lease.lost() && lease.reservation() == null);
            return allWon;
        });
    }

    private void publish() {
        List<Reservation> now = leases.stream()
                .map(Lease::reservation)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(Reservation::worker))
                .toList();
        if (!now.equals(reserved)) {
            reserved = now;
            onChange.run();
        }
    }

    private long nanosToNextRound() {
        long firstDue = held().stream()
                .findFirst()
                .map(lease -> lease.renewAtNanos - platform.nanos())
                .orElse(0L);
        // With extras, look often enough to renew each in time and to notice that demand has fallen.
        return Math.max(0, leases.size() > 1 ? Math.min(firstDue, lengths.periodNanos(false) / 3) : firstDue);
    }
}
