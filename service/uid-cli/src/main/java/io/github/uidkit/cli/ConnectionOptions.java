package io.github.uidkit.cli;

import io.github.uidkit.internal.text.StoreUrls;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges what an application tells its driver and its pool, besides the URL and the login. Drivers have too many ways to choose a
 * database, a schema or a user for a list of those to be whole. So this lists what is known only to tune, and doubts the rest.
 */
final class ConnectionOptions {
    private static final Pattern TUNES = Pattern.compile(
            "(?i).*(cache|prep|batch|fetch|timeout|keepalive|ssl|tls|encrypt|certificate|encoding|charset|collation|unicode|timezone|datetime|reconnect).*"
                    + "|applicationname|druid\\W?stat.*|uselocal\\w+state|elidesetautocommits|maintaintimestats|stringtype|remarks"
                    + "|useinformationschema|allowpublickeyretrieval|allowmultiqueries|tinyint1isbit"
                    + "|autosave|assumeminserverversion|null(catalog|database)meanscurrent|useaffectedrows|createdatabaseifnotexist"
                    + "|useconfigs|logger|.*usepingmethod|.*logstats.*|config\\W?decrypt\\W?(key)?");

    /** Properties whose value sets variables of the session, as a first statement would. */
    private static final Pattern SETS_VARIABLES = Pattern.compile("(?i)options|sessionvariables");

    private static final Pattern NAMES_THE_TABLES =
            Pattern.compile("(?i)currentschema|schema|databasename|targetservertype");

    /** How the keys of a pool's own settings begin. Keys are in lower case, without dots and dashes. */
    static final String POOL = "springdatasource(hikari|druid|tomcat|dbcp2|oracleucp)";

    private static final Pattern OTHER_WAY_IN =
            Pattern.compile("springshardingsphere.*|springdatasource(.+url|.*jndi.*|.+(schema|catalog|searchpath))|"
                    + POOL + "user(name)?");

    /** One property of the driver's, whose name ends the key; or a list of them in the value. */
    private static final Pattern DRIVER_PROPERTY = Pattern.compile("springdatasource.*?properties(.*)");

    private static final Pattern INIT_SQL = Pattern.compile("springdatasource.+initsqls?\\d*");
    private static final Pattern SETS_OR_PINGS = Pattern.compile(
            "(?is)|select\\s+(1|now\\(\\)|version\\(\\))(\\s+from\\s+dual)?|(set|alter\\s+session\\s+set|pragma)\\s.*");
    private static final Pattern REDIRECTS = Pattern.compile(
            "(?i)path|schema|database|catalog|container|role|authorization|set_config|\\buse\\b|\\$\\{|/\\*M?!");

    private ConnectionOptions() {}

    /** Whether a Spring setting could take the pool's connections to other tables than the URL and the login alone lead to. */
    static boolean mayRedirect(String key, String value) {
        Matcher property = DRIVER_PROPERTY.matcher(key);
        if (property.matches()) {
            return (property.group(1).isEmpty() ? listed(value) : Map.of(property.group(1), value))
                    .entrySet().stream()
                            .anyMatch(each ->
                                    SETS_VARIABLES.matcher(each.getKey()).matches()
                                            ? REDIRECTS.matcher(each.getValue()).find()
                                            : !TUNES.matcher(each.getKey()).matches());
        }
        if (INIT_SQL.matcher(key).matches()) {
            String words = value.replaceAll("^\\[\"(.*)\"]$", "$1").replaceAll("'[^']*'", "''");
            return REDIRECTS.matcher(words).find()
                    || !Stream.of(words.replaceAll("/\\*.*?\\*/", "").split(";"))
                            .map(String::strip)
                            .allMatch(SETS_OR_PINGS.asMatchPredicate());
        }
        return !value.isBlank() && OTHER_WAY_IN.matcher(key).matches();
    }

    /** Pools read such a list as a properties file in which a semicolon also ends a line. */
    private static Map<String, String> listed(String properties) {
        Properties read = new Properties();
        try {
            read.load(new StringReader(properties.replace(';', '\n')));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return read.stringPropertyNames().stream().collect(Collectors.toMap(name -> name, read::getProperty));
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
