package io.github.uidkit.internal.settings;

import io.github.uidkit.internal.admission.ColumnName;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.unstable.FilledField;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One generator's settings as text, and the ways to read them. A bad value adds a fault and reads as the default. */
final class Values {
    private static final Duration LONGEST = Duration.ofDays(366);

    private GeneratorName name;
    private final Set<String> faults;
    private final Map<String, Setting> own = new LinkedHashMap<>();
    private final @Nullable Values parent;
    private final List<String> startFaults = new ArrayList<>();
    private final List<FilledField> fields = new ArrayList<>();
    private int faultsMet;

    Values(GeneratorName name, Set<String> faults, @Nullable Values parent) {
        this.name = name;
        this.faults = faults;
        this.parent = parent;
    }

    GeneratorName name() {
        return name;
    }

    /** Takes in {@code stored-name}. Call it once, when all settings have been put. */
    void readStoredName() {
        name = new GeneratorName(
                name.written(),
                read(SettingName.STORED_NAME, name.scope(), text -> {
                    if (!Settings.isName(text)) {
                        throw new IllegalArgumentException(
                                "is not a generator's name. Write the name that this one had before, as `uid names --config YOUR_SETTINGS_FILE` shows it.");
                    }
                    return GeneratorName.fold(text);
                }),
                "");
    }

    /** The fields that frameworks fill from this generator. */
    List<FilledField> fields() {
        return fields;
    }

    /**
     * The columns that the settings and the frameworks name, unless the look at them is turned off. A framework's column that
     * is no key may lack an index, so it counts only for a serial, whose numbers are seldom keys.
     *
     * @param source null if the store has the columns
     */
    Columns columns(@Nullable DataSource source) {
        Stream<Columns.Located> named = read(SettingName.COLUMN, List.<ColumnName>of(), ColumnName::parseAll).stream()
                .map(column -> new Columns.Located(column, null, Columns.Origin.SETTING));
        Stream<Columns.Located> found = fields.stream()
                .flatMap(field -> Stream.ofNullable(field.column()))
                .map(column -> new Columns.Located(
                        ColumnName.inSql(column.table(), column.name()), column.database(), Columns.Origin.FRAMEWORK));
        boolean looks = flag(SettingName.CHECK_COLUMNS, true);
        List<String> timeSettings = own.keySet().stream()
                .flatMap(text -> SettingName.find(text).stream())
                .filter(key -> key.use() == SettingName.Use.TIMED)
                .map(this::key)
                .toList();
        return new Columns(
                looks ? Stream.concat(named, found).distinct().toList() : List.of(), looks, source, timeSettings);
    }

    /** Adds a setting under its key as the manual writes it. */
    void put(String key, Setting setting) {
        Setting earlier = own.put(key, setting);
        if (earlier != null
                && earlier.layer() == setting.layer()
                && !earlier.value().equals(setting.value())) {
            fault(earlier + " and " + setting + " are one setting, given twice. Keep one.");
        }
    }

    Map<String, Setting> own() {
        return own;
    }

    /** Whether any key is set here that named generators do not inherit. */
    boolean hasOwnKeys() {
        return own.keySet().stream()
                .anyMatch(key -> SettingName.find(key).map(SettingName::use).orElse(SettingName.Use.ALL)
                        != SettingName.Use.INHERITED);
    }

    Optional<Setting> setting(SettingName key) {
        Setting found = own.get(key.text());
        return found == null && parent != null && key.use() == SettingName.Use.INHERITED
                ? parent.setting(key)
                : Optional.ofNullable(found);
    }

    boolean has(SettingName key) {
        return setting(key).isPresent();
    }

    String key(SettingName key) {
        return name.setting(key.text());
    }

    void fault(String message) {
        faultsMet++;
        faults.add(message);
    }

    /** Adds a fault whose text follows the key and its value. */
    void fault(SettingName key, String rest) {
        fault(setting(key).map(Setting::toString).orElse(key(key)) + " " + rest);
    }

    /** Notes something that a start needs, but reading IDs does not. */
    void startFault(String message) {
        startFaults.add(message);
    }

    List<String> startFaults() {
        return List.copyOf(startFaults);
    }

    /** Grows with each fault, so that a check can be skipped when its inputs were already refused. */
    int faultCount() {
        return faultsMet;
    }

    /** The reader throws {@link IllegalArgumentException} with the rest of the sentence. */
    <T> T read(SettingName key, T fallback, Function<String, T> reader) {
        try {
            return setting(key).map(Setting::value).map(reader).orElse(fallback);
        } catch (IllegalArgumentException e) {
            fault(key, String.valueOf(e.getMessage()));
            return fallback;
        }
    }

    String text(SettingName key) {
        return read(key, "", text -> text);
    }

    long number(SettingName key, long fallback, long least, long most) {
        return read(key, fallback, text -> wholeNumber(text, least, most));
    }

    int smallNumber(SettingName key, int fallback, int least, int most) {
        return (int) number(key, fallback, least, most);
    }

    static long wholeNumber(String text, long least, long most) {
        BigInteger value = text.matches("[+-]?[0-9]{1,30}") ? new BigInteger(text) : null;
        if (value == null
                || value.compareTo(BigInteger.valueOf(least)) < 0
                || value.compareTo(BigInteger.valueOf(most)) > 0) {
            throw new IllegalArgumentException(
                    "is not a whole number from " + least + " to " + most + ". Write one in plain digits.");
        }
        return value.longValue();
    }

    Duration duration(SettingName key, Duration fallback, Duration least) {
        return read(key, fallback, text -> duration(text, least));
    }

    static Duration duration(String text, Duration least) {
        Duration value = Durations.parse(text);
        if (value.compareTo(least) < 0 || value.compareTo(LONGEST) > 0 || value.toNanosPart() % 1_000_000 != 0) {
            throw new IllegalArgumentException("is out of bounds. Use whole milliseconds from "
                    + Durations.format(least) + " to " + Durations.format(LONGEST) + ".");
        }
        return value;
    }

    String table(SettingName key, String fallback) {
        return read(key, fallback, text -> {
            if (!BatchStore.Counter.isPlainTable(text)) {
                throw new IllegalArgumentException(
                        "is not a plain table name. Use letters, digits and underscores, with at most a schema and a dot before them.");
            }
            return text;
        });
    }

    boolean flag(SettingName key, boolean fallback) {
        return choice(key, fallback, List.of(true, false));
    }

    <T> T choice(SettingName key, T fallback, List<T> choices) {
        return read(
                key,
                fallback,
                text -> choices.stream()
                        .filter(choice -> SettingName.fold(choice.toString()).equals(SettingName.fold(text)))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(
                                "is not known. Use one of: " + words(choices.stream()) + ".")));
    }

    static String words(Stream<?> choices) {
        return choices.map(choice -> choice.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                .collect(Collectors.joining(", "));
    }
}
