package io.github.uidkit.decoder;

import io.github.uidkit.unstable.GeneratorInfo;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a pasted text into lines and values, in constant memory, and notes the columns that are named for IDs. */
final class IdReader {
    private static final int LONGEST_VALUE = 200;
    private static final String QUOTES = "\"'`\u2018\u2019\u201C\u201D\u300C\u300D";
    private static final String SEPARATORS = QUOTES + "\u3001\uFF1B\u2502{},;|[]()\uFEFF\u200B\uFF0C";
    /** What SQL clients print around a result: rules, row counts and record headings. */
    private static final Pattern FRAME = Pattern.compile(
            "(?iu)[-+=|:\\s\u2500-\u257F]*|\\(\\d+ (?:\\p{L}+ ?){1,2}\\)|\\d+ rows? \\p{L}.*|Time: .*|-\\[ RECORD \\d+ ].*|\\*+ \\d+\\. row \\*+");

    private static final Pattern ID_HEADING = Pattern.compile("(?i:(?:.*[_.-])?u{0,2}ids?)|.*\\p{Ll}I[dD]s?");
    private static final Pattern QUOTED = Pattern.compile("^=?[" + QUOTES + "]+|[" + QUOTES + "]+[,;]?$");

    /** A terminal's colour codes, also as logs and editors spell out their escape character. */
    private static final Pattern COLOUR =
            Pattern.compile("(?:\\e|\\^\\[|\\\\(?:u001|x1)[bB]|[\\\\#]033)(?:\\[[\\d;]*[mK]|\\(B)|\\[[\\d;]+m");

    private static final String DELIMITERS = ",;\t|\u2502";

    private final Consumer<Line> sink;
    private final boolean wholeLines;

    /** What the first line has shown of a table: the sign between its columns, their number, and those named for IDs. */
    private int delimiter = -1;

    private int lastColumn;
    private final Set<Integer> idColumns = new HashSet<>();
    private boolean pastFirstLine;

    record Cell(String text, boolean inIdColumn) {}

    /** A row whose other columns are empty does not count as having one value. */
    record Line(Supplier<String> place, String text, List<Cell> cells, boolean hasOneValue) {}

    /**
     * The sink is given each line that is not part of a frame.
     *
     * @param wholeLines whether a value may itself hold spaces or commas, so that each line is one
     */
    IdReader(boolean wholeLines, Consumer<Line> sink) {
        this.wholeLines = wholeLines;
        this.sink = sink;
    }

    static boolean takesWholeLines(GeneratorInfo generator) {
        return generator.pattern().orElse("").replaceAll("[{}]", "").chars().anyMatch(IdReader::separates);
    }

    private static boolean isBare(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (!Character.isLetterOrDigit(text.charAt(at)) && (at == 0 || text.charAt(at) != '-')) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static boolean separates(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || SEPARATORS.indexOf(c) >= 0;
    }

    /** Reads everything. The function names the place of a line, given its number. */
    void read(Reader input, LongFunction<String> place) {
        StringBuilder chunk = new StringBuilder();
        long line = 1;
        char previous = 0;
        char[] buffer = new char[8192];
        try {
            for (int size = input.read(buffer); size >= 0; size = input.read(buffer)) {
                for (int at = 0; at < size; previous = buffer[at++]) {
                    char c = buffer[at];
                    if (c == '\n' || c == '\r') {
                        split(chunk, place, line);
                        line += c == '\n' && previous == '\r' ? 0 : 1;
                    } else if (chunk.length() > 8 * LONGEST_VALUE && separates(c) && !wholeLines) {
                        split(chunk, place, line);
                    } else if (chunk.append(c).length() > 10 * LONGEST_VALUE) {
                        throw new IllegalArgumentException(place.apply(line) + ": a value is longer than "
                                + LONGEST_VALUE + " characters. Check that the input is a list of IDs.");
                    }
                }
            }
            split(chunk, place, line);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the input: " + e.getMessage() + ".", e);
        }
    }

    private void split(StringBuilder chunk, LongFunction<String> place, long line) {
        String text = chunk.indexOf("[") < 0
                ? chunk.toString()
                : COLOUR.matcher(chunk).replaceAll("");
        chunk.setLength(0);
        Supplier<String> where = () -> place.apply(line);
        // Most long inputs have one bare value on each line, which needs none of the patterns below.
        if (pastFirstLine && isBare(text)) {
            sink.accept(new Line(where, text, List.of(new Cell(text, false)), true));
            return;
        }
        if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
            throw new IllegalArgumentException(place.apply(line) + " is not UTF-8 text. Save the list as UTF-8.");
        }
        String whole = text.replace("\uFEFF", "").strip();
        if (FRAME.matcher(whole).matches()) {
            return;
        }
        if (wholeLines) {
            sink.accept(new Line(
                    where, whole, List.of(new Cell(QUOTED.matcher(whole).replaceAll(""), false)), true));
            return;
        }
        // A line of JSON names its own values, and is no heading for the lines below.
        boolean isHeading = !pastFirstLine && !whole.matches("[\\[{].*") && !whole.matches(".*\\d{3}.*");
        pastFirstLine = true;
        if (isHeading) {
            delimiter = text.chars()
                    .filter(c -> DELIMITERS.indexOf(c) >= 0)
                    .findFirst()
                    .orElse(-1);
        }
        int[] columns = columns(text);
        lastColumn = isHeading ? columns[text.length()] : lastColumn;
        boolean isRow = !isHeading && columns[text.length()] == lastColumn;
        List<Cell> cells = new ArrayList<>();
        for (int at = 0; at < text.length(); at++) {
            int end = endOfValue(text, at);
            if (end > at) {
                String value = text.substring(at, end);
                if (isHeading && lastColumn > 0 && ID_HEADING.matcher(value).matches()) {
                    idColumns.add(columns[at]);
                }
                cells.add(new Cell(value, isRow && idColumns.contains(columns[at])));
            }
            at = end;
        }
        sink.accept(new Line(where, whole, cells, cells.size() == 1 && !text.matches("(?s)[,;\t].*")));
    }

    /** The column of each place in a line, and of its end. A delimiter between double quotes is part of a value. */
    private int[] columns(String text) {
        int[] columns = new int[text.length() + 1];
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            quoted ^= text.charAt(at) == '"';
            columns[at + 1] = columns[at] + (!quoted && text.charAt(at) == delimiter ? 1 : 0);
        }
        return columns;
    }

    /** A rounded or grouped number is kept whole, commas and all, so that it is refused rather than read as several. */
    private static int endOfValue(String text, int start) {
        int end = start;
        while (end < text.length() && !separates(text.charAt(end))) {
            end++;
        }
        if (end - start <= 3) {
            for (Pattern whole : Form.mangled()) {
                Matcher matcher = whole.matcher(text).region(start, text.length());
                end = matcher.lookingAt() ? Math.max(end, matcher.end()) : end;
            }
        }
        return end;
    }
}
