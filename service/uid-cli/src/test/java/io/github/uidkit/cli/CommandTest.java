package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.Layout;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    private static final String TWEET = "1541815603606036480";

    @TempDir
    Path directory;

    private record Result(int exit, String out, String errors) {
        List<String> lines() {
            return out.lines().toList();
        }
    }

    /** The words are split at spaces, and a word with a dot and an equals sign is a setting. */
    private Result uid(String input, String words) {
        List<String> arguments = new ArrayList<>();
        for (String word : (words + " uid.store.url=embedded:" + directory).split(" ")) {
            arguments.addAll(word.startsWith("uid.") ? List.of("--set", word) : List.of(word));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = Main.run(
                new Terminal(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, errors),
                arguments.toArray(String[]::new));
        return new Result(exit, out.toString(StandardCharsets.UTF_8), errors.toString(StandardCharsets.UTF_8));
    }

    private Result uid(String words) {
        return uid("", words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uid.type=cached",
                "uid.type=snowflake",
                "--format base32",
                "--format base62",
                "uid.type=uuid",
                "uid.type=serial uid.pattern=A{yyyy}{000}"
            })
    void whatNextPrintsParseReads(String options) {
        Result next = uid("next --count 3 " + options);
        assertThat(next.lines()).hasSize(3).isSorted().doesNotHaveDuplicates();
        assertThat(next.errors()).isEmpty();
        assertThat(uid(next.out(), "parse " + options))
                .satisfies(parsed -> assertThat(parsed.lines()).hasSize(4))
                .extracting(Result::exit)
                .isEqualTo(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#\n#",
                "\uFEFF#\r\n\r\n#\r\n",
                "#\r#",
                "\"#\",\"#\"",
                "[#, #]",
                " '#' ;\t#,\n",
                "\u201C#\u201D\u00A0#",
                "=\"#\"\n=\"#\"",
                "         id\n---------------------\n #\n #\n(2 rows)\n",
                "+----+\n| id |\n+----+\n| # |\n| # |\n+----+\n2 rows in set (0.00 sec)\n",
                "-[ RECORD 1 ]---\nid | #\n-[ RECORD 2 ]---\nid | #\n",
                "order_id,address2\r\n#,\r\n#,\r\n",
                "[{\"id\":#},{\"id\":\"#\",\"ok\":true}]",
                "{#L, #L}",
                "#\u3001#\uFF1B",
                "\u8BA2\u5355\u53F7\uFF1A#\u3002 orderId=#.",
                "GET /orders/# id:#"
            })
    void parseTakesListsAsPeoplePasteThem(String list) {
        String line = Layout.TWITTER.parseUID(Long.parseLong(TWEET));
        assertThat(uid(list.replace("#", TWEET), "parse --json uid.layout=twitter"))
                .isEqualTo(new Result(0, line + "\n" + line + "\n", ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1.80364E+17|a spreadsheet has rounded it",
                "1,80364E+17|a spreadsheet has rounded it",
                "180,363,646,902,239,241|in groups",
                "180 363 646|in groups",
                "-5|not a decimal ID",
                "12x|not a decimal ID",
                "9223372036854775808|the largest is"
            })
    void parseNamesTheLineOfAValueThatIsNoIdAndDecodesTheRest(String value, String reason) {
        Result result = uid(TWEET + "\r\n\r\n" + value + "\r\n" + TWEET, "parse --json uid.layout=twitter");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.errors()).contains("line 3", reason).hasLineCount(1);
        assertThat(result.lines()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1541815603606036480,1,250|other columns",
                "2026-12-26 10:15:02.113 INFO [http-nio-8080-exec-1] saved id=1541815603606036480 in 12ms|other columns",
                "250|too small",
                "154181560360603648|lost a digit",
                "9154181560360603648|in the future",
                "1294030472427830000|spreadsheet"
            })
    void parseWarnsOfWhatItDoubts(String line, String cause) {
        Result result = uid(line, "parse --json uid.layout=twitter");
        assertThat(result.lines()).hasSize(1);
        assertThat(result.errors()).contains("warning", cause).hasLineCount(1);
        assertThat(result.exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n  \"status\": 1,\n  \"id\": #,\n  \"created\": \"2019-05-01\",\n  \"tags\": [\n    2\n  ]\n}",
                "*************************** 1. row ***************************\n     id: #\ncreated: 2019-05-01 12:00:00\n  total: 17.25\n",
                "id,amount\n#,17.25\nTotal,17.25\n,17.25",
                "id,created\n#,20190501120000",
                "#,0.13636363636363635,1.725E+01"
            })
    void recordThatSpansLinesGivesItsOneId(String text) {
        Result result = uid(text.replace("#", "1123436821189419008"), "parse --json uid.layout=twitter");
        assertThat(result.lines()).containsExactly(Layout.TWITTER.parseUID(1123436821189419008L));
        assertThat(result.exit()).isZero();
    }

    @Test
    void uuidsWithNoDashesOrNoVersion() {
        assertThat(uid("parse --json 017f22e279b07cc398c4dc0c0c07398f").out())
                .contains("\"version\":\"7\",\"timestamp\":\"2022-02-22T19:22:22Z\"");
        assertThat(uid("parse --json " + new UUID(0, 0) + " " + new UUID(-1, -1))
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains("\"version\":\"\""));
    }

    @Test
    void publicIdOfAShardedGeneratorIsReadBack() {
        String settings = " uid.shard-bits=4 uid.seq-bits=16 uid.secret=" + "a".repeat(32);
        String token = uid("next --key 42 --format public" + settings).out().strip();
        assertThat(uid("parse --format public " + token + settings).lines())
                .satisfiesExactly(
                        header -> assertThat(header).endsWith("SHARD"),
                        row -> assertThat(row).endsWith(" 10"));
        assertThat(uid("whois --format public " + token + settings).exit()).isZero();
    }

    @Test
    void shardedGeneratorNeedsAKey() {
        String settings = " uid.shard-bits=4 uid.seq-bits=16 uid.secret=" + "a".repeat(32);
        assertThat(uid("next" + settings).errors()).contains("needs a shard key");
    }

    @Test
    void planKeepsShardBits() {
        String settings = " uid.shard-bits=4 uid.seq-bits=16 uid.secret=" + "a".repeat(32);
        assertThat(uid("plan --years 20" + settings).out()).contains("uid.shard-bits=4", "| shard 4");
    }

    @Test
    void exactRangesOfAdjoiningMonthsMeet() {
        String settings = " uid.shard-bits=4 uid.seq-bits=16 uid.secret=" + "a".repeat(32);
        List<String> june =
                uid("range --exact 2026-06-01 2026-06-30" + settings).lines();
        assertThat(uid("range --exact 2026-07-01 2026-07-31T12:00" + settings)
                        .lines()
                        .get(0))
                .isEqualTo("" + (Long.parseLong(june.get(1)) + 1));
    }

    @Test
    void checkOfASoundSetUpWritesNothing() {
        String settings = " uid.type=serial uid.pattern={key}-{000}";
        assertThat(uid("check" + settings))
                .matches(result ->
                        result.exit() == 0 && result.lines().stream().allMatch(line -> line.startsWith("ok ")));
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void advanceNeverGoesBack() {
        String settings = " uid.type=serial uid.pattern={key}-{000}";
        assertThat(uid("advance --key BJ --to 47" + settings).exit()).isZero();
        assertThat(uid("next --key BJ" + settings).lines()).containsExactly("BJ-047");
        assertThat(uid("advance --key BJ --to 47" + settings).exit()).isEqualTo(2);
    }

    @Test
    void checkFailsForAnotherTypeThanTheRecordedOne() {
        String settings = " uid.type=serial uid.pattern={key}-{000}";
        assertThat(uid("advance --key BJ --to 47" + settings).exit()).isZero();
        assertThat(uid("check --json uid.type=counter"))
                .matches(result -> result.exit() == 1 && result.out().contains("\"level\":\"fail\""));
    }

    @Test
    void keyedSerialIsIssuedOnlyWithItsKey() {
        String settings = " uid.type=serial uid.pattern={key}-{000+} uid.start=999 uid.enabled=true";
        assertThat(uid("next --count 2 --key BJ" + settings).lines()).containsExactly("BJ-999", "BJ-1000");
        assertThat(uid("next" + settings).errors()).contains("needs a key");
    }

    @Test
    void keyedSerialIsParsed() {
        String settings = " uid.type=serial uid.pattern={key}-{000+} uid.start=999 uid.enabled=true";
        assertThat(uid("number\nBJ-1000", "parse --json" + settings).out())
                .contains("\"number\":\"1000\",\"key\":\"BJ\"");
    }

    @Test
    void keyedSerialSkipsItsGapInARecovery() {
        String settings = " uid.type=serial uid.pattern={key}-{000+} uid.start=999 uid.enabled=true";
        assertThat(uid("next --count 2 --key BJ" + settings).lines()).containsExactly("BJ-999", "BJ-1000");
        long skipped =
                Long.parseLong(uid("recover" + settings).out().replaceAll("(?s).* (\\d+) values were skipped.*", "$1"));
        assertThat(skipped).isBetween(10_000L, 40_000L);
        assertThat(uid("next --key BJ" + settings).lines()).containsExactly("BJ-" + (1001 + skipped));
    }

    @Test
    void recoveryShowsInWorkers() {
        String settings = " uid.type=cached uid.generators.n.type=counter";
        uid("next" + settings);
        uid("next --name n" + settings);
        assertThat(uid("recover" + settings).lines()).hasSize(2);
        assertThat(uid("workers" + settings).out()).contains("closed").containsPattern("33(59|60) of 3840 free");
    }

    @Test
    void recoveryMovesACounterPastTheLargestId() {
        String settings = " uid.type=cached uid.generators.n.type=counter";
        uid("next --name n" + settings);
        assertThat(uid("recover --name n --largest-id 500000" + settings).exit())
                .isZero();
        assertThat(uid("next --name n" + settings).lines()).containsExactly("510001");
    }

    @Test
    void parseShowsATableWithoutAStore() {
        assertThat(uid("parse " + TWEET + " uid.layout=twitter").lines())
                .map(line -> line.replaceAll(" +", " "))
                .containsExactly("UID TIME WORKER SEQUENCE", TWEET + " 2022-06-28T16:07:40.105Z 378 0");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void parseReadsThePublishedUuids() {
        assertThat(uid("parse c232ab00-9414-11ec-b3c8-9f6bdeced846 017F22E2-79B0-7CC3-98C4-DC0C0C07398F")
                        .lines()
                        .subList(1, 3))
                .allMatch(line -> line.endsWith("2022-02-22T19:22:22Z"));
    }

    @Test
    void parseRefusesAnEndlessValue() {
        assertThat(uid("9".repeat(100_000), "parse").errors()).contains("line 1: a value is longer");
    }

    @Test
    void parseReadsALongListOnOneLine() {
        assertThat(uid((TWEET + ",").repeat(1000), "parse --json").lines()).hasSize(1000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "next --count -1",
                "next --count x",
                "next uid.bogus=1",
                "next --name absent",
                "next --config absent",
                "next --set password=hunter2",
                "next --password=hunter2",
                "bogus",
                "range 2026-06-02 2026-06-01",
                "range today 2026-06-01",
                "plan --years 0",
                "whois 1.5E+17",
                "next --key BJ",
                "recover --largest-id 5",
                "serve --host 0.0.0.0",
                "serve --tls-cert absent",
                "serve --token-file absent"
            })
    void wrongUsageSettingsOrInputExitsWithTwoAndNoTrace(String words) {
        Result result = uid(words);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.errors()).startsWith("uid: ").doesNotContain("Exception", "\tat ", "hunter2");
    }

    @Test
    void workersShowsWhoHoldsANumber() {
        try (Uids uids = Uids.builder().storeUrl("embedded:" + directory).build()) {
            long id = uids.generator().getUID();
            String pid = Long.toString(ProcessHandle.current().pid());
            assertThat(uid("workers").out()).contains(pid, "held", "3839 of 3840 free");
            assertThat(uid("workers --json").out())
                    .startsWith("{\"total\":3840,\"free\":3839,\"holders\":[{\"worker\":"
                            + uids.generator().decode(id).worker() + ",");
        }
    }

    @Test
    void whoisShowsWhoMadeAnId() {
        try (Uids uids = Uids.builder().storeUrl("embedded:" + directory).build()) {
            long id = uids.generator().getUID();
            String pid = Long.toString(ProcessHandle.current().pid());
            assertThat(uid("whois --json " + id).out()).contains("\"reserved\":true", "\"process\":\"" + pid + "\"");
        }
    }

    @Test
    void whoisSaysWhenAnIdWasNeverReserved() {
        try (Uids uids = Uids.builder().storeUrl("embedded:" + directory).build()) {
            long id = uids.generator().getUID();
            assertThat(uid("whois " + (id ^ (1L << 20))))
                    .satisfies(result -> assertThat(result.errors()).contains("never reserved"))
                    .extracting(Result::exit)
                    .isEqualTo(1);
        }
    }

    @Test
    void rangeCoversWholeDaysInTheZone() {
        List<Instant> ends = uid("range 2026-06-01 2026-06-01 uid.zone=+08:00").lines().stream()
                .map(id -> Layout.DEFAULT.decode(Long.parseLong(id)).time())
                .toList();
        assertThat(ends).containsExactly(Instant.parse("2026-05-31T15:59:58Z"), Instant.parse("2026-06-01T16:00:01Z"));
    }

    @Test
    void planDrawsTheLayout() throws IOException {
        assertThat(uid("plan").out())
                .contains("| time 31 ", "2094-01-19", "4,096", "1,048,576 IDs a second", "not safe");
    }

    @Test
    void planProposesALayoutAboveTheOldIds() throws IOException {
        Path proposed = Files.writeString(
                directory.resolve("uid.properties"),
                uid("plan --largest-id " + TWEET + " uid.layout=twitter").out());
        long oldNow = Layout.TWITTER
                .range(Instant.now(), Instant.now().plus(Duration.ofDays(89)))
                .highest();
        assertThat(Long.parseLong(uid("next --config " + proposed).out().strip()))
                .isGreaterThan(oldNow);
    }

    @Test
    void planSaysWhenThereIsNoRoom() throws IOException {
        assertThat(uid("plan --largest-id 9223372036854000000 uid.layout=baidu").errors())
                .contains("No positive 64-bit room is left", "uuid");
    }
}
