package io.github.uidkit.counter.internal;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.lifecycle.Bulk;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.StoreClient;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The {@code serial} type: a round trip to the counter of a key and the present period, written into a pattern. */
public final class SerialCounter implements SerialGenerator, Running {
    /** A series that falls out of memory costs two more reads on its next call. */
    private static final int MOST_SERIES = 4096;

    private final Context context;
    private final SerialSettings settings;
    private final SerialPattern pattern;
    private final StoreClient store;
    private final SerialRows rows;
    private final Recovery recovery;
    private final StoreMonitor monitor;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private final Map<String, Series> byKey = new LinkedHashMap<>(16, 0.75f, true);
    private final LongAdder issued = new LongAdder();

    /** The latest period that a number was reserved in. It never moves back, so numbers increase whatever the clock does. */
    private volatile LocalDateTime latest = LocalDateTime.MIN;

    private volatile @Nullable LocalDateTime fullPeriod;
    private volatile boolean closed;

    private record Numbers(LocalDateTime period, long first) {}

    public SerialCounter(Context context, SerialSettings settings, StoreClient store, AfterFailover policy) {
        this.context = context;
        this.settings = settings;
        this.store = store;
        pattern = settings.pattern();
        store.stayConnected();
        rows = new SerialRows(context, settings, store);
        recovery = new Recovery(context, store, policy, "", new SerialRecovery(context, settings, rows, this::catchUp));
        monitor = new StoreMonitor(context, store, this::check, this::heard);
    }

    @Override
    public CompletableFuture<?> start() {
        monitor.ask();
        return ready;
    }

    private void heard() {
        UidException failure = monitor.failure().orElse(null);
        if (failure == null) {
            context.health().clear();
            ready.complete(true);
        } else if (!(failure instanceof UidUnavailableException)) {
            ready.completeExceptionally(failure);
        }
    }

    /** It opens no period, so a look at the status during a jump of the clock leaves nothing behind. */
    private CompletableFuture<?> check() {
        LocalDateTime period = present();
        return recovery.write(fence -> pattern.keyed()
                ? rows.skipped(period).find().thenApply(answered -> true)
                : series("").check(period, fence));
    }

    private CompletableFuture<?> catchUp(String plan, Fence fence) {
        return Futures.each(allSeries(), series -> series.catchUp(SerialRecovery.targets(plan), fence));
    }

    private LocalDateTime present() {
        LocalDateTime byTheClock = settings.periodAt(context.platform().millis());
        LocalDateTime period = byTheClock.isAfter(latest) ? byTheClock : latest;
        if (!pattern.canShow(period)) {
            throw new UidFatalException("The pattern " + pattern + " of " + context.name() + " cannot show the year "
                    + period.getYear() + ". Correct the clock, or use yyyy under a new name.");
        }
        return period;
    }

    private Series series(String key) {
        synchronized (byKey) {
            Series series = byKey.computeIfAbsent(key, Series::new);
            if (byKey.size() > MOST_SERIES) {
                byKey.remove(byKey.keySet().iterator().next());
            }
            return series;
        }
    }

    private List<Series> allSeries() {
        synchronized (byKey) {
            return List.copyOf(byKey.values());
        }
    }

    @Override
    public String next() {
        return next("");
    }

    @Override
    public String next(String key) {
        return context.await(take(1, key), () -> RoundTrips.UNANSWERED).get(0);
    }

    @Override
    public CompletableFuture<String> nextAsync() {
        return nextAsync("");
    }

    @Override
    public CompletableFuture<String> nextAsync(String key) {
        return nextTexts(1, key).thenApply(texts -> texts.get(0));
    }

    @Override
    public CompletableFuture<List<String>> nextTexts(int count, String key) {
        return context.promise(take(Bulk.check(count), key), () -> RoundTrips.UNANSWERED);
    }

    private CompletableFuture<List<String>> take(int count, String key) {
        pattern.requireKey(key);
        return count == 0
                ? CompletableFuture.completedFuture(List.of())
                : series(key).trips.take(count, share -> {
                    long first = share.reserved().first() + share.skip();
                    if (first + count - 1 > pattern.largest()) {
                        throw new UidFatalException(overflow());
                    }
                    issued.add(count);
                    return LongStream.range(first, first + count)
                            .mapToObj(number -> pattern.format(share.reserved().period(), number, key))
                            .toList();
                });
    }

    private String overflow() {
        return "Generator " + context.name() + " has used all " + pattern.largest() + " numbers that " + pattern
                + " has" + (pattern.dated() ? " for this period. Wait for the next, or put" : ". Put")
                + " a plus after its zeros, as in {0000+}, to let them grow.";
    }

    @Override
    public SerialParts parse(String number) {
        return pattern.parse(number);
    }

    @Override
    public GeneratorStatus status() {
        LocalDateTime full = fullPeriod;
        Optional<String> obstacle = (closed ? Optional.<UidException>of(context.closed()) : monitor.failure())
                .map(UidException::getMessage)
                .or(() -> full != null
                                && !settings.periodAt(context.platform().millis())
                                        .isAfter(full)
                        ? Optional.of(overflow())
                        : Optional.empty());
        monitor.ask();
        return context.health().status(obstacle, issued.sum(), OptionalLong.empty());
    }

    @Override
    public CompletableFuture<String> recover(long largestId) {
        return store.thread().submit(() -> recovery.byHand(largestId));
    }

    @Override
    public CompletableFuture<?> stop() {
        closed = true;
        monitor.stop();
        allSeries().forEach(series -> series.trips.refuseIfClosed());
        return Futures.done();
    }

    /** The numbers of one key, or of a pattern with none. Its fields are for the store's thread alone. */
    private final class Series implements Reserver<Numbers> {
        final RoundTrips<Numbers> trips = new RoundTrips<>(context, () -> this, () -> closed);
        private final String key;
        private @Nullable StoredCounter counter;
        private LocalDateTime period = LocalDateTime.MIN;

        /** What recoveries have added to this key's numbers, as of the one named. */
        private long skipped;

        private String recovered = "";

        Series(String key) {
            this.key = key;
        }

        @Override
        public StoreClient store() {
            return store;
        }

        @Override
        public void failed(UidException failure) {
            monitor.failed(failure);
        }

        CompletableFuture<Boolean> check(LocalDateTime now, Fence fence) {
            return (counter != null && counter.seen() > 0 && now.equals(period)
                            ? counter.check(fence)
                            : rows.open(key, now, rows.counter(key, now), false, fence))
                    .thenApply(sound -> true);
        }

        @Override
        public CompletableFuture<Numbers> reserve(long count) {
            return recovery.write(fence -> {
                // Read only now: a period from before a pause may be older than any that the fence's recovery covered.
                LocalDateTime now = present();
                return open(now, fence)
                        .thenCompose(open -> open.add(count, fence))
                        .thenApply(first -> {
                            latest = now.isAfter(latest) ? now : latest;
                            fullPeriod = key.isEmpty() && first + count > pattern.largest() ? now : null;
                            monitor.answered();
                            return new Numbers(now, first + skipped);
                        });
            });
        }

        private CompletableFuture<StoredCounter> open(LocalDateTime now, Fence fence) {
            StoredCounter known = counter;
            if (known != null && known.seen() > 0 && now.equals(period)) {
                return catchUp(Map.of(), fence).thenApply(inLine -> known);
            }
            StoredCounter opening = rows.counter(key, now);
            return rows.open(key, now, opening, true, fence).thenCombine(skippedIn(now), (opened, skip) -> {
                counter = opening;
                period = now;
                skipped = skip;
                recovered = fence.recovery();
                return opening;
            });
        }

        private CompletableFuture<Long> skippedIn(LocalDateTime when) {
            return key.isEmpty()
                    ? CompletableFuture.completedFuture(0L)
                    : rows.skipped(when).find().thenApply(found -> found.orElse(0));
        }

        CompletableFuture<Boolean> catchUp(Map<LocalDateTime, Long> targets, Fence fence) {
            StoredCounter known = counter;
            LocalDateTime when = period;
            if (known == null || recovered.equals(fence.recovery())) {
                return Futures.done();
            }
            return skippedIn(when)
                    .thenCompose(skip -> known.find()
                            .thenCompose(found -> {
                                long restart = found.orElse(rows.first(when)) + skip - skipped;
                                return known.catchUp(
                                        key.isEmpty() ? targets.getOrDefault(when, restart) : restart, fence, context);
                            })
                            .thenApply(insideGap -> {
                                if (known.equals(counter)) {
                                    skipped = skip;
                                    recovered = fence.recovery();
                                }
                                return true;
                            }));
        }
    }
}
