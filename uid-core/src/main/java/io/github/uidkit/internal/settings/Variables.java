package io.github.uidkit.internal.settings;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads an environment variable's name as a key. An underscore may stand for a dot, a dash or nothing, so names are
 * compared without them. Other software has variables that start with {@code UID_} too, such as Kubernetes for a service
 * called uid: those are ignored, unless they are one slip away from a key.
 */
public final class Variables {
    private static final Pattern NAME = Pattern.compile("uid_(?:generators_(.+)|(.+))");
    private static final Pattern STEPPED =
            Pattern.compile("stores_?(\\d+)_?(" + String.join("|", SettingName.STEPPED) + ")");
    private static final Map<String, String> KEYS = Stream.of(SettingName.values())
            .collect(Collectors.toMap(key -> SettingName.fold(key.text()).replace(".", ""), SettingName::text));
    /** Shorter keys are a slip away from ordinary words. */
    private static final int SHORTEST_TO_MISSPELL = 6;

    private Variables() {}

    /** The key; a misspelt one is passed on as it is written, to be refused with the other settings. */
    public static Optional<String> key(String variable) {
        Matcher name = NAME.matcher(variable.toLowerCase(Locale.ROOT));
        if (!name.matches()) {
            return Optional.empty();
        }
        String own = name.group(2);
        return own == null
                ? Optional.of("uid.generators." + named(name.group(1)))
                : known(own).or(() -> misspelt(own)).map(key -> "uid." + key);
    }

    /** The longest ending that is a key is taken for it: {@code ORDERS_MAX_STEP} is no step of {@code orders-max}. */
    private static String named(String rest) {
        for (int end = rest.indexOf('_'); end >= 0; end = rest.indexOf('_', end + 1)) {
            Optional<String> key = known(rest.substring(end + 1));
            if (key.isPresent()) {
                return rest.substring(0, end).replace('_', '-') + "." + key.get();
            }
        }
        return rest.replaceFirst("_", ".");
    }

    private static Optional<String> known(String words) {
        Matcher stepped = STEPPED.matcher(words);
        return stepped.matches()
                ? Optional.of("stores." + stepped.group(1) + "." + stepped.group(2))
                : Optional.ofNullable(KEYS.get(SettingName.fold(words)));
    }

    private static Optional<String> misspelt(String words) {
        return KEYS.keySet().stream()
                        .anyMatch(key -> key.length() >= SHORTEST_TO_MISSPELL
                                && SettingName.isSlip(SettingName.fold(words), key))
                ? Optional.of(words)
                : Optional.empty();
    }
}
