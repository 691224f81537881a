package io.github.uidkit.internal.serial;

import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.internal.admission.Form;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;

/** How the numbers of one period of a pattern look in a column. */
final class PatternForm {
    /** No pattern holds a control character, so these can stand for the parts that vary. */
    private static final String NUMBER = "\u0001";

    private static final String KEY = "\u0002";

    private PatternForm() {}

    static Form of(SerialPattern pattern, LocalDateTime period) {
        String outline = pattern.outline(period, NUMBER, KEY);
        int checkDigits = pattern.hasCheckDigit() ? 1 : 0;
        if (pattern.sortsByNumber()) {
            String[] round = outline.split(NUMBER, -1);
            return new Form.Numbered(
                    round[0], round[1], checkDigits, pattern.digits(), pattern.largest(), Form.Numbered.DEPTH, false);
        }
        return new Form.Parsed(
                Form.escaped(outline)
                                .replace(NUMBER, "_".repeat(pattern.digits()) + (pattern.grows() ? "%" : ""))
                                .replace(KEY, "%")
                        + "_".repeat(checkDigits),
                outline.length() - 1 + pattern.digits() + checkDigits,
                text -> read(pattern, period, text));
    }

    private static Optional<Map.Entry<String, Long>> read(SerialPattern pattern, LocalDateTime period, String text) {
        try {
            SerialParts parts = pattern.parse(text);
            return parts.period().orElse(period).equals(period)
                    ? Optional.of(Map.entry(parts.key().orElse(""), parts.number()))
                    : Optional.empty();
        } catch (IllegalArgumentException otherText) {
            return Optional.empty();
        }
    }
}
