package io.github.uidkit.internal.counter;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reserves numbers from the first store of a set that answers, lowest offset first. A plain counter is a set of one. All
 * processes prefer the same store, and return to it when it is back, which keeps a {@code counter} in one order across
 * them. Each store has its own thread, so they pass a turn between them: one reservation runs at a time.
 */
public final class CounterSet {
    private static final Logger LOG = LoggerFactory.getLogger(CounterSet.class);

    /** Which store is at which offset, as far as any store of the set has told this process. */
    final Map<Integer, String> identities = new ConcurrentHashMap<>();

    final Customer customer;
    private final Context context;
    private final CounterSettings settings;
    private final List<CounterKeeper> members = new ArrayList<>();
    private final AtomicReference<@Nullable CounterKeeper> turn = new AtomicReference<>();
    private volatile boolean turnMissed;
    private volatile boolean checked;
    private volatile long lastId = -1;
    private volatile boolean nearTheEnd;

    /**
     * How many numbers to reserve. If they are wanted {@code whole}, the call has no use for fewer, so either all are taken
     * or none.
     */
    record Order(long count, boolean whole) {
        static final Order NOTHING = new Order(0, false);
    }

    /**
     * What a failover would step over, which a segment's fetches must stay within.
     *
     * @param gap the recovery gap, or 0 if no failover is to be expected
     * @param busiestMinute the most that the name has on record for a minute; a recovery skips at least twice that too
     */
    record Cover(long gap, long busiestMinute) {
        static final Cover NEEDLESS = new Cover(0, 0);
    }

    /** The generator that the numbers are for. It is called by whichever store has the turn. */
    interface Customer {
        /** What to reserve now. */
        Order wanted(Cover cover);

        /** Takes what was reserved. Fewer than were wanted come only at the end. */
        void reserved(Block block);

        /**
         * Says that nothing more can be reserved until a person acts. If {@code distrust} is set, other processes may have
         * been given the numbers in hand too, and those must be dropped.
         */
        void refused(UidException failure, boolean distrust);

        /** Other processes have been given what this one has in hand. */
        default void distrust() {}

        /** Whether callers have taken any IDs. */
        default boolean isInUse() {
            return true;
        }

        /** Every store has been checked, or has been found down. */
        default void checked() {}
    }

    CounterSet(
            Context context,
            CounterSettings settings,
            SortedMap<Integer, StoreLoop> stores,
            AfterFailover policy,
            Customer customer) {
        this.context = context;
        this.settings = settings;
        this.customer = customer;
        stores.forEach((offset, loop) -> members.add(new CounterKeeper(context, settings, this, offset, loop, policy)));
    }

    /** A counter's tasks with no generator, so that they never reserve anything. */
    public static List<? extends Task> tasksAlone(
            Context context, CounterSettings settings, SortedMap<Integer, StoreLoop> stores, AfterFailover policy) {
        return new CounterSet(context, settings, stores, policy, new Nobody()).members;
    }

    private static final class Nobody implements Customer {
        @Override
        public Order wanted(Cover cover) {
            return Order.NOTHING;
        }

        @Override
        public void reserved(Block block) {}

        @Override
        public void refused(UidException failure, boolean distrust) {}
    }

    List<CounterKeeper> members() {
        return members;
    }

    /**
     * Has the store that is to serve ask the customer what it wants. Those before it are woken too, since one that counts as
     * down may be back already, with no further try due.
     */
    void wake() {
        for (CounterKeeper member : members) {
            boolean serves = !member.isDown();
            member.wake();
            if (serves) {
                return;
            }
        }
    }

    /** Whether a store may reserve now. If so, it has the turn until its round ends. */
    boolean takeTurn(CounterKeeper asking) {
        if (!hasChecked(asking)
                || !members.stream().takeWhile(member -> !member.equals(asking)).allMatch(CounterKeeper::isDown)) {
            return false;
        }
        // The flag is set before trying for the turn. A store that gives the turn back at this very moment then sees
        // the flag and wakes the others; set afterwards, the wake-up could be lost.
        turnMissed |= members.size() > 1;
        boolean taken = turn.compareAndSet(null, asking) || asking.equals(turn.get());
        if (taken) {
            turnMissed = false;
        }
        return taken;
    }

    /** Nothing is reserved until every store that answers has compared identities with the others. */
    private boolean hasChecked(CounterKeeper asking) {
        if (!checked
                && members.stream()
                        .allMatch(member -> member.isChecked() || (member.isDown() && !member.equals(asking)))) {
            checked = true;
            customer.checked();
        }
        return checked;
    }

    /** Takes in the end of any store's round. */
    void roundEnded(CounterKeeper member, boolean changed, boolean halted) {
        boolean hadTurn = turn.compareAndSet(member, null);
        UidException failure = member.failure().orElse(null);
        if (failure != null && !member.isDown()) {
            context.startup().fail(failure);
            customer.refused(failure, halted);
        } else if (members.stream().allMatch(each -> each.failure().isEmpty())) {
            context.health().clear();
        }
        if (members.size() > 1 && (changed || (hadTurn && turnMissed))) {
            members.stream().filter(each -> !each.isDown()).forEach(Task::wake);
        }
    }

    long lastId() {
        return lastId;
    }

    void reserved(Block block) {
        lastId = block.count() == 0 ? lastId : block.last(settings.increment());
        if (!nearTheEnd && !context.name().isBackfill() && judge(lastId + 1).level() == Finding.Level.WARN) {
            nearTheEnd = true;
            LOG.warn("{}", judge(lastId + 1).of(context.name()));
        }
        customer.reserved(block);
    }

    /** What {@code uid check} says of a counter that stands at a value. */
    Finding judge(long value) {
        long left = settings.leftAt(value);
        boolean limited = settings.maxId() != Long.MAX_VALUE;
        String text = limited || left < Integer.MAX_VALUE
                ? "It has " + left + " IDs left"
                        + (limited ? " below " + context.name().setting("max-id") + "=" + settings.maxId() : "") + "."
                : "It is at " + value + ", and has no max-id.";
        String remedy = "Widen the column, then raise that setting.";
        return left == 0
                ? Finding.fail("IDs left", text, remedy)
                : limited && value > settings.maxId() - settings.maxId() / 10
                        ? Finding.warn("IDs left", text, remedy)
                        : Finding.ok("IDs left", text);
    }

    /** How many numbers nobody has reserved, as far as this process knows. */
    long left() {
        return members.stream().mapToLong(CounterKeeper::left).min().orElseThrow();
    }

    /** The failure of a call that wants more numbers than are left. */
    UidFatalException tooFew(long wanted, long left) {
        return left == 0 || context.name().isBackfill()
                ? exhausted()
                : new UidFatalException("Generator " + context.name() + " has only " + left + " IDs left below "
                        + context.name().setting("max-id") + "=" + settings.maxId() + ", so the call for " + wanted
                        + " took none. Ask for fewer, or widen the column and raise that setting.");
    }

    UidFatalException exhausted() {
        if (context.name().isBackfill()) {
            return new UidFatalException(
                    "This layout has room for " + settings.maxId() + " backfilled IDs in all, and they are used up."
                            + " Use a new generator with more worker-bits or seq-bits, or give the remaining rows live IDs.");
        }
        return new UidFatalException("Generator " + context.name() + " has reached "
                + (settings.maxId() == Long.MAX_VALUE
                        ? "the largest 64-bit number, and has no IDs left."
                        : context.name().setting("max-id") + "=" + settings.maxId()
                                + ", and has no IDs left. Widen the column, then raise that setting."));
    }

    /** Why nothing can be reserved, if that is so by the latest news. */
    Optional<UidException> obstacle() {
        List<UidException> failures =
                members.stream().flatMap(member -> member.failure().stream()).toList();
        return failures.stream()
                .filter(failure -> failures.size() == members.size() || !(failure instanceof UidUnavailableException))
                .findFirst()
                .or(() -> left() == 0 ? Optional.of(exhausted()) : Optional.empty());
    }
}
