package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.StoreClient;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reserves numbers from the first store of a set that answers, lowest offset first. All processes prefer the same
 * store, and return to it when it is back, which keeps a {@code counter} in one order across them. One reservation
 * runs at a time.
 */
final class SteppedCounter {
    private static final Logger LOG = LoggerFactory.getLogger(SteppedCounter.class);

    /** Which store is at which offset, as far as any store of the set has told this process. */
    final Map<Integer, String> identities = new ConcurrentHashMap<>();

    private final Context context;
    private final CounterSettings settings;
    private final SortedMap<Integer, OffsetCounter> members = new TreeMap<>();
    private final Runnable onDistrust;
    private final CompletableFuture<Boolean> answered = new CompletableFuture<>();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile long lastId = -1;
    private volatile boolean nearTheEnd;

    /** The action runs when other processes may have been given what this one has reserved. */
    SteppedCounter(
            Context context,
            CounterSettings settings,
            SortedMap<Integer, StoreClient> stores,
            AfterFailover policy,
            Runnable onDistrust) {
        this.context = context;
        this.settings = settings;
        this.onDistrust = onDistrust;
        stores.forEach((offset, store) ->
                members.put(offset, new OffsetCounter(context, settings, this, offset, store, policy)));
    }

    /** Checks every store. One that is down is let be, as long as another answers. */
    CompletableFuture<?> start() {
        // The second pass tells each store of those that answered after it.
        return checkAll()
                .thenCompose(first -> members.size() > 1 ? checkAll() : Futures.done())
                .thenCompose(all -> answered);
    }

    private CompletableFuture<Boolean> checkAll() {
        List<OffsetCounter> well = members.values().stream()
                .filter(member -> member.monitor.failure().isEmpty())
                .toList();
        return Futures.each(
                        well,
                        member -> member.store().thread().submit(member::check).handle((sound, thrown) -> {
                            if (thrown instanceof UidUnavailableException outage) {
                                member.failed(outage);
                            } else if (thrown != null) {
                                throw new CompletionException(thrown);
                            } else {
                                answered.complete(true);
                            }
                            return true;
                        }))
                .thenApply(all -> true);
    }

    /** Takes in news from any of the stores. */
    void heard() {
        List<UidException> failures = failures();
        if (failures.isEmpty()) {
            context.health().clear();
        }
        failures.stream()
                .filter(failure -> !(failure instanceof UidUnavailableException))
                .findFirst()
                .ifPresent(answered::completeExceptionally);
        if (failures.size() < members.size()) {
            answered.complete(true);
        }
    }

    /** The store to try next. While all are down, they take turns. */
    OffsetCounter preferred() {
        for (OffsetCounter member : members.values()) {
            if (!(member.monitor.failure().orElse(null) instanceof UidUnavailableException)) {
                return member;
            }
        }
        return List.copyOf(members.values()).get(Math.floorMod(turn.getAndIncrement(), members.size()));
    }

    Set<Integer> offsets() {
        return members.keySet();
    }

    long lastId() {
        return lastId;
    }

    void reserved(Block block, long left) {
        lastId = block.count() == 0 ? lastId : block.last(settings.increment());
        if (!nearTheEnd && settings.maxId() != Long.MAX_VALUE && lastId >= settings.maxId() - settings.maxId() / 10) {
            nearTheEnd = true;
            LOG.warn(
                    "Generator {} has {} IDs left below {}={}. Widen the column, then raise that key.",
                    context.name(),
                    left,
                    context.name().key("max-id"),
                    settings.maxId());
        }
    }

    void distrustReserved() {
        onDistrust.run();
    }

    /** How many numbers nobody has reserved, as far as this process knows. */
    long left() {
        return members.values().stream().mapToLong(OffsetCounter::left).min().orElseThrow();
    }

    UidFatalException exhausted() {
        return new UidFatalException("Generator " + context.name() + " has reached "
                + (settings.maxId() == Long.MAX_VALUE
                        ? "the largest 64-bit number, and has no IDs left."
                        : context.name().key("max-id") + "=" + settings.maxId()
                                + ", and has no IDs left. Widen the column, then raise that key."));
    }

    /** Why nothing can be reserved, if that is so by the latest news. Asking sends for fresh news. */
    Optional<String> obstacle() {
        List<UidException> failures = failures();
        members.values().forEach(member -> member.monitor.ask());
        return failures.stream()
                .filter(failure -> failures.size() == members.size() || !(failure instanceof UidUnavailableException))
                .findFirst()
                .or(() -> left() == 0 ? Optional.of(exhausted()) : Optional.empty())
                .map(UidException::getMessage);
    }

    private List<UidException> failures() {
        return members.values().stream()
                .flatMap(member -> member.monitor.failure().stream())
                .toList();
    }

    CompletableFuture<String> recover(long largestId) {
        return Futures.each(members.values(), member -> member.recover(largestId))
                .thenApply(lines -> String.join(" ", lines));
    }

    void stop() {
        members.values().forEach(member -> member.monitor.stop());
    }
}
