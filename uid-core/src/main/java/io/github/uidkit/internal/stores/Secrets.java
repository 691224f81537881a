package io.github.uidkit.internal.stores;

import io.github.uidkit.internal.text.StoreUrls;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a store's passwords out of other people's messages, whether they were set by key or written into its URL. */
public final class Secrets {
    private static final Pattern LOGIN = Pattern.compile("(?s)(?://[^:@]*:|//|:[^:/]*/(?!/))(.*)@");
    private static final Pattern OPTION =
            Pattern.compile("(?is)(?:pass|pwd|secret|token)\\w*\\s*=(.+?)(?=[&;,)\\s]\\s*\\w+=|$)");
    private static final int SHORTEST_FRAGMENT = 3;

    private final String url;
    private final List<String> secrets = new ArrayList<>();

    public Secrets(String url, String password) {
        this.url = url;
        secrets.add(password);
        Stream.concat(LOGIN.matcher(url).results(), OPTION.matcher(url).results())
                .map(found -> found.group(1))
                .forEach(secret -> {
                    secrets.add(secret);
                    // A driver that cannot parse the URL may quote any part of the password that lies between
                    // delimiters.
                    Stream.of(secret.split("[@/?#:;,&=()\\s]"))
                            .filter(part -> part.length() >= SHORTEST_FRAGMENT)
                            .forEach(secrets::add);
                });
        secrets.removeIf(String::isEmpty);
        secrets.sort(Comparator.comparingInt(String::length).reversed());
    }

    public String scrub(String text) {
        String shown = url.isEmpty() ? "" : StoreUrls.display(url);
        String clean = text.replace(url, shown);
        for (String secret : secrets) {
            // A mask in place of a name that the reader knows, such as the database's or the user's, would tell the
            // password.
            String word = Pattern.quote(secret);
            clean = clean.replaceAll(
                    shown.contains(secret)
                            ? "(?<==)" + word + "|(?<=[:/])" + word + "(?=@)"
                            : "(?<!(?:user|role) [\"'])" + word + "|" + word + "(?![\"'])",
                    "***");
        }
        return clean;
    }

    /** Whether printing the failure would show a password. */
    public boolean leakFrom(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        String messages = trace.toString()
                .lines()
                .filter(line -> !line.strip().startsWith("at "))
                .collect(Collectors.joining("\n"));
        return !scrub(messages).equals(messages);
    }
}
