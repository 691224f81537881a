package io.github.uidkit.internal.admission;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** How a generator's values look in a column. */
public sealed interface Form {
    /**
     * A number between two fixed texts. The database can find the highest of these.
     *
     * @param checkDigits how many digits follow the suffix
     * @param leastDigits the number is padded with zeros to this many
     * @param largest higher numbers do not count
     * @param depth how many of the highest are wanted
     * @param mayUseTextOrder whether it is enough to see the texts that sort last, which an index gives at once
     */
    record Numbered(
            String prefix,
            String suffix,
            int checkDigits,
            int leastDigits,
            long largest,
            int depth,
            boolean mayUseTextOrder)
            implements Form {
        /** So many of the highest values tell a few that were made by hand from a run. */
        public static final int DEPTH = 32;

        /** A bare number. */
        public static Numbered plain(long largest, int depth) {
            return new Numbered("", "", 0, 1, largest, Math.max(DEPTH, depth), false);
        }

        Numbered upTo(long lower) {
            return new Numbered(prefix, suffix, checkDigits, leastDigits, lower, depth, mayUseTextOrder);
        }

        int mostDigits() {
            return Long.toString(largest).length();
        }

        boolean isBare() {
            return prefix.isEmpty() && suffix.isEmpty() && checkDigits == 0;
        }

        @Override
        public String like() {
            return escaped(prefix) + "%" + escaped(suffix) + "_".repeat(checkDigits);
        }

        @Override
        public int shortest() {
            return prefix.length() + leastDigits + suffix.length() + checkDigits;
        }

        /**
         * A wrong check digit is not held against a text, since the number in it may still be taken. Nor is the case of its letters:
         * the database has matched it, so its column takes both for the same.
         */
        @Override
        public Optional<Map.Entry<String, Long>> read(String text) {
            int end = text.length() - checkDigits - suffix.length();
            if (text.length() < shortest()
                    || !text.regionMatches(true, 0, prefix, 0, prefix.length())
                    || !text.regionMatches(true, end, suffix, 0, suffix.length())) {
                return Optional.empty();
            }
            String digits = text.substring(prefix.length(), end);
            boolean fits = digits.length() <= mostDigits()
                    && digits.chars().allMatch(c -> c >= '0' && c <= '9')
                    && Long.compareUnsigned(Long.parseUnsignedLong(digits), largest) <= 0;
            return fits ? Optional.of(Map.entry(Answer.NO_KEY, Long.parseLong(digits))) : Optional.empty();
        }
    }

    /** Texts that only the generator can read, since they have keys or are scrambled. Every one that matches must be fetched. */
    record Parsed(String like, int shortest, Function<String, Optional<Map.Entry<String, Long>>> parser)
            implements Form {
        /** The database has matched the text, so if the pattern's letters are in another case, its column takes both for the same. */
        @Override
        public Optional<Map.Entry<String, Long>> read(String text) {
            return parser.apply(text)
                    .or(() -> parser.apply(text.toUpperCase(Locale.ROOT)))
                    .or(() -> parser.apply(text.toLowerCase(Locale.ROOT)));
        }
    }

    /** A pattern for SQL's LIKE that every value matches, with {@code !} as the escape. */
    String like();

    /** The length of the shortest value. A numeric column loses leading zeros, and they are put back up to this. */
    int shortest();

    /** The key and the number in a text; empty if the generator cannot have written it. */
    Optional<Map.Entry<String, Long>> read(String text);

    /** A text as a LIKE pattern that matches only itself. */
    static String escaped(String text) {
        return text.replaceAll("[!%_]", "!$0");
    }
}
