package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.BaiduTable;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.worker.Assigner;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a generator in worker numbers: claims, renews, widens and releases. All of it runs on the store's thread; other
 * threads only read {@code reserved} and ask for a round.
 *
 * <p>The first lease held is the long one. The others are extras, on short leases. An extra is given back by letting it
 * lapse: lowering its mark would race with a caller who is planning a range from an older {@code reserved}.
 */
public final class LeaseKeeper extends Task implements Workers {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseKeeper.class);
    private static final Protocol<LeaseKeeper> PROTOCOL =
            new Protocol<>(LeaseKeeper.class, LeaseKeeper::admit, fresh -> {}, LeaseKeeper::work);
    private static final int MOST_CLAIM_ATTEMPTS = 24;

    private final Platform platform;
    private final TimedSettings settings;
    private final TickClock clock;
    private final Demand demand;
    private final LeaseLengths lengths;
    private final Vacancies vacancies;
    private final SpanEnroller enroller;

    private volatile boolean withdrawn;
    private final List<Lease> leases = new ArrayList<>();
    private volatile List<Reservation> reserved = List.of();
    private volatile Runnable onChange = () -> {};
    private volatile long lastIssuedTick = Long.MAX_VALUE;
    private int wanted;
    private long noExtrasUntilNanos = Long.MIN_VALUE;

    public LeaseKeeper(
            Context context,
            TimedSettings settings,
            TickClock clock,
            Demand demand,
            StoreLoop loop,
            AfterFailover policy,
            boolean repeatable) {
        super(context, loop, policy, ":" + settings.datacenter());
        this.settings = settings;
        this.clock = clock;
        this.demand = demand;
        platform = context.platform();
        lengths = new LeaseLengths(platform, settings, clock);
        vacancies = new Vacancies(context, settings, clock, recovery);
        enroller = new SpanEnroller(context, settings, clock, repeatable);
    }

    /** One round, for all of a store's keepers that are due. */
    private static void work(Batch<LeaseKeeper> all) {
        // A write whose outcome is unknown comes before any other.
        write(all);
        all.where(LeaseKeeper::isLastRound).each(LeaseKeeper::draftReleases);
        Batch<LeaseKeeper> keepers = all.where(keeper -> !keeper.isLastRound());
        keepers.each(LeaseKeeper::draftRenewals);
        write(all);
        Vacancies.count(keepers.where(keeper -> keeper.vacancies.isCountDue() || keeper.lacksExtras())
                .flatMap(keeper -> List.of(keeper.vacancies)));

        Batch<LeaseKeeper> widening = keepers.where(LeaseKeeper::lacksExtras).where(LeaseKeeper::seekExtras);
        Vacancies.find(widening.flatMap(keeper -> List.of(keeper.vacancies)));
        widening.each(keeper -> keeper.draftClaims(keeper.vacancies.found(), false));
        write(widening);

        Batch<LeaseKeeper> seeking = keepers.where(keeper -> keeper.held().isEmpty());
        for (int attempt = 0; attempt < MOST_CLAIM_ATTEMPTS && !seeking.isEmpty(); attempt++) {
            for (LeaseKeeper keeper : seeking.values()) {
                keeper.vacancies.seekAfterRaces(attempt);
            }
            Vacancies.find(seeking.flatMap(keeper -> List.of(keeper.vacancies)));
            seeking.each(LeaseKeeper::draftFirstClaim);
            write(seeking);
            seeking = seeking.where(keeper -> keeper.held().isEmpty());
        }
        seeking.each(keeper -> keeper.leave(new UidUnavailableException(
                "Other processes won every worker number that " + keeper.context.name() + " tried for.")));
        keepers.each(LeaseKeeper::planNextRound);
    }

    private static void write(Batch<LeaseKeeper> keepers) {
        Lease.settle(keepers.flatMap(keeper -> keeper.leases));
        keepers.each(LeaseKeeper::publish);
    }

    private List<Lease> held() {
        return leases.stream().filter(lease -> !lease.lost()).toList();
    }

    private void draftReleases() {
        leases.forEach(lease -> lease.release(lastIssuedTick));
    }

    /** After a recovery every lease is written, even one that is being left to lapse, to learn what became of it. */
    private void draftRenewals() {
        List<Lease> held = held();
        wanted = demand.workersWanted(held.size());
        long pastTick = Math.max(clock.usedTick(), clock.wallTick());
        List<Lease> kept = held.stream().limit(wanted).toList();
        leases.removeIf(lease -> !kept.contains(lease) && lease.mark() < pastTick);
        for (Lease lease : leases) {
            boolean first = kept.indexOf(lease) == 0;
            if (kept.contains(lease) && lengths.due(lease, first)) {
                long age = lengths.ageMillis(lease);
                requireRecorded(first, age);
                lease.renewAtNanos = loop.beatNanos(lengths.periodNanos(first, age));
                lease.renew(lengths.mark(first, age));
                vacancies.countIfStale();
            } else if (lease.hasMetRecovery()) {
                lease.renew(lease.mark());
            }
        }
    }

    /**
     * Makes sure that the recovery record allows a lease as long as the one about to be written. If it does not, this throws,
     * and the round reads the record again and adds the longer lease to it.
     */
    private void requireRecorded(boolean first, long ageMillis) {
        if (!enroller.isRecorded(lengths.reservationMillis(first, ageMillis), recovery.entries())) {
            throw LookAgain.afterOutgrownRecord();
        }
    }

    private boolean lacksExtras() {
        return !held().isEmpty() && held().size() < wanted && platform.nanos() >= noExtrasUntilNanos;
    }

    /**
     * Starts a search for extra worker numbers if demand calls for them. It takes none once half of all numbers are in use,
     * so that a new process always finds one.
     */
    private boolean seekExtras() {
        long spare = Math.min(wanted - held().size(), vacancies.free() - (settings.workerCount() + 1) / 2);
        if (spare <= 0) {
            noExtrasUntilNanos = platform.nanos() + TimeUnit.SECONDS.toNanos(1);
            return false;
        }
        vacancies.seek((int) spare);
        return true;
    }

    private void draftFirstClaim() {
        List<WorkerRow> found = vacancies.found();
        if (found.isEmpty()) {
            leave(new UidUnavailableException(vacancies.noneFree()));
            return;
        }
        if (!reserved.isEmpty() || context.startup().isOver()) {
            LOG.info("Generator {} has lost its worker number, and takes a new one.", context.name());
        }
        draftClaims(List.of(found.get(platform.random(found.size()))), true);
    }

    private void draftClaims(List<WorkerRow> rows, boolean first) {
        requireRecorded(first, 0);
        long nowTick = Math.min(clock.wallTick(), clock.lastTick());
        // If the clock steps back from here, the generator must still be able to reach the ticks it is claiming.
        clock.reached(nowTick);
        for (WorkerRow row : rows) {
            Lease lease =
                    new Lease(context, settings, clock, recovery, row, Math.max(0, nowTick), lengths.mark(first, 0));
            lease.renewAtNanos = loop.beatNanos(lengths.periodNanos(first, 0));
            leases.add(lease);
            vacancies.taken();
        }
    }

    /** With extras, it looks often enough to renew each in time and to notice that demand has fallen. */
    private void planNextRound() {
        dueAt(held().get(0).renewAtNanos);
        if (leases.size() > 1) {
            dueAt(platform.nanos() + lengths.periodNanos(false, 0) / 3);
        }
    }

    private void publish() {
        leases.removeIf(lease -> lease.lost() && lease.reservation() == null && !isLastRound());
        List<Reservation> now = leases.stream()
                .map(Lease::reservation)
                .filter(reservation -> reservation != null && !withdrawn)
                .sorted(Comparator.comparingLong(Reservation::worker))
                .toList();
        if (!now.equals(reserved)) {
            reserved = now;
            onChange.run();
        }
    }

    @Override
    protected void roundEnded() {
        publish();
        super.roundEnded();
    }

    private static void admit(Batch<LeaseKeeper> arriving) {
        Batch<LeaseKeeper> fresh = arriving.where(LeaseKeeper::isFirstUse);
        refuseBesideBaidu(fresh);
        Protocol.requireFitStore(fresh, keeper -> Optional.empty());
    }

    @Override
    protected Columns columns() {
        return settings.columns();
    }

    @Override
    protected Numbers numbers(boolean nameIsNew) {
        return new TimedIds(context, settings, clock, nameIsNew, loop);
    }

    /** A fixed worker's store is new at every start, so only its state file can tell whether the name has been used. */
    @Override
    protected boolean isNewName() {
        return settings.assigner() == Assigner.FIXED
                ? !Files.exists(FixedWorkerFile.path(context.name(), settings))
                : isFirstUse();
    }

    private static void refuseBesideBaidu(Batch<LeaseKeeper> fresh) {
        Map<String, OptionalLong> highest = new HashMap<>();
        fresh.where(keeper -> keeper.settings.minId() < 0)
                .each(keeper -> keeper.refuseBeside(highest.computeIfAbsent(
                        keeper.settings.nodeTable(),
                        table -> fresh.store()
                                .sql()
                                .map(sql -> sql.nodeTable(table).highestOfAnySpelling())
                                .orElse(OptionalLong.of(-1)))));
    }

    private void refuseBeside(OptionalLong highest) {
        BaiduTable.requireApart(
                context.name(),
                loop,
                highest,
                settings.rangeGiven() ? OptionalLong.of(settings.low()) : OptionalLong.empty());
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
    public List<Reservation> reserved() {
        return reserved;
    }

    @Override
    public void askForMore() {
        wake();
    }

    @Override
    public OptionalLong free() {
        if (settings.assigner() != Assigner.LEASED) {
            return OptionalLong.empty();
        }
        long free = vacancies.askFree();
        return free < 0 ? OptionalLong.empty() : OptionalLong.of(free);
    }

    @Override
    public void releaseAfter(long lastTick) {
        lastIssuedTick = lastTick;
    }

    @Override
    public void withdraw() {
        withdrawn = true;
        reserved = List.of();
    }

    @Override
    public void reserveAnew() {
        loop.onOwnThread(() -> {
            leases.clear();
            lastIssuedTick = Long.MAX_VALUE;
            withdrawn = false;
        });
    }

    @Override
    protected boolean holdsAnything() {
        return !held().isEmpty();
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
    protected Recoverer recoverer() {
        return new LeaseRecovery(context, settings, clock, loop.store(), enroller);
    }

    @Override
    protected List<Finding> examine(boolean used) {
        long busy =
                used ? loop.store().search(List.of(vacancies.census())).get(0).busy() : 0;
        return List.of(WorkerInspector.judge(settings.workerCount() - busy, settings.workerCount()));
    }
}
