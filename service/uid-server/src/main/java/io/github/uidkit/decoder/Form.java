package io.github.uidkit.decoder;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.UidFormat;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of {@code --format} and {@code format=}. */
public enum Form {
    DECIMAL,
    BASE32,
    BASE62,
    PUBLIC;

    private static final Pattern ROUNDED = Pattern.compile("(?i)[+-]?\\d+([.,]\\d+)?E[+-]?\\d+");

    /** Digits in threes, as in 180,363,646: one number to a reader, several to a program. */
    private static final Pattern GROUPED =
            Pattern.compile("(?<![\\w.])\\d{1,3}(?:([,.' \u00A0\u202F\u2019])\\d{3})(?:\\1\\d{3})+(?!\\w)");

    /** What spreadsheets make of a long number. */
    static List<Pattern> mangled() {
        return List.of(ROUNDED, GROUPED);
    }

    public static Form named(String text) {
        return Stream.of(values())
                .filter(each -> each.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no format \"" + text + "\". Use decimal, base32, base62 or public."));
    }

    /** Turns a generator's own text into this form. It refuses a form that the generator cannot have. */
    public UnaryOperator<String> writer(Uids uids, String name) {
        if (this == DECIMAL) {
            return id -> id;
        }
        if (!uids.unstable().describe(name).isNumeric()) {
            throw new IllegalArgumentException(
                    "A format is for 64-bit IDs, and this generator's are text already. Leave it out.");
        }
        if (this == PUBLIC && !uids.unstable().describe(name).hasSecret()) {
            throw new IllegalArgumentException(
                    "The format public needs a secret. Set uid.secret to at least 32 hex digits.");
        }
        LongFunction<String> write = this == PUBLIC ? uids.publicIds(name)::encode : UidFormat.valueOf(name())::format;
        return id -> write.apply(Long.parseLong(id));
    }

    /** Reads one ID, with a word of explanation for what spreadsheets do to them. */
    public long read(Uids uids, String name, String value) {
        if (this == DECIMAL && surelyFits(value)) {
            return Long.parseLong(value);
        }
        if (this == DECIMAL
                && value.startsWith("-")
                && value.matches("-[1-9]\\d*")
                && new BigInteger(value).bitLength() < Long.SIZE
                && uids.unstable().describe(name).isTimed()
                && uids.layout(name).readsNegativeIds()) {
            return Long.parseLong(value);
        }
        try {
            return this == PUBLIC
                    ? uids.publicIds(name).decode(value)
                    : UidFormat.valueOf(name()).parse(value);
        } catch (IllegalArgumentException e) {
            throw mangling(value).map(IllegalArgumentException::new).orElse(e);
        }
    }

    /** Whether a text is plain digits below 9e18, which the JDK reads much faster than a parser that must explain a fault. */
    private static boolean surelyFits(String value) {
        boolean fits = value.length() == 19 ? value.charAt(0) < '9' : !value.isEmpty() && value.length() < 19;
        for (int at = 0; fits && at < value.length(); at++) {
            fits = value.charAt(at) >= '0' && value.charAt(at) <= '9';
        }
        return fits;
    }

    Optional<String> mangling(String value) {
        if (ROUNDED.matcher(value).matches() && (this == DECIMAL || !value.matches("\\w+"))) {
            return Optional.of(
                    "\"" + value
                            + "\" is not an ID: a spreadsheet has rounded it, and its last digits are lost. Export the column as text.");
        }
        return GROUPED.matcher(value).matches()
                ? Optional.of(
                        "\"" + value
                                + "\" has its digits in groups. Write an ID as plain digits; if a spreadsheet did this, export the column as text.")
                : Optional.empty();
    }
}
