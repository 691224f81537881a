package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.status.StoredName;
import io.github.uidkit.store.BatchStore;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads where a name's counters stand from its recorded terms alone, with no settings. It makes many calls to the store, so give
 * it one that lets other work go on between them. */
public final class StoredCounters {
    /** What follows a serial's name in the tag of a series: perhaps a period, and perhaps a key. */
    private static final Pattern SERIES =
            Pattern.compile("(?::(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(?::\\d\\d)?))?(?::([\\w-]+\\.\\p{XDigit}+))?");

    private static final int MOST_POSITIONS = 1000;

    private StoredCounters() {}

    /** How many counters a name has, and where the first of them stand. */
    public record Summary(long count, List<StoredName.Position> first) {}

    public static Summary summarise(BatchStore store, String name, StoredTerms terms, Instant now) {
        if (!(terms instanceof StoredTerms.Serial)) {
            List<StoredName.Position> only = terms.row().stream()
                    .flatMap(row ->
                            store.readCounters(List.of(row)).get(0).stream().boxed())
                    .map(next -> new StoredName.Position(Optional.empty(), Optional.empty(), next))
                    .toList();
            return new Summary(only.size(), only);
        }
        String start = SerialSettings.TAG_PREFIX + name;
        NavigableSet<String> first = new TreeSet<>();
        AtomicLong dropped = new AtomicLong();
        forEachSeries(store, start, now, tags -> {
            first.addAll(tags);
            for (; first.size() > MOST_POSITIONS; first.pollLast()) {
                dropped.incrementAndGet();
            }
        });
        List<StoredName.Position> positions = new ArrayList<>();
        List<String> tags = List.copyOf(first);
        int most = Listing.batchSize(store);
        for (int from = 0; from < tags.size(); from += most) {
            read(store, start, tags.subList(from, Math.min(tags.size(), from + most)), positions::add);
        }
        return new Summary(positions.size() + dropped.get(), positions);
    }

    /** Gives an action every position of a serial, in the store's order. */
    public static void forEachPosition(
            BatchStore store, String name, Instant now, Consumer<StoredName.Position> action) {
        String start = SerialSettings.TAG_PREFIX + name;
        forEachSeries(store, start, now, tags -> read(store, start, tags, action));
    }

    /** The series of the present period, or of the last one that was used, and of any later period that a document was dated in. */
    private static void forEachSeries(BatchStore store, String start, Instant now, Consumer<List<String>> step) {
        String present = presentPeriod(store, start, now);
        Listing.ofTags(CounterSettings.DEFAULT_TABLE, start).forEachBatch(store, tags -> {
            List<String> series = tags.stream()
                    .filter(tag -> periodOf(start, tag)
                            .filter(period -> period.compareTo(present) >= 0)
                            .isPresent())
                    .toList();
            if (!series.isEmpty()) {
                step.accept(series);
            }
        });
    }

    /** The serial's zone is not recorded. West of UTC the time may be in the next period, which then has no series yet. */
    private static String presentPeriod(BatchStore store, String start, Instant now) {
        String time = LocalDateTime.ofInstant(now, ZoneOffset.UTC).toString();
        String present = "";
        for (Listing tags = Listing.ofTags(CounterSettings.DEFAULT_TABLE, start); !tags.isOver(); ) {
            for (String tag : tags.next(store, BatchStore.Page.SIZE)) {
                String period = periodOf(start, tag).orElse(present);
                present = period.compareTo(present) > 0 && period.compareTo(time) <= 0 ? period : present;
            }
        }
        return present;
    }

    /** Empty if the tag is not a series'; an empty text if the serial has no date. */
    private static Optional<String> periodOf(String start, String tag) {
        return series(start, tag).map(series -> Objects.toString(series.group(1), ""));
    }

    private static Optional<Matcher> series(String start, String tag) {
        return Optional.of(SERIES.matcher(tag.substring(start.length()))).filter(Matcher::matches);
    }

    /** Reads one batch of series. */
    private static void read(BatchStore store, String start, List<String> tags, Consumer<StoredName.Position> action) {
        Map<String, Long> wholePeriods = new HashMap<>();
        Function<String, Long> whole =
                kindAndPeriod -> wholePeriods.computeIfAbsent(start + ":" + kindAndPeriod, tag -> read(store, tag));
        Iterator<OptionalLong> values = store.readCounters(
                        tags.stream().map(StoredCounters::counter).toList())
                .iterator();
        for (String tag : tags) {
            Matcher series = series(start, tag).orElseThrow();
            Optional<LocalDateTime> period =
                    Optional.ofNullable(series.group(1)).map(LocalDateTime::parse);
            Optional<String> key = Optional.ofNullable(series.group(2)).map(SerialRows::keyOf);
            LocalDateTime its = period.orElse(SerialPattern.ONLY_PERIOD);
            values.next()
                    .ifPresent(value -> action.accept(new StoredName.Position(
                            period,
                            key,
                            Math.max(value, whole.apply(SerialRows.FLOOR + its))
                                    + whole.apply(SerialRows.SKIP + its))));
        }
    }

    private static long read(BatchStore store, String tag) {
        return store.readCounters(List.of(counter(tag))).get(0).orElse(0);
    }

    private static BatchStore.Counter counter(String tag) {
        return new BatchStore.Counter(CounterSettings.DEFAULT_TABLE, tag);
    }
}
