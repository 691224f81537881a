package io.github.uidkit.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a store's passwords out of messages, whether they were set by key or written into its URL. */
public final class Secrets {
    public static final Secrets NONE = new Secrets("", "");

    private static final Pattern USER_INFO = Pattern.compile("//([^/?;@:]*:.*|[^/?;]*)@(?![^?;&/]*[&;])");
    private static final Pattern OPTION = Pattern.compile("(?i)(?:password|pwd)\\w*=([^&;)]+)");

    private final List<String> secrets = new ArrayList<>();

    public Secrets(String url, String password) {
        secrets.add(password);
        Matcher userInfo = USER_INFO.matcher(url);
        if (userInfo.find()) {
            String inUrl = userInfo.group(1).substring(userInfo.group(1).indexOf(':') + 1);
            secrets.add(inUrl);
            // A driver that cannot parse the URL may quote the password only as far as a delimiter.
            secrets.add(inUrl.split("[@/?#:;,]", 2)[0]);
        }
        OPTION.matcher(url).results().forEach(option -> secrets.add(option.group(1)));
        secrets.removeIf(secret -> secret.isEmpty() || shorten(url).contains("//" + secret));
        secrets.sort(Comparator.comparingInt(String::length).reversed());
    }

    /** A URL without its credentials and options. */
    public static String shorten(String url) {
        String bare = OPTION.matcher(url).replaceAll("password=");
        if (!bare.matches("[^@]*//[^@/?;]*/[^@]*[?;].*")) {
            bare = bare.replaceFirst("(//|:(?=[^:]*/[^/]*@)).*@", "$1");
        }
        return bare.replaceFirst("[?;].*", "");
    }

    public String scrub(String text) {
        String clean = text;
        for (String secret : secrets) {
            clean = clean.replace(secret, "***");
        }
        return clean;
    }
}
