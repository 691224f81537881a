package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.internal.OpenStore;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;

/**
 * The counters of a dated serial, one for each period, and their cleaning. For the store's lane alone.
 *
 * <p>A period's tag is {@code serial:NAME:START}. Before old ones are deleted, a row {@code serial:NAME:before:START}
 * records that they were, and whoever opens a period looks for such a row after making sure of its counter. So even a
 * clock that is months behind gets an error, not a counter that starts again from 1.
 */
final class SerialPeriods {
    private static final Duration KEEP = Duration.ofDays(35);

    /** The newest periods are not taken as proof of the date: a clock that jumped ahead may have made them. */
    private static final int DOUBTED_PERIODS = 2;

    /** Keeps one cleaning short; the next period's takes the rest. */
    private static final int MOST_DELETES = 50;

    private final GeneratorName name;
    private final SerialPattern pattern;
    private final OpenStore open;
    private final CounterTable table;
    private final String prefix;
    private final String floorPrefix;

    SerialPeriods(GeneratorName name, SerialPattern pattern, OpenStore open) {
        this.name = name;
        this.pattern = pattern;
        this.open = open;
        table = open.store().counters(CounterSettings.DEFAULT_TABLE);
        prefix = SerialCounter.TAG_PREFIX + name.scope() + ":";
        floorPrefix = prefix + "before:";
    }

    StoredCounter open(LocalDateTime period) {
        StoredCounter counter = new StoredCounter(open, CounterSettings.DEFAULT_TABLE, prefix + period);
        if (counter.find().isEmpty()) {
            requireNotCleaned(period, table.tags(prefix));
            counter.create(1, 1);
        }
        List<String> tags = table.tags(prefix);
        requireNotCleaned(period, tags);
        clean(period, tags);
        return counter;
    }

    private void requireNotCleaned(LocalDateTime period, List<String> tags) {
        if (times(tags, floorPrefix).stream().anyMatch(period::isBefore)) {
            throw new UidFatalException("The clock puts " + name + " in the period of " + period
                    + ", whose counter has been cleaned up. Correct the clock.");
        }
    }

    private void clean(LocalDateTime current, List<String> tags) {
        List<LocalDateTime> periods = times(tags, prefix);
        if (periods.size() <= DOUBTED_PERIODS) {
            return;
        }
        LocalDateTime trusted = Collections.min(List.of(current, periods.get(periods.size() - 1 - DOUBTED_PERIODS)));
        List<LocalDateTime> old = periods.stream()
                .filter(period -> pattern.endOf(period).plus(KEEP).isBefore(trusted))
                .limit(MOST_DELETES)
                .toList();
        if (old.isEmpty()) {
            return;
        }
        LocalDateTime floor = pattern.endOf(old.get(old.size() - 1));
        table.insert(floorPrefix + floor, 1, 1);
        old.forEach(period -> table.delete(prefix + period));
        times(tags, floorPrefix).stream()
                .filter(floor::isAfter)
                .forEach(earlier -> table.delete(floorPrefix + earlier));
    }

    private static List<LocalDateTime> times(List<String> tags, String start) {
        return tags.stream()
                .filter(tag -> tag.startsWith(start)
                        && tag.length() > start.length()
                        && Character.isDigit(tag.charAt(start.length())))
                .map(tag -> LocalDateTime.parse(tag.substring(start.length())))
                .sorted()
                .toList();
    }
}
