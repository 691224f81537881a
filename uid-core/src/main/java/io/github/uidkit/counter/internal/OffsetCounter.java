package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.StoreClient;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The counter at one offset of a stepped set; a plain counter is offset 1 of increment 1. For its store's thread alone. */
final class OffsetCounter implements Reserver<Block>, Recovery.Subject {
    private final Context context;
    private final CounterSettings settings;
    private final SteppedCounter set;
    private final int offset;
    private final StoreClient store;
    private final StoredCounter counter;
    private final CounterRegistration registration;
    private final Recovery recovery;
    private final Set<Integer> shared = new HashSet<>();
    private final Set<Integer> askedOf = new HashSet<>();
    final StoreMonitor monitor;
    private boolean checked;
    private volatile boolean guarded;

    OffsetCounter(
            Context context,
            CounterSettings settings,
            SteppedCounter set,
            int offset,
            StoreClient store,
            AfterFailover policy) {
        this.context = context;
        this.settings = settings;
        this.set = set;
        this.offset = offset;
        this.store = store;
        counter = new StoredCounter(store, settings.table(), settings.tag(), settings.step());
        registration = new CounterRegistration(context.name(), settings, offset, store, counter);
        recovery = new Recovery(context, store, policy, "", this);
        monitor = new StoreMonitor(context, store, this::check, this::heard);
    }

    private void heard() {
        if (counter.isDamaged()) {
            // It may be giving other processes the very IDs that are in hand here.
            set.distrustReserved();
        }
        set.heard();
    }

    @Override
    public StoreClient store() {
        return store;
    }

    @Override
    public void failed(UidException failure) {
        monitor.failed(failure);
    }

    /** Any thread may call. */
    long left() {
        return settings.leftAt(counter.seen());
    }

    /** How many IDs a recovery would skip now; 0 if none is to be expected. Any thread may call. */
    long gap() {
        return guarded ? settings.gapAt(counter.seen()) : 0;
    }

    /** Makes sure that the store answers and its counter is sound. */
    CompletableFuture<Boolean> check() {
        return recovery.write(fence -> registration
                        .finishCorrection(fence)
                        .thenCompose(corrected -> counter.check(fence))
                        .thenApply(next -> {
                            guarded = !fence.incarnation().isEmpty();
                            registration.requireAboveMinId(next);
                            return next;
                        }))
                .thenCompose(next -> shareIdentities())
                .thenApply(all -> checked = true);
    }

    /** Reserves up to {@code wanted} numbers, all above the set's last. Fewer come only at the end. */
    @Override
    public CompletableFuture<Block> reserve(long wanted) {
        return (checked ? shareIdentities() : check())
                .thenCompose(sound -> recovery.write(fence -> add(0, wanted, fence)
                        .thenCompose(block -> block.count() > 0 && block.first() <= set.lastId()
                                // Another store served while this one stood still, so skip past what it gave.
                                ? add((set.lastId() - block.first()) / settings.increment() + 1, wanted, fence)
                                : CompletableFuture.completedFuture(block))))
                .thenApply(block -> {
                    set.reserved(block, left());
                    monitor.answered();
                    return block;
                });
    }

    private CompletableFuture<Block> add(long skip, long wanted, Fence fence) {
        int increment = settings.increment();
        long count = Math.min(wanted, left() - skip);
        return count <= 0
                ? CompletableFuture.completedFuture(new Block(0, 0))
                : counter.add((skip + count) * increment, fence).thenApply(before -> {
                    if (before % increment != offset % increment) {
                        throw counter.damaged(
                                "is at " + before + ", which is not offset " + offset + " of increment " + increment);
                    }
                    return new Block(
                            before + skip * increment, Math.min(count, settings.leftAt(before + skip * increment)));
                });
    }

    /** Each store keeps a random identity for every offset it has heard of, which exposes a stranger at a known offset. */
    private CompletableFuture<?> shareIdentities() {
        return settings.increment() == 1
                ? Futures.done()
                : Futures.each(set.offsets(), other -> {
                    String key = context.name().scope() + "@" + other;
                    String known = shared.contains(other)
                            ? null
                            : other == offset ? context.platform().token() : set.identities.get(other);
                    if (shared.contains(other) || (known == null && askedOf.contains(other))) {
                        return Futures.done();
                    }
                    return (known == null
                                    ? store.readRecord(key)
                                    : store.writeRecord(key, null, known).thenApply(Optional::of))
                            .thenApply(stored -> {
                                askedOf.add(other);
                                stored.ifPresent(identity -> agree(other, identity));
                                return true;
                            });
                });
    }

    private void agree(int other, String identity) {
        if (!set.identities.computeIfAbsent(other, unused -> identity).equals(identity)) {
            throw new UidSettingsException("Two different stores have offset " + other + " of " + context.name()
                    + ", so they would give the same IDs; " + store + " shows the clash. Check "
                    + context.name().key("stores." + other + ".url")
                    + ". A new or emptied store needs a spare offset.");
        }
        shared.add(other);
    }

    CompletableFuture<String> recover(long largestId) {
        return store.thread().submit(() -> recovery.byHand(largestId));
    }

    @Override
    public CompletableFuture<?> register() {
        return registration.register();
    }

    /** A corrected tag is a new user, which breaks the fences of the processes on the old one. */
    @Override
    public String user() {
        return Integer.toHexString(settings.tag().hashCode());
    }

    /** The plan is the value from which the counter goes on. */
    @Override
    public CompletableFuture<String> plan(List<String> users, long largestId) {
        int increment = settings.increment();
        return counter.find().thenApply(found -> {
            if (found.isEmpty() && largestId < 0) {
                throw counter.damaged("has vanished");
            }
            long least = Math.min(
                            Long.MAX_VALUE - increment,
                            Math.max(Math.max(found.orElse(registration.first()), counter.seen()) - 1, largestId))
                    + 1;
            long from = least + Math.floorMod(offset - least, increment);
            return Long.toString(
                    from + increment * Math.min(settings.gapAt(from), (Long.MAX_VALUE - from) / increment));
        });
    }

    @Override
    public CompletableFuture<String> repair(String plan, Fence fence) {
        return counter.find()
                .thenCompose(before -> counter.raise(Long.parseLong(plan), fence)
                        .thenApply(raised -> "its counter skipped "
                                + (before.isPresent() ? "from " + before.getAsLong() + " " : "") + "to " + plan));
    }

    @Override
    public CompletableFuture<?> catchUp(String plan, Fence fence) {
        // With no plan, the store forgot the name itself, and another process began it anew.
        return counter.catchUp(plan.isEmpty() ? registration.first() : Long.parseLong(plan), fence, context)
                .thenAccept(insideGap -> {
                    shared.clear();
                    if (!insideGap) {
                        set.distrustReserved();
                    }
                });
    }
}
