package io.github.uidkit.internal.serial;

import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.issue.Waiters;
import io.github.uidkit.internal.loop.Advanceable;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.store.AfterFailover;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What the tasks of a plain and of a gap-free serial share. Both keep their numbers in the same rows. For the store's thread alone. */
public abstract class SerialTask extends Task implements Advanceable {
    final SerialRows rows;

    SerialTask(Context context, SerialSettings settings, StoreLoop loop, AfterFailover policy) {
        super(context, loop, policy, "");
        rows = new SerialRows(context, settings, loop, recovery);
    }

    /** A serial's task with no generator, so that no call ever waits for it. Any thread may call. */
    public static SerialTask alone(Context context, SerialSettings settings, StoreLoop loop, AfterFailover policy) {
        return settings.gapFree()
                ? new GapFreeKeeper(context, settings, loop)
                : new SerialKeeper(context, settings, loop, policy, new Waiters());
    }

    /** Raises the next numbers of some keys in a period. */
    abstract void raiseSeries(Map<String, Long> nexts, LocalDateTime period);

    /** Begins a look for keys that have no numbers left, if this kind of serial has one. */
    public Optional<UsedUpKeys> usedUpKeys() {
        return Optional.empty();
    }

    /** Whether a number's series began at or below it, and stands past it. */
    public final boolean hasReserved(SerialParts parts) {
        LocalDateTime its = parts.period().orElse(rows.settings.pattern().periodOf(LocalDateTime.MIN));
        OptionalLong next = rows.series(parts.key().orElse(""), its).find();
        if (next.isEmpty() && its.isBefore(rows.deletedBefore(its))) {
            throw new UidFatalException(loop + " no longer keeps the counters of " + its + ".");
        }
        rows.readOrigin();
        return next.isPresent()
                && parts.number() >= rows.first(its)
                && parts.number() < next.getAsLong() + skippedIn(its);
    }

    /** What recoveries have added to each number of a period. */
    final long skippedIn(LocalDateTime period) {
        return rows.settings.pattern().keyed()
                ? rows.whole(SerialRows.SKIP, period).find().orElse(0)
                : 0;
    }

    @Override
    protected final Columns columns() {
        return rows.settings.given().columns();
    }

    @Override
    protected final Numbers numbers(boolean nameIsNew) {
        return new SerialNumbers(rows, this::raiseSeries);
    }

    @Override
    protected final boolean hasWitnesses() {
        return super.hasWitnesses() || isFirstUse();
    }

    @Override
    protected final String terms() {
        return rows.settings.terms();
    }

    @Override
    protected final void requireTerms(String recorded) {
        rows.settings.requireTerms(context.name(), recorded, loop);
    }
}
