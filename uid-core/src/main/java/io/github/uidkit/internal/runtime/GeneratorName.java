package io.github.uidkit.internal.runtime;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;

/**
 * A generator's name.
 *
 * @param written as the settings spell it, for messages
 * @param scope the name as the store, public IDs and scrambling know it, which {@code stored-name} can set
 * @param leafTable the table of which it is a row; empty for a name from the settings
 */
public record GeneratorName(String written, String scope, String leafTable) {
    public static final GeneratorName DEFAULT = new GeneratorName("default");

    /** What the names of backfills' counters begin with. This is a stored format. */
    public static final String BACKFILL_PREFIX = "backfill:";

    /** A name from the settings. Its scope is in lower case, without dashes or underscores. */
    public GeneratorName(String written) {
        this(written, fold(written), "");
    }

    /** A name with its case, dashes and underscores taken away, which is how names are compared. */
    public static String fold(String written) {
        return written.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** The name of a row in a Leaf table. A tag can be any text, so the scope is a digest, of a form that no setting can have. */
    public static GeneratorName ofLeafRow(String table, String tag) {
        return new GeneratorName(
                tag, "leaf:" + UUID.nameUUIDFromBytes((table + " " + tag).getBytes(StandardCharsets.UTF_8)), table);
    }

    public boolean isLeafRow() {
        return scope.startsWith("leaf:");
    }

    /** Whether this is the name of a backfill's counter. */
    public boolean isBackfill() {
        return scope.startsWith(BACKFILL_PREFIX);
    }

    /**
     * A command for this generator, in backticks, as a message gives it. Core does not know where the settings came from,
     * so it writes a placeholder, which the command and the status page replace with their own options.
     *
     * @param more further options; may be empty
     */
    public String command(String verb, String more) {
        return ("`uid " + verb + " " + options() + more).strip() + " --config YOUR_SETTINGS_FILE`";
    }

    /** The options, each followed by a space, that select this generator in a shell command. */
    public String options() {
        if (isLeafRow()) {
            return "--leaf-table " + leafTable
                    + (written.matches("\\w[\\w.-]*")
                            ? " --tag " + written + " "
                            : " --tag='" + written.replace("'", "'\\''") + "' ");
        }
        return fold(written).equals(DEFAULT.scope) ? "" : "--name " + written + " ";
    }

    /** The full name of one of this generator's settings. */
    public String setting(String shortName) {
        return (fold(written).equals(DEFAULT.written) ? "uid." : "uid.generators." + written + ".") + shortName;
    }

    @Override
    public String toString() {
        return "\"" + written + "\"";
    }
}
