package io.github.uidkit.internal.serial;

import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.internal.secret.Scrambler;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern such as {@code ORD{yyyyMMdd}{000000}}: text, date fields, one number, at most one key, and perhaps a check digit. */
public final class SerialPattern {
    private static final int MAX_LENGTH = 128;
    private static final int MOST_DIGITS = 18;
    private static final Pattern PIECE = Pattern.compile("\\{([^{}]*)}|[^{}]+|[{}]");
    private static final Pattern DATE_PIECE = Pattern.compile("(\\p{Alpha})\\1*|\\P{Alpha}+");

    /** The date fields, coarsest first; a part's field is an index into this. */
    private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");

    private static final List<ChronoUnit> UNITS = List.of(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS);
    private static final int NUMBER = 6;
    private static final int TEXT = -1;
    private static final int KEY = -2;
    private static final int LUHN = -3;
    private static final int FEWEST_SCRAMBLED_DIGITS = 6;
    private static final int CENTURY = 2000;
    private static final int LONGEST_KEY = 40;

    /** The period of a pattern that has no date. */
    static final LocalDateTime ONLY_PERIOD = LocalDateTime.of(CENTURY, 1, 1, 0, 0);

    private static final Pattern KEY_TEXT = Pattern.compile("[A-Za-z0-9_-]{1," + LONGEST_KEY + "}");

    private final String source;
    private final List<Part> parts = new ArrayList<>();
    private final int dateFields;
    private final int digits;
    private final boolean grows;
    private final long largest;
    private final boolean keyed;
    private final Pattern form;
    private final @Nullable Scrambler scrambler;

    private record Part(int field, String text) {
        boolean shortYear() {
            return field == 0 && text.length() == 2;
        }
    }

    /** Reads a pattern. What it throws continues a sentence that starts with the key and value. */
    public SerialPattern(String source) {
        this(source, null);
    }

    private SerialPattern(String source, @Nullable Scrambler scrambler) {
        this.source = source;
        this.scrambler = scrambler;
        if (source.length() > MAX_LENGTH || source.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("is not one line of at most " + MAX_LENGTH + " characters. Shorten it.");
        }
        PIECE.matcher(source).results().forEach(piece -> add(piece.group(), piece.group(1)));
        List<Part> numbers =
                parts.stream().filter(part -> part.field() == NUMBER).toList();
        if (numbers.size() != 1 || numbers.get(0).text().length() > MOST_DIGITS) {
            throw new IllegalArgumentException("needs exactly one number, written as 1 to " + MOST_DIGITS
                    + " zeros in braces, as in ORD{yyyyMMdd}{000000}.");
        }
        digits = numbers.get(0).text().length();
        grows = source.contains("0+}");
        largest = Long.parseLong("9".repeat(grows ? MOST_DIGITS : digits));
        keyed = parts.stream().anyMatch(part -> part.field() == KEY);
        if (source.contains("{luhn}") && source.indexOf("{luhn}") != source.length() - "{luhn}".length()) {
            throw new IllegalArgumentException("has {luhn} before its end. Put it once, last.");
        }
        requireOneReading();
        form = Pattern.compile(parts.stream().map(this::regex).collect(Collectors.joining()));
        int[] used = parts.stream()
                .mapToInt(Part::field)
                .filter(field -> field >= 0 && field != NUMBER)
                .distinct()
                .sorted()
                .toArray();
        dateFields = used.length;
        for (int field = 0; field < used.length; field++) {
            if (used[field] != field) {
                throw new IllegalArgumentException(
                        "has " + FIELDS.get(used[field]) + " without " + FIELDS.get(field)
                                + ", so its numbers would come round again. Give every field from the year down; MM is the month and mm the minute.");
            }
        }
    }

    /** The same pattern with its digits permuted. The function is given how many they are. */
    public SerialPattern scrambled(IntFunction<Scrambler> scramblers) {
        if (grows || digits < FEWEST_SCRAMBLED_DIGITS) {
            throw new IllegalArgumentException(
                    "needs a pattern with six or more zeros and no plus, such as ORD{yyyyMMdd}{000000}. Change "
                            + source + ".");
        }
        return new SerialPattern(source, scramblers.apply(digits));
    }

    /** With two parts of varying width, only something that is no digit can show where the number ends and the key begins. */
    private void requireOneReading() {
        List<Integer> fields = parts.stream().map(Part::field).toList();
        int key = fields.indexOf(KEY);
        int number = fields.indexOf(NUMBER);
        if (key != fields.lastIndexOf(KEY)) {
            throw new IllegalArgumentException("has {key} twice. Keep one.");
        }
        if (keyed
                && grows
                && parts.subList(Math.min(key, number), Math.max(key, number)).stream()
                        .noneMatch(part -> part.field() == TEXT && !part.text().matches("[0-9]+"))) {
            throw new IllegalArgumentException(
                    "could spell one number for two keys, as A1 then 1 and A then 11 do. Put a dash or a letter between {key} and the number.");
        }
    }

    private String regex(Part part) {
        return switch (part.field()) {
            case TEXT -> "(" + Pattern.quote(part.text()) + ")";
            case LUHN -> "([0-9])";
            case KEY -> "(" + KEY_TEXT + ")";
            default ->
                "([0-9]{" + part.text().length() + (part.field() == NUMBER && grows ? "," + MOST_DIGITS : "") + "})";
        };
    }

    private void add(String piece, @Nullable String inBraces) {
        if (piece.equals("{") || piece.equals("}") || piece.equals("{}")) {
            throw new IllegalArgumentException(
                    "has a brace that is unmatched or empty. Write it like ORD{yyyyMMdd}{000000}.");
        }
        if (piece.equals("{luhn}")) {
            parts.add(new Part(LUHN, ""));
            return;
        }
        if (inBraces == null || inBraces.equals("key") || inBraces.matches("0+\\+?")) {
            parts.add(
                    inBraces == null
                            ? new Part(TEXT, piece)
                            : new Part(inBraces.equals("key") ? KEY : NUMBER, inBraces.replace("+", "")));
            return;
        }
        if (!inBraces.matches("\\D*\\p{Alpha}\\D*")) {
            throw new IllegalArgumentException("has " + piece
                    + ", which is neither a date nor a run of zeros. Write it like ORD{yyyyMMdd}{000000}.");
        }
        DATE_PIECE.matcher(inBraces).results().forEach(match -> {
            int field = match.group().equals("yy") ? 0 : FIELDS.indexOf(match.group());
            if (field < 0 && match.group(1) != null) {
                throw new IllegalArgumentException("has the date field " + match.group()
                        + ". Use yyyy, yy, MM, dd, HH, mm or ss, and put other letters outside the braces.");
            }
            parts.add(new Part(field, match.group()));
        });
    }

    boolean dated() {
        return dateFields > 0;
    }

    boolean grows() {
        return grows;
    }

    /** What a user can do whose numbers run out. */
    String howToGetMore() {
        return scrambler == null
                ? "Put a plus after the pattern's zeros, as in {0000+}, to let them grow."
                : "A scrambled series cannot grow, so begin one with more zeros, under a new stored-name.";
    }

    public boolean keyed() {
        return keyed;
    }

    public long largest() {
        return largest;
    }

    /** A hundredth of its zeros' room, from 10 to 10,000. A number that may grow has room for the most. */
    long defaultGap() {
        return grows ? 10_000 : (long) Math.max(10, Math.min(10_000, Math.pow(10, digits - 2)));
    }

    /** What a name records. A number that may grow spells the same as one that may not, so the plus is left out. This is a stored format. */
    String terms() {
        return "serial; pattern " + source.replace("0+}", "0}")
                + (scrambler == null ? "" : "; scrambled by " + scrambler.fingerprint());
    }

    /** Whether the texts of one period are in the order of their numbers. */
    boolean sortsByNumber() {
        return !keyed() && !isScrambled();
    }

    boolean isScrambled() {
        return scrambler != null;
    }

    /** Refuses a key that does not suit the pattern. A pattern with none takes only the empty one. */
    public void requireKey(String key) {
        if (!keyed && !key.isEmpty()) {
            throw new IllegalArgumentException("The pattern " + source + " has no {key}. Leave the key out.");
        }
        if (keyed && (key.length() > LONGEST_KEY || !KEY_TEXT.matcher(key).matches())) {
            throw new IllegalArgumentException("The pattern " + source + " needs a key of 1 to " + LONGEST_KEY
                    + " ASCII letters, digits, dashes and underscores"
                    + (key.isEmpty() ? ". Give one." : ", and the one given is not such. Correct it."));
        }
    }

    /** The start of the period that holds a time. A pattern with no date has one period. */
    LocalDateTime periodOf(LocalDateTime time) {
        long[] values = values(time, 0);
        System.arraycopy(new long[] {CENTURY, 1, 1, 0, 0, 0}, dateFields, values, dateFields, NUMBER - dateFields);
        return toTime(values);
    }

    LocalDateTime endOf(LocalDateTime period) {
        return period.plus(1, UNITS.get(dateFields - 1));
    }

    /** Whether the year fits its digits, as it must for numbers not to come round again. */
    boolean canShow(LocalDateTime period) {
        int year = period.getYear();
        return parts.stream().anyMatch(Part::shortYear)
                ? year >= CENTURY && year < CENTURY + 100
                : year >= 0 && year <= 9999;
    }

    public String format(LocalDateTime period, long number, String key) {
        return spell(period, scrambler == null ? number : scrambler.hide(number, periodOf(period) + "/" + key), key);
    }

    private String spell(LocalDateTime period, long shown, String key) {
        long[] values = values(period, shown);
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            if (part.field() < 0) {
                text.append(part.field() == KEY ? key : part.field() == LUHN ? luhn(text) : part.text());
            } else {
                text.append(padded(part, values));
            }
        }
        return text.toString();
    }

    private static String padded(Part part, long[] values) {
        String value = Long.toString(values[part.field()] - (part.shortYear() ? CENTURY : 0));
        return "0".repeat(Math.max(0, part.text().length() - value.length())) + value;
    }

    /** The text of a period's numbers without any check digit, and with the given texts in place of the number and the key. */
    String outline(LocalDateTime period, String number, String key) {
        long[] values = values(period, 0);
        return parts.stream()
                .map(part -> switch (part.field()) {
                    case NUMBER -> number;
                    case KEY -> key;
                    case TEXT, LUHN -> part.text();
                    default -> padded(part, values);
                })
                .collect(Collectors.joining());
    }

    int digits() {
        return digits;
    }

    boolean hasCheckDigit() {
        return source.endsWith("{luhn}");
    }

    /** The digit that makes the Luhn sum of all digits in the text a multiple of ten. */
    private static String luhn(CharSequence text) {
        int[] before =
                text.chars().filter(c -> c >= '0' && c <= '9').map(c -> c - '0').toArray();
        int sum = IntStream.range(0, before.length)
                .map(i -> (before.length - i) % 2 == 0 ? before[i] : 2 * before[i] % 10 + before[i] / 5)
                .sum();
        return Integer.toString(Math.floorMod(-sum, 10));
    }

    public SerialParts parse(String text) {
        long[] values = {CENTURY, 1, 1, 0, 0, 0, 0};
        String key = "";
        Matcher matcher = form.matcher(text);
        if (!matcher.matches()) {
            throw mismatch(text, null);
        }
        if (hasCheckDigit() && !text.endsWith(luhn(text.substring(0, text.length() - 1)))) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" has a wrong check digit, so it was mistyped. Check each digit.");
        }
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part.field() >= 0) {
                values[part.field()] = Long.parseLong(matcher.group(i + 1)) + (part.shortYear() ? CENTURY : 0);
            }
            key = part.field() == KEY ? matcher.group(i + 1) : key;
        }
        try {
            LocalDateTime period = toTime(values);
            // Writing it again checks the padding, and any field that appears twice.
            if (values[NUMBER] > 0
                    && canShow(period)
                    && spell(period, values[NUMBER], key).equals(text)) {
                return new SerialParts(
                        dated() ? Optional.of(period) : Optional.empty(),
                        scrambler == null ? values[NUMBER] : scrambler.reveal(values[NUMBER], period + "/" + key),
                        keyed ? Optional.of(key) : Optional.empty());
            }
        } catch (DateTimeException e) {
            throw mismatch(text, e);
        }
        throw mismatch(text, null);
    }

    private IllegalArgumentException mismatch(String text, @Nullable Throwable cause) {
        return new IllegalArgumentException(
                "\"" + text + "\" is not a number of the pattern " + source + ". Check it, and the generator's name.",
                cause);
    }

    private static long[] values(LocalDateTime time, long number) {
        return new long[] {
            time.getYear(),
            time.getMonthValue(),
            time.getDayOfMonth(),
            time.getHour(),
            time.getMinute(),
            time.getSecond(),
            number
        };
    }

    private static LocalDateTime toTime(long[] values) {
        return LocalDateTime.of(
                (int) values[0], (int) values[1], (int) values[2], (int) values[3], (int) values[4], (int) values[5]);
    }

    @Override
    public String toString() {
        return source;
    }
}
