package io.github.uidkit.cli;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.internal.settings.SettingsFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The file behind {@code --config}: UidKit's own, or a Spring Boot application's. Only the second kind loads Spring Boot. */
record ConfigFile(Path file, List<String> profiles, Map<String, String> environment) {
    /** The layer of the {@code UID_*} variables, above those of any file. */
    static final int VARIABLES = 1 << 19;

    /**
     * The {@code uid.*} keys, with the application's database as the store if they name none.
     *
     * @param overridden what options and variables set, by folded key, which need not be clear here
     * @param usesStore whether the command will reach a store
     */
    List<Setting> settings(Map<String, String> overridden, boolean usesStore) {
        Predicate<Setting> isUsed = setting -> setting.isOurs()
                && !setting.isForStarter()
                && (setting.layer() > VARIABLES || !overridden.containsKey(SettingName.fold(setting.key())))
                && (usesStore || !SettingName.fold(setting.key()).matches("(?s).*\\.stores?\\..*"));
        String text = SettingsFile.text(file);
        if (!profiles.isEmpty()
                || isSprings(file)
                || text.lines().anyMatch(line -> line.strip().startsWith("spring."))) {
            return new SpringSettings(this, isUsed, overridden, usesStore).read();
        }
        return SettingsFile.settings(text, file, 0, isUsed, environment);
    }

    /**
     * The same file, with the profiles of {@code SPRING_PROFILES_ACTIVE} as options. The option refuses a profile that no file has,
     * so such a one is left out, if that changes none of the settings that were read.
     */
    ConfigFile withActiveProfiles(List<Setting> read, Map<String, String> overridden, boolean usesStore) {
        String variable = environment.getOrDefault("SPRING_PROFILES_ACTIVE", "").strip();
        if (!profiles.isEmpty() || variable.isEmpty() || !isSprings(file) || !Files.isRegularFile(file)) {
            return this;
        }
        List<String> active = List.of(variable.split("\\s*,\\s*"));
        List<String> known = new SpringSettings(this, any -> true, overridden, usesStore).known(active);
        ConfigFile shorter = new ConfigFile(file, known.isEmpty() ? List.of("default") : known, environment);
        try {
            if (pairs(shorter.settings(overridden, usesStore)).equals(pairs(read))) {
                return shorter;
            }
        } catch (UidSettingsException needsThemAll) {
            // A remedy that is refused is better than one that acts on other settings.
        }
        return new ConfigFile(file, active, environment);
    }

    private static Map<String, String> pairs(List<Setting> settings) {
        return settings.stream()
                .collect(Collectors.toMap(Setting::key, Setting::value, (weaker, stronger) -> stronger));
    }

    /** Those of the file's settings that it would not give in a shell with no variables. If it gives none there, all of them. */
    List<Setting> owedToVariables(List<Setting> read, Map<String, String> overridden) {
        Predicate<Setting> isOfStore =
                setting -> SettingName.fold(setting.key()).matches("(?s).*\\.stores?\\..*");
        Map<String, String> plain;
        try {
            plain = pairs(new ConfigFile(file, profiles, Map.of()).settings(overridden, true));
        } catch (UidSettingsException needsVariables) {
            return read;
        }
        Predicate<Setting> differs = setting -> !setting.value().equals(plain.get(setting.key()));
        // A store that is named by an option takes no user from Spring's data source, so the user must go with it.
        boolean otherStore = read.stream().anyMatch(isOfStore.and(differs));
        return read.stream()
                .filter(differs.or(setting -> otherStore && isOfStore.test(setting)))
                .toList();
    }

    /** Whether the file's name alone shows that it is a Spring application's. */
    static boolean isSprings(Path file) {
        return String.valueOf(file.getFileName()).matches("(?is)(application|bootstrap).*|.*\\.ya?ml");
    }
}
