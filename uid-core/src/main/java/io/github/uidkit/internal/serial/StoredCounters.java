package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.status.StoredName;
import io.github.uidkit.store.BatchStore;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads where a name's counters stand from its recorded terms alone, with no settings. For the store's thread alone. */
public final class StoredCounters {
    private static final Pattern COUNTED =
            Pattern.compile("(?s)counted; table (\\S+); tag (.*); increment \\d+; offset \\d+");

    /** What follows a serial's name in the tag of a series: perhaps a period, and perhaps a key. */
    private static final Pattern SERIES =
            Pattern.compile("(?::(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(?::\\d\\d)?))?(?::([\\w-]+\\.\\p{XDigit}+))?");

    private StoredCounters() {}

    /** The row of a {@code segment} or {@code counter}; empty for the terms of any other type. */
    public static Optional<BatchStore.Counter> rowOf(String terms) {
        Matcher counted = COUNTED.matcher(terms);
        if (!counted.matches()) {
            return Optional.empty();
        }
        if (!BatchStore.Counter.isPlainTable(counted.group(1))) {
            throw new UidSettingsException("The store's record of the counter \"" + counted.group(2)
                    + "\" has been edited or damaged: " + counted.group(1)
                    + " is not a plain table name. Put the name of the counter's table back in that record.");
        }
        return Optional.of(new BatchStore.Counter(counted.group(1), counted.group(2)));
    }

    public static List<StoredName.Position> positions(BatchStore store, String name, String terms, Instant now) {
        Optional<BatchStore.Counter> row = rowOf(terms);
        if (row.isPresent()) {
            return store.readCounters(List.of(row.get())).get(0).stream()
                    .mapToObj(next -> new StoredName.Position(Optional.empty(), Optional.empty(), next))
                    .toList();
        }
        return terms.startsWith("serial;") ? ofSerial(store, SerialSettings.TAG_PREFIX + name, now) : List.of();
    }

    /** The series of the present period, or of the last one that was used, and of any later period that a document was dated in. */
    private static List<StoredName.Position> ofSerial(BatchStore store, String start, Instant now) {
        NavigableMap<String, List<Matcher>> byPeriod = store.readTags(CounterSettings.DEFAULT_TABLE, start).stream()
                .sorted()
                .map(tag -> SERIES.matcher(tag.substring(start.length())))
                .filter(Matcher::matches)
                .collect(Collectors.groupingBy(
                        series -> Objects.toString(series.group(1), ""), TreeMap::new, Collectors.toList()));
        // The serial's zone is not recorded. West of UTC this may be the next period, which then has no series yet.
        String present = Objects.toString(
                byPeriod.floorKey(LocalDateTime.ofInstant(now, ZoneOffset.UTC).toString()), "");
        List<StoredName.Position> positions = new ArrayList<>();
        byPeriod.tailMap(present)
                .forEach((period, series) -> positions.addAll(ofPeriod(
                        store,
                        start,
                        period.isEmpty() ? Optional.empty() : Optional.of(LocalDateTime.parse(period)),
                        series)));
        return positions;
    }

    private static List<StoredName.Position> ofPeriod(
            BatchStore store, String start, Optional<LocalDateTime> period, List<Matcher> series) {
        String whole = period.orElse(SerialPattern.ONLY_PERIOD).toString();
        long skipped = read(store, start + ":" + SerialRows.SKIP + whole);
        long floor = read(store, start + ":" + SerialRows.FLOOR + whole);

        List<StoredName.Position> positions = new ArrayList<>();
        for (int from = 0; from < series.size(); from += store.largestBatch()) {
            List<Matcher> some = series.subList(from, Math.min(series.size(), from + store.largestBatch()));
            List<OptionalLong> values = store.readCounters(
                    some.stream().map(each -> counter(start + each.group())).toList());
            for (int i = 0; i < some.size(); i++) {
                Optional<String> key = Optional.ofNullable(some.get(i).group(2)).map(SerialRows::keyOf);
                values.get(i)
                        .ifPresent(value ->
                                positions.add(new StoredName.Position(period, key, Math.max(value, floor) + skipped)));
            }
        }
        return positions;
    }

    private static long read(BatchStore store, String tag) {
        return store.readCounters(List.of(counter(tag))).get(0).orElse(0);
    }

    private static BatchStore.Counter counter(String tag) {
        return new BatchStore.Counter(CounterSettings.DEFAULT_TABLE, tag);
    }
}
