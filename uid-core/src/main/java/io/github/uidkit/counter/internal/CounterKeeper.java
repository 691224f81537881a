package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.internal.Batch;
import io.github.uidkit.store.internal.Loss;
import io.github.uidkit.store.internal.Protocol;
import io.github.uidkit.store.internal.StoreLoop;
import io.github.uidkit.store.internal.Task;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Reserves from a {@link CounterSet}'s row in one store. For that store's thread alone, unless a method says otherwise. */
final class CounterKeeper extends Task {
    private static final Protocol<CounterKeeper> PROTOCOL =
            new Protocol<>(CounterKeeper.class, CounterKeeper::createRows, CounterKeeper::work);

    private final CounterSettings settings;
    private final CounterSet set;
    private final int offset;
    private final CounterRow row;
    private final TagCorrection correction;
    private final OffsetIdentities identities;
    private volatile boolean sound;
    private boolean wasDown;
    private boolean changed;
    private long count;

    CounterKeeper(
            Context context,
            CounterSettings settings,
            CounterSet set,
            int offset,
            StoreLoop loop,
            AfterFailover policy) {
        super(context, loop, policy, "");
        this.settings = settings;
        this.set = set;
        this.offset = offset;
        row = new CounterRow(context, loop, recovery, settings.table(), settings.tag(), settings.step());
        correction = new TagCorrection(context, settings, offset, loop, recovery, row);
        identities = new OffsetIdentities(context, set.identities, offset, loop);
    }

    /** The counter comes before the name's record, so a record without its counter always means a loss. */
    private static void createRows(Batch<CounterKeeper> fresh) {
        CounterRow.read(fresh, keeper -> keeper.row);
        fresh.each(keeper -> keeper.requireAboveMinId(keeper.row.found().orElse(keeper.first())));
        Batch<CounterKeeper> missing = fresh.where(keeper -> keeper.row.found().isEmpty());
        missing.each(keeper -> keeper.correction.beforeCreating(keeper.first()));
        CounterRow.create(missing, keeper -> keeper.row, CounterKeeper::first);
    }

    /** One round, for all of a store's counters that are due. */
    private static void work(Batch<CounterKeeper> keepers) {
        keepers.each(keeper -> keeper.correction.finish());
        Batch<CounterKeeper> unsure =
                keepers.where(keeper -> !keeper.sound || keeper.isProbing() || keeper.row.hasNews());
        CounterRow.read(unsure, keeper -> keeper.row);
        unsure.where(keeper -> keeper.row.hasNews()).each(CounterKeeper::followRecovery);
        unsure.where(keeper -> !keeper.row.acceptRead())
                .ask(keeper -> keeper.row.addition(0, 0), BatchStore::add, (keeper, sum) -> keeper.row.accept(sum, 0));
        keepers.each(CounterKeeper::finishCheck);

        keepers.where(CounterKeeper::askCustomer)
                .ask(CounterKeeper::addition, BatchStore::add, CounterKeeper::reserved);
    }

    private void followRecovery() {
        identities.forget();
        if (!row.follow(recovery.plan().isEmpty() ? 0 : Long.parseLong(recovery.plan()), 0)) {
            set.customer.distrust();
        }
    }

    private void finishCheck() {
        recovery.requireUndamaged();
        requireAboveMinId(row.seen());
        if (settings.increment() > 1) {
            changed |= identities.share(
                    set.members().stream().map(member -> member.offset).toList());
        }
        changed |= !sound;
        sound = true;
    }

    /** Returns whether there is something to write. */
    private boolean askCustomer() {
        if (!set.takeTurn(this)) {
            return false;
        }
        long gap = recovery.fence().incarnation().isEmpty() ? 0 : settings.gapAt(row.seen(), recovery.elapsedMillis());
        long wanted = set.customer.wanted(gap);
        count = Math.min(wanted, settings.leftAt(Math.max(row.seen(), floor())));
        if (wanted > 0 && count == 0) {
            set.reserved(new Block(0, 0));
        }
        return count > 0;
    }

    /** If another store served while this one stood still, this one skips past what that gave. */
    private long floor() {
        return set.lastId() < row.seen() ? 0 : atOffset(set.lastId() + 1);
    }

    private BatchStore.Addition addition() {
        return row.addition(floor(), count * settings.increment());
    }

    private void reserved(OptionalLong sum) {
        int increment = settings.increment();
        long first = row.accept(sum, count * increment);
        if (first % increment != offset % increment) {
            throw row.damaged("is at " + first + ", which is not offset " + offset + " of increment " + increment);
        }
        set.reserved(new Block(first, Math.min(count, settings.leftAt(first))));
    }

    @Override
    protected void roundEnded() {
        boolean news = changed || isDown() != wasDown;
        changed = false;
        wasDown = isDown();
        set.roundEnded(this, news, recovery.isHalted());
    }

    /** The first value of a new counter. */
    private long first() {
        return atOffset(settings.start());
    }

    /** The lowest value of this store's from a number on, or the highest that there is. */
    private long atOffset(long least) {
        long from = Math.min(least, Long.MAX_VALUE - settings.increment() + 1);
        return from + Math.floorMod(offset - from, settings.increment());
    }

    private void requireAboveMinId(long next) {
        if (next <= settings.minId()) {
            throw new UidSettingsException(context.name().key("min-id") + "=" + settings.minId()
                    + " is not below the next ID, " + next + ". Set "
                    + context.name().key("start") + " above it for a new counter, or raise the stored one.");
        }
    }

    /** Any thread may call. */
    boolean isDown() {
        return failure().orElse(null) instanceof UidUnavailableException;
    }

    /** Whether its row is sound, and it has been told all that the set knows. Any thread may call. */
    boolean isChecked() {
        return sound && identities.hasShared();
    }

    /** Any thread may call. */
    long left() {
        return settings.leftAt(row.seen());
    }

    @Override
    protected Protocol<?> protocol() {
        return PROTOCOL;
    }

    @Override
    protected String terms() {
        return settings.terms(offset);
    }

    @Override
    protected void requireTerms(String recorded) {
        if (!recorded.equals(terms())) {
            correction.begin(recorded);
        }
    }

    @Override
    protected boolean counts() {
        return true;
    }

    /** A corrected tag is a new user, which breaks the fences of the processes on the old one. */
    @Override
    protected String user() {
        return Integer.toHexString(settings.tag().hashCode());
    }

    /** The plan is the value from which the counter goes on. */
    @Override
    protected Loss.Plan plan(Loss loss) {
        OptionalLong found = row.find();
        if (found.isEmpty() && loss.largestId() < 0) {
            throw recovery.damaged(row + " has vanished", 0);
        }
        long lastPlan = loss.lastPlan().isEmpty() ? 0 : Long.parseLong(loss.lastPlan());
        long from = atOffset(LongStream.of(
                        found.orElse(first()),
                        row.seen(),
                        lastPlan,
                        loss.highestSeen(),
                        Math.min(loss.largestId(), Long.MAX_VALUE - 1) + 1)
                .max()
                .orElseThrow());
        long skipped = settings.gapAt(from, loss.elapsedMillis()) + settings.driftAt(from, loss.phase());
        return loss.plan(Long.toString(
                from + settings.increment() * Math.min(skipped, (Long.MAX_VALUE - from) / settings.increment())));
    }

    @Override
    protected String repair(String plan, Fence fence) {
        OptionalLong before = row.find();
        row.raise(Long.parseLong(plan), fence);
        return "its counter skipped " + (before.isPresent() ? "from " + before.getAsLong() + " " : "") + "to " + plan;
    }

    /** Each store of a stepped set goes on from the first value of its own offset. */
    @Override
    protected void advance(String key, long next) {
        if (next < 0 || settings.leftAt(next) == 0) {
            throw new UidSettingsException(next + " is not an ID that " + context.name() + " can give. Give 0 to "
                    + Math.min(settings.maxId(), Long.MAX_VALUE - settings.increment()) + ".");
        }
        row.advance(atOffset(next), 0, atOffset(next));
    }

    @Override
    protected List<Finding> examine(boolean used) {
        OptionalLong found = row.find();
        if (used && found.isEmpty()) {
            return List.of(Finding.fail(
                    "counter",
                    String.valueOf(recovery.damaged(row + " has vanished", 0).getMessage()),
                    ""));
        }
        requireAboveMinId(found.orElse(first()));
        return List.of(set.judge(found.orElse(first())));
    }
}
