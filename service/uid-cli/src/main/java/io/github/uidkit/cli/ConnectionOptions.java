package io.github.uidkit.cli;

import io.github.uidkit.internal.text.StoreUrls;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Judges what an application tells its driver and its pool, besides the URL and the login. Drivers have too many ways to choose a
 * database, a schema or a user for a list of those to be whole. So this lists what is known only to tune, and doubts the rest.
 */
final class ConnectionOptions {
    private static final Pattern TUNES = Pattern.compile(
            "(?i).*(cache|prep|batch|fetch|timeout|keepalive|ssl|tls|encrypt|certificate|encoding|charset|collation|unicode|timezone|datetime|reconnect).*"
                    + "|applicationname|druid\\W?stat.*|uselocal\\w+state|elidesetautocommits|maintaintimestats|stringtype|remarks"
                    + "|useinformationschema|allowpublickeyretrieval|allowmultiqueries|tinyint1isbit");

    private static final Pattern NAMES_THE_TABLES =
            Pattern.compile("(?i)currentschema|schema|databasename|targetservertype");

    /** Keys are in lower case, without dots and dashes. */
    private static final Pattern OTHER_WAY_IN = Pattern.compile(
            "springshardingsphere.*|springdatasource(.+url|.*jndi.*|.+(schema|catalog|searchpath)|(hikari|druid|tomcat|dbcp2|oracleucp)user(name)?)");

    /** One property of the driver's, whose name ends the key; or a list of them in the value. */
    private static final Pattern DRIVER_PROPERTY = Pattern.compile("springdatasource.*?properties(.*)");

    private static final Pattern INIT_SQL = Pattern.compile("springdatasource.+initsqls?\\d*");
    private static final Pattern SETS_OR_PINGS =
            Pattern.compile("(?is)|select\\s+1(\\s+from\\s+dual)?|(set|alter\\s+session\\s+set|pragma)\\s.*");
    private static final Pattern REDIRECTS = Pattern.compile(
            "(?i)\\b(\\w*path|\\w*schema|database|catalog|container|use|role|authorization|set_config)\\b|\\$\\{");

    private ConnectionOptions() {}

    /** Whether a Spring setting could take the pool's connections to other tables than the URL and the login alone lead to. */
    static boolean mayRedirect(String key, String value) {
        Matcher property = DRIVER_PROPERTY.matcher(key);
        if (property.matches()) {
            return !(property.group(1).isEmpty() ? names(value) : Stream.of(property.group(1)))
                    .allMatch(TUNES.asMatchPredicate());
        }
        if (INIT_SQL.matcher(key).matches()) {
            String unquoted = value.replaceAll("'[^']*'", "''");
            return REDIRECTS.matcher(unquoted).find()
                    || !Stream.of(unquoted.split(";")).map(String::strip).allMatch(SETS_OR_PINGS.asMatchPredicate());
        }
        return OTHER_WAY_IN.matcher(key).matches();
    }

    /** Whether a URL is sure to hold no secret, so that it may be printed whole. */
    static boolean mayBeShown(String url) {
        String place = StoreUrls.display(url);
        String options = url.startsWith(place) ? url.substring(place.length()) : url;
        return options.matches("([?;].*)?")
                && !StoreUrls.mayHoldPassword(options)
                && names(options).allMatch(TUNES.asMatchPredicate().or(NAMES_THE_TABLES.asMatchPredicate()));
    }

    private static Stream<String> names(String options) {
        return Stream.of(options.split("[?&;]"))
                .map(option -> option.split("=", 2)[0].strip())
                .filter(name -> !name.isEmpty());
    }
}
