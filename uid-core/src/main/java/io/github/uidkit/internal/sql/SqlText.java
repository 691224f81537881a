package io.github.uidkit.internal.sql;

import io.github.uidkit.internal.runtime.GeneratorName;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What all printed SQL shares: its names, its times and its templates. */
public final class SqlText {
    /** The last time that every database can write. */
    public static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

    /** PostgreSQL cuts a name at 63 characters, and the longest suffix has 9. */
    private static final int LONGEST_PREFIX = 54;

    private static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private SqlText() {}

    /** What the names of a generator's functions and sequence begin with. */
    public static String prefix(GeneratorName name) {
        String written = name.written();
        String prefix = GeneratorName.fold(written).equals("default")
                ? "uid"
                : written.toLowerCase(Locale.ROOT).replace('-', '_');
        if (!prefix.matches("[a-z_]\\w*") || prefix.length() > LONGEST_PREFIX) {
            throw new IllegalArgumentException("\"" + written
                    + "\" cannot begin a name in SQL, which needs a letter first and at most " + LONGEST_PREFIX
                    + " characters. Give its layout keys to another name with --set, and print that one.");
        }
        return prefix;
    }

    /** Puts values in the places that a template marks with braces. An instant is written in UTC, with no offset. */
    public static String fill(String template, Map<String, ?> values) {
        return PLACE.matcher(template).replaceAll(place -> {
            Object value = Objects.requireNonNull(values.get(place.group(1)), place.group());
            return Matcher.quoteReplacement(value instanceof Instant time ? UTC.format(time) : value.toString());
        });
    }
}
