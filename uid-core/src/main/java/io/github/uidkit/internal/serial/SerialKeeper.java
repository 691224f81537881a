package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.counter.Block;
import io.github.uidkit.internal.counter.CounterRow;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.issue.Waiters;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.pace.UseTally;
import io.github.uidkit.internal.recovery.NoteKeeper;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Serves a serial's waiting calls, with one write for all the calls of a key. For the store's thread alone. */
final class SerialKeeper extends SerialTask {
    private static final Protocol<SerialKeeper> PROTOCOL = new Protocol<>(
            SerialKeeper.class,
            arriving -> NewSerials.admit(arriving, keeper -> keeper.rows),
            fresh -> SerialRows.firstUse(fresh.flatMap(keeper -> List.of(keeper.rows))),
            SerialKeeper::work);

    /** A series that falls out of memory costs two more reads on its next call. */
    private static final int MOST_SERIES = 4096;

    private static final int MOST_OPENED_ALONE = 4;

    private static final long SWEEP_DELAY_NANOS = 100_000_000;

    private final SerialSettings settings;
    private final SerialPattern pattern;
    private final Waiters waiters;

    private final SerialSweep sweep;
    private final UseTally tally;
    private final NoteKeeper notes;
    private final Map<String, Series> byKey = new LinkedHashMap<>(16, 0.75f, true);
    private final LongAdder issued = new LongAdder();

    /** The latest period that a number was reserved in. It never moves back, so numbers increase whatever the clock does. */
    private LocalDateTime latest = LocalDateTime.MIN;

    /** This round's period, and what held for it as of a recovery. */
    private LocalDateTime period = LocalDateTime.MIN;

    private Series.@Nullable Shared shared;
    private @Nullable String recoveryId;
    private volatile @Nullable LocalDateTime fullPeriod;

    /** Whether the last series that was opened had never been used, in any period. */
    private boolean lastKeyWasNew;

    SerialKeeper(Context context, SerialSettings settings, StoreLoop loop, AfterFailover policy, Waiters waiters) {
        super(context, settings, loop, policy);
        this.settings = settings;
        this.waiters = waiters;
        pattern = settings.pattern();

        tally = new UseTally(pattern.keyed());
        notes = new NoteKeeper(recovery, tally, this::reached);
        sweep = new SerialSweep(rows);
    }

    /** A row that holds for a whole period, while it is being read. */
    private record Reading(SerialKeeper keeper, CounterRow skip, CounterRow floor) {}

    /** A series in a round. */
    private record Part(SerialKeeper keeper, Series series) {}

    /** One round, for all of a store's serials that are due. */
    private static void work(Batch<SerialKeeper> all) {
        Batch<SerialKeeper> keepers = all.where(keeper -> !keeper.isLastRound());
        keepers.each(keeper -> keeper.recovery.requireUndamaged());
        SerialRows.readOrigins(
                keepers.where(keeper -> !keeper.recovery.recoveryId().equals(keeper.recoveryId))
                        .flatMap(keeper -> List.of(keeper.rows)));
        keepers.where(keeper -> !keeper.context.startup().isOver())
                .each(keeper -> keeper.rows.applyRaisedStart(keeper::raise));
        // Read the clock only now that there is a fence. A period that was worked out before a long pause could be
        // older than any that the fence's recovery skipped ahead in.
        Batch<Reading> readings = keepers.flatMap(SerialKeeper::enterPeriod);
        Batch<Reading> keyed = readings.where(reading -> reading.keeper.pattern.keyed());
        CounterRow.read(keyed, Reading::skip);
        CounterRow.read(keyed, Reading::floor);
        readings.each(reading -> reading.keeper.share(reading));

        Batch<Part> parts = keepers.flatMap(SerialKeeper::gather);
        Batch<Part> unserved = serveNewSeries(parts);
        Series.open(unserved.flatMap(part -> List.of(part.series)));
        Batch<Part> writing = unserved.where(part -> part.series.needsWrite());
        Batch<Part> bulk = writing.where(part -> part.series.mayBeRefused());
        writing.where(part -> !part.series.mayBeRefused())
                .ask(
                        part -> part.series.addition(),
                        BatchStore::add,
                        (part, sum) -> part.keeper.serve(part.series, sum));
        bulk.each(part -> part.keeper.serveAllOrNothing(part.series));
        parts.each(part -> part.keeper.noteWhetherFull(part.series));
        keepers.each(keeper -> keeper.context.startup().succeed());

        // One step of one sweep a round, so that many names hold up no call for long.
        Batch<SerialKeeper> untidy = keepers.where(keeper -> keeper.sweep.isDue(keeper.latest));
        SerialKeeper chosen = untidy.values().stream().findFirst().orElse(null);
        untidy.each(keeper -> keeper.sweepOrWait(keeper.equals(chosen)));
    }

    /** Returns what must be read, if the period or the recovery is a new one. */
    private List<Reading> enterPeriod() {
        LocalDateTime byTheClock = settings.periodAt(context.platform().millis());
        LocalDateTime now = settings.showable(context.name(), byTheClock.isAfter(latest) ? byTheClock : latest);
        if (!now.equals(period) || !recovery.recoveryId().equals(recoveryId)) {
            shared = null;
        }
        period = now;
        recoveryId = recovery.recoveryId();
        return shared == null
                ? List.of(new Reading(this, rows.whole(SerialRows.SKIP, now), rows.whole(SerialRows.FLOOR, now)))
                : List.of();
    }

    /** The keys of a period share a floor. Without keys, the one series is raised itself. */
    private boolean raise(LocalDateTime present, long start) {
        long skipped = rows.whole(SerialRows.SKIP, present).find().orElse(0);
        (pattern.keyed() ? rows.whole(SerialRows.FLOOR, present) : rows.open("", present))
                .raise(Math.max(1, start - skipped), recovery.fence());
        return true;
    }

    private void share(Reading read) {
        long planned = SerialRecovery.targets(recovery.plan()).getOrDefault(period, 0L);
        LocalDateTime deletedBefore = rows.deletedBefore(period);
        shared = pattern.keyed()
                ? new Series.Shared(
                        Math.max(planned, read.skip.found().orElse(0)),
                        read.floor.found().orElse(0),
                        0,
                        0,
                        deletedBefore)
                : new Series.Shared(0, 0, planned, notes.reachedSince(recovery.recoveryId()), deletedBefore);
    }

    /** Sorts the waiting calls into their series. With no call and no key, the one series is checked. */
    private List<Part> gather() {
        Map<String, Part> parts = new LinkedHashMap<>();
        for (Call call : waiters.oldest(Integer.MAX_VALUE)) {
            parts.computeIfAbsent(call.key(), key -> part(key, false))
                    .series
                    .calls
                    .add(call);
        }
        if (parts.isEmpty()
                && !pattern.keyed()
                && (isProbing() || !context.startup().isOver())) {
            parts.put("", part("", true));
        }
        return List.copyOf(parts.values());
    }

    private Part part(String key, boolean recheck) {
        Series.Shared now = Objects.requireNonNull(shared);
        Series series = byKey.get(key);
        if (series == null || !series.period.equals(period)) {
            series = new Series(rows, key, period, now);
            // A mere check does not replace a series that is in memory. If the clock has jumped for a moment, that
            // would discard what is known of the true period's counter.
            if (!recheck || !byKey.containsKey(key)) {
                byKey.put(key, series);
            }
        }
        if (byKey.size() > MOST_SERIES) {
            byKey.remove(byKey.keySet().iterator().next());
        }
        series.prepare(now, recheck);
        return new Part(this, series);
    }

    /**
     * Serves the series that prove to be new, with one commit each, and returns the others with their logs read. Many new ones are
     * quicker together, since they then share each commit. While keys keep proving new, not even the log is read first.
     */
    private static Batch<Part> serveNewSeries(Batch<Part> parts) {
        boolean few = parts.values().size() <= MOST_OPENED_ALONE;
        Batch<Part> unserved =
                parts.where(part -> !(few && part.keeper.lastKeyWasNew && part.keeper.serveAsNew(part.series)));
        Series.readLogs(unserved.flatMap(part -> List.of(part.series)));
        return unserved.where(part -> !(few && part.keeper.serveAsNew(part.series)));
    }

    private boolean serveAsNew(Series series) {
        if (series.isOpen()) {
            return false;
        }
        OptionalLong sum = series.openAsNew();
        lastKeyWasNew = sum.isPresent() && !series.hadLog();
        if (sum.isPresent()) {
            serve(series, sum);
        }
        return sum.isPresent();
    }

    private void serve(Series series, OptionalLong sum) {
        Block numbers = series.accept(sum);
        if (series.calls.isEmpty()) {
            return;
        }
        latest = series.period;
        series.count(tally);
        series.calls.forEach(call -> call.spell(number -> pattern.format(series.period, number, series.key())));
        BatchStore.Counter row = series.row.where();
        if (rows.leftOut.isAmong(row, numbers.first(), numbers.last(1))) {
            issued.add(numbers.shareOutExcept(series.calls, number -> rows.leftOut.isAmong(row, number, number)));
            wake();
        } else {
            issued.add(
                    numbers.shareOut(series.calls, 1, () -> new UidFatalException(settings.overflow(context.name()))));
        }
        series.calls.clear();
    }

    /** Another process, or this one before a restart, may have used the period's last number. */
    private void noteWhetherFull(Series series) {
        if (!pattern.keyed() && series.row.spentTo() > 0) {
            fullPeriod = series.row.spentTo() > pattern.largest() ? series.period : null;
        }
    }

    @Override
    public Optional<UsedUpKeys> usedUpKeys() {
        return Optional.of(new UsedUpKeys(rows));
    }

    /** If too few numbers are left, the row now shows how many, and the next round refuses the calls that want more. */
    private void serveAllOrNothing(Series series) {
        series.addIfRoom().ifPresentOrElse(sum -> serve(series, sum), this::wake);
    }

    private void sweepOrWait(boolean now) {
        if (now) {
            sweep.step(latest);
            if (sweep.isDue(latest)) {
                wake();
            }
        } else {
            dueAt(context.platform().nanos() + SWEEP_DELAY_NANOS);
        }
    }

    @Override
    protected void roundEnded() {
        super.roundEnded();
        failure().filter(cause -> !(cause instanceof UidUnavailableException)).ifPresent(waiters::refuseAll);
    }

    /** Why no call can be served, if that is so. Any thread may call. */
    Optional<String> obstacle() {
        LocalDateTime full = fullPeriod;
        boolean isFull =
                full != null && !settings.periodAt(context.platform().millis()).isAfter(full);
        return failure()
                .map(UidException::getMessage)
                .or(() -> isFull ? Optional.of(settings.overflow(context.name())) : Optional.empty());
    }

    /** Any thread may call. */
    long issued() {
        return issued.sum();
    }

    @Override
    void raiseSeries(Map<String, Long> nexts, LocalDateTime its) {
        rows.openAll(nexts.keySet(), its);
        long skipped = skippedIn(its);
        Map<CounterRow, Long> values = new LinkedHashMap<>();
        nexts.forEach((key, next) -> values.put(rows.series(key, its), Math.max(1, next - skipped)));
        CounterRow.raiseAll(loop.store(), values, recovery.fence());
    }

    @Override
    protected Protocol<?> protocol() {
        return PROTOCOL;
    }

    @Override
    protected Recoverer recoverer() {
        Series own = byKey.get("");
        return new SerialRecovery(rows, own == null ? Map.of() : Map.of(own.period, own.row.seen()));
    }

    @Override
    protected Optional<NoteKeeper> notes() {
        return Optional.of(notes);
    }

    @Override
    protected String largestInWords() {
        return pattern.dated()
                ? "the largest number issued from it in the present period, or 0 if none was"
                : super.largestInWords();
    }

    /** What the note may say of the row, if the serial has only one. */
    private long reached() {
        Series only = rows.hasOneRow() ? byKey.get("") : null;
        return only == null ? 0 : only.row.reached();
    }

    @Override
    public void advance(String key, long next) {
        rows.advance(key, next);
    }

    @Override
    protected List<Finding> examine(boolean used) {
        if (pattern.keyed() || !used) {
            return List.of();
        }
        long left = Math.max(
                0,
                pattern.largest()
                        + 1
                        - rows.series("", settings.periodAt(context.platform().millis()))
                                .find()
                                .orElse(1));
        String text = "It has " + left + " numbers left" + (pattern.dated() ? " in this period." : ".");
        String remedy = pattern.howToGetMore();
        return List.of(
                left == 0
                        ? Finding.fail("IDs left", text, remedy)
                        : left < pattern.largest() / 10
                                ? Finding.warn("IDs left", text, remedy)
                                : Finding.ok("IDs left", text));
    }
}
