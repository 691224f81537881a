package io.github.uidkit.cli;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.internal.settings.SettingsFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;

/**
 * Takes UidKit's settings and the data source from what Spring Boot has loaded. Where they depend on something that the
 * command cannot see, it refuses, since a guess could act on the wrong store. Keys are matched in lower case and without their
 * dots and dashes, so that variables match too.
 */
record SpringSettings(ConfigFile config, Predicate<Setting> isUsed, Map<String, String> overridden, boolean usesStore) {
    static final String OWN_FILE =
            "Write the application's uid.* settings and its store in a uid.properties, and give that file.";
    private static final String STORE_URL = "uid.store.url";
    private static final String STORE_USER = "uid.store.user";
    private static final String CREATE_SCHEMA = "uid.store.create-schema";
    private static final Pattern CONFIG_SERVER = Pattern.compile(
            "(springcloud(?:config|vault|(?:nacos|consul|zookeeper|kubernetes)config)|nacosconfig|apollo(?=meta|bootstrap))(?!importcheck).*");
    private static final Pattern REMOTE_IMPORT =
            Pattern.compile("(?s)(.*[,;\\s:])?(?!optional:|file:|classpath:|configtree:)\\w{2,}:.*");

    /** With no profile chosen, every profile under which the file is read must give the same settings. */
    List<Setting> read() {
        SpringFolder folder = load(String.join(",", config.profiles()));
        Set<String> choices = folder.profileChoices();
        choices.add("default");
        for (String profile : config.profiles()) {
            if (!choices.contains(profile)) {
                throw new UidSettingsException("Neither " + config.file() + " nor a file beside it has the profile "
                        + profile + ". Check its name, or leave it out if no settings depend on it.");
            }
        }
        Map<String, SpringFolder> possible = new TreeMap<>(Map.of("", folder));
        if (config.profiles().isEmpty() && !config.environment().containsKey("SPRING_PROFILES_ACTIVE")) {
            // An application that names its own profile never runs with none.
            choices.removeIf(choice ->
                    choice.equals("default") && folder.environment.containsProperty("spring.profiles.active"));
            choices.forEach(choice -> possible.put(choice, load(choice)));
        }
        possible.values().removeIf(each -> !each.hasReadTheFile());
        if (possible.isEmpty()) {
            throw new UidSettingsException("Spring Boot does not read " + config.file()
                    + " with these profiles and variables. Give the application's main file, and check --profile.");
        }
        if (possible.values().stream().map(this::outcome).distinct().count() > 1) {
            possible.remove("");
            throw new UidSettingsException(config.file()
                    + " is ambiguous: its profiles give different settings. Say which the application runs with: --profile "
                    + String.join(" or --profile ", possible.keySet()) + ".");
        }
        return settings(possible.values().iterator().next().environment);
    }

    /** Those of some profiles that the files have. */
    List<String> known(List<String> profiles) {
        return profiles.stream()
                .filter(load(String.join(",", profiles)).profileChoices()::contains)
                .toList();
    }

    private SpringFolder load(String profiles) {
        return new SpringFolder(config.file(), profiles, config.environment());
    }

    /** Equal for two choices of profile that would make the command do the same. */
    private Object outcome(SpringFolder folder) {
        try {
            return settings(folder.environment).stream()
                    .collect(Collectors.toMap(
                            each -> SettingName.fold(each.key()), Setting::value, (weaker, stronger) -> stronger));
        } catch (UidSettingsException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** The weakest first. A key that a stronger source has too is left out, since its placeholders need not be set. */
    private List<Setting> settings(StandardEnvironment environment) {
        Map<String, Setting> all = new TreeMap<>();
        List<Setting> ours = new ArrayList<>();
        int layer = ConfigFile.VARIABLES + 100;
        for (PropertySource<?> source : environment.getPropertySources()) {
            boolean variables = source.getName().equals(SpringFolder.VARIABLES);
            boolean bootstrap = source.getName().matches(".*[/\\\\]bootstrap[^/\\\\]*].*");
            layer = variables ? ConfigFile.VARIABLES : layer - 1;
            for (String name :
                    source instanceof EnumerablePropertySource<?> listed ? listed.getPropertyNames() : new String[0]) {
                // YAML gives a number under a map, such as a store's offset, in brackets.
                Setting setting = new Setting(
                        name.replaceAll("\\.?\\[([^]]*)]", ".$1"), String.valueOf(source.getProperty(name)), layer);
                String key = SettingName.fold(setting.key()).replace(".", "");
                // Only Spring Cloud knows what a bootstrap file does.
                if (bootstrap && key.matches("springcloudnacosserveraddr|uid.*|springdatasource.*")) {
                    throw unseen(setting.key(), "settings", OWN_FILE);
                }
                if ((!variables || key.startsWith("spring"))
                        && all.putIfAbsent(key, setting) == null
                        && isUsed.test(setting)) {
                    ours.add(0, usable(setting, environment));
                }
            }
        }
        all.forEach((key, setting) -> {
            Matcher server = CONFIG_SERVER.matcher(key);
            if (server.matches()
                    && !all.getOrDefault(server.group(1) + "enabled", new Setting("", "", 0))
                            .value()
                            .equals("false")) {
                throw unseen(setting.key(), "settings", OWN_FILE);
            }
            if (key.startsWith("springconfigimport")
                    && REMOTE_IMPORT.matcher(filled(setting, environment)).matches()) {
                throw unseen(setting.key() + " to " + setting.value().replaceAll("//.*", ""), "settings", OWN_FILE);
            }
        });
        if (all.keySet().stream()
                .noneMatch(key -> key.matches("uid.*|spring(?!configname|configlocation|profilesactive).*"))) {
            throw SettingsFile.hasNoKeys(config.file());
        }
        if (usesStore && !all.containsKey("uidstoreurl")) {
            ours.addAll(0, dataSource(all, environment));
        }
        return ours;
    }

    /** What the command takes over from the data source, with the store that an option names or else in place of one. */
    private List<Setting> dataSource(Map<String, Setting> all, StandardEnvironment environment) {
        Map<String, Setting> theirs = new TreeMap<>();
        Map.of("url", STORE_URL, "username", STORE_USER, "password", "uid.store.password")
                .forEach((ending, ours) -> theirs.compute(ours, (key, none) -> all.get("springdatasource" + ending)));
        Function<String, String> valueOf =
                key -> theirs.containsKey(key) ? withoutLogger(filled(theirs.get(key), environment)) : "";
        Optional<Setting> doubted = doubted(all, environment, valueOf);
        boolean isNamed = overridden.containsKey(STORE_URL);
        if (!isNamed && doubted.isPresent()) {
            throw unseen(
                    doubted.get().key(),
                    "store",
                    "Name the store with --set uid.store.url=URL, and its login with uid.store.user and uid.store.password-file."
                            + " The URL must lead to the application's own tables by itself, so it may need another database, or ?currentSchema=NAME."
                            + " The command makes no tables there, unless you add --set " + CREATE_SCHEMA + "=true."
                            + " For a move's --to, which --set does not reach, give a uid.properties with the store's settings.");
        }
        // If the named URL misses the application's tables, new ones there would count from 1 again.
        if (doubted.isPresent()) {
            theirs.put(CREATE_SCHEMA, new Setting(CREATE_SCHEMA, "false", -1));
        }
        // A named store gets the password only with the same user, as in a remedy.
        boolean sharesLogin =
                isNamed ? valueOf.apply(STORE_USER).equals(overridden.get(STORE_USER)) : theirs.containsKey(STORE_URL);
        theirs.keySet()
                .removeIf(key -> (!sharesLogin && !key.equals(CREATE_SCHEMA))
                        || overridden.containsKey(key)
                        || overridden.containsKey(key + "file"));
        return theirs.entrySet().stream()
                .map(each -> new Setting(
                        each.getKey(), usable(each.getValue(), environment).value(), -1))
                .toList();
    }

    /** The first setting through which the application may reach other tables than the data source's URL and user do. */
    private Optional<Setting> doubted(
            Map<String, Setting> all, StandardEnvironment environment, Function<String, String> dataSource) {
        return all.entrySet().stream()
                .filter(each -> {
                    String key = each.getKey();
                    Setting setting = each.getValue();
                    boolean namesDatabase = setting.value().matches("(?s)(\\$\\{[^:]*:)?jdbc:.*")
                            && !key.matches("uid.*|spring(flyway|liquibase).*");
                    if (!namesDatabase && !key.startsWith("spring")) {
                        return false;
                    }
                    String value = withoutLogger(filled(setting, environment));
                    boolean isUrl = value.equals(dataSource.apply(STORE_URL));
                    boolean repeatsIt = (isUrl && key.matches(ConnectionOptions.POOL + "(jdbc)?url"))
                            || (value.equals(dataSource.apply(STORE_USER))
                                    && key.matches(ConnectionOptions.POOL + "user(name)?"));
                    return value.startsWith("jdbc:shardingsphere:")
                            || (namesDatabase && !isUrl)
                            || (!repeatsIt && ConnectionOptions.mayRedirect(key, value));
                })
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private UidSettingsException unseen(String key, String what, String remedy) {
        return new UidSettingsException(config.file() + " does not say for certain where the application finds its "
                + what + ": it sets " + key + ", which the command cannot follow. " + remedy);
    }

    private String filled(Setting setting, StandardEnvironment environment) {
        try {
            return environment.resolvePlaceholders(setting.value());
        } catch (IllegalArgumentException circular) {
            throw new UidSettingsException(setting.key() + " in " + config.file()
                    + " has placeholders that refer to each other. Give one of them a value.");
        }
    }

    /** A driver that only logs, such as P6Spy, hands its calls to the driver of the rest of the URL. */
    private static String withoutLogger(String url) {
        return url.replaceFirst("^jdbc:(p6spy|log4jdbc):", "jdbc:");
    }

    private Setting usable(Setting setting, StandardEnvironment environment) {
        String value = withoutLogger(filled(setting, environment));
        if (value.matches("(?s)ENC\\(.*\\)|\\{cipher}.*")) {
            throw new UidSettingsException(
                    setting.key() + " is encrypted in " + config.file()
                            + ", and only the application can decrypt it. Give the value with --set or a UID_* variable, as in --set uid.store.password-file=FILE.");
        }
        return SettingsFile.requireFilled(new Setting(setting.key(), value, setting.layer()), config.file());
    }
}
