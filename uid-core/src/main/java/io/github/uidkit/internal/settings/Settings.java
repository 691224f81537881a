package io.github.uidkit.internal.settings;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.unstable.FilledField;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The checked settings of every generator.
 *
 * @param generators by their names, {@linkplain GeneratorName#fold folded}; {@code default} is always among them
 * @param configured the generators that start at once
 * @param leafTemplates see {@link #leafTemplate}
 */
public record Settings(
        Map<String, GeneratorSettings> generators,
        List<GeneratorSettings> configured,
        Function<String, GeneratorSettings> leafTemplates) {
    static final int MAX_GENERATORS = 1000;
    static final int MAX_NAME = 64;
    static final int MAX_LINE = 8192;

    private static final int MOST_FAULTS = 50;
    private static final Pattern NAMED = Pattern.compile("(?is)uid\\.generators\\.([^.]*)\\.(.*)");
    private static final Pattern STEPPED =
            Pattern.compile("stores\\.(\\d{1,6})\\.(" + String.join("|", SettingName.STEPPED) + ")");

    /**
     * Checks everything, and reports all faults together.
     *
     * @param assigners the user's own, by the generator's name, folded
     * @param starting whether the configured generators are about to start, so that what they lack is a fault too
     */
    public static Settings read(
            List<Setting> written,
            @Nullable DataSource dataSource,
            Map<String, WorkerIdAssigner> assigners,
            boolean starting) {
        return read(written, dataSource, assigners, starting, List.of());
    }

    /** The same, with the fields that frameworks fill. A generator that fills one starts at once. */
    public static Settings read(
            List<Setting> written,
            @Nullable DataSource dataSource,
            Map<String, WorkerIdAssigner> assigners,
            boolean starting,
            List<FilledField> fields) {
        Set<String> faults = new LinkedHashSet<>();
        Values standard = new Values(GeneratorName.DEFAULT, faults, null);
        Map<String, Values> all = new LinkedHashMap<>(Map.of(GeneratorName.DEFAULT.scope(), standard));
        for (Setting setting : written) {
            if (setting.isOurs() && faults.size() < MOST_FAULTS) {
                sort(setting, all, standard, faults);
            }
        }
        Map<String, GeneratorSettings> generators = new LinkedHashMap<>();
        List<GeneratorSettings> configured = new ArrayList<>();
        all.values().forEach(Values::readStoredName);
        all.forEach((folded, values) -> fields.stream()
                .filter(field -> new GeneratorName(field.generator()).scope().equals(folded))
                .forEach(values.fields()::add));
        Predicate<Values> startsAtOnce = values -> values != standard
                || all.size() == 1
                || values.hasOwnKeys()
                || !values.fields().isEmpty()
                || assigners.containsKey(GeneratorName.DEFAULT.scope());
        Set<String> storedNames = refuseSharedNames(all.values(), startsAtOnce);
        all.forEach((folded, values) -> {
            GeneratorSettings settings = GeneratorSettings.read(values, dataSource, assigners.get(folded), storedNames);
            generators.put(folded, settings);
            if (startsAtOnce.test(values)) {
                configured.add(settings);
            }
        });
        if (starting) {
            configured.forEach(settings -> faults.addAll(settings.startFaults()));
        }
        refuse(faults);
        return new Settings(generators, configured, table -> {
            Set<String> leafFaults = new LinkedHashSet<>();
            Values leaf = new Values(new GeneratorName("leaf"), leafFaults, standard);
            leaf.put(SettingName.TYPE.text(), new Setting(SettingName.TYPE.text(), "segment", 0));
            leaf.put(SettingName.TABLE.text(), new Setting("The Leaf table", table, 0));
            GeneratorSettings template = GeneratorSettings.read(leaf, dataSource, null, storedNames);
            leafFaults.addAll(template.startFaults());
            refuse(leafFaults);
            return template;
        });
    }

    static boolean isName(String text) {
        return text.length() <= MAX_NAME && text.matches("[A-Za-z0-9][\\w-]*");
    }

    /**
     * Returns the generators' names in the store, which must all differ. A {@code default} that was given no keys gives way
     * to a generator that has been renamed from it, and can then not be started.
     */
    private static Set<String> refuseSharedNames(Collection<Values> all, Predicate<Values> startsAtOnce) {
        Map<String, Values> byStoredName = new HashMap<>();
        for (Values values : all) {
            Values other = byStoredName.put(values.name().scope(), values);
            if (other != null) {
                String clash = "The generators " + other.name() + " and " + values.name() + " are both \""
                        + values.name().scope() + "\" in the store. ";
                if (startsAtOnce.test(other)) {
                    other.fault(clash + "Remove the old one, or correct the stored-name.");
                } else {
                    other.startFault(clash + "Ask for " + values.name() + ".");
                }
            }
        }
        return Set.copyOf(byStoredName.keySet());
    }

    public static void refuse(Collection<String> faults) {
        if (faults.size() == 1) {
            throw new UidSettingsException(faults.iterator().next());
        }
        if (!faults.isEmpty()) {
            throw new UidSettingsException(faults.stream()
                    .limit(MOST_FAULTS)
                    .collect(Collectors.joining("\n  ", "The settings have " + faults.size() + " faults:\n  ", "")));
        }
    }

    /** Files a setting under its generator and key. */
    private static void sort(Setting setting, Map<String, Values> all, Values standard, Set<String> faults) {
        String shownKey = Setting.abridge(setting.key());
        if (setting.key().length() + setting.value().length() >= MAX_LINE) {
            faults.add(shownKey + " is on a line of more than " + MAX_LINE + " characters. Shorten it.");
            return;
        }
        if (setting.value().indexOf('\uFFFD') >= 0) {
            faults.add(shownKey + " has a value that is not UTF-8. Save the file as UTF-8.");
            return;
        }
        Matcher named = NAMED.matcher(setting.key());
        GeneratorName name = named.matches() ? new GeneratorName(named.group(1)) : GeneratorName.DEFAULT;
        String rest = named.matches() ? named.group(2) : setting.key().substring("uid.".length());
        Matcher stepped = STEPPED.matcher(rest.toLowerCase(Locale.ROOT));
        Optional<String> key = stepped.matches()
                ? Optional.of("stores." + Integer.parseInt(stepped.group(1)) + "." + stepped.group(2))
                : SettingName.find(rest).map(SettingName::text);
        if (!isName(name.written())) {
            faults.add(shownKey + " has a bad generator name. Use at most " + MAX_NAME
                    + " ASCII letters, digits, dashes and underscores.");
        } else if (setting.isForStarter()) {
            faults.add(shownKey + " is for the Spring Boot starter only. Remove it.");
        } else if (key.isEmpty() && WujunSettings.replacement(name, rest).isPresent()) {
            faults.add(shownKey + " is a setting of wujun234's starter. "
                    + WujunSettings.replacement(name, rest).orElseThrow());
        } else if (key.isEmpty()) {
            // The value is left out: the key may be a misspelt password's.
            faults.add(shownKey + " is not a known setting. "
                    + suggest(name, Setting.abridge(rest))
                            .map(near -> "Did you mean " + near + "?")
                            .orElse("Remove it, or find the setting in docs/settings.md."));
        } else {
            all.computeIfAbsent(name.scope(), scope -> new Values(name, faults, standard))
                    .put(key.get(), setting);
        }
        if (all.size() > MAX_GENERATORS + 1) {
            throw new UidSettingsException("The settings name more than " + MAX_GENERATORS
                    + " generators, the most that one Uids runs. Split them.");
        }
    }

    private static Optional<String> suggest(GeneratorName name, String rest) {
        String[] parts = rest.split("\\.", 3);
        if (!SettingName.fold(parts[0]).startsWith("gen")) {
            return SettingName.nearest(rest).map(name::setting);
        }
        return (parts.length == 3
                        ? SettingName.nearest(parts[2]).map(new GeneratorName(parts[1])::setting)
                        : Optional.<String>empty())
                .or(() -> Optional.of("uid.generators.NAME.KEY"));
    }

    /** The settings of a segment on a Leaf table, with what it inherits from {@code default}. */
    public GeneratorSettings leafTemplate(String table) {
        return leafTemplates.apply(table);
    }

    /** The settings of a generator, by any spelling of its name. */
    public GeneratorSettings of(String name) {
        GeneratorSettings found = generators.get(name);
        found = found == null ? generators.get(new GeneratorName(name).scope()) : found;
        if (found == null) {
            throw new UidSettingsException("There is no generator \"" + Setting.abridge(name) + "\"; the settings have "
                    + Setting.abridge(generators.values().stream()
                            .map(known -> known.name().written())
                            .collect(Collectors.joining(", ")))
                    + ". Check the name, or set uid.generators." + Setting.abridge(name) + ".type.");
        }
        return found;
    }
}
