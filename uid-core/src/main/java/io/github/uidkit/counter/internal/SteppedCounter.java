package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.Lane;
import io.github.uidkit.store.internal.OpenStore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reserves numbers from the first store of a set that answers, lowest offset first. All processes prefer the same
 * store, and return to it when it is back, which keeps a {@code counter} in one order across them. One reservation
 * runs at a time.
 */
public final class SteppedCounter {
    private final Context context;
    private final int increment;
    private final List<Member> members = new ArrayList<>();
    private volatile long lastId = -1;

    private record Member(Shard shard, Lane lane, Probe probe) {}

    private SteppedCounter(Context context, CounterSettings settings, SortedMap<Integer, OpenStore> stores) {
        this.context = context;
        increment = settings.increment();
        Map<Integer, String> identities = new ConcurrentHashMap<>();
        stores.forEach((offset, open) -> {
            Shard shard = new Shard(context, settings, offset, open, stores.keySet(), identities);
            members.add(new Member(shard, open.lane(), new Probe(context, open.lane(), shard::check, this::answered)));
        });
    }

    /** Checks every store. One that is down is let be, as long as another answers. */
    public static SteppedCounter start(
            Context context, CounterSettings settings, SortedMap<Integer, OpenStore> stores, Deadline deadline) {
        SteppedCounter counter = new SteppedCounter(context, settings, stores);
        try {
            if (stores.size() == 1) {
                Member only = counter.members.get(0);
                only.lane().call(deadline, () -> check(only));
            } else {
                // The second pass tells each store of those that answered after it.
                counter.checkAll(deadline);
                counter.checkAll(deadline);
            }
            return counter;
        } catch (UidException e) {
            counter.stop();
            throw e;
        }
    }

    private static boolean check(Member member) {
        member.shard().check();
        return true;
    }

    private void checkAll(Deadline deadline) {
        List<CompletableFuture<Boolean>> checks = members.stream()
                .filter(member -> member.probe().failure().isEmpty())
                .map(member -> member.probe().submit(() -> check(member)))
                .toList();
        deadline.await(CompletableFuture.allOf(checks.toArray(CompletableFuture<?>[]::new)));
        for (Member member : members) {
            member.probe()
                    .failure()
                    .filter(failure -> !(failure instanceof UidUnavailableException))
                    .ifPresent(failure -> {
                        throw Lane.again(failure);
                    });
        }
        if (checks.stream().noneMatch(check -> check.isDone() && !check.isCompletedExceptionally())) {
            throw context.timedOut("none of its " + members.size() + " stores answers.");
        }
    }

    int increment() {
        return increment;
    }

    /** The future fails with a {@link UidException} once every store has. */
    CompletableFuture<Block> reserve(long count) {
        List<Member> order = new ArrayList<>();
        List<Member> down = new ArrayList<>();
        members.forEach(member ->
                (member.probe().failure().orElse(null) instanceof UidUnavailableException ? down : order).add(member));
        order.addAll(down);
        return reserve(count, order.iterator());
    }

    private CompletableFuture<Block> reserve(long count, Iterator<Member> rest) {
        Member member = rest.next();
        return member.probe()
                .submit(() -> {
                    Block block = member.shard().reserve(count, lastId);
                    lastId = block.first() + (block.count() - 1) * increment;
                    return block;
                })
                .exceptionallyCompose(thrown -> rest.hasNext() && Lane.unwrap(thrown) instanceof UidUnavailableException
                        ? reserve(count, rest)
                        : CompletableFuture.failedFuture(Lane.unwrap(thrown)));
    }

    /** Why nothing can be reserved, if that is so by the latest news. Asking sends for fresh news. */
    Optional<String> obstacle() {
        members.forEach(member -> member.probe().ask(0));
        List<UidException> failures = members.stream()
                .flatMap(member -> member.probe().failure().stream())
                .toList();
        return failures.stream()
                .filter(failure -> failures.size() == members.size() || !(failure instanceof UidUnavailableException))
                .findFirst()
                .map(UidException::getMessage);
    }

    void stop() {
        members.forEach(member -> member.probe().stop());
    }

    private void answered() {
        if (members.stream().allMatch(member -> member.probe().failure().isEmpty())) {
            context.recovered();
        }
    }
}
