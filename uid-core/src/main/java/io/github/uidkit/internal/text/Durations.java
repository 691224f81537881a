package io.github.uidkit.internal.text;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as the settings write them: {@code 250ms}, {@code 10s}, {@code 30m}, {@code 2h}, {@code 1d}. */
public final class Durations {
    private static final Pattern SHORT = Pattern.compile("(\\d{1,12}) ?(ms|s|m|h|d)");
    private static final List<Map.Entry<String, Long>> UNIT_MILLIS = List.of(
            Map.entry("d", 86_400_000L),
            Map.entry("h", 3_600_000L),
            Map.entry("m", 60_000L),
            Map.entry("s", 1000L),
            Map.entry("ms", 1L));

    private Durations() {}

    /** Reads the short form, ISO 8601 or a bare 0, in any case. */
    public static Duration parse(String text) {
        Matcher matcher = SHORT.matcher(text.toLowerCase(Locale.ROOT));
        for (Map.Entry<String, Long> unit : UNIT_MILLIS) {
            if (matcher.matches() && matcher.group(2).equals(unit.getKey())) {
                return Duration.ofMillis(unit.getValue()).multipliedBy(Long.parseLong(matcher.group(1)));
            }
        }
        try {
            return text.equals("0") ? Duration.ZERO : Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "is not a length of time. Write a whole number with its unit: ms, s, m, h or d.", e);
        }
    }

    public static String format(Duration duration) {
        long millis = duration.toMillis();
        for (Map.Entry<String, Long> unit : UNIT_MILLIS) {
            if (millis != 0 && millis % unit.getValue() == 0) {
                return millis / unit.getValue() + unit.getKey();
            }
        }
        return "0s";
    }

    /** A length of time in the largest unit of which it has at least two, rounded. */
    public static String roughly(Duration duration) {
        long millis = duration.toMillis();
        Map.Entry<String, Long> unit = UNIT_MILLIS.stream()
                .filter(each -> millis >= 2 * each.getValue())
                .findFirst()
                .orElse(Map.entry("ms", 1L));
        return Math.round((double) millis / unit.getValue()) + unit.getKey();
    }
}
