package io.github.uidkit.cli;

import io.github.uidkit.internal.text.Instants;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;

/** Times as the commands read and write them. */
final class Times {
    private Times() {}

    static boolean isDate(String written) {
        return written.strip().length() <= "2026-01-01".length();
    }

    /** What {@code DateTimeFormatter.ISO_OFFSET_DATE_TIME} writes. That formatter took a quarter of a long {@code uid parse}. */
    static String format(Instant time, ZoneId zone) {
        OffsetDateTime local = OffsetDateTime.ofInstant(time, zone);
        StringBuilder text =
                new StringBuilder(40).append(local.toLocalDate()).append('T').append(local.toLocalTime());
        if (local.getSecond() == 0 && local.getNano() == 0) {
            text.append(":00");
        }
        while (local.getNano() != 0 && text.charAt(text.length() - 1) == '0') {
            text.setLength(text.length() - 1);
        }
        return text.append(local.getOffset().getId()).toString();
    }

    /**
     * Reads an instant, or a local time or date in the zone. For the end of a span it takes the last moment that the
     * text can mean: the whole of a date, and the later of an hour that a zone has twice.
     */
    static Instant parse(String written, ZoneId zone, boolean end) {
        String text = inIsoForm(written);
        try {
            if (hasOffset(text)) {
                return Instants.parse(text);
            }
            if (isDate(text)) {
                LocalDate date = LocalDate.parse(text);
                return end
                        ? date.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1)
                        : date.atStartOfDay(zone).toInstant();
            }
            var time = LocalDateTime.parse(text).atZone(zone);
            return (end ? time.withLaterOffsetAtOverlap() : time).toInstant();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "\"" + written
                            + "\" is not a time. Write 2026-12-25, 2026-12-25T09:30 or 2026-12-25T09:30:00+08:00.",
                    e);
        }
    }

    /** Reads a time that must mean one moment, which a local time may not where the clocks change. */
    static Instant parseExactly(String written, ZoneId zone) {
        Instant time = parse(written, zone, false);
        String text = inIsoForm(written);
        if (!hasOffset(text)
                && !isDate(text)
                && zone.getRules().getValidOffsets(LocalDateTime.parse(text)).size() != 1) {
            throw new IllegalArgumentException("The clocks of " + zone + " skipped or repeated \"" + written
                    + "\". Write it with its offset, as in " + format(time, zone) + ".");
        }
        return time;
    }

    private static String inIsoForm(String written) {
        return written.strip().replaceFirst("(?i) (UTC|GMT)$", "Z").replaceFirst(" ", "T");
    }

    private static boolean hasOffset(String text) {
        return text.matches("(?i).*T.*(Z|[+-][\\d:]+)");
    }
}
