package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.store.BatchStore;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the rows of a serial's old periods, whether or not their keys are still in use. It runs about once a day, on
 * the store's thread, in short steps between other work. A row goes only when two things say that it is old: this host's clock, and the store's; or, where
 * the store has no clock, the dates of the rows that have been made since.
 */
final class SerialSweep {
    static final Duration KEEP = Duration.ofDays(35);

    /**
     * If the store has no clock, this many of the newest dates are kept. That many hosts would need different wrong dates
     * before a live row was deleted.
     */
    private static final int DATES_KEPT = 8;

    /** Some stores take a statement for each row that they delete. */
    private static final int MOST_DELETED_AT_ONCE = 64;

    private static final Pattern PERIOD =
            Pattern.compile("(?:skip:|floor:|before:)?(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(?::\\d\\d(?=:|$))?).*");

    private final SerialRows rows;
    private final SerialPattern pattern;
    private LocalDate sweptOn = LocalDate.MIN;

    /** The sweep that is under way, if one is. */
    private @Nullable Pass pass;

    SerialSweep(SerialRows rows) {
        this.rows = rows;
        pattern = rows.settings.pattern();
    }

    boolean isDue(LocalDateTime period) {
        return pass != null
                || (pattern.dated()
                        && period.toLocalDate().isAfter(sweptOn)
                        && !rows.firstPeriod().plus(KEEP).isAfter(period));
    }

    /** Takes one step. A sweep that fails is given up, and the next day's does what it left. */
    void step(LocalDateTime period) {
        Pass running = pass == null ? new Pass(period) : pass;
        pass = null;
        if (running.step()) {
            pass = running;
        }
    }

    /** One sweep. On a store with no clock, it lists the rows twice: first for their dates, and then to delete. */
    private final class Pass {
        private final NavigableSet<LocalDate> newestDates = new TreeSet<>();
        private final Deque<String> old = new ArrayDeque<>();
        private Listing tags = rows.tags("");
        private LocalDateTime floor;
        private boolean needsDates;

        Pass(LocalDateTime period) {
            sweptOn = period.toLocalDate();
            Optional<LocalDateTime> storeTime = rows.storeTime();
            floor = pattern.periodOf(
                    storeTime.filter(period::isAfter).orElse(period).minus(KEEP));
            needsDates = storeTime.isEmpty();
        }

        /** Returns whether there is more to do. */
        boolean step() {
            if (needsDates) {
                return noteDates();
            }
            if (old.isEmpty()) {
                nextPage().stream().filter(tag -> periodOf(tag).isBefore(floor)).forEach(old::add);
            }
            if (!old.isEmpty()) {
                deleteSome();
            }
            return !old.isEmpty() || !tags.isOver();
        }

        private List<String> nextPage() {
            return tags.next(rows.loop.store(), BatchStore.Page.SIZE);
        }

        private boolean noteDates() {
            for (String tag : nextPage()) {
                newestDates.add(periodOf(tag).toLocalDate());
                if (newestDates.size() > DATES_KEPT) {
                    newestDates.pollFirst();
                }
            }
            if (!tags.isOver()) {
                return true;
            }
            if (newestDates.size() < DATES_KEPT) {
                return false;
            }
            floor = Collections.min(List.of(floor, newestDates.first().atStartOfDay()));
            tags = rows.tags("");
            needsDates = false;
            return true;
        }

        /**
         * The floor is written first, so that no process takes a deleted row for a new one. It is written in each step, since the
         * store may have failed over, and forgotten it, since the last.
         */
        private void deleteSome() {
            BatchStore store = rows.loop.store();
            rows.whole(SerialRows.BEFORE, floor).raise(1, rows.recovery.fence());
            int count = Math.min(old.size(), Math.min(MOST_DELETED_AT_ONCE, store.largestBatch()));
            store.deleteCounters(
                    CounterSettings.DEFAULT_TABLE,
                    Stream.generate(old::remove).limit(count).toList());
        }
    }

    /**
     * The period in a series' tag. A key's part of a tag always has a dot in it, so a key of two digits is never taken for
     * the period's seconds.
     */
    private LocalDateTime periodOf(String tag) {
        Matcher period = PERIOD.matcher(tag.substring(rows.tag("").length()));
        return period.matches() ? LocalDateTime.parse(period.group(1)) : LocalDateTime.MAX;
    }
}
