package io.github.uidkit.runtime;

import java.util.Locale;

/**
 * A generator's name.
 *
 * @param written as the settings spell it, for messages
 */
public record GeneratorName(String written) {
    public static final GeneratorName DEFAULT = new GeneratorName("default");

    /** The name as the store keeps it: lower case, without dashes or underscores. */
    public String scope() {
        return written.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** The full key of one of this generator's settings. */
    public String key(String setting) {
        return (scope().equals(DEFAULT.written) ? "uid." : "uid.generators." + written + ".") + setting;
    }

    @Override
    public String toString() {
        return "\"" + written + "\"";
    }
}
