package io.github.uidkit.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the IDs of a pasted line from what came with them, and says what it passed over or doubts. */
final class IdSieve {
    private static final int MOST_BAD = 100;
    private static final int SPREADSHEET_DIGITS = 15;

    /** A label before a value; a Java suffix or the end of a sentence after it. */
    private static final Pattern WRAPPED =
            Pattern.compile("(?s)(?:(?:[\\p{L}_#/].*)?[:=\uFF1A#/])?(.*?)(?:(?<=\\d{10})[Ln])?[.:\u3002]?");

    /** A heading, a key of JSON or a word of a log. */
    private static final Pattern WORD = Pattern.compile("(?s)\\D*|[\\p{L}_]+\\d{1,2}[_\\p{L}]*:?");

    private static final Pattern LONG_NUMBER = Pattern.compile("(?s).*(?:\\d{15}|\\d[Ee][+]\\d|(?:\\d{3}\\D){4}).*");

    private final Terminal terminal;
    private final Function<String, Value> reader;
    private final Doubt passedOver = new Doubt();
    private final Doubt tooSmall = new Doubt();
    private final Doubt rounded = new Doubt();
    private long good;
    private long bad;
    private long words;

    /** A value that was read. One that is too small lies where no generator of its layout can have been running. */
    record Value(String text, boolean tooSmall, Runnable print) {}

    private static final class Doubt {
        long count;
        String first = "";

        void add(String place, String value) {
            first = count++ == 0 ? value + " (" + place + ")" : first;
        }
    }

    /** The reader throws {@link IllegalArgumentException} for a text that is no ID. */
    IdSieve(Terminal terminal, Function<String, Value> reader) {
        this.terminal = terminal;
        this.reader = reader;
    }

    /** A bad value is reported and the rest are still decoded, up to a point that means the wrong file. */
    void line(String place, List<String> texts) {
        List<Value> values = new ArrayList<>();
        Map<String, IllegalArgumentException> faults = new LinkedHashMap<>();
        for (String text : texts) {
            try {
                values.add(read(text));
            } catch (IllegalArgumentException e) {
                if (WORD.matcher(text).matches()) {
                    words++;
                } else {
                    faults.put(text, e);
                }
            }
        }
        boolean hasId = values.stream().anyMatch(value -> !value.tooSmall);
        for (Value value : values) {
            if (value.tooSmall && hasId) {
                passedOver.add(place, value.text);
            } else {
                accept(place, value);
            }
        }
        faults.forEach((text, fault) -> {
            if (hasId && !LONG_NUMBER.matcher(text).matches()) {
                passedOver.add(place, text);
            } else {
                refuse(place, fault);
            }
        });
    }

    private Value read(String text) {
        try {
            return reader.apply(text);
        } catch (IllegalArgumentException e) {

            Matcher whole = WRAPPED.matcher(text);
            if (!whole.matches() || whole.group(1).equals(text)) {
                throw e;
            }
            return reader.apply(whole.group(1));
        }
    }

    private void accept(String place, Value value) {
        value.print.run();
        good++;
        if (value.tooSmall) {
            tooSmall.add(place, value.text);
        } else if (value.text.matches("\\d{" + SPREADSHEET_DIGITS + "}0+")) {
            rounded.add(place, value.text);
        }
    }

    private void refuse(String place, IllegalArgumentException fault) {
        terminal.flush();
        terminal.note(place + ": " + fault.getMessage());
        if (++bad == MOST_BAD) {
            throw new IllegalArgumentException(
                    "Stopped after " + MOST_BAD + " bad values. Check that the input is a list of IDs.", fault);
        }
    }

    /** Gives the warnings, and returns the exit code. */
    int finish() {
        terminal.flush();
        warn(
                passedOver,
                "beside the IDs were passed over. They are likely other columns or fields; check that none is part of an ID");
        warn(tooSmall, "are too small for IDs of this layout. They are likely other columns, or counters' numbers");
        // A few true IDs end in zeros too.
        if (rounded.count * 5 >= good) {
            warn(
                    rounded,
                    "have only zeros after 15 digits. A spreadsheet has likely cut them, so that they are not the real IDs; export the column as text");
        }
        if (good + bad == 0) {
            terminal.note("The input holds no IDs.");
        }
        return bad > 0 || (good == 0 && words > 0) ? 2 : 0;
    }

    private void warn(Doubt doubt, String why) {
        if (doubt.count > 0) {
            terminal.note("warning: " + doubt.count + " value(s), such as " + doubt.first + ", " + why + ".");
        }
    }
}
