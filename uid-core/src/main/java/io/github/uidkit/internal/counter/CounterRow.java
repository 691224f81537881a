package io.github.uidkit.internal.counter;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * One counter in one store, watched for signs of damage. Counters, segments and each series of a serial are all such
 * rows. For the store's thread alone.
 *
 * <p>A read may be stale, so only the answer to a write shows damage. A row catches up with a recovery when it is next
 * used: its next write raises it past all that this process was given.
 */
public final class CounterRow {
    private final Context context;
    private final StoreLoop loop;
    private final Recovery recovery;
    private final BatchStore.Counter where;
    private final int step;

    /** The highest value that this process has known it to have. */
    private volatile long seen;

    /** The server's incarnation at that time. */
    private String seenOn = "";

    /** The row's value when a write was last refused for passing the ceiling. */
    private volatile long tooHighAt;

    private OptionalLong found = OptionalLong.empty();

    /**
     * The last recovery that this row has followed. The next two fields are the value at which that recovery left the row,
     * and the first value that this process has taken since.
     */
    private String recoveryId = "";

    private long recoveredAt;
    private long firstTaken = Long.MAX_VALUE;
    private boolean behind;

    public CounterRow(Context context, StoreLoop loop, Recovery recovery, String table, String tag, int step) {
        this.context = context;
        this.loop = loop;
        this.recovery = recovery;
        this.step = step;
        where = new BatchStore.Counter(table, tag);
    }

    /** Reads the row of each thing, and draws no conclusion. */
    public static <T> void read(Batch<T> things, Function<T, CounterRow> row) {
        things.ask(
                thing -> row.apply(thing).where,
                BatchStore::readCounters,
                (thing, value) -> row.apply(thing).found = value);
    }

    /** Creates the row of each thing, unless it exists. */
    public static <T> void create(
            Batch<T> things, Function<T, CounterRow> row, ToLongFunction<T> value, Function<T, Fence> fence) {
        things.tell(
                thing -> new BatchStore.NewCounter(
                        row.apply(thing).where, value.applyAsLong(thing), row.apply(thing).step, fence.apply(thing)),
                BatchStore::insertCounters);
    }

    /** Creates it and reserves an amount, in one commit with a record. Returns false if the store wrote nothing. */
    public boolean createWith(long value, long amount, BatchStore.RecordWrite record) {
        return loop.store()
                .insertWithRecord(new BatchStore.NewCounter(where, value, step, record.fence()), amount, record);
    }

    /** What the last read gave. */
    public OptionalLong found() {
        return found;
    }

    /** Reads it now, alone. */
    public OptionalLong find() {
        found = loop.store().readCounters(List.of(where)).get(0);
        return found;
    }

    /** Makes sure, alone, that it exists and is at least at a value. */
    public void raise(long value, Fence fence) {
        raiseAll(loop.store(), Map.of(this, value), fence);
    }

    /** The same for several rows, which share their commits. */
    public static void raiseAll(BatchStore store, Map<CounterRow, Long> values, Fence fence) {
        List<Map.Entry<CounterRow, Long>> rows = List.copyOf(values.entrySet());
        List<BatchStore.Addition> raises = rows.stream()
                .map(row -> new BatchStore.Addition(row.getKey().where, row.getValue(), 0, fence))
                .toList();
        List<OptionalLong> sums = store.add(raises);
        List<BatchStore.NewCounter> missing = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            if (sums.get(i).isEmpty()) {
                CounterRow row = rows.get(i).getKey();
                missing.add(new BatchStore.NewCounter(row.where, rows.get(i).getValue(), row.step, fence));
            }
        }
        if (!missing.isEmpty()) {
            store.insertCounters(missing);
            // Another process may have made one first, with a lower value.
            store.add(raises);
        }
    }

    /**
     * Raises the row to {@code value}, for {@code uid advance}. The row gives its value plus {@code added} next, and this
     * refuses if that is not {@code wanted}, because the counter was already further on.
     */
    public void advance(long value, long added, long wanted) {
        long next =
                loop.store().add(List.of(addition(value, 0))).get(0).orElseThrow(() -> damaged("has vanished")) + added;
        requireNext(next, wanted);
    }

    /** Refuses an advance that has found the counter past the number wanted. */
    public void requireNext(long next, long wanted) {
        if (next != wanted) {
            throw new UidSettingsException(this + " gives " + next + " next, and never goes back to " + wanted
                    + ". Give " + next + " or more.");
        }
    }

    public BatchStore.Counter where() {
        return where;
    }

    /** Any thread may call. */
    public long seen() {
        return seen;
    }

    /** Whether this process has found it there since the last recovery that it followed. */
    public boolean isConfirmed() {
        return seen > 0 && !behind;
    }

    /** Whether this process may make the row anew if it has gone. */
    public boolean canBeRebuilt() {
        return seen > 0 && recovery.rebuilds();
    }

    /** Whether there has been a recovery that it has not {@linkplain #follow followed}. */
    public boolean hasNews() {
        return !recoveryId.equals(recovery.recoveryId());
    }

    /**
     * Takes in the last recovery, just after a read. Returns false if others have been given what this process was.
     *
     * @param planned the value at which the recovery left the row, below which it must never be found again; or 0
     * @param shift how much more is added to the row's numbers than before the recovery
     */
    public boolean follow(long planned, long shift) {
        if (seen > 0) {
            // What this process was given is now told by a lower value of the row, or by a higher one if the shift was
            // lost.
            seen = Math.max(1, seen - shift);
            firstTaken -= firstTaken == Long.MAX_VALUE ? 0 : shift;
        }
        long now = Math.max(planned, found.orElse(0));
        // A key's row that was lost begins again at 1.
        long restart = planned > 0 ? planned : Math.max(1, now);
        boolean overlaps = restart < seen && now > firstTaken;
        // Another process that has rebuilt an emptied store knew nothing of this one, and no data is left that could
        // repeat.
        if (overlaps && !(recovery.rebuilds() && recovery.plan().isEmpty())) {
            context.health()
                    .raiseAlarm(this + " was recovered at " + restart + ", but this process had been given up to "
                            + seen + ", so IDs between them may have repeated. Check them, and raise "
                            + context.name().setting("recovery-gap") + ".");
        }
        recoveryId = recovery.recoveryId();
        recoveredAt = planned;
        tooHighAt = 0;
        behind = seen > 0;
        return !overlaps;
    }

    /** Takes in that others have seen the row at a value since the last recovery, so that a lower one shows damage. */
    public void expectAtLeast(long value) {
        recoveredAt = Math.max(recoveredAt, value);
    }

    /** A value that the row has had since the last recovery; 0 if this process knows of none. */
    public long reached() {
        return isConfirmed() && !hasNews() ? seen : 0;
    }

    /**
     * Accepts the last read if it shows the row at or above every value known for it. Otherwise returns false, and the caller
     * must write to the row: the read may just have come from a stale replica.
     */
    public boolean acceptRead() {
        boolean sound = found.orElse(-1) >= Math.max(seen, recoveredAt);
        if (sound) {
            accept(found, 0);
        }
        return sound;
    }

    /** The write that reserves an amount, from a floor or above. */
    public BatchStore.Addition addition(long floor, long amount) {
        return new BatchStore.Addition(where, behind ? Math.max(floor, seen) : floor, amount, recovery.fence());
    }

    /**
     * Reserves an amount, alone, unless the sum would pass a ceiling. Returns the answer to
     * {@linkplain #accept accept}, as a plain addition gives it; or empty, with nothing taken.
     */
    public Optional<OptionalLong> addUpTo(long floor, long amount, long ceiling) {
        BatchStore.Addition addition = addition(floor, amount);
        OptionalLong before = loop.store().addUpTo(addition, ceiling);
        if (before.isPresent() && before.getAsLong() > ceiling - amount) {
            tooHighAt = before.getAsLong();
            return Optional.empty();
        }
        return Optional.of(before.stream().map(value -> value + amount).findFirst());
    }

    /** No number below this can be had from it any more. Any thread may call. */
    public long spentTo() {
        return Math.max(seen, tooHighAt);
    }

    /** Takes in the answer to a write, and returns the first value that it reserved. */
    public long accept(OptionalLong sum, long amount) {
        recovery.requireUndamaged();
        long before = sum.orElse(-1) - amount;
        if (before < Math.max(seen, recoveredAt)) {
            if (sum.isEmpty() && canBeRebuilt()) {
                raise(Math.max(seen, recoveredAt), recovery.fence());
                throw LookAgain.afterLostWrite();
            }
            if (isConfirmed()) {
                recovery.reportIfStoreWentBack(seenOn);
            }
            throw damaged(
                    sum.isEmpty() ? "has vanished" : "went back from " + Math.max(seen, recoveredAt) + " to " + before);
        }
        firstTaken = behind ? Long.MAX_VALUE : firstTaken;
        firstTaken = amount > 0 ? Math.min(firstTaken, before) : firstTaken;
        behind = false;
        seen = sum.getAsLong();
        seenOn = recovery.fence().incarnation();
        return before;
    }

    /**
     * Reports that the row went back or vanished, and returns the failure to throw. The generator then stays stopped until a
     * recovery by hand, even if the counter climbs back past this process's numbers, since it may still repeat another
     * process's.
     */
    public UidFatalException damaged(String how) {
        return recovery.damaged(this + " " + how, Math.max(seen, recoveredAt));
    }

    @Override
    public String toString() {
        return "The counter \"" + where.tag() + "\" in " + where.table() + " of " + loop;
    }
}
