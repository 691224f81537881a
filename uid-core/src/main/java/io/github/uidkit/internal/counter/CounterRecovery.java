package io.github.uidkit.internal.counter;

import io.github.uidkit.internal.pace.Skip;
import io.github.uidkit.internal.recovery.Loss;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.recovery.Sightings;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.Fence;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * Recovers a {@code counter} or a {@code segment} by moving its row past all that the store can have forgotten. The plan is the
 * value from which the row goes on.
 *
 * @param offset which of the stepped stores this is
 */
record CounterRecovery(
        GeneratorName name,
        CounterSettings settings,
        int offset,
        CounterRow row,
        Recovery recovery,
        Sightings sightings)
        implements Recoverer {
    @Override
    public boolean isCounter() {
        return true;
    }

    /** The value at which a plan leaves the row; 0 for no plan. */
    static long target(String plan) {
        return plan.isEmpty() ? 0 : Long.parseLong(plan);
    }

    @Override
    public void requireReadable(List<String> entries, String plan) {
        if (target(plan) < 0) {
            throw new IllegalArgumentException("a negative plan");
        }
    }

    /**
     * The skip counts from what the store has, and not from what this process knows. If it did, a later recovery from the same data
     * by a process that knows less could land below this one, and count up into its values. What is known only sets a floor.
     */
    @Override
    public Loss.Plan plan(Loss loss) {
        OptionalLong found = row.find();
        if (found.isEmpty() && loss.largestId() < 0 && !row.canBeRebuilt()) {
            throw recovery.damaged(row + " has vanished", 0);
        }
        long from = highest(
                settings.next(found.orElse(settings.first(offset)), offset), target(loss.lastPlan()), loss.reached());
        long gap = settings.gap(loss.earlierRecoveries());
        Skip skip = loss.skip(gap, false);
        long room = settings.leftAt(from);
        long skipped = loss.largestId() < 0 ? skip.within(room) : 0;
        if (room > 0 && skipped == room) {
            // No person can tell how far a backfill had got, so asking for a recovery is answer enough.
            if (!(loss.byHand() && name.isBackfill())) {
                throw recovery.skipDoesNotFit(
                        loss, skip.least(), room, name.setting("max-id") + "=" + settings.maxId());
            }
            skipped = room / 2;
        }
        long known = highest(
                from,
                row.seen(),
                sightings.highest(row.where(), loss.lastPlan()),
                loss.highestSeen(),
                Math.min(loss.largestId(), Long.MAX_VALUE - 1) + 1);
        // An operator knows the largest ID that was issued, but running segments have more than that in hand.
        long margin = settings.batched() && loss.largestId() >= 0
                ? skip.atAge(PrefetchPolicy.RESERVE.toMillis()).least()
                : skip.gap();
        long target = Math.max(past(from, skipped), past(known, Math.min(margin, settings.leftAt(known) / 2)));
        return loss.plan(Long.toString(target), (target - from) / settings.increment());
    }

    private long highest(long... values) {
        return settings.atOffset(LongStream.of(values).max().orElseThrow(), offset);
    }

    private long past(long value, long count) {
        return value + settings.increment() * Math.min(count, (Long.MAX_VALUE - value) / settings.increment());
    }

    @Override
    public String repair(String plan, Fence fence) {
        OptionalLong before = row.find();
        row.raise(target(plan), fence);
        return "its counter skipped " + (before.isPresent() ? "from " + before.getAsLong() + " " : "") + "to " + plan;
    }
}
