package io.github.uidkit.spring.internal;

import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Gathers the {@code uid.*} keys of an application's property sources. Core checks them. */
final class EnvironmentKeys {

    static final String WHEN_EMPTIED = "uid.store.when-emptied";

    private EnvironmentKeys() {}

    /** One set of keys for each source that has any, the weakest first. */
    static List<Properties> read(ConfigurableEnvironment environment) {
        List<Properties> layers = new ArrayList<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> listed) {
                Properties layer = new Properties();
                for (String name : listed.getPropertyNames()) {
                    key(name, source instanceof SystemEnvironmentPropertySource)
                            .ifPresent(key -> layer.setProperty(
                                    key,
                                    environment.resolvePlaceholders(Objects.toString(source.getProperty(name), ""))));
                }
                if (!layer.isEmpty()) {
                    layers.add(0, layer);
                }
            }
        }
        return layers;
    }

    private static Optional<String> key(String name, boolean variable) {
        // YAML gives a number under a map, such as a store's offset, in brackets.
        Setting dotted = new Setting(name.replaceAll("\\.?\\[([^]]*)]", ".$1"), "", 0);
        if (dotted.isOurs()) {
            return dotted.isForStarter() ? Optional.empty() : Optional.of(dotted.key());
        }
        return variable ? Variables.key(name) : Optional.empty();
    }
}
