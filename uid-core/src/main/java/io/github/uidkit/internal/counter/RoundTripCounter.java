package io.github.uidkit.internal.counter;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidException;
import io.github.uidkit.generator.UidCursor;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.AfterFailover;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * The {@code counter} type. Nothing is reserved ahead: each call is served from a write sent after the call began, so IDs
 * increase across processes and leave no gaps. Calls that arrive while a write is under way share the next one.
 */
public final class RoundTripCounter extends AbstractGenerator implements UidCounter {
    private final int increment;
    private final CounterSet stores;
    private final LongAdder issued = new LongAdder();

    public RoundTripCounter(
            Context context, CounterSettings settings, SortedMap<Integer, StoreLoop> loops, AfterFailover policy) {
        super(context);
        increment = settings.increment();
        loops.values().forEach(StoreLoop::stayConnected);
        stores = new CounterSet(context, settings, loops, policy, new Calls());
    }

    @Override
    public long getUID() {
        return callForOne();
    }

    @Override
    public UidCursor cursor() {
        return this::getUID;
    }

    @Override
    protected void begin(Call call) {
        if (stores.obstacle().isPresent()) {
            context.health().countWait();
        }
        queue(call);
        stores.wake();
    }

    @Override
    public List<? extends Task> tasks() {
        return stores.members();
    }

    @Override
    public GeneratorStatus status() {
        return context.health()
                .status(
                        stopMessage().or(() -> stores.obstacle().map(UidException::getMessage)),
                        issued.sum(),
                        OptionalLong.of(stores.left()));
    }

    private final class Calls implements CounterSet.Customer {
        private List<Call> sharing = List.of();

        @Override
        public CounterSet.Order wanted(CounterSet.Cover cover) {
            sharing = Block.keepThoseThatFit(waiters.oldest(Integer.MAX_VALUE), stores.left(), stores::tooFew);
            long count = sharing.stream().mapToLong(Call::missing).sum();
            return new CounterSet.Order(count, count > sharing.size());
        }

        @Override
        public void reserved(Block block) {
            issued.add(block.shareOut(sharing, increment, stores::exhausted));
        }

        @Override
        public void refused(UidException failure, boolean distrust) {
            waiters.refuseAll(failure);
        }

        @Override
        public void checked() {
            context.startup().succeed();
        }
    }
}
