package io.github.uidkit.internal.records;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name's recorded terms, taken apart. Each type's settings write the text, which is a stored format, and this is the one place that
 * reads it.
 */
public sealed interface StoredTerms {
    /** The terms of {@code cached} and {@code snowflake}. The assigner is in lower case. */
    record Timed(int datacenterBits, String assigner) implements StoredTerms {
        private static final Pattern TEXT = Pattern.compile("time-based; bits \\d+/(\\d{1,2})/.*; assigner (\\w+)");

        public boolean isLeased() {
            return assigner.equals("leased");
        }

        public boolean isDisposable() {
            return assigner.equals("disposable");
        }
    }

    /** The terms of {@code segment} and {@code counter}. */
    record Counted(String table, String tag) implements StoredTerms {
        private static final Pattern TEXT =
                Pattern.compile("(?s)counted; table (\\S+); tag (.*); increment \\d+; offset \\d+");

        /** The table's name goes into SQL, so one that is not plain is refused. */
        @Override
        public Optional<BatchStore.Counter> row() {
            if (!BatchStore.Counter.isPlainTable(table)) {
                throw new UidSettingsException(
                        "The store's record of the counter \"" + tag + "\" has been edited or damaged: " + table
                                + " is not a plain table name. Put the name of the counter's table back in that record.");
            }
            return Optional.of(new BatchStore.Counter(table, tag));
        }
    }

    /**
     * The terms of a {@code serial}.
     *
     * @param pattern without the plus of a number that may grow
     * @param secret the fingerprint of the secret that scrambles it; empty if it is not scrambled
     */
    record Serial(String pattern, String secret, boolean isGapFree) implements StoredTerms {
        private static final Pattern TEXT =
                Pattern.compile("(?s)serial; pattern (.*?)(?:; scrambled by (\\w+))?(; gap-free)?");
    }

    /** A text that this release does not know, such as one with the mark of a move in front. */
    record Other(String text) implements StoredTerms {}

    static StoredTerms parse(String text) {
        Matcher timed = Timed.TEXT.matcher(text);
        if (timed.matches()) {
            return new Timed(Integer.parseInt(timed.group(1)), timed.group(2));
        }
        Matcher counted = Counted.TEXT.matcher(text);
        if (counted.matches()) {
            return new Counted(counted.group(1), counted.group(2));
        }
        Matcher serial = Serial.TEXT.matcher(text);
        return serial.matches()
                ? new Serial(serial.group(1), serial.group(2) == null ? "" : serial.group(2), serial.group(3) != null)
                : new Other(text);
    }

    /** The row of a {@code segment} or a {@code counter}; empty for any other type. */
    default Optional<BatchStore.Counter> row() {
        return Optional.empty();
    }

    /** The word with which the text begins, which {@code uid names} shows. */
    default String type() {
        if (this instanceof Other other) {
            return other.text.split(";", 2)[0];
        }
        return this instanceof Timed ? "time-based" : this instanceof Counted ? "counted" : "serial";
    }
}
