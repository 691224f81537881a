package io.github.uidkit.internal.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of a store's URL that may be shown: its kind, hosts, ports and database. A name is built from those that
 * can be told from a password for certain, and never by cutting the rest away.
 */
public final class StoreUrls {
    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?";
    private static final Pattern SCHEME =
            Pattern.compile("(?i)jdbc:[a-z0-9-]+(?:(?::[a-z0-9-]+){1,2}(?=://))?(?=:)|[a-z][a-z0-9+.-]*(?=://)");
    private static final Pattern PLACE =
            Pattern.compile("(?s)(" + HOST + "(?:," + HOST + "){0,20}(/[\\w./$-]*)?)(?:[?;#].*)?");
    private static final Pattern LOCAL = Pattern.compile(
            "(?is)(memory(?::\\w+)?|embedded(?::[^=@;]*)?|jdbc:(?:h2|sqlite|hsqldb|derby):[\\w:./~\\\\-]+(?=[;?]|$))(?:[;?].*)?");
    private static final Pattern LOGIN_OPTION = Pattern.compile("(?is).*(?:user|pass|pwd|secret|token)\\w*\\s*=.*");

    private StoreUrls() {}

    /** Whether a text looks as if it could hold a password. */
    public static boolean mayHoldPassword(String text) {
        return text.contains("://")
                || text.regionMatches(true, 0, "jdbc:", 0, 5)
                || LOGIN_OPTION.matcher(text).matches();
    }

    public static String display(String url) {
        Matcher local = LOCAL.matcher(url);
        if (local.matches()) {
            return local.group(1);
        }
        Matcher scheme = SCHEME.matcher(url);
        if (!scheme.lookingAt()) {
            return url.matches("(?:localhost|[\\d.]+)(?::\\d{1,5})?") ? url : "***";
        }
        return scheme.group()
                + (url.startsWith("://", scheme.end()) ? "://" + place(url.substring(scheme.end() + 3)) : ":***");
    }

    private static String place(String rest) {
        int at = rest.lastIndexOf('@');
        if (at >= 0 && LOGIN_OPTION.matcher(rest.substring(0, at)).matches()) {
            // The @ may be inside an option, so what follows it is no host. What leads is one only if a database
            // follows.
            Matcher lead = PLACE.matcher(rest);
            return lead.matches() && lead.group(2) != null && rest.indexOf('/', at) < 0 ? lead.group(1) : "***";
        }
        Matcher place = PLACE.matcher(rest.substring(at + 1));
        return place.matches() ? place.group(1) : "***";
    }
}
