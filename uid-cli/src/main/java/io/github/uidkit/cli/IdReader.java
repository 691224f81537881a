package io.github.uidkit.cli;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.layout.UidFormat;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lists of IDs as people paste them, in constant memory. */
final class IdReader {
    private static final int LONGEST_VALUE = 200;
    private static final String SEPARATORS =
            "\u3001\uFF1B\u2502{},;|[]()\"'`\u2018\u2019\u201C\u201D\uFEFF\u200B\uFF0C";
    private static final Pattern ROUNDED = Pattern.compile("(?i)[+-]?\\d+([.,]\\d+)?E[+-]?\\d+");

    /** Digits in threes, as in 180,363,646: one number to a reader, several to a program. */
    private static final Pattern GROUPED =
            Pattern.compile("(?<![\\w.])\\d{1,3}(?:([,.' \u00A0\u202F\u2019])\\d{3})(?:\\1\\d{3})+(?!\\w)");

    /** What SQL clients print around a result: rules, row counts and record headings. */
    private static final Pattern FRAME = Pattern.compile(
            "(?iu)[-+=|:\\s\u2500-\u257F]*|\\(\\d+ (?:\\p{L}+ ?){1,2}\\)|\\d+ rows? \\p{L}.*|Time: .*|-\\[ RECORD \\d+ ].*|\\*+ \\d+\\. row \\*+");

    private final BiConsumer<String, List<String>> sink;
    private final boolean wholeLines;

    /**
     * The sink is given where a line stands, and its values.
     *
     * @param wholeLines whether a value may itself hold spaces or commas, so that each line is one
     */
    IdReader(boolean wholeLines, BiConsumer<String, List<String>> sink) {
        this.wholeLines = wholeLines;
        this.sink = sink;
    }

    static boolean hasSeparator(String text) {
        return text.chars().anyMatch(IdReader::separates);
    }

    private static boolean separates(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || SEPARATORS.indexOf(c) >= 0;
    }

    /** Reads everything. The function names the place of a line, given its number. */
    void read(Reader input, LongFunction<String> place) {
        StringBuilder chunk = new StringBuilder();
        long line = 1;
        int previous = 0;
        try {
            for (int c = input.read(); c >= 0; previous = c, c = input.read()) {
                if (c == '\n' || c == '\r') {
                    split(chunk, place, line);
                    line += c == '\n' && previous == '\r' ? 0 : 1;
                } else if (chunk.length() > 8 * LONGEST_VALUE && separates(c) && !wholeLines) {
                    split(chunk, place, line);
                } else if (chunk.append((char) c).length() > 10 * LONGEST_VALUE) {
                    throw new IllegalArgumentException(place.apply(line) + ": a value is longer than " + LONGEST_VALUE
                            + " characters. Check that the input is a list of IDs.");
                }
            }
            split(chunk, place, line);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the input: " + e.getMessage() + ".", e);
        }
    }

    private void split(StringBuilder chunk, LongFunction<String> place, long line) {
        String text = chunk.toString();
        chunk.setLength(0);
        if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
            throw new IllegalArgumentException(place.apply(line) + " is not UTF-8 text. Save the list as UTF-8.");
        }
        String whole = text.replace("\uFEFF", "").strip();
        if (FRAME.matcher(whole).matches()) {
            return;
        }
        List<String> values = new ArrayList<>();
        for (int at = 0; at < text.length() && !wholeLines; at++) {
            int end = endOfValue(text, at);
            if (end > at) {
                values.add(text.substring(at, end));
            }
            at = end;
        }
        sink.accept(place.apply(line), wholeLines ? List.of(whole.replaceFirst("^\"(.*)\"$", "$1")) : values);
    }

    /** A rounded or grouped number is kept whole, commas and all, so that it is refused rather than read as several. */
    private static int endOfValue(String text, int start) {
        int end = start;
        while (end < text.length() && !separates(text.charAt(end))) {
            end++;
        }
        if (end - start <= 3) {
            for (Pattern whole : List.of(ROUNDED, GROUPED)) {
                Matcher matcher = whole.matcher(text).region(start, text.length());
                end = matcher.lookingAt() ? Math.max(end, matcher.end()) : end;
            }
        }
        return end;
    }

    /** Reads one ID, with a word of explanation for what spreadsheets do to them. */
    static long number(String value, UidFormat format) {
        if (ROUNDED.matcher(value).matches() && (format == UidFormat.DECIMAL || !value.matches("\\w+"))) {
            throw new IllegalArgumentException(
                    "\"" + value
                            + "\" is not an ID: a spreadsheet has rounded it, and its last digits are lost. Export the column as text.");
        }
        if (GROUPED.matcher(value).matches()) {
            throw new IllegalArgumentException(
                    "\"" + value
                            + "\" has its digits in groups. Write an ID as plain digits; if a spreadsheet did this, export the column as text.");
        }
        return format.parse(value);
    }

    static void requireNumbers(UidFormat format, GeneratorType type) {
        if (format != UidFormat.DECIMAL && (type == GeneratorType.SERIAL || type == GeneratorType.UUID)) {
            throw new IllegalArgumentException(
                    "--format is for 64-bit IDs, and this generator's are text already. Leave it out.");
        }
    }
}
