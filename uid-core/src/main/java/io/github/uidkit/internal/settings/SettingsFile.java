package io.github.uidkit.internal.settings;

import io.github.uidkit.error.UidSettingsException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a properties file, saved as UTF-8. */
public final class SettingsFile {
    static final int MAX_BYTES = 1 << 20;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^{}:]+)(?::([^{}]*))?}");
    private static final int DEEPEST = 16;

    private SettingsFile() {}

    public static List<Setting> read(Path file, int layer) {
        return settings(text(file), file, layer, Setting::isOurs, System.getenv());
    }

    /** The wanted lines of a file's text, with their placeholders filled in. */
    public static List<Setting> settings(
            String text, Path file, int layer, Predicate<Setting> wanted, Map<String, String> variables) {
        List<Setting> lines = parse(text, file, layer);
        if (lines.stream().noneMatch(Setting::isOurs)) {
            throw hasNoKeys(file);
        }
        Map<String, String> values = new HashMap<>();
        lines.forEach(line -> values.put(line.key(), line.value()));
        return lines.stream()
                .filter(wanted)
                .map(line -> requireFilled(filled(line, values, variables), file))
                .toList();
    }

    /**
     * Replaces each {@code ${NAME}} or {@code ${NAME:DEFAULT}}, innermost first, from a system property, a variable or another
     * line of the file. One that has no value is left as it is.
     */
    private static Setting filled(Setting setting, Map<String, String> lines, Map<String, String> variables) {
        String text = setting.value();
        for (int depth = 0; depth < DEEPEST && text.contains("${") && text.length() < Settings.MAX_LINE; depth++) {
            text = PLACEHOLDER
                    .matcher(text)
                    .replaceAll(found -> Stream.of(
                                    System.getProperty(found.group(1)),
                                    variables.get(found.group(1)),
                                    variables.get(found.group(1)
                                            .replaceAll("[.-]", "_")
                                            .toUpperCase(Locale.ROOT)),
                                    lines.get(found.group(1)),
                                    found.group(2),
                                    found.group())
                            .filter(Objects::nonNull)
                            .map(Matcher::quoteReplacement)
                            .findFirst()
                            .orElseThrow());
        }
        return new Setting(setting.key(), text, setting.layer());
    }

    /** Refuses a value that still has a placeholder. A pattern may have a dollar sign before one of its own braces. */
    public static Setting requireFilled(Setting setting, Path file) {
        Matcher found = PLACEHOLDER.matcher(setting.value());
        String key = SettingName.fold(setting.key());
        if (!found.find() || key.endsWith(".pattern")) {
            return setting;
        }
        // What looks like a placeholder may be a part of a password.
        boolean secret = key.matches(".*(password|secret)") && !found.group(1).matches("[A-Z][A-Z0-9_]*");
        throw new UidSettingsException(setting.key() + " in " + file + " has "
                + (secret ? "a placeholder" : "${" + found.group(1) + "}")
                + ", which is not set, or refers to itself. Export that variable, or write the value.");
    }

    public static UidSettingsException hasNoKeys(Path file) {
        return new UidSettingsException(
                file
                        + " has no setting that starts with \"uid.\". Write lines such as uid.store.url=embedded, and save the file as UTF-8.");
    }

    public static String text(Path file) {
        // A path has one slash where a URL had two.
        if (file.toString().matches("(?is)(jdbc:|[a-z][a-z0-9+.-]+:/).*")) {
            throw new UidSettingsException(
                    "A URL was given in place of a settings file. Write it in a file as uid.store.url=URL, and give that file's path.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new UidSettingsException(
                        file + " is larger than 1 MiB, the most that a settings file may be. Check the path.");
            }
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (NoSuchFileException e) {
            throw new UidSettingsException(
                    file.toString().endsWith("_SETTINGS_FILE")
                            ? "Give the application's own settings file, such as its application.yml, in place of "
                                    + file + "."
                            : "There is no settings file " + file.toAbsolutePath() + ". Check the path.",
                    e);
        } catch (IOException e) {
            throw new UidSettingsException(
                    "Cannot read " + file + ": " + e + ". Check the path and its permissions.", e);
        }
    }

    /** Every key of a properties text, whoever it is for. The file is named in messages. */
    private static List<Setting> parse(String text, Path file, int layer) {
        List<Setting> settings = new ArrayList<>();
        try {
            new Collector(settings, layer).load(new StringReader(text));
        } catch (IllegalArgumentException | IOException e) {
            throw new UidSettingsException(
                    file + " has a backslash and a u that is no Unicode escape. Write paths with / or \\\\.", e);
        }
        return settings;
    }

    /** Sees every line, where plain {@link Properties} would let a repeated key hide an earlier one. */
    @SuppressWarnings("serial")
    private static final class Collector extends Properties {
        private final List<Setting> settings;
        private final int layer;

        Collector(List<Setting> settings, int layer) {
            this.settings = settings;
            this.layer = layer;
        }

        @Override
        public synchronized @Nullable Object put(Object key, Object value) {
            settings.add(new Setting(key.toString(), value.toString(), layer));
            return null;
        }
    }
}
