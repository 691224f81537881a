package io.github.uidkit.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.issue.RingSettings;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.settings.SettingsFile;
import io.github.uidkit.internal.stores.Secrets;
import io.github.uidkit.internal.text.StoreUrls;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.sim.Node;
import io.github.uidkit.worker.Assigner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final String CLEAN =
            "uid.layout=twitter\nuid.time-bits=42\nuid.worker-bits=9\nuid.zone=Asia/Shanghai\nuid.max-ahead=500ms\nuid.store.url=embedded\n";

    @TempDir
    Path directory;

    private GeneratorSettings load(byte[] bytes) throws IOException {
        return Settings.read(
                        SettingsFile.read(Files.write(directory.resolve("uid.properties"), bytes), 0),
                        null,
                        Map.of(),
                        true)
                .of("default");
    }

    private GeneratorSettings load(String text) throws IOException {
        return load(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void fileAsPeopleSaveItMeansWhatTheCleanOneDoes() throws IOException {
        GeneratorSettings clean = load(CLEAN);
        for (String variant : List.of(
                CLEAN.replace("\n", "\r\n"),
                "\uFEFF" + CLEAN,
                "\uFEFF# note\n" + CLEAN,
                CLEAN.replace("\n", " \t\u00A0\n"),
                CLEAN.replace("=", " = "),
                CLEAN.replace("-bits", "Bits"),
                CLEAN.replace('-', '_'),
                CLEAN.toUpperCase(Locale.ROOT),
                "server.port=80\n" + CLEAN + CLEAN)) {
            assertThat(load(variant).timed()).as(variant).isEqualTo(clean.timed());
        }
        assertThat(load(("# \u65F6\u95F4\u4F4D\n" + CLEAN).getBytes("GBK"))).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uid.seq-bits=13                         | add up to 56, not 63. Add 7 bits, or set uid.total-bits=56.
            uid.time-bit=31                         | Did you mean uid.time-bits?
            uid.sequence-bits=20 | Did you mean uid.seq-bits?
            uid.url=embedded                        | Did you mean uid.store.url?
            uid.generators.orders.stpe=5            | Did you mean uid.generators.orders.step?
            uid.generator.orders.type=uuid          | Did you mean uid.generators.orders.type?
            uid.epoch=1288834974657                 | has no unit
            uid.epoch=2026-01-01T00:00              | is not an epoch
            uid.epoch=2026-01-01;uid.zone=+08:00    | 2026-01-01T00:00+08:00 for midnight there
            uid.timeout=10                          | with its unit
            uid.tick=2s                             | from 1ms to 1s
            uid.max-ahead=unlimited                 | needs uid.worker.assigner=disposable
            uid.max-ahead=1h                        | is not under uid.worker.lease=30m
            uid.ring.size=12                        | Use 8 or 16
            uid.step=100                            | set uid.type to one of: segment, counter
            uid.worker.id=3                         | Set uid.worker.assigner=fixed
            uid.worker.assigner=fixed;uid.worker.id=4096 | from 0 to 4095
            uid.worker.range=512-4096               | within 0-4095
            uid.datacenter-bits=2;uid.worker-bits=10 | uid.datacenter-id is not set
            uid.timeBits=30;uid.time-bits=31        | are one setting, given twice
            uid.layout=baidu;uid.epochStr=2016-09-20 | needs uid.zone
            uid.boostPower=3                        | Set uid.layout=baidu
            uid.type=counter;uid.table=t(x)--       | not a plain table name
            uid.type=counter;uid.increment=2        | needs a store for each offset
            uid.type=counter;uid.stores.2.url=a:b   | offset outside 1 to 1
            uid.type=counter;uid.increment=2;uid.stores.1.url=a:b;uid.stores.2.url=a:b | one store at two offsets
            uid.type=counter;uid.increment=2;uid.stores.1.url=a:b;uid.stores.01.url=a:c | are one setting, given twice
            """)
    void faultNamesItsRemedy(String lines, String message) {
        assertThatThrownBy(() -> load("uid.store.url=embedded\n" + lines.replace(';', '\n')))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anEmptyUrlIsCalledEmptyAndNotHiddenAsASecret() {
        for (String lines : List.of("uid.store.url= ", "uid.type=counter\nuid.increment=2\nuid.stores.1.url=")) {
            assertThatThrownBy(() -> load(lines))
                    .hasMessageContaining(".url is empty. Use jdbc:")
                    .hasMessageNotContaining("***");
        }
    }

    @Test
    void allFaultsComeTogetherAndNoPasswordWithThem() {
        assertThatThrownBy(
                        () -> load(
                                "uid.tick=0\nuid.store.pasword=hunter2\nuid.zone=Mars\nuid.store.url=redis://u:hunter2@a\nuid.storeUrl=x\nuid.store.URL=jdbc:x://b?password=hunter2"))
                .hasMessageContainingAll("5 faults", "uid.tick=0", "uid.store.password?", "uid.zone=Mars")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://:hunter2@host:1",
                "redis://u:hun/ter2@x?@host:1/0",
                "jdbc:postgresql://host/db?user=a@b&password=hunter2",
                "jdbc:h2:~/db;PASSWORD=hunter2",
                "jdbc:oracle:thin:scott/hunter2@host",
                "jdbc:sqlite:/data/ids.db?password=hunter2",
                "jdbc:hsqldb:hsql://sa:hunter2@h/db",
                "jdbc:derby:/data/ids;bootPassword=hunter2",
                "jdbc:mysql://(host=h,password=hunter2)/db"
            })
    void urlIsShownWithoutItsPassword(String url) {
        assertThat(StoreUrls.display(url) + new Secrets(url, "").scrub("bad " + url))
                .doesNotContain("ter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"jdbc:postgresql://db/shop has no database \"shop\"", "Access denied for user 'shop'@'host'"})
    void maskDoesNotGiveAwayAPasswordThatIsAlsoAName(String message) {
        String url = message.startsWith("jdbc") ? "jdbc:postgresql://db/shop" : "jdbc:mysql://db/orders";
        assertThat(new Secrets(url, "shop").scrub(message + ", password=shop")).isEqualTo(message + ", password=***");
    }

    @Test
    void placeholdersInAFileAreFilledIn() throws IOException {
        assertThat(load("dir=${PATH}\nuid.store.url=${UNSET_STORE:embedded:${dir}}")
                        .store()
                        .url())
                .isEqualTo("embedded:" + System.getenv("PATH"));
    }

    @Test
    void placeholderThatIsNotSetIsNamed() {
        assertThatThrownBy(() -> load("uid.store.url=${UNSET_STORE}"))
                .hasMessageContaining("${UNSET_STORE}, which is not set");
    }

    @Test
    void inputPastALimitOrWithNothingOfOursIsRefused() {
        assertThatThrownBy(() -> load("timeBits=31")).hasMessageContaining("no setting that starts with \"uid.\"");
        assertThatThrownBy(() -> load(CLEAN.getBytes(StandardCharsets.UTF_16))).hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> load((CLEAN + "uid.store.password=caf\u00E9").getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> load(CLEAN + "#".repeat(1 << 20))).hasMessageContaining("larger than 1 MiB");
        assertThatThrownBy(() -> load(CLEAN + "uid.tag=" + "x".repeat(9000))).hasMessageContaining("more than 8192");
        assertThatThrownBy(() -> load("uid.generators." + "n".repeat(65) + ".type=uuid"))
                .hasMessageContaining("at most 64");
        assertThatThrownBy(() -> load(IntStream.rangeClosed(0, 1000)
                        .mapToObj(i -> "uid.generators.g" + i + ".type=uuid\n")
                        .collect(Collectors.joining())))
                .hasMessageContaining("more than 1000 generators");
        assertThatThrownBy(() -> Uids.load(directory.resolve("absent")))
                .hasMessageContaining("There is no settings file");
    }

    @Test
    void baidusOwnKeysWork() throws IOException {
        GeneratorSettings settings = load(
                "uid.store.url=embedded\nuid.layout=baidu\nuid.timeBits=29\nuid.workerBits=21\nuid.seqBits=13\nuid.epochStr=2016-09-20\nuid.zone=Asia/Shanghai\nuid.boostPower=3\nuid.paddingFactor=40\nuid.scheduleInterval=60");
        assertThat(settings.timed().layout().parseUID(180363646902239241L)).contains("2017-01-19 12:15:46");
        assertThat(settings.timed().assigner()).isEqualTo(Assigner.DISPOSABLE);
        assertThat(settings.ring()).isEqualTo(new RingSettings(8, 40, 0));
    }

    @Test
    void namedGeneratorInheritsItsStoreButNotTheLayout() {
        Settings settings = Node.settings(
                "zone=+08:00",
                "timeout=3s",
                "layout=twitter",
                "generators.orderNo.ordering=thread",
                "generators.order_no.tick=10ms");
        GeneratorSettings named = settings.of("ORDER-NO");
        assertThat(named.stores()).isEqualTo(settings.of("default").stores());
        assertThat(named.timed().layout())
                .isEqualTo(new Layout(
                        Layout.DEFAULT.bits(), Duration.ofMillis(10), Layout.DEFAULT.epoch(), ZoneOffset.ofHours(8)));
    }

    @Test
    void spellingsOfOneNameAreOneGenerator() {
        Settings settings = Node.settings(
                "zone=+08:00",
                "timeout=3s",
                "layout=twitter",
                "generators.orderNo.ordering=thread",
                "generators.order_no.tick=10ms");
        assertThat(settings.configured()).hasSize(2);
    }

    @Test
    void defaultWithNoSettingOfItsOwnIsNotConfigured() {
        assertThat(Node.settings("generators.a.type=uuid").configured()).hasSize(1);
    }

    @Test
    void libraryNeverPicksAStoreItself() {
        assertThatThrownBy(() -> Uids.from(new Properties()))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("has no store");
        assertThatThrownBy(() -> Uids.builder().storeUrl("embedded").build())
                .hasMessageContaining("io.github.uidkit:uid-worker-assigner");
        try (Uids uids = Uids.builder()
                .layout(Layout.JS_SAFE)
                .generator("trace", options -> options.type(GeneratorType.UUID))
                .startOnFirstUse()
                .build()) {
            assertThat(uids.layout("default")).isEqualTo(Layout.JS_SAFE);
            assertThatThrownBy(uids::generator).hasMessageContaining("has no store");
            assertThatThrownBy(() -> uids.counter("trace")).hasMessageContaining("has the type uuid");
            assertThatThrownBy(() -> uids.counter("trase")).hasMessageContaining("the settings have default, trace");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-01T08:00+08:00",
                "2026-01-01 08:00:00.000+0800",
                "2026-01-01t08:00+08",
                "2026-01-01T00:00z"
            })
    void epochTakesEachFormOfOffset(String epoch) {
        try (Uids uids = Uids.builder().set("epoch", epoch).startOnFirstUse().build()) {
            assertThat(uids.layout("default").epoch()).isEqualTo("2026-01-01T00:00:00Z");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"type", "uid.type"})
    void builderTakesAKeyWithOrWithoutItsPrefix(String key) {
        try (Uids uids = Uids.builder().set(key, "uuid").build()) {
            assertThat(uids.unstable().type("default")).isEqualTo(GeneratorType.UUID);
        }
    }

    @Test
    void misspeltPresetIsTheOnlyFaultReported() {
        assertThatThrownBy(Uids.builder()
                        .set("layout", "twiter")
                        .datacenterBits(5)
                        .workerBits(5)
                        .startOnFirstUse()::build)
                .hasMessageStartingWith("uid.layout=twiter is not known");
    }
}
