package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.github.uidkit.Uids;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class SqlTest {
    private static final List<String> LAYOUTS = List.of(
            "layout=default",
            "layout=js-safe",
            "layout=twitter",
            "layout=baidu",
            "time-bits=39 worker-bits=8 seq-bits=12 shard-bits=4 tick=10ms epoch=1965-03-01T00:00:00.123Z",
            "time-bits=50 worker-bits=3 seq-bits=10 tick=7ms");

    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private static String dialect(Kind kind) {
        return kind == Kind.POSTGRESQL ? "postgresql" : "mysql";
    }

    private static String[] statements(String script) {
        return script.strip().split(";\n\n", -1);
    }

    @Test
    void functionsAreNamedForTheirGenerator() {
        assertThat(Run.uid(
                                "sql",
                                "--dialect",
                                "mysql",
                                "--name",
                                "orderlines",
                                "--set",
                                "uid.generators.Order-Lines.type=cached")
                        .result())
                .contains("FUNCTION order_lines_time(", "FUNCTION order_lines_first_id(");
    }

    @Test
    void counterHasNoTime() {
        assertThat(Run.uid("sql", "--dialect", "postgresql", "--set", "uid.type=counter")
                        .refusal())
                .contains("cached");
    }

    @Tag("full")
    @ParameterizedTest
    @Kinds({Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void functionsAgreeWithTheLibrary(Kind kind) {
        Address database = kind.fresh();
        boolean postgres = kind == Kind.POSTGRESQL;
        // A zone with summer time must make no difference.
        String zone = postgres ? "SET TIME ZONE 'America/New_York'" : "SET time_zone = '+08:00'";
        Random random = new Random(1);
        for (int i = 0; i < LAYOUTS.size(); i++) {
            String name = "g" + i;
            List<Object> command = new ArrayList<>(List.of("sql", "--dialect", dialect(kind), "--name", name));
            Uids.Builder builder = Uids.builder().startOnFirstUse();
            for (String pair : (LAYOUTS.get(i) + " type=cached").split(" ", -1)) {
                command.addAll(List.of("--set", "uid.generators." + name + "." + pair));
                builder.set(
                        "generators." + name + "." + pair.substring(0, pair.indexOf('=')),
                        pair.substring(pair.indexOf('=') + 1));
            }
            database.sql(statements(Run.uid(command.toArray()).result()));
            try (Uids uids = builder.build()) {
                Layout layout = uids.layout(name);
                long largest = layout.range(layout.epoch(), Instant.parse("9999-01-01T00:00:00Z"))
                        .highest();
                Map<String, String> expected = new LinkedHashMap<>();
                for (long id : LongStream.concat(LongStream.of(0, largest), random.longs(40, 0, largest))
                        .toArray()) {
                    String time = name + "_time(" + id + ")";
                    String shown = JsonParser.parseString(layout.parseUID(id))
                            .getAsJsonObject()
                            .get("timestamp")
                            .getAsString();
                    expected.put(
                            postgres
                                    ? "to_char(" + time + " AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US')"
                                    : "DATE_FORMAT(" + time + ", '%Y-%m-%d %H:%i:%s.%f')",
                            shown + (shown.contains(".") ? "000" : ".000000"));
                    for (long micros : id == largest ? List.of(-1L, 0L) : List.of(-1L, 0L, 1L)) {
                        Instant near = layout.decode(id).time().plus(micros, ChronoUnit.MICROS);
                        expected.put(
                                name + "_first_id('" + MICROS.format(near) + (postgres ? "+00')" : "')"),
                                Long.toString(layout.firstIdAt(near)));
                    }
                }
                if (layout.readsNegativeIds()) {
                    expected.put(
                            "SUBSTRING(CONCAT(" + name + "_time(-9000000000000000000)), 1, 7)",
                            layout.decode(-9_000_000_000_000_000_000L)
                                    .time()
                                    .toString()
                                    .substring(0, 7));
                } else {
                    expected.put("COALESCE(CONCAT(" + name + "_time(-1), " + name + "_first_id(NULL)), '')", "");
                }
                expected.put(
                        "CASE WHEN " + name + "_first_id('9999-06-01') >= " + largest + " THEN 'above' END", "above");
                List<String> expressions = List.copyOf(expected.keySet());
                assertThat(database.sql(
                                zone,
                                IntStream.range(0, expressions.size())
                                        .mapToObj(n -> "SELECT CONCAT(" + expressions.get(n) + ") AS v, " + n + " AS n")
                                        .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY n"))))
                        .as(LAYOUTS.get(i))
                        .containsExactlyElementsOf(expected.values());
            }
        }
    }

    @Tag("full")
    @ParameterizedTest
    @Kinds({Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void manualsTablePutsEachIdInItsMonth(Kind kind) throws IOException {
        boolean postgres = kind == Kind.POSTGRESQL;
        List<String> samples = Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/sql.md")))
                .results()
                .map(block -> block.group(1))
                .filter(sample -> sample.contains("events"))
                .toList();
        Address database = kind.fresh();
        database.sql(statements(Run.uid("sql", "--dialect", dialect(kind)).result()));
        database.sql(samples.get(postgres ? 1 : 2).strip().split("(?m);$"));
        long february = Layout.DEFAULT.firstIdAt(Instant.parse("2027-02-01T00:00:00Z"));
        database.sql("INSERT INTO events (id) VALUES (" + (february - 1) + "), (" + february + ")");

        assertThat(database.sql(
                        "SELECT id FROM " + (postgres ? "events_2027_02" : "events PARTITION (events_2027_02)")))
                .containsExactly(Long.toString(february));
        String january = statements(postgres ? samples.get(0) : samples.get(0).replace("+00", ""))[0];
        assertThat(database.sql(january)).containsExactly(Long.toString(february - 1));
        if (postgres) {
            assertThat(String.join("\n", database.sql("EXPLAIN " + january)))
                    .contains("events_2027_01")
                    .doesNotContain("events_2027_02");
        }
    }
}
