package io.github.uidkit.hibernate.internal;

import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Variables;
import java.util.HashSet;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** The {@code uid.*} settings of a Quarkus application, whose configuration is MicroProfile's. */
final class QuarkusSettings {
    private QuarkusSettings() {}

    /**
     * Quarkus lists a variable twice, the second time with a dot for each underscore. That name would be wrong for a setting that
     * has a dash, and would make a setting of another program's {@code UID_} variable, so only the first is read.
     */
    static Properties read() {
        Config config = ConfigProvider.getConfig();
        Set<String> names = new HashSet<>();
        config.getPropertyNames().forEach(names::add);
        Properties settings = new Properties();
        for (String name : names) {
            String variable = name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
            if (new Setting(name, "", 0).isOurs() && !names.contains(variable)) {
                settings.setProperty(name, value(config, name));
            }
        }
        for (String name : names) {
            Variables.key(name).ifPresent(key -> settings.setProperty(key, value(config, name)));
        }
        return settings;
    }

    /** This has a profile applied and its expressions expanded. One that cannot be expanded throws, and is not taken for empty. */
    private static String value(Config config, String name) {
        String raw = config.getConfigValue(name).getRawValue();
        return raw == null || raw.isEmpty()
                ? ""
                : config.getOptionalValue(name, String.class).orElseGet(() -> config.getValue(name, String.class));
    }
}
