package io.github.uidkit.internal.settings;

import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.secret.Scrambler;
import io.github.uidkit.internal.secret.Secret;
import io.github.uidkit.internal.serial.SerialPattern;
import io.github.uidkit.internal.serial.SerialSettings;
import io.github.uidkit.unstable.FilledField;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the keys of the types that count: {@code segment}, {@code counter} and {@code serial}. */
final class CounterReader {

    private static final long LARGEST_GAP = 1_000_000_000_000_000L;

    private CounterReader() {}

    static CounterSettings counted(Values values, boolean batched, Columns columns) {
        int step = values.smallNumber(SettingName.STEP, 1000, 1, Integer.MAX_VALUE);
        String tag = values.read(SettingName.TAG, values.name().scope(), text -> {
            if (text.isEmpty()
                    || text.length() > 128
                    || text.chars().anyMatch(Character::isISOControl)
                    || SettingName.fold(text).startsWith(SerialSettings.TAG_PREFIX)) {
                throw new IllegalArgumentException(
                        "is not a tag. Use 1 to 128 printable characters that do not start with "
                                + SerialSettings.TAG_PREFIX);
            }
            return text;
        });
        int increment = values.smallNumber(SettingName.INCREMENT, 1, 1, 1024);
        long start = values.number(SettingName.START, 1, 0, Long.MAX_VALUE - increment);
        return new CounterSettings(
                batched,
                start,
                values.number(SettingName.MIN_ID, -1, 0, Long.MAX_VALUE),
                maxId(values, start),
                values.table(SettingName.TABLE, CounterSettings.DEFAULT_TABLE),
                tag,
                step,
                values.smallNumber(SettingName.MAX_STEP, Math.max(step, 100_000_000), step, Integer.MAX_VALUE),
                increment,
                gap(values),
                values.has(SettingName.START),
                columns);
    }

    /** A field of 32 bits implies a limit, since a larger ID could not be put into it. */
    private static long maxId(Values values, long start) {
        Optional<FilledField> narrow =
                values.fields().stream().filter(FilledField::isInt).findFirst();
        long limit = narrow.isPresent() ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long maxId = values.number(SettingName.MAX_ID, limit, start, Long.MAX_VALUE);
        if (Math.max(start, maxId) > limit) {
            values.fault(
                    maxId > limit ? SettingName.MAX_ID : SettingName.START,
                    "is above " + limit + ". " + narrow.orElseThrow().label()
                            + " holds no more. Lower the setting, or make the field a Long.");
        }
        return maxId;
    }

    static SerialSettings serial(
            Values values, ZoneId zone, @Nullable Secret secret, Set<String> storedNames, Columns database) {
        SerialPattern pattern = values.read(SettingName.PATTERN, new SerialPattern("{0+}"), SerialPattern::new);
        if (!values.has(SettingName.PATTERN)) {
            values.fault(SettingName.PATTERN, "is not set. Give a serial its pattern, such as ORD{yyyyMMdd}{000000}.");
        }
        if (pattern.keyed() && values.name().scope().length() > SerialSettings.LONGEST_KEYED_NAME) {
            values.fault(
                    SettingName.PATTERN,
                    "has {key}, which needs a generator name of at most " + SerialSettings.LONGEST_KEYED_NAME
                            + " characters. Shorten the name.");
        }
        boolean gapFree = values.flag(SettingName.GAP_FREE, false);
        boolean scrambled = values.flag(SettingName.SCRAMBLE, false);
        if (gapFree && (scrambled || values.has(SettingName.RECOVERY_GAP))) {
            values.fault(
                    SettingName.GAP_FREE,
                    "contradicts " + values.key(scrambled ? SettingName.SCRAMBLE : SettingName.RECOVERY_GAP)
                            + ". Remove one of them.");
        }
        return new SerialSettings(
                scrambled ? scramble(values, pattern, secret) : pattern,
                zone,
                values.number(SettingName.START, 1, 1, pattern.largest()),
                gap(values),
                gapFree,
                new SerialSettings.Given(
                        values.has(SettingName.STORED_NAME)
                                && values.name()
                                        .scope()
                                        .equals(GeneratorName.fold(values.name().written())),
                        values.has(SettingName.ZONE),
                        storedNames,
                        database));
    }

    private static SerialPattern scramble(Values values, SerialPattern pattern, @Nullable Secret secret) {
        if (secret == null) {
            values.fault(SettingName.SCRAMBLE, "needs a secret. " + Secret.REMEDY);
            return pattern;
        }
        return values.read(SettingName.SCRAMBLE, pattern, unused -> {
            try {
                return pattern.scrambled(digits -> new Scrambler(secret, values.name(), digits));
            } catch (NoClassDefFoundError e) {
                throw new IllegalArgumentException(
                        "needs org.bouncycastle:bcprov-jdk18on:1.87. Add it to your dependencies.", e);
            }
        });
    }

    private static long gap(Values values) {
        return values.number(SettingName.RECOVERY_GAP, 0, 1, LARGEST_GAP);
    }
}
