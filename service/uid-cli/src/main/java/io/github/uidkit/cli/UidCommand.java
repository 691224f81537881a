package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.settings.Variables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every command shares: the settings, the generator's name, and closing what was opened. */
abstract class UidCommand implements Callable<Integer> {
    /** A layer above those of any file. */
    private static final int FIRST_OVERRIDE = 1 << 20;

    private static final String LEFT_TO_READER = "YOUR_VALUE";

    final Terminal terminal;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A properties file with uid.* keys, or a Spring Boot application's properties or YAML.")
    private @Nullable Path config;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            split = ",",
            description = "The Spring profiles that the application runs with.")
    private List<String> profiles = new ArrayList<>();

    @Option(names = "--set", paramLabel = "uid.KEY=VALUE", description = "Sets a key, over the file. May be repeated.")
    private List<String> overrides = new ArrayList<>();

    @Option(names = "--name", paramLabel = "GENERATOR", description = "The generator to use (default: default).")
    String name = "default";

    private @Nullable Settings settings;

    UidCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Does the command's work and returns its exit code. No generator has started yet. */
    abstract int run(Uids uids);

    /** Whether the command uses the generator's store, if it has one. */
    boolean usesStore() {
        return false;
    }

    /** Whether it acts on all generators, and not only on the one named. */
    boolean coversEveryName() {
        return false;
    }

    /** Whether, given no settings file and no store, it may use the one in the user's home. A command that repairs never does. */
    boolean mayUseEmbedded() {
        return true;
    }

    /** The last word on how the generators are built. Most commands start only what they use. */
    void configure(Uids.Builder builder) {
        builder.startOnFirstUse();
    }

    /** Ends the command's work when the process is told to stop. */
    void beforeClose() {}

    @Override
    public final Integer call() {
        try (Uids uids = open()) {
            // On Ctrl-C the worker number is given back, rather than left to its lease.
            Thread closer = new Thread(() -> stop(uids), "uid-close");
            Runtime.getRuntime().addShutdownHook(closer);
            try {
                return run(uids);
            } finally {
                terminal.flush();
                forget(closer);
            }
        }
    }

    private void stop(Uids uids) {
        beforeClose();
        uids.close();
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The generator was closed under the command, which is no failure to report.
            throw new Terminal.ReaderLeft();
        }
    }

    /** What variables and {@code --set} give, the weakest first. */
    private List<Setting> given() {
        List<Setting> given = new ArrayList<>();
        new TreeMap<>(terminal.environment())
                .forEach((variable, value) -> Variables.key(variable)
                        .ifPresent(key -> given.add(new Setting(key, value, ConfigFile.VARIABLES))));
        for (String pair : overrides) {
            int equals = pair.indexOf('=');
            if (equals < 0 || !pair.strip().regionMatches(true, 0, "uid.", 0, 4)) {
                throw new IllegalArgumentException("--set " + pair.split("[=: ]", 2)[0]
                        + " is not of the form uid.KEY=VALUE. Write it like --set uid.layout=twitter.");
            }
            if (pair.endsWith("=" + LEFT_TO_READER)) {
                throw new IllegalArgumentException("A remedy shows no secret. Write the value of "
                        + pair.substring(0, equals) + " in place of " + LEFT_TO_READER
                        + ", or leave that option out if a variable or the file gives it.");
            }
            given.add(
                    new Setting(pair.substring(0, equals), pair.substring(equals + 1), FIRST_OVERRIDE + given.size()));
        }
        given.removeIf(Setting::isForStarter);
        return given;
    }

    private Uids open() {
        List<Setting> given = given();
        List<Setting> written = new ArrayList<>(given);
        if (config != null) {
            Map<String, String> overridden = new HashMap<>();
            given.forEach(setting -> overridden.put(SettingName.fold(setting.key()), setting.value()));
            ConfigFile file = new ConfigFile(config, profiles, terminal.environment());
            List<Setting> read = file.settings(overridden, usesStore());
            written.addAll(read);
            file = file.withActiveProfiles(read, overridden, usesStore());
            profiles = file.profiles();
            // A remedy may be pasted into another shell, so it spells out what this one's variables have chosen.
            if (usesStore() && Files.isRegularFile(config)) {
                given.addAll(0, file.owedToVariables(read, overridden));
            }
            written.sort(Comparator.comparingInt(Setting::layer));
        } else if (!profiles.isEmpty()) {
            throw new IllegalArgumentException("--profile picks among a file's profiles. Give the file with --config.");
        }
        settings = Settings.read(written, null, Map.of(), false);
        GeneratorSettings named = settings();
        Uids.Builder builder = Uids.builder();
        configure(builder);
        written.stream()
                .filter(Setting::isOurs)
                .forEach(setting -> builder.set(setting.key().substring("uid.".length()), setting.value()));
        boolean storeless = named.lacksStore()
                && settings.configured().stream().allMatch(each -> each.stores().isEmpty());
        boolean needsDefault = usesStore() && storeless && config == null;
        if (needsDefault && mayUseEmbedded()) {
            terminal.note(
                    "No store is set, so the embedded one in ~/.uid is used. Its IDs are unique on this host only.");
            builder.storeUrl("embedded");
            given.add(new Setting("uid.store.url", "embedded", FIRST_OVERRIDE));
        } else if (needsDefault && settings.configured().stream().anyMatch(GeneratorSettings::lacksStore)) {
            throw new IllegalArgumentException(
                    "The command has no store, and uses none by default here. Give the application's settings with --config FILE, or name the store, as in --set uid.store.url=embedded.");
        } else if (usesStore()
                && overrides.stream()
                        .noneMatch(pair -> SettingName.fold(pair).strip().startsWith("uid.store.url="))) {
            (coversEveryName() ? settings.generators().values().stream() : Stream.of(named))
                    .filter(GeneratorSettings::needsStore)
                    .flatMap(each -> each.stores().values().stream())
                    .map(store -> "Store: " + store)
                    .distinct()
                    .forEach(terminal::note);
        }
        terminal.completeRemediesWith(options(given));
        return builder.build();
    }

    /**
     * The options with which another command gets these settings. A password or a secret is left to the file or the variable that
     * gave it, since the lack of one cannot lead to a wrong store. Any other value that must not be shown is left to the reader.
     */
    private String options(List<Setting> given) {
        List<String> words = new ArrayList<>();
        if (config != null) {
            words.addAll(List.of(
                    "--config",
                    Files.isRegularFile(config) ? config.toAbsolutePath().toString() : "YOUR_SETTINGS_FILE"));
        }
        profiles.forEach(profile -> words.addAll(List.of("--profile", profile)));
        for (Setting setting : given) {
            String whole = setting.key() + "=" + setting.value();
            String key = SettingName.fold(setting.key());
            if (key.endsWith(".url")
                    ? ConnectionOptions.mayBeShown(setting.value())
                    : whole.equals(setting.toString())) {
                words.addAll(List.of("--set", whole));
            } else if (setting.layer() >= FIRST_OVERRIDE || !key.matches(".*\\.(password|secret)")) {
                words.addAll(List.of("--set", setting.key() + "=" + LEFT_TO_READER));
            }
        }
        return words.stream()
                .map(word -> word.matches("[\\w./:=,+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /** The named generator's checked settings. */
    final GeneratorSettings settings() {
        return Objects.requireNonNull(settings).of(name);
    }

    /** The checked settings of all generators. */
    final Settings allSettings() {
        return Objects.requireNonNull(settings);
    }

    /** The generators that the settings ask for. */
    final List<String> configured() {
        return Objects.requireNonNull(settings).configured().stream()
                .map(each -> each.name().written())
                .toList();
    }
}
