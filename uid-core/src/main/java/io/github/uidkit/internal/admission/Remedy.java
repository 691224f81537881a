package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.sql.SqlIds;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what lets a refused generator start, with none of its columns left exposed. It takes every witness into account, and not
 * only those that objected, and it prefers a setting to a change of the schema.  Unless it says otherwise, the release that is serving can go on throughout.
 */
final class Remedy {
    /** Where the numbers are divided between a column's own counter and the generator, unless they are near that. It fits an INT. */
    private static final long USUAL_DIVIDE = 1_000_000_000;

    /** How many rows the serving release may add between the refusal and the next start, besides a tenth of what it has. */
    private static final long ROWS_MEANWHILE = 10_000;

    private final Hearing hearing;
    private final GeneratorName name;
    private final List<String> sql = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();
    private final Set<String> advice = new LinkedHashSet<>();

    private Remedy(Hearing hearing) {
        this.hearing = hearing;
        name = hearing.generator;
    }

    static Refusal of(Hearing hearing, boolean nameIsNew, List<String> timeSettings) {
        Remedy remedy = new Remedy(hearing);
        for (Testimony testimony : hearing.testimonies) {
            testimony
                    .ownCounter()
                    .map(Definition.OwnCounter::allowInserts)
                    .filter(statement -> !statement.isEmpty())
                    .ifPresent(remedy.sql::add);
        }
        switch (hearing.kind) {
            case COUNTER -> remedy.placeCounter(hearing.next(Answer.NO_KEY), hearing.numbers.largest());
            case SERIAL, SCRAMBLED -> remedy.placeSerial();
            case TIMED -> remedy.placeTimed(nameIsNew, timeSettings);
        }
        remedy.advice.addAll(hearing.advice);
        hearing.objectors.stream()
                .map(Testimony::advice)
                .filter(text -> !text.isEmpty())
                .forEach(remedy.advice::add);
        return new Refusal(hearing.refusals, remedy.sql, remedy.settings, List.copyOf(remedy.advice));
    }

    private void set(String setting, Object value) {
        settings.add(name.setting(setting) + "=" + value);
    }

    /** A serial has only its start to move. */
    private void placeSerial() {
        long largest = hearing.numbers.largest();
        List<Answer.Values> used = hearing.objectors.stream()
                .flatMap(testimony -> testimony.values().values().stream())
                .toList();
        // A start past one value can bring another near, which the next try would refuse.
        long start = 1;
        for (long tried = 0; tried != start; ) {
            tried = start;
            for (Answer.Values values : used) {
                Rule.Decision split = Rule.split(hearing.kind, values, start, largest);
                start = split.lone().stream()
                        .filter(value -> value <= largest - largest / 10)
                        .map(value -> value + 1)
                        .reduce(split.goOnFrom(), Math::max);
            }
        }
        long highest = start - 1;
        if (highest >= largest / 2) {
            advice.add("That leaves " + name + " only " + (largest - highest)
                    + " numbers. A pattern with other text would have them all.");
        }
        if (highest > 0 && highest < largest) {
            set("start", highest + 1);
            advice.add("First stop any program that still gives such numbers, since two cannot share one series.");
        }
        if (hearing.objectors.stream()
                .anyMatch(testimony -> testimony.values().keySet().stream().anyMatch(key -> !key.isEmpty()))) {
            advice.add("That start holds for every key. To have each go on from its own number instead, run "
                    + name.command("advance", "--key KEY --to N") + " for each.");
        }
    }

    /** Finds the longest span of numbers that is free in every column, and keeps the columns' own counters out of it. */
    private void placeCounter(long next, long maxId) {
        long capacity = hearing.capacity();
        long limit = Math.min(maxId, capacity);
        FreeSpans spans = new FreeSpans();
        for (Testimony testimony : hearing.testimonies) {
            testimony.values().values().forEach(values -> {
                Rule.Decision split = Rule.split(hearing.kind, values, 0, Long.MAX_VALUE);
                spans.take(0, split.goOnFrom() - 1);
                // The rows below a lone value may have been purged. Only near the end is it surely made by hand.
                split.lone().forEach(value -> spans.take(value <= limit - limit / 4 ? 0 : value, value));
            });
            testimony.ownCounter().ifPresent(own -> {
                long ownNext = testimony.ownNext(own);
                // A counter that follows inserts will be moved out of the way. Any other stays where it is, and needs
                // room for good.
                long room = own.followsInserts()
                        ? Math.min(ROWS_MEANWHILE, limit / 100)
                        : Math.min(USUAL_DIVIDE * 9 / 10, Math.max(0, limit - ownNext) / 3);
                spans.take(ownNext, pastDeploy(ownNext, room) - 1);
            });
        }
        FreeSpans.Span span = spans.longest(next, limit).orElse(null);
        if (span == null) {
            advice.add("No number is free for " + name + " up to " + limit + ". "
                    + (capacity <= maxId ? "Widen the columns." : "Raise " + name.setting("max-id") + "."));
            return;
        }
        boolean hasOwnCounters = hearing.testimonies.stream()
                .anyMatch(testimony -> testimony.ownCounter().isPresent());
        // A sequence that only the serving release knows of would go on just above the rows.
        boolean mayBeCounted = hearing.objectors.stream()
                .anyMatch(testimony -> testimony.column() != null
                        && testimony.highest() >= 0
                        && testimony.ownCounter().isEmpty());
        long round = mayBeCounted
                ? roundedUp(pastDeploy(span.low(), Math.min(ROWS_MEANWHILE, limit / 100)))
                : hasOwnCounters ? roundedUp(span.low()) : span.low();
        long start = span.low() > next && round - span.low() < span.size() / 4 ? round : span.low();
        if (start > span.low() && !hasOwnCounters) {
            advice.add(
                    "That start leaves room for a release that still takes these IDs from a sequence or trigger, which must stop before it gets there. If nothing does, "
                            + name.setting("start") + "=" + span.low() + " will do.");
        }
        long end = moveOwnCounters(start, span.high(), capacity);
        if (start > next) {
            set("start", start);
        }
        boolean isUsedAbove = hearing.testimonies.stream()
                .anyMatch(testimony -> testimony.highest() > end
                        || testimony
                                .ownCounter()
                                .filter(own -> testimony.ownNext(own) > end)
                                .isPresent());
        boolean allEndThere = hearing.testimonies.stream()
                .allMatch(testimony -> testimony.column() == null || testimony.capacity() == end);
        if (end < limit || (end < maxId && (isUsedAbove || allEndThere))) {
            set("max-id", end);
        }
    }

    /** Moves each counter that would follow the generator's inserts to above its numbers. Returns the last of those. */
    private long moveOwnCounters(long start, long high, long capacity) {
        long usual = Math.max(USUAL_DIVIDE, roundedUp(Math.min(start, Long.MAX_VALUE / 2000) * 100));
        long divide = high < capacity / 2 ? high + 1 : Math.min(usual, start + (high - start) / 2 + 1);
        boolean moved = false;
        for (Testimony testimony : hearing.testimonies) {
            Definition.OwnCounter own = testimony.ownCounter().orElse(null);
            if (own != null && own.followsInserts() && testimony.ownNext(own) <= high) {
                sql.add(own.moveTo() + divide);
                moved = true;
            }
        }
        return moved ? divide - 1 : high;
    }

    private void placeTimed(boolean nameIsNew, List<String> timeSettings) {
        long next = hearing.next(Answer.NO_KEY);
        List<Testimony> narrow = hearing.objectors.stream()
                .filter(testimony -> hearing.isTooNarrow(testimony, next))
                .toList();
        List<Testimony> counting = hearing.objectors.stream()
                .filter(testimony -> testimony
                        .ownCounter()
                        .filter(own -> hearing.meets(testimony, own, next))
                        .isPresent())
                .toList();
        // A release that is serving reads its keys back from the column's own counter, so that must stay for now.
        if (nameIsNew && (!narrow.isEmpty() || counting.stream().anyMatch(testimony -> testimony.highest() >= 0))) {
            set("type", "segment");
            placeCounter(1, Long.MAX_VALUE);
            if (!timeSettings.isEmpty()) {
                advice.add("A segment has no layout, so remove " + String.join(", ", timeSettings) + ".");
            }
            advice.add(
                    "For time-based IDs, each column must be a BIGINT that does not follow inserted IDs; docs/migrating.md has the steps.");
            return;
        }
        narrow.forEach(testimony -> advice.add(
                "Make " + testimony.witness() + " a BIGINT, or give it a generator of its own with type=segment."));
        boolean keepsSettings = placeBelowOrAbove(next);
        counting.forEach(testimony -> replaceOwnCounter(testimony, keepsSettings && !narrow.contains(testimony)));
    }

    /**
     * Takes a column's own counter off, and gives the column the generator's IDs as its default, so that inserts without an ID go on.
     * The default has the layout and its end in its text, so it is left for later if those are about to change.
     */
    private void replaceOwnCounter(Testimony testimony, boolean isSettled) {
        Definition.OwnCounter own = testimony.ownCounter().orElseThrow();
        Definition.Place place = own.place();
        sql.addAll(own.remove());
        advice.add(
                "That takes the counter off " + testimony.witness()
                        + ". First stop any release that reads its keys back from it, as @GeneratedValue does; or give that table a generator of its own, with type=segment.");
        String lack = "After that, an insert into " + testimony.witness() + " must give an ID. ";
        if (place == null || !isSettled) {
            advice.add(lack
                    + (place == null
                            ? name.command("next", "") + " prints some."
                            : "Once the start succeeds, "
                                    + name.command("sql", "--dialect DATABASE --default TABLE.COLUMN")
                                    + " prints a default."));
            return;
        }
        try {
            SqlIds ids = ((Numbers.Timed) hearing.numbers).sqlIds();
            Stream.concat(
                            ids.prepare(place.dialect(), true, List.of()).stream(),
                            Stream.of(ids.setDefault(place.dialect(), place.table(), place.column())))
                    .map(statement -> statement.replaceAll("\\n *", " "))
                    .filter(statement -> !sql.contains(statement))
                    .forEachOrdered(sql::add);
        } catch (IllegalArgumentException unsafe) {
            advice.add(lack + unsafe.getMessage());
        }
    }

    /** A layout can end below a few values that are decades away. Otherwise only another layout helps. Returns whether the settings can stay. */
    private boolean placeBelowOrAbove(long next) {
        List<Answer.Values> foreign = hearing.objectors.stream()
                .flatMap(testimony -> testimony.values().values().stream())
                .filter(values -> values.highest() >= next)
                .toList();
        LongSummaryStatistics ahead = foreign.stream()
                .flatMap(values -> values.ascending().stream())
                .mapToLong(Long::longValue)
                .filter(value -> value >= next && hearing.numbers.mayMeet(value))
                .summaryStatistics();
        if (ahead.getCount() == 0) {
            return true;
        }
        boolean seesAll = foreign.stream()
                .allMatch(values -> values.isWhole() || values.ascending().get(0) < ahead.getMin());
        if (seesAll && ((Numbers.Timed) hearing.numbers).lastsBelow(ahead.getMin())) {
            set("max-id", ahead.getMin() - 1);
        } else {
            advice.add(
                    "Run " + name.command("plan", "--largest-id " + ahead.getMax())
                            + " for a layout that starts above those IDs, or give it --smallest-id with the smallest positive ID for one below them, or set "
                            + name.setting("layout")
                            + " to the one that made them, as docs/migrating.md shows. If this host's clock is behind, correct it.");
        }
        return false;
    }

    /** Where a counter can have got to after it has given a tenth more, and so many besides. */
    static long pastDeploy(long next, long more) {
        return next + Math.min(next / 10 + more, Long.MAX_VALUE - next);
    }

    /** The next number that has one digit before its zeros, if a long can hold that. */
    static long roundedUp(long number) {
        long unit = Long.parseLong("1"
                + "0".repeat(Long.toString(Math.max(1, number)).length() - 1));
        return number > Long.MAX_VALUE - unit ? number : (number + unit - 1) / unit * unit;
    }
}
