package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.status.Finding;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** An application on one database, whose settings change as its user follows what a refusal prints. */
final class App {
    final Address database;
    private final Properties settings;

    App(Address database, String... pairs) {
        this.database = database;
        settings = database.settings(pairs);
    }

    App set(String... pairs) {
        Stream.of(pairs)
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> settings.setProperty("uid." + pair[0], pair[1]));
        return this;
    }

    Uids.Builder builder() {
        return Uids.builder().properties(settings);
    }

    Uids start() {
        return builder().build();
    }

    /** Starts, takes some values of the default generator, and stops. */
    List<String> take(int count) {
        try (Uids uids = start()) {
            return uids.next("default", count, "");
        }
    }

    String next() {
        return take(1).get(0);
    }

    /** What a start is refused with. */
    String refusal() {
        Throwable thrown = catchThrowable(() -> start().close());
        assertThat(thrown).isInstanceOf(UidSettingsException.class);
        return thrown.getMessage();
    }

    /** Runs the statements and takes the settings that a refusal gives on lines of their own. */
    App follow(String refusal) {
        Map<Boolean, List<String>> lines = refusal.lines()
                .filter(line -> line.startsWith("    "))
                .map(String::strip)
                .collect(Collectors.partitioningBy(line -> line.startsWith("uid.")));
        if (!lines.get(false).isEmpty()) {
            database.sql(lines.get(false).toArray(String[]::new));
        }
        lines.get(true).forEach(line -> set(line.substring("uid.".length())));
        return this;
    }

    /** The lines of {@code uid check} that are not {@code ok}. */
    List<String> complaints() {
        try (Uids uids = builder().startOnFirstUse().build()) {
            return uids.check().stream()
                    .filter(finding -> finding.level() != Finding.Level.OK)
                    .map(finding -> finding.level() + " " + finding)
                    .toList();
        }
    }

    /** Adds rows to a table that has one column. Each value is given as SQL. */
    App insert(String table, Stream<?> values) {
        database.sql(values.map(value -> "(" + value + ")")
                .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", "")));
        return this;
    }

    /** Adds rows whose values are a format filled with each number of a range. */
    App insert(String table, String format, long first, long last) {
        return insert(table, LongStream.rangeClosed(first, last).mapToObj(format::formatted));
    }
}
