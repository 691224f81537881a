package io.github.uidkit.decoder;

import com.fasterxml.uuid.impl.UUIDUtil;
import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.decoder.Reading.Kind;
import io.github.uidkit.decoder.Reading.Trust;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.unstable.GeneratorInfo;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads IDs, serials and UUIDs for the command, the routes and the page. It starts no generator, and needs no store. */
public record Decoder(Uids uids) {
    private static final Pattern UUID_TEXT = Pattern.compile(
            "(?i)(?:urn:uuid:|\\{)?(\\p{XDigit}{8})(-?)(\\p{XDigit}{4})\\2(\\p{XDigit}{4})\\2(\\p{XDigit}{4})\\2(\\p{XDigit}{12})}?");

    /** Digits that a person has written in groups. */
    private static final Pattern IN_GROUPS = Pattern.compile("\\d+(?:\\h\\d+)+");

    private static final int UUID_DIGITS = 32;

    /** Allows for wrong clocks and for ticks that were borrowed. */
    private static final Duration AHEAD = Duration.ofDays(1);

    /** A value, and the generator whose it could be. */
    public record Match(String name, Reading reading) {}

    /** Takes off spaces of any kind, and the marks that editors and chat programs leave. */
    public static String trim(String text) {
        return text.replaceAll("^[\\h\\s\uFEFF\u200B]+|[\\h\\s\uFEFF\u200B]+$", "");
    }

    /** Whether a text is nothing but digits in groups. */
    static boolean isInGroups(String text) {
        return IN_GROUPS.matcher(text).matches();
    }

    /**
     * Reads a value as one generator's. A UUID is read under any name.
     *
     * @throws IllegalArgumentException if it is no such value
     */
    public Reading read(String name, String text, Form form) {
        GeneratorInfo generator = uids.unstable().describe(name);
        if (generator.type() == GeneratorType.SERIAL) {
            try {
                return serial(name, text);
            } catch (IllegalArgumentException e) {
                return uuid(text).or(() -> retyped(name, text).findFirst()).orElseThrow(() -> e);
            }
        }
        return uuid(text).orElseGet(() -> {
            if (!generator.isNumeric()) {
                throw new IllegalArgumentException("\"" + text + "\" is not a UUID. Give all its 32 digits.");
            }
            long id = form.read(uids, name, text);
            return generator.isTimed()
                    ? timed(uids.layout(name), generator.minId(), id, form)
                    : sure(Kind.NUMBER, fieldsOf(id));
        });
    }

    /** A long number is often copied in groups, so those are closed up unless the pattern itself has spaces. */
    private Reading serial(String name, String text) {
        String whole = isInGroups(text)
                        && !uids.unstable()
                                .describe(name)
                                .pattern()
                                .orElseThrow()
                                .matches(".*\\h.*")
                ? text.replaceAll("\\h", "")
                : text;
        SerialParts parts = uids.unstable().parseSerial(name, whole);
        Map<String, Object> fields = fieldsOf(whole);
        parts.period().ifPresent(period -> fields.put("period", period.toString()));
        fields.put("number", Long.toString(parts.number()));
        parts.key().ifPresent(key -> fields.put("key", key));
        return sure(Kind.SERIAL, fields);
    }

    /** A serial that was typed in another case: with the pattern's own letters, and with its key as typed and in capitals. */
    private Stream<Reading> retyped(String name, String text) {
        List<String> pieces =
                List.of(uids.unstable().describe(name).pattern().orElseThrow().split("(?=\\{)|(?<=})"));
        Matcher typed = Pattern.compile(
                        pieces.stream()
                                .map(piece -> piece.equals("{key}")
                                        ? "([\\w-]+)"
                                        : piece.startsWith("{") ? "(\\P{Alpha}+)" : "(" + Pattern.quote(piece) + ")")
                                .collect(Collectors.joining()),
                        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(text);
        if (!typed.matches()) {
            return Stream.empty();
        }
        String asTyped = "";
        String inCapitals = "";
        for (int i = 0; i < pieces.size(); i++) {
            boolean literal = !pieces.get(i).startsWith("{");
            asTyped += literal ? pieces.get(i) : typed.group(i + 1);
            inCapitals += literal ? pieces.get(i) : typed.group(i + 1).toUpperCase(Locale.ROOT);
        }
        return Stream.of(asTyped, inCapitals).flatMap(each -> attempt(() -> serial(name, each)));
    }

    /** Every reading of a value, in any form and under any name. A UUID has one reading, under {@code default}. */
    private List<Match> find(String text) {
        List<Match> matches = new ArrayList<>();
        for (String name : uids.unstable().names()) {
            GeneratorInfo generator = uids.unstable().describe(name);
            // The short forms are padded with zeros, so other runs of digits are decimal.
            (generator.type() == GeneratorType.SERIAL
                            ? Stream.concat(attempt(() -> serial(name, text)), retyped(name, text))
                            : Stream.of(Form.values())
                                    .filter(form -> form == Form.DECIMAL
                                            || (generator.isNumeric()
                                                    && !text.matches("[1-9]\\d*")
                                                    && (form != Form.PUBLIC || generator.hasSecret())))
                                    .flatMap(form -> attempt(() -> read(name, text, form))))
                    .filter(reading -> reading.kind() != Kind.UUID)
                    .distinct()
                    .forEach(reading -> matches.add(new Match(name, reading)));
        }
        uuid(text).ifPresent(reading -> matches.add(new Match("default", reading)));
        return matches;
    }

    /** Every reading of each value that {@code uid parse} would pick out of a text, for any generator. */
    public List<Match> findIn(String text) {
        List<Match> whole = find(text);
        if (slipIn(text).isPresent()) {
            return whole;
        }
        // Text round a time-based ID can give it the form of a serial, as in order-ID. So those IDs are also looked for
        // by themselves.
        return Stream.concat(
                        whole.isEmpty() ? pick(text, any -> true) : whole.stream(),
                        pick(text, reading -> reading.kind() == Kind.TIMED && reading.trust() != Trust.UNLIKELY))
                .distinct()
                .toList();
    }

    private Stream<Match> pick(String text, Predicate<Reading> counts) {
        Function<String, Reading> likeliest = value -> find(value).stream()
                .map(Match::reading)
                .filter(counts)
                .min(Comparator.comparing(Reading::trust))
                .orElseThrow(IllegalArgumentException::new);
        Set<String> picked = new LinkedHashSet<>();
        // Generators differ only in whether a value may hold spaces, so one of each kind is enough.
        for (GeneratorInfo generator : uids.unstable().names().stream()
                .map(uids.unstable()::describe)
                .collect(Collectors.toMap(IdReader::takesWholeLines, each -> each, (first, other) -> first))
                .values()) {
            IdSieve sieve = new IdSieve(generator, likeliest, (value, reading) -> picked.add(value), note -> {});
            sieve.sift(new StringReader(text), line -> "The text");
            sieve.finish();
        }
        return picked.stream().flatMap(value -> find(value).stream()).filter(match -> counts.test(match.reading()));
    }

    /** What went wrong in copying a value, if that can be told: a wrong check digit, or a spreadsheet's work. */
    public Optional<String> slipIn(String text) {
        List<String> faults = new ArrayList<>();
        for (String name : uids.unstable().names()) {
            try {
                if (uids.unstable().type(name) == GeneratorType.SERIAL) {
                    serial(name, text);
                    return Optional.empty();
                }
            } catch (IllegalArgumentException e) {
                faults.add(String.valueOf(e.getMessage()));
            }
        }
        return faults.stream()
                .filter(fault -> fault.contains("has a wrong check digit"))
                .findFirst()
                .or(() -> Form.DECIMAL.mangling(text));
    }

    private static Stream<Reading> attempt(Supplier<Reading> reading) {
        try {
            return Stream.of(reading.get());
        } catch (IllegalArgumentException another) {
            return Stream.empty();
        }
    }

    /** IDs grow with time, so one that lost a digit is a tenth of a likely one, and one that gained a digit is in the future. */
    private static Reading timed(Layout layout, long minId, long id, Form form) {
        UidParts parts = layout.decode(id);
        Map<String, Object> fields = fieldsOf(id);
        fields.put("time", parts.time());
        fields.put("datacenter", parts.datacenter());
        fields.put("worker", parts.worker());
        fields.put("sequence", parts.sequence());
        if (layout.bits().shardBits() > 0) {
            fields.put("shard", layout.bits().shardOf(id));
        }
        Instant now = Instant.now();
        double age = (double) (parts.time().toEpochMilli() - layout.epoch().toEpochMilli())
                / (double) Math.max(1, now.toEpochMilli() - layout.epoch().toEpochMilli());
        if (parts.time().isAfter(now.plus(AHEAD))) {
            return new Reading(
                    Kind.TIMED,
                    fields,
                    Trust.UNLIKELY,
                    "has a time in the future, so it may have a digit too many, or another layout");
        }
        if (form != Form.PUBLIC && ((id >= 0 && id <= minId) || age < 0.01)) {
            return new Reading(
                    Kind.TIMED,
                    fields,
                    Trust.UNLIKELY,
                    "is too small for an ID of this layout, so it is likely some other number");
        }
        return form == Form.DECIMAL && age < 0.1
                ? new Reading(
                        Kind.TIMED,
                        fields,
                        Trust.DOUBTFUL,
                        "is a tenth the size of today's IDs, so it is either old or has lost a digit")
                : new Reading(Kind.TIMED, fields, Trust.SURE, "");
    }

    private static Optional<Reading> uuid(String text) {
        Matcher digits = text.length() < UUID_DIGITS ? null : UUID_TEXT.matcher(text);
        if (digits == null || !digits.matches()) {
            return Optional.empty();
        }
        UUID uuid = UUID.fromString(digits.replaceFirst("$1-$3-$4-$5-$6"));
        boolean versioned = uuid.variant() == 2 && uuid.version() >= 1 && uuid.version() <= 8;
        // With no dashes, only its version tells a UUID from a hash.
        if (!versioned && digits.group(2).isEmpty() && !text.matches("(?i)0+|f+")) {
            return Optional.empty();
        }
        Map<String, Object> fields = fieldsOf(uuid);
        if (versioned) {
            fields.put("version", uuid.version());
        }
        if (versioned && Set.of(1, 6, 7).contains(uuid.version())) {
            fields.put("time", Instant.ofEpochMilli(UUIDUtil.extractTimestamp(uuid)));
        }
        return Optional.of(sure(Kind.UUID, fields));
    }

    private static Reading sure(Kind kind, Map<String, Object> fields) {
        return new Reading(kind, fields, Trust.SURE, "");
    }

    /** A reading's fields, so far only its first. */
    private static Map<String, Object> fieldsOf(Object id) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", id.toString());
        return fields;
    }
}
