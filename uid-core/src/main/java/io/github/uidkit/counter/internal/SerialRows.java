package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.GeneratorName;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.StoreClient;
import io.github.uidkit.store.internal.Terms;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A serial's counters in its store: one for each key and period. For the store's thread alone.
 *
 * <p>A tag is {@code serial:NAME}, then {@code :PERIOD} if dated, then {@code :KEY} if keyed. Opening a period reads and
 * writes a fixed number of rows, however many are kept. Old ones are deleted only when this host's clock and the store's
 * own both say that they are old.
 */
final class SerialRows {
    private static final Logger LOG = LoggerFactory.getLogger(SerialRows.class);
    private static final Duration KEEP = Duration.ofDays(35);

    /** Keeps one cleaning short; the next period's takes the rest. */
    private static final int MOST_DELETES = 200;

    private static final int MOST_ATTEMPTS = 8;

    private final Context context;
    private final GeneratorName name;
    private final SerialSettings settings;
    private final SerialPattern pattern;
    private final StoreClient store;
    private final String prefix;
    private Origin origin = new Origin(LocalDateTime.MIN, 1, LocalDateTime.MIN);

    /**
     * How a name began. Its text is a stored format.
     *
     * @param period this period, and any that a slower clock opens, begins at {@code start}
     * @param floor 0.1.0 has deleted the rows of earlier periods
     */
    private record Origin(LocalDateTime period, long start, LocalDateTime floor) {
        static Origin parse(String text) {
            String[] words = text.split(" ", -1);
            return new Origin(LocalDateTime.parse(words[0]), Long.parseLong(words[1]), LocalDateTime.parse(words[2]));
        }

        String text() {
            return period + " " + start + " " + floor;
        }
    }

    SerialRows(Context context, SerialSettings settings, StoreClient store) {
        this.context = context;
        this.settings = settings;
        this.store = store;
        name = context.name();
        pattern = settings.pattern();
        prefix = SerialSettings.TAG_PREFIX + name.scope();
    }

    CompletableFuture<?> register() {
        String originKey = name.scope() + "#origin";
        LocalDateTime now = settings.periodAt(context.platform().millis());
        Supplier<CompletableFuture<?>> firstUse =
                () -> store.writeRecord(originKey, null, new Origin(now, settings.start(), LocalDateTime.MIN).text())
                        .thenCompose(text -> pattern.dated() || pattern.keyed()
                                ? Futures.done()
                                : counter("", now).create(Origin.parse(text).start));
        return Terms.record(store, name, pattern.terms(), firstUse)
                .thenApply(recorded -> Terms.requireSame(
                        name,
                        recorded,
                        pattern.terms(),
                        store,
                        "move to a new generator name, with start above the last number"))
                .thenCompose(same -> store.readRecord(originKey))
                .thenCompose(found -> found.map(CompletableFuture::completedFuture)
                        .orElseGet(() -> floorOfOlderReleases()
                                .thenCompose(floor -> store.writeRecord(
                                        originKey, null, new Origin(LocalDateTime.MIN, 1, floor).text()))))
                .thenCompose(text -> {
                    Origin stored = Origin.parse(text);
                    if (settings.start() != 1 && settings.start() != stored.start) {
                        LOG.warn(
                                "{} has no effect, since {} is in use already. To skip ahead, run `uid recover --largest-id`.",
                                name.key("start"),
                                name);
                    }
                    // A 0.1.0 process beside this one may have cleaned since, but only what is old.
                    boolean recent = storeTime()
                            .filter(time -> time.minus(KEEP).plusDays(2).isBefore(now))
                            .isPresent();
                    return (recent ? CompletableFuture.completedFuture(stored.floor) : floorOfOlderReleases())
                            .thenAccept(floor -> origin = new Origin(stored.period, stored.start, floor));
                });
    }

    /** A floor in the future came from a wrong clock, which cannot have deleted rows that had not yet been made. */
    private CompletableFuture<LocalDateTime> floorOfOlderReleases() {
        String start = prefix + ":before:";
        if (!pattern.dated() || pattern.keyed()) {
            return CompletableFuture.completedFuture(LocalDateTime.MIN);
        }
        LocalDateTime latest =
                storeTime().map(time -> pattern.endOf(pattern.periodOf(time))).orElse(LocalDateTime.MAX);
        return store.call(bulk -> bulk.readTags(CounterSettings.DEFAULT_TABLE, start))
                .thenApply(tags -> tags.stream()
                        .map(tag -> LocalDateTime.parse(tag.substring(start.length())))
                        .map(floor -> floor.isAfter(latest) ? latest : floor)
                        .max(Comparator.naturalOrder())
                        .orElse(LocalDateTime.MIN));
    }

    private Optional<LocalDateTime> storeTime() {
        return store.clockMillis().stream()
                .mapToObj(millis -> LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), settings.zone()))
                .findFirst();
    }

    /** The first number of a period. */
    long first(LocalDateTime period) {
        return period.isAfter(origin.period) ? 1 : origin.start;
    }

    StoredCounter counter(String key, LocalDateTime period) {
        return new StoredCounter(store, CounterSettings.DEFAULT_TABLE, tag(key, period), 1);
    }

    /** What recoveries have added to the numbers of every key in a period. */
    StoredCounter skipped(LocalDateTime period) {
        return new StoredCounter(store, CounterSettings.DEFAULT_TABLE, prefix + ":skip:" + period, 1);
    }

    private String tag(String key, LocalDateTime period) {
        return prefix + (pattern.dated() ? ":" + period : "") + (key.isEmpty() ? "" : ":" + caseless(key));
    }

    /** The key in lower case, then which of its letters are capitals: no collation can then take two keys for one. */
    private static String caseless(String key) {
        long capitals = IntStream.range(0, key.length())
                .filter(i -> Character.isUpperCase(key.charAt(i)))
                .mapToLong(i -> 1L << i)
                .sum();
        return key.toLowerCase(Locale.ROOT) + "." + Long.toHexString(capitals);
    }

    /** Makes sure of a period's row, and refuses one that was deleted. Unless told to create, it leaves a new period alone. */
    CompletableFuture<?> open(String key, LocalDateTime period, StoredCounter counter, boolean create, Fence fence) {
        return pattern.dated() || pattern.keyed() ? open(key, period, counter, create, fence, 1) : counter.check(fence);
    }

    private CompletableFuture<?> open(
            String key, LocalDateTime period, StoredCounter counter, boolean create, Fence fence, int attempt) {
        if (attempt > MOST_ATTEMPTS) {
            throw new Fence.Broken();
        }
        String logKey = name.scope() + "/" + (key.isEmpty() ? "" : caseless(key));
        // The log is read before the row and written after it, so a period in the log without its row is a loss.
        return store.readRecord(logKey)
                .thenCompose(text -> counter.find().thenCompose(found -> {
                    PeriodLog log = text.map(PeriodLog::parse)
                            .orElseGet(() -> new PeriodLog(oldestOfOlderReleases(period), false, List.of()));
                    if ((log.cleaned() && period.isBefore(log.oldest()))
                            || (found.isEmpty() && period.isBefore(origin.floor))) {
                        throw new UidFatalException(
                                "The clock puts " + name + " in the period of " + period
                                        + ", whose counter has been cleaned up. Correct the clock; if it is right, run `uid recover --largest-id N`.");
                    }
                    if (log.opened().contains(period) || (found.isEmpty() && !create)) {
                        return (found.isEmpty() && log.opened().contains(period)
                                        ? counter.check(fence)
                                        : Futures.done())
                                .thenApply(sound -> true);
                    }
                    return (found.isPresent() ? Futures.done() : counter.create(first(period)))
                            .thenCompose(made -> store.recovers()
                                    ? record(
                                            key,
                                            logKey,
                                            text.orElse(null),
                                            log.with(period, storeTime().orElse(period)),
                                            period,
                                            fence)
                                    : Futures.done());
                }))
                .thenCompose(recorded -> recorded
                        ? Futures.done()
                        : open(key, period, counter, create, fence, attempt + 1).thenApply(opened -> true));
    }

    private LocalDateTime oldestOfOlderReleases(LocalDateTime period) {
        boolean older = origin.period.equals(LocalDateTime.MIN) && pattern.dated();
        return !older
                ? period
                : origin.floor.equals(LocalDateTime.MIN) ? pattern.periodOf(period.minus(KEEP)) : origin.floor;
    }

    /** Writes the log, and then deletes the rows that it has given up. Returns false if another process wrote first. */
    private CompletableFuture<Boolean> record(
            String key, String logKey, @Nullable String expected, PeriodLog log, LocalDateTime period, Fence fence) {
        LocalDateTime cutoff = storeTime()
                .filter(time -> pattern.dated())
                .map(time -> (time.isBefore(period) ? time : period).minus(KEEP))
                .orElse(LocalDateTime.MIN);
        List<LocalDateTime> old = cutoff.equals(LocalDateTime.MIN)
                ? List.of()
                : Stream.iterate(log.oldest(), each -> pattern.endOf(each).isBefore(cutoff), pattern::endOf)
                        .limit(MOST_DELETES)
                        .toList();
        PeriodLog next = old.isEmpty() ? log : log.cleanedTo(pattern.endOf(old.get(old.size() - 1)));
        // Without the fence, a promoted replica could get the log of a row that it never had.
        return store.writeRecord(logKey, expected, next.text(), fence).thenCompose(stands -> {
            if (old.isEmpty() || !stands.equals(next.text())) {
                return CompletableFuture.completedFuture(stands.equals(next.text()));
            }
            List<String> tags = Stream.concat(
                            old.stream().map(each -> tag(key, each)), Stream.of(prefix + ":before:" + log.oldest()))
                    .toList();
            return store.call(bulk -> {
                if (key.isEmpty()) {
                    // This row is how 0.1.0 learns that earlier periods are gone.
                    bulk.insertCounters(List.of(new BulkStore.NewCounter(
                            new BulkStore.Counter(CounterSettings.DEFAULT_TABLE, prefix + ":before:" + next.oldest()),
                            1,
                            1)));
                }
                bulk.deleteCounters(CounterSettings.DEFAULT_TABLE, tags);
                return true;
            });
        });
    }
}
