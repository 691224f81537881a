package io.github.uidkit.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a store's passwords out of messages, whether they were set by key or written into its URL. */
public final class Secrets {
    private static final Pattern OPTIONS = Pattern.compile("(?s)[?;(,&][\\w.]+=.*");
    private static final Pattern LOGIN = Pattern.compile("(?s)(//|:(?=[^:/]*/[^/]))(.*)@");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i)(?:password|pwd)\\w*=([^&;)]+)");

    private final List<String> secrets = new ArrayList<>();

    public Secrets(String url, String password) {
        secrets.add(password);
        Matcher login = LOGIN.matcher(withoutOptions(url));
        if (login.find()) {
            String inUrl = login.group(2).substring(login.group(2).indexOf(':') + 1);
            secrets.add(inUrl);
            // A driver that cannot parse the URL may quote the password only as far as a delimiter.
            secrets.add(inUrl.split("[@/?#:;,]", 2)[0]);
        }
        PASSWORD_OPTION.matcher(url).results().forEach(option -> secrets.add(option.group(1)));
        secrets.removeIf(String::isEmpty);
        secrets.sort(Comparator.comparingInt(String::length).reversed());
    }

    /** A URL without its login and options. */
    public static String shorten(String url) {
        return LOGIN.matcher(withoutOptions(url)).replaceFirst("$1");
    }

    private static String withoutOptions(String url) {
        return OPTIONS.matcher(url).replaceFirst("");
    }

    public String scrub(String text) {
        String clean = text;
        for (String secret : secrets) {
            clean = clean.replace(secret, "***");
        }
        return clean;
    }
}
