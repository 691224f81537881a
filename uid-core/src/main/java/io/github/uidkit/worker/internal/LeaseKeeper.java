package io.github.uidkit.worker.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.runtime.Backoff;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.Host;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import io.github.uidkit.worker.Assigner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a generator in worker numbers: claims, renews, widens and releases. All of it runs on the store's lane; other
 * threads only read {@code reserved} and ask for a round.
 *
 * <p>The first lease held is the long one. The others are extras, on short leases. An extra is given back by letting
 * it lapse: lowering its mark would race with a caller who is planning a range from an older {@code reserved}.
 */
final class LeaseKeeper implements Workers {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseKeeper.class);
    private static final long FIRST_RESERVATION_MILLIS = 60_000;
    private static final long EXTRA_RESERVATION_MILLIS = 10_000;
    private static final int MOST_CLAIM_ATTEMPTS = 12;

    private final Context context;
    private final Host host;
    private final Lane lane;
    private final WorkerTable table;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Demand demand;
    private final Vacancies vacancies;
    private final Runnable afterRelease;
    private final long bornNanos;
    private final List<Lease> leases = new ArrayList<>();
    private final Backoff backoff = new Backoff();
    private final AtomicBoolean roundDue = new AtomicBoolean();
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private volatile List<Reservation> reserved = List.of();
    private volatile long free;
    private volatile boolean closed;
    private Runnable cancelTimer = () -> {};
    private long noExtrasUntilNanos;

    LeaseKeeper(
            Context context,
            Lane lane,
            WorkerTable table,
            TimedSettings settings,
            TickClock clock,
            Demand demand,
            Runnable afterRelease) {
        this.afterRelease = afterRelease;
        this.context = context;
        this.host = context.host();
        this.lane = lane;
        this.table = table;
        this.settings = settings;
        this.clock = clock;
        this.demand = demand;
        vacancies = new Vacancies(table, settings, clock);
        bornNanos = host.nanos();
        noExtrasUntilNanos = bornNanos;
    }

    /** Waits for the first number. The caller must release if this throws, as a claim may yet land. */
    void start(Deadline deadline) {
        wake();
        if (!deadline.await(ready)) {
            throw new UidUnavailableException("No worker number within " + deadline + " for " + context.name() + ". "
                    + context.problem().orElse("No answer from " + lane + ". Check that it is up and reachable."));
        }
        Lane.join(ready);
    }

    @Override
    public List<Reservation> reserved() {
        return reserved;
    }

    @Override
    public void wake() {
        if (roundDue.compareAndSet(false, true)) {
            lane.execute(this::round);
        }
    }

    @Override
    public OptionalLong free() {
        return settings.assigner() == Assigner.LEASED ? OptionalLong.of(free) : OptionalLong.empty();
    }

    @Override
    public CompletableFuture<?> release(long lastTick) {
        closed = true;
        return lane.submit(() -> {
            cancelTimer.run();
            try {
                leases.forEach(lease -> lease.release(lastTick));
            } finally {
                afterRelease.run();
            }
            return true;
        });
    }

    private void round() {
        cancelTimer.run();
        if (closed) {
            return;
        }
        try {
            if (keep()) {
                backoff.reset();
                context.recovered();
                cancelTimer = host.schedule(this::wake, nanosToNextRenewal());
                roundDue.set(false);
                return;
            }
        } catch (RuntimeException | LinkageError e) {
            UidException failure = lane.explain(e);
            context.storeFailed(failure);
            if (!(failure instanceof UidUnavailableException)) {
                ready.completeExceptionally(failure);
            }
        }
        // `roundDue` stays set, so that starved callers cannot hurry the retry.
        cancelTimer = host.schedule(() -> lane.execute(this::round), backoff.nextNanos());
    }

    /** Does whatever is due. Returns whether a number is held. */
    private boolean keep() {
        for (Lease lease : leases) {
            lease.settle();
            publish();
        }
        int wanted = demand.workersWanted(held().size());
        renew(wanted);
        long pastTick = Math.max(clock.usedTick(), clock.wallTick());
        List<Lease> kept = held().stream().limit(wanted).toList();
        leases.removeIf(lease -> !kept.contains(lease) && lease.mark() < pastTick);
        publish();
        if (held().isEmpty() && !claimFirst()) {
            context.report(
                    settings.assigner() == Assigner.FIXED
                            ? "Worker " + settings.low() + " may have been used until " + vacancies.soonest()
                                    + ". Correct the clock, or wait until then."
                            : "All " + settings.workerCount() + " worker numbers are taken; the next comes free at "
                                    + vacancies.soonest()
                                    + " unless it is renewed. Stop a process, or move to a layout with more worker-bits.");
            return false;
        }
        ready.complete(true);
        widen(wanted);
        return true;
    }

    private List<Lease> held() {
        return leases.stream().filter(lease -> !lease.lost()).toList();
    }

    private void renew(int wanted) {
        List<Lease> held = held();
        for (int i = 0; i < Math.min(wanted, held.size()) && !closed; i++) {
            Lease lease = held.get(i);
            boolean first = i == 0;
            long periodNanos = renewalPeriodNanos(first);
            long mark = markFor(first);
            // Time is up by either clock: the wall clock may have jumped, or the machine slept.
            long shortTicks = mark - lease.mark();
            if (host.nanos() - lease.renewedAtNanos >= periodNanos
                    || shortTicks > TimeUnit.NANOSECONDS.toMillis(periodNanos) / clock.tickMillis() + 1
                    || (shortTicks > 0 && lease.mark() < clock.limitTick())) {
                lease.renewedAtNanos = host.nanos();
                lease.renew(mark);
                publish();
                if (lease.lost()) {
                    LOG.warn(
                            "Generator {} lost worker {} to another process, and will go on under a new number.",
                            context.name(),
                            Objects.requireNonNull(lease.reservation()).worker());
                    // The lease that is first now must be made long at once.
                    renew(wanted);
                    return;
                }
                if (first) {
                    vacancies.count();
                    free = vacancies.free();
                }
            }
        }
    }

    private boolean claimFirst() {
        for (int attempt = 0; attempt < MOST_CLAIM_ATTEMPTS && !closed; attempt++) {
            // Rivals all want the lowest number, so after each lost race the choice is spread twice as wide.
            List<WorkerRow> found = vacancies.find(1 << attempt);
            free = vacancies.free();
            if (found.isEmpty()) {
                return false;
            }
            if (claim(found.get(host.random(found.size())), true)) {
                return true;
            }
        }
        throw new UidUnavailableException(
                "Other processes won every worker number that " + context.name() + " tried for.");
    }

    private void widen(int wanted) {
        int missing = wanted - held().size();
        if (missing <= 0 || host.nanos() - noExtrasUntilNanos < 0) {
            return;
        }
        List<WorkerRow> found = vacancies.find(missing);
        free = vacancies.free();
        long spare = Math.min(found.size(), free - (settings.workerCount() + 1) / 2);
        if (spare <= 0) {
            noExtrasUntilNanos = host.nanos() + TimeUnit.SECONDS.toNanos(1);
        }
        // A lost race means that a rival is claiming too, so the count of free numbers no longer holds.
        int claimed = 0;
        while (claimed < spare && !closed && claim(found.get(claimed), false)) {
            claimed++;
        }
    }

    private boolean claim(WorkerRow found, boolean first) {
        long nowTick = Math.min(clock.wallTick(), clock.lastTick());
        // If the clock steps back from here, the generator must still be able to reach the ticks it is claiming.
        clock.reached(nowTick);
        Lease lease = new Lease(table, host, found, Math.max(0, nowTick), markFor(first));
        leases.add(lease);
        lease.settle();
        if (lease.lost()) {
            leases.remove(lease);
            return false;
        }
        free = Math.max(0, free - 1);
        publish();
        return true;
    }

    private void publish() {
        List<Reservation> now = leases.stream()
                .map(Lease::reservation)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(Reservation::worker))
                .toList();
        if (!now.equals(reserved)) {
            reserved = now;
            context.wakeWaiters();
        }
    }

    private long markFor(boolean first) {
        return Math.min(clock.lastTick(), clock.tickAt(clock.presentMillis() + reservationMillis(first)));
    }

    /** A young process reserves little, so that a crash loop does not use up the numbers. */
    private long reservationMillis(boolean first) {
        long ageMillis = TimeUnit.NANOSECONDS.toMillis(host.nanos() - bornNanos);
        long wanted = first
                ? Math.max(ageMillis, Math.max(FIRST_RESERVATION_MILLIS, 2 * clock.aheadMillis()))
                : clock.aheadMillis() + EXTRA_RESERVATION_MILLIS;
        return Math.min(settings.lease().toMillis(), wanted);
    }

    /** The long lease is renewed when a tenth has gone, so nearly all of it is there to ride out an outage. */
    private long renewalPeriodNanos(boolean first) {
        long reservation = reservationMillis(first);
        long third = (reservation - clock.aheadMillis()) / 3;
        long millis = first ? Math.min(third, Math.max(reservation / 10, 1000)) : third;
        return TimeUnit.MILLISECONDS.toNanos(Math.max(millis, 50));
    }

    private long nanosToNextRenewal() {
        List<Lease> held = held();
        long firstDue = held.isEmpty() ? 0 : renewalPeriodNanos(true) - (host.nanos() - held.get(0).renewedAtNanos);
        // With extras, look often enough to renew each in time and to notice that demand has fallen.
        long due = leases.size() > 1 ? Math.min(firstDue, renewalPeriodNanos(false) / 3) : firstDue;
        return Math.max(due, renewalPeriodNanos(true) / 10);
    }
}
