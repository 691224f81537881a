package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.stores.StoredText;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a series records of its periods, so that a deleted row is never taken for a new one. Its text is a stored format.
 *
 * @param oldest no earlier period has a row
 * @param cleaned whether 0.2.0 has deleted the rows before {@code oldest}, so that those periods must not be opened again
 * @param opened the periods nearest to the present that have had a row
 */
record PeriodLog(LocalDateTime oldest, boolean cleaned, List<LocalDateTime> opened) {
    private static final int MOST_OPENED = 16;

    /** A log that cannot be read may have had the period in question, so a missing row then counts as a loss. */
    static PeriodLog read(String text, LocalDateTime period) {
        return StoredText.parse(text, PeriodLog::parse).orElse(new PeriodLog(period, false, List.of(period)));
    }

    static boolean isReadable(String text) {
        return StoredText.parse(text, PeriodLog::parse).isPresent();
    }

    private static PeriodLog parse(String text) {
        String[] words = text.split(" ", -1);
        return new PeriodLog(
                LocalDateTime.parse(words[0]),
                words[1].equals("cleaned"),
                Stream.of(words).skip(2).map(LocalDateTime::parse).toList());
    }

    String text() {
        return oldest
                + (cleaned ? " cleaned" : " whole")
                + opened.stream().map(period -> " " + period).collect(Collectors.joining());
    }

    PeriodLog with(LocalDateTime period, LocalDateTime present) {
        Stream<LocalDateTime> nearest = opened.stream()
                .sorted(Comparator.comparing(
                        each -> Duration.between(each, present).abs()));
        return new PeriodLog(
                period.isBefore(oldest) ? period : oldest,
                cleaned,
                Stream.concat(Stream.of(period), nearest)
                        .distinct()
                        .limit(MOST_OPENED)
                        .toList());
    }
}
