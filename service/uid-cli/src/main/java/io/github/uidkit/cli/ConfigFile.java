package io.github.uidkit.cli;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.internal.settings.SettingsFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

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

    /** Those of the file's settings that it would not give in a shell with no variables. If it gives none there, all of them. */
    List<Setting> owedToVariables(List<Setting> read, Map<String, String> overridden) {
        Predicate<Setting> isOfStore =
                setting -> SettingName.fold(setting.key()).matches("(?s).*\\.stores?\\..*");
        Map<String, String> plain = new HashMap<>();
        try {
            new ConfigFile(file, profiles, Map.of())
                    .settings(overridden, true)
                    .forEach(setting -> plain.put(setting.key(), setting.value()));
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
