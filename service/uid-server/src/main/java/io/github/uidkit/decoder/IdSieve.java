package io.github.uidkit.decoder;

import io.github.uidkit.decoder.Reading.Trust;
import io.github.uidkit.unstable.GeneratorInfo;
import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the IDs out of a pasted text, for {@code uid parse} and for the status page. A value is meant as an ID if the generator is likely to
 * have made it, if it is alone on its line or in a column that is named for IDs, or if it is a very long number. Such a
 * value is decoded, or else reported as an error. Everything else is passed over, and numbers among it draw one warning.
 */
public final class IdSieve {
    private static final int MOST_BAD = 100;
    private static final int MOST_HELD = 10_000;
    private static final int SHORT_NUMBER = 9;
    private static final int LONGEST_GROUP = 5;

    /** A label or a path before a value. */
    private static final Pattern LABEL = Pattern.compile("(?s)^(?:[\\p{L}_#/].*)?[:=\uFF1A#/]");

    /** What sets values apart in a URL, or in a language that has no spaces. */
    private static final Pattern JOINTS = Pattern.compile("(?:[?&=/#:\\P{ASCII}]|%\\p{XDigit}{2})+");

    /**
     * What sets a long ID apart from a word, a tag or another number. It stays whole with its sign, in a decimal fraction, and beside
     * letters that may be a hash's.
     */
    private static final Pattern EDGES = Pattern.compile("[^\\p{Alnum}.-]+|(?<=\\p{Alpha})[.-]+|[.-]+(?=\\p{Alpha})"
            + "|(?<=\\d{15})(?:-+|\\.(?=\\d{15})|\\.(?!\\d+(?:[Ee][+-]?\\d+)?$))|(?<=\\p{Alpha}[G-Zg-z])(?=\\d{15})");

    private static final Pattern UUID =
            Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(?!\\p{Alnum})");

    private static final Pattern QUERY = Pattern.compile("[?&]\\w+=");

    /** A Java suffix, a file's type or the end of a sentence after a value. */
    private static final Pattern ENDING =
            Pattern.compile("(?:(?<=\\d{10})[Ln]|(?<=\\d)\\.\\p{Alpha}{2,4})?[.:!?\u3002]?$");

    /** What a spreadsheet leaves of a long number. */
    private static final Pattern CUT = Pattern.compile("\\d{15}0+");

    /** A heading, a key of JSON or a word of a log, such as {@code address2}. */
    private static final Pattern WORD = Pattern.compile("(?s)\\D*|[\\p{L}_]+\\d{1,2}[_\\p{L}]*:?");

    /** A number of 15 digits or more: whole, rounded by a spreadsheet, or in groups. A hash is not one. */
    private static final Pattern LONG_NUMBER =
            Pattern.compile("(?s)(?!\\p{XDigit}{32,}$).*(?:(?<![\\d.])\\d{15}|\\d[Ee][+]1[4-9]|(?:\\d{3}\\D){4}).*");

    private final IdReader lines;
    private final Consumer<String> notes;
    private final Function<String, Reading> reader;
    private final BiConsumer<String, Reading> printer;

    /** Short numbers that had a line to themselves, as in indented JSON. They are decoded only if no likely ID comes. */
    private final List<Value> held = new ArrayList<>();

    /** For each doubt, the first value that raised it and how many did. */
    private final Map<String, Map.Entry<String, Long>> doubts = new LinkedHashMap<>();

    private boolean foundLikely;
    private boolean sawAnything;
    private long good;
    private long round;
    private long bad;

    /** A value with its reading, or else with the reason why it has none. */
    private record Value(
            Supplier<String> place, String text, @Nullable Reading reading, String fault) {
        boolean isLikely() {
            return reading != null && reading.trust() != Trust.UNLIKELY;
        }

        boolean isLongAndLikely() {
            return isLikely() && text.length() > SHORT_NUMBER;
        }

        boolean mayBeAnId() {
            return reading != null || LONG_NUMBER.matcher(text).matches();
        }
    }

    /**
     * Makes a sieve for one text, or for several that are judged together.
     *
     * @param generator the one whose IDs are expected. If its pattern has spaces or commas, each line is one value.
     * @param reader throws {@link IllegalArgumentException} for a value that is no ID
     * @param printer is given each ID as it was written, with its reading
     * @param notes is given the errors and warnings
     */
    public IdSieve(
            GeneratorInfo generator,
            Function<String, Reading> reader,
            BiConsumer<String, Reading> printer,
            Consumer<String> notes) {
        lines = new IdReader(IdReader.takesWholeLines(generator), this::add);
        this.reader = reader;
        this.printer = printer;
        this.notes = notes;
    }

    /** Reads a text to its end. The function names the place of a line, given its number. */
    public void sift(Reader text, LongFunction<String> place) {
        lines.read(text, place);
    }

    private void add(IdReader.Line line) {
        sawAnything = true;
        List<Value> values = new ArrayList<>(line.cells().size());
        List<IdReader.Cell> cells = new ArrayList<>(line.cells().size());
        boolean hasLikely = false;
        for (IdReader.Cell cell : line.cells()) {
            for (Value value : valuesOf(line.place(), cell.text())) {
                values.add(value);
                cells.add(cell);
                hasLikely |= value.isLikely();
            }
        }
        if (isOneNumberInGroups(line, values)) {
            Value whole = read(line.place(), line.text());
            foundLikely |= whole.isLikely();
            settle(whole);
            return;
        }
        foundLikely |= hasLikely;
        if (foundLikely || held.size() >= MOST_HELD) {
            release();
        }
        for (int i = 0; i < values.size(); i++) {
            judge(values.get(i), cells.get(i).inIdColumn(), line.hasOneValue(), hasLikely);
        }
    }

    private static boolean isOneNumberInGroups(IdReader.Line line, List<Value> values) {
        return values.size() > 1
                && Decoder.isInGroups(line.text())
                && values.stream().allMatch(value -> value.text.length() <= LONGEST_GROUP)
                && !values.stream().allMatch(Value::isLikely);
    }

    private void judge(Value value, boolean inIdColumn, boolean alone, boolean besideLikely) {
        if (value.reading == null && !inIdColumn && WORD.matcher(value.text).matches()) {
            return;
        }
        boolean meant = alone
                || value.isLikely()
                || inIdColumn
                || LONG_NUMBER.matcher(value.text).matches();
        // A small number beside a likely ID is some other key, and a word among IDs is a label such as Total.
        boolean explained =
                value.reading != null ? besideLikely : value.text.chars().noneMatch(Character::isDigit);
        if (!value.isLikely() && (!meant || explained)) {
            passOver(value);
        } else if (!value.isLikely() && value.reading != null && !inIdColumn && value.text.length() <= SHORT_NUMBER) {
            held.add(value);
        } else {
            settle(value);
        }
    }

    private void release() {
        held.forEach(foundLikely ? this::passOver : this::settle);
        held.clear();
    }

    private void passOver(Value value) {
        doubt(
                value,
                "was passed over. Such values are likely other columns or fields; check that none is an ID or part of one");
    }

    /** Tries the value as it is, then without the end of a sentence, and then without a label too. */
    private Value read(Supplier<String> place, String text) {
        String fault;
        try {
            return new Value(place, text, reader.apply(text), "");
        } catch (IllegalArgumentException e) {
            fault = String.valueOf(e.getMessage());
        }
        String unended = ENDING.matcher(text).replaceFirst("");
        for (String attempt :
                new LinkedHashSet<>(List.of(unended, LABEL.matcher(unended).replaceFirst("")))) {
            try {
                if (!attempt.isEmpty() && !attempt.equals(text)) {
                    return new Value(place, attempt, reader.apply(attempt), "");
                }
            } catch (IllegalArgumentException e) {
                fault = String.valueOf(e.getMessage());
            }
        }
        return new Value(place, text, null, fault);
    }

    /** A cell is one value, unless it is a URL or a sentence with no spaces. Then each part that may be an ID is one. */
    private List<Value> valuesOf(Supplier<String> place, String cell) {
        Value whole = read(place, cell);
        if (whole.reading != null && whole.text.equals(cell)) {
            return List.of(whole);
        }
        List<Value> parts = JOINTS.splitAsStream(cell)
                .map(part -> read(place, part))
                .flatMap(part -> part.reading == null ? within(part) : Stream.of(part))
                .filter(Value::mayBeAnId)
                .toList();
        boolean isJoined = QUERY.matcher(cell).find() || parts.stream().anyMatch(Value::isLongAndLikely);
        return isJoined && !parts.isEmpty() ? parts : List.of(whole);
    }

    /** The values in something like a file's name, if one of them is likely an ID. A serial has such signs itself, so this comes last. */
    private Stream<Value> within(Value whole) {
        Matcher uuids = UUID.matcher(whole.text);
        List<Value> pieces = (uuids.find()
                        ? uuids.reset().results().map(MatchResult::group)
                        : EDGES.splitAsStream(whole.text))
                .map(piece -> read(whole.place, piece))
                .toList();
        return pieces.stream().anyMatch(Value::isLongAndLikely) ? pieces.stream() : Stream.of(whole);
    }

    /** A bad value is reported and the rest are still decoded, until so many are bad that the file must be the wrong one. */
    private void settle(Value value) {
        if (value.reading == null) {
            notes.accept(value.place.get() + ": " + value.fault);
            if (++bad == MOST_BAD) {
                throw new IllegalArgumentException(
                        "Stopped after " + MOST_BAD + " bad values. Check that the input is a list of IDs.");
            }
            return;
        }
        printer.accept(value.text, value.reading);
        good++;
        round += value.reading.kind() == Reading.Kind.TIMED
                        && value.text.endsWith("0")
                        && CUT.matcher(value.text).matches()
                ? 1
                : 0;
        if (!value.reading.doubt().isEmpty()) {
            doubt(value, value.reading.doubt());
        }
    }

    private void doubt(Value value, String why) {
        doubts.merge(
                why,
                Map.entry(value.text + " (" + value.place.get() + ")", 1L),
                (first, next) -> Map.entry(first.getKey(), first.getValue() + 1));
    }

    /** Gives the warnings, and returns whether all was well: no value was bad, and a text that held anything held an ID. */
    public boolean finish() {
        release();
        doubts.forEach((why, seen) -> notes.accept("warning: " + seen.getKey() + " " + why + "."
                + (seen.getValue() > 1 ? " So it is with " + (seen.getValue() - 1) + " more." : "")));
        // One true ID in ten ends in a zero, so only a larger share shows that a spreadsheet has cut them.
        if (round > 0 && round * 5 >= good) {
            notes.accept(
                    "warning: " + round
                            + " value(s) have only zeros after 15 digits. A spreadsheet has likely cut them, so that they are not the real IDs; export the column as text.");
        }
        if (good + bad == 0) {
            notes.accept("The input holds no IDs.");
        }
        return bad == 0 && (good > 0 || !sawAnything);
    }
}
