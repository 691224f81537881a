package io.github.uidkit.internal.counter;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.admission.LeftOut;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.loop.Advanceable;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.pace.UseTally;
import io.github.uidkit.internal.recovery.LastSkip;
import io.github.uidkit.internal.recovery.NoteKeeper;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reserves from a {@link CounterSet}'s row in one store. For that store's thread alone, unless a method says otherwise. */
final class CounterKeeper extends Task implements Advanceable {
    private static final Protocol<CounterKeeper> PROTOCOL =
            new Protocol<>(CounterKeeper.class, CounterKeeper::admit, CounterKeeper::createRows, CounterKeeper::work);

    private final CounterSettings settings;
    private final CounterSet set;
    private final int offset;
    private final CounterRow row;

    private final OffsetIdentities identities;
    private final UseTally tally = new UseTally(false);
    private final NoteKeeper notes;
    private volatile boolean sound;
    private boolean wasDown;
    private boolean changed;
    private CounterSet.Order order = CounterSet.Order.NOTHING;

    private final LeftOut leftOut = new LeftOut();

    /** Null unless it rebuilds an emptied SQL store. */
    private @Nullable JvmReservations shared;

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

        identities = new OffsetIdentities(context, set.identities, offset, loop);
        notes = new NoteKeeper(recovery, tally, row::reached);
    }

    /** Refuses a new name that has no fit place for its row. */
    private static void admit(Batch<CounterKeeper> arriving) {
        Batch<CounterKeeper> fresh = arriving.where(CounterKeeper::isFirstUse);
        Protocol.requireFitStore(fresh, keeper -> Optional.of(keeper.settings.table()));
        CounterRow.read(fresh, keeper -> keeper.row);
        fresh.each(CounterKeeper::admitFirstUse);
    }

    @Override
    protected Columns columns() {
        return settings.columns();
    }

    @Override
    protected Numbers numbers(boolean nameIsNew) {
        return new CounterNumbers(this, context.name(), settings, offset, row, leftOut);
    }

    @Override
    protected boolean hasWitnesses() {
        return super.hasWitnesses()
                || settings.minId() >= 0
                || settings.columns().source() != null;
    }

    /** Raises the row over values that a witness has shown. What is in hand may be among them, so it is dropped. */
    void stepTo(long value) {
        loop.store().add(List.of(new BatchStore.Addition(row.where(), value, 0, recovery.fence())));
        if (set.lastId() >= 0) {
            set.customer.distrust();
        }
    }

    /** The lowest value that no generator of this JVM has reserved, where that can be above the store's. */
    private long clearOfJvm() {
        if (shared == null && isStarted() && rebuilds()) {
            shared = loop.store()
                    .sql()
                    .map(database -> JvmReservations.join(
                            this, database, row.where(), loop.policy().endsWithProcess()))
                    .orElse(null);
        }
        return shared == null ? 0 : shared.highest();
    }

    /** A value that the row has had as far as this JVM knows, whatever the store now says. */
    long knownValue() {
        return Math.max(row.seen(), clearOfJvm());
    }

    /** In a table that is not UidKit's own, a missing row is more likely a slip than a wish to count from 1. */
    private void admitFirstUse() {
        if (row.found().isEmpty()
                && !settings.startGiven()
                && !settings.table().equals(CounterSettings.DEFAULT_TABLE)) {
            GeneratorName name = context.name();
            throw new UidSettingsException(row + " does not exist. "
                    + (name.isLeafRow()
                            ? "Insert its row first."
                            : loop.store().sql().isPresent()
                                    ? "Correct " + name.setting("tag") + " or " + name.setting("table")
                                            + "; or, to make the row, set " + name.setting("start")
                                            + " above every ID in use."
                                    : "This store is no SQL database, so " + name.setting("table")
                                            + " only names a group of UidKit's own counters, and nothing of yours is read."
                                            + " Set " + name.setting("start") + " above every ID in use."));
        }
    }

    /**
     * Creates the rows of new names. This comes before the name is recorded, so a recorded name with no row always means that
     * the row was lost.
     */
    private static void createRows(Batch<CounterKeeper> fresh) {
        CounterRow.read(fresh, keeper -> keeper.row);
        CounterRow.create(
                fresh.where(keeper -> keeper.row.found().isEmpty()),
                keeper -> keeper.row,
                keeper -> Math.max(keeper.first(), keeper.knownValue()),
                keeper -> Fence.NONE);
    }

    /** One round, for all of a store's counters that are due. */
    private static void work(Batch<CounterKeeper> all) {
        Batch<CounterKeeper> keepers = all.where(keeper -> !keeper.isLastRound());

        Batch<CounterKeeper> unsure =
                keepers.where(keeper -> !keeper.sound || keeper.isProbing() || keeper.row.hasNews());
        CounterRow.read(unsure, keeper -> keeper.row);
        unsure.where(keeper -> keeper.row.hasNews()).each(CounterKeeper::followRecovery);
        unsure.where(keeper -> !keeper.row.acceptRead())
                .ask(keeper -> keeper.row.addition(0, 0), BatchStore::add, (keeper, sum) -> keeper.row.accept(sum, 0));
        keepers.each(CounterKeeper::finishCheck);

        Batch<CounterKeeper> asking = keepers.where(CounterKeeper::askCustomer);
        asking.where(keeper -> !keeper.mayBeRefused())
                .ask(CounterKeeper::addition, BatchStore::add, CounterKeeper::reserved);
        asking.where(CounterKeeper::mayBeRefused).each(CounterKeeper::reserveAllOrNothing);
    }

    private void followRecovery() {
        identities.forget();
        if (!row.follow(CounterRecovery.target(recovery.plan()), 0)) {
            set.customer.distrust();
        }
        row.expectAtLeast(witnessed(recovery.recoveryId(), recovery.plan()));
    }

    /** The highest value that the note, or an examination by this process, has shown the row to have since a recovery. */
    private long witnessed(String recoveryId, String plan) {
        return Math.max(notes.reachedSince(recoveryId), loop.sightings.highest(row.where(), plan));
    }

    private void finishCheck() {
        recovery.requireUndamaged();
        if (settings.increment() > 1) {
            changed |= identities.share(
                    set.members().stream().map(member -> member.offset).toList(), recovery.fence());
        }
        changed |= !sound;
        sound = true;
    }

    /** Returns whether there is something to write. */
    private boolean askCustomer() {
        if (!set.takeTurn(this)) {
            return false;
        }
        CounterSet.Order wanted = set.customer.wanted(cover());
        order = new CounterSet.Order(
                Math.min(wanted.count(), settings.leftAt(Math.max(row.spentTo(), floor()))), wanted.whole());
        if (wanted.count() > 0 && order.count() == 0) {
            set.reserved(new Block(0, 0));
        }
        return order.count() > 0;
    }

    private CounterSet.Cover cover() {
        return !settings.batched() || recovery.fence().incarnation().isEmpty()
                ? CounterSet.Cover.NEEDLESS
                : new CounterSet.Cover(
                        settings.gap(LastSkip.countIn(recovery.entries())),
                        notes.note().map(note -> note.pace().busiestMinute()).orElse(0L));
    }

    /** Whether the write may find too few numbers left for a call that is of no use in part. */
    private boolean mayBeRefused() {
        return order.whole() && settings.isLimited();
    }

    /** If too few are left, the row now shows how many, and the next round refuses the calls that want more. */
    private void reserveAllOrNothing() {
        long ceiling = Math.min(settings.maxId(), Long.MAX_VALUE - settings.increment()) + settings.increment();
        row.addUpTo(floor(), order.count() * settings.increment(), ceiling).ifPresentOrElse(this::reserved, this::wake);
    }

    private long next(long value) {
        return settings.next(value, offset);
    }

    /** What the next write raises the row to: {@code start}, and past what another store gave while this one stood still. */
    private long floor() {
        long pastOthers = set.lastId() < row.seen() ? 0 : atOffset(set.lastId() + 1);
        return Math.max(Math.max(pastOthers, clearOfJvm()), next(row.seen()) > row.seen() ? first() : 0);
    }

    private BatchStore.Addition addition() {
        return row.addition(floor(), order.count() * settings.increment());
    }

    private void reserved(OptionalLong sum) {
        int increment = settings.increment();
        long first = row.accept(sum, order.count() * increment);
        if (first % increment != offset % increment) {
            throw row.damaged("is at " + first + ", which is not offset " + offset + " of increment " + increment);
        }
        tally.add("", order.count());
        boolean isNew = shared == null || shared.take(first, row.seen());
        if (set.customer.isInUse()) {
            loop.expectMoreWork();
        }
        Block block = new Block(first, Math.min(order.count(), settings.leftAt(first)));
        if (!isNew || leftOut.isAmong(row.where(), first, block.last(increment))) {
            wake();
        } else {
            set.reserved(block);
        }
    }

    @Override
    protected void roundEnded() {
        boolean news = changed || isDown() != wasDown;
        changed = false;
        wasDown = isDown();
        set.roundEnded(this, news, recovery.isHalted());
    }

    private long first() {
        return settings.first(offset);
    }

    private long atOffset(long least) {
        return settings.atOffset(least, offset);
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
        return settings.leftAt(next(row.spentTo()));
    }

    @Override
    protected Protocol<?> protocol() {
        return PROTOCOL;
    }

    @Override
    protected String terms() {
        return settings.terms(offset);
    }

    /** Each store of a stepped set goes on from the first value of its own offset. */
    @Override
    public void advance(String key, long next) {
        if (next < 0 || settings.leftAt(next) == 0) {
            throw new UidSettingsException(next + " is not an ID that " + context.name() + " can give. Give 0 to "
                    + Math.min(settings.maxId(), Long.MAX_VALUE - settings.increment()) + ".");
        }
        row.advance(atOffset(next), 0, atOffset(next));
    }

    @Override
    protected List<Finding> examine(boolean used) {
        OptionalLong found = row.find();
        long witnessed = examined.isSettled()
                ? Math.max(CounterRecovery.target(examined.plan()), witnessed(examined.recoveryId(), examined.plan()))
                : 0;
        if (found.isEmpty() ? used : found.getAsLong() < witnessed) {
            String how =
                    found.isEmpty() ? " has vanished" : " went back from " + witnessed + " to " + found.getAsLong();
            return List.of(Finding.fail(
                    "counter", String.valueOf(recovery.damaged(row + how, 0).getMessage()), ""));
        }
        found.ifPresent(value -> loop.sightings.add(row.where(), examined.plan(), value));
        return List.of(set.judge(next(found.orElse(first()))));
    }

    @Override
    protected Recoverer recoverer() {
        return new CounterRecovery(context.name(), settings, offset, row, recovery, loop.sightings);
    }

    @Override
    protected Optional<NoteKeeper> notes() {
        return Optional.of(notes);
    }
}
