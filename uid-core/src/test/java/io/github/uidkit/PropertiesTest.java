package io.github.uidkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.serial.SerialPattern;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.layout.UidRange;
import io.github.uidkit.sim.Node;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

class PropertiesTest {
    @Provide
    Arbitrary<Layout> layouts() {
        return Combinators.combine(
                        Arbitraries.integers().between(1, 63).list().ofSize(4),
                        Arbitraries.integers().between(1, 1000),
                        Arbitraries.longs().between(0, 4_000_000_000_000L))
                .as((cuts, tick, epoch) -> {
                    int[] at = cuts.stream().mapToInt(cut -> cut).sorted().toArray();
                    return new Layout(
                            new BitsAllocator(at[0], at[1] - at[0], at[2] - at[1], at[3] - at[2]),
                            Duration.ofMillis(tick),
                            Instant.ofEpochMilli(epoch),
                            ZoneOffset.UTC);
                });
    }

    @Property(seed = "1")
    void anyIdOfAnyLayoutComesApartAndBackTogether(
            @ForAll("layouts") Layout layout, @ForAll @LongRange(min = 0) long number) {
        long id = Long.remainderUnsigned(
                number, layout.range(layout.epoch(), layout.end()).highest() + 1);
        UidParts parts = layout.decode(id);
        long tick = (parts.time().toEpochMilli() - layout.epoch().toEpochMilli())
                / layout.tick().toMillis();
        assertThat(layout.bits().allocate(tick, parts.datacenter(), parts.worker(), parts.sequence()))
                .isEqualTo(id);
        assertThat(layout.parseUID(id))
                .startsWith("{\"UID\":\"" + id + "\"")
                .endsWith("\"sequence\":\"" + parts.sequence() + "\"}");
        UidRange range = layout.range(parts.time(), parts.time());
        assertThat(id).isBetween(range.lowest(), range.highest());
    }

    @Property(seed = "2", tries = 300)
    void anyLayoutSurvivesTheSettings(@ForAll("layouts") Layout layout) {
        try (Uids uids = Uids.builder().layout(layout).startOnFirstUse().build()) {
            assertThat(uids.layout("default")).isEqualTo(layout);
        }
    }

    @Property(seed = "3")
    void textFormsReadBackAndSortAsNumbers(
            @ForAll UidFormat format, @ForAll @LongRange(min = 0) long one, @ForAll @LongRange(min = 0) long other) {
        assertThat(format.parse(format.format(one))).isEqualTo(one);
        if (format != UidFormat.DECIMAL) {
            assertThat(Integer.signum(format.format(one).compareTo(format.format(other))))
                    .isEqualTo(Long.compare(one, other));
        }
    }

    @Provide
    Arbitrary<String> settingLines() {
        Arbitrary<String> values = Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(12),
                Arbitraries.bigIntegers().map(Object::toString),
                Arbitraries.longs().map(number -> number + "d"),
                Arbitraries.of(
                        "",
                        "0",
                        "1",
                        "63",
                        "1s",
                        "999999999999d",
                        "PT0.0000001S",
                        "P999999999999D",
                        "999999999999999s",
                        "+999999999-01-01T00:00Z",
                        "9-1",
                        "{0}",
                        "baidu",
                        "fixed",
                        "disposable",
                        "unlimited",
                        "segment",
                        "serial"));
        return Combinators.combine(Arbitraries.of(SettingName.class), values)
                .as((key, value) -> key.text() + "=" + value);
    }

    @Provide
    Arbitrary<List<String>> settings() {
        return settingLines().list().ofMaxSize(4);
    }

    @Property(seed = "4", tries = 3000)
    void anySettingsAreAcceptedOrRefusedByKey(@ForAll("settings") List<String> lines) {
        Throwable thrown = catchThrowable(() -> Node.settings(lines.toArray(String[]::new)));
        if (thrown != null) {
            assertThat(thrown).isInstanceOf(UidSettingsException.class).hasMessageContaining("uid.");
        }
    }

    @Provide
    Arbitrary<String> patterns() {
        Arbitrary<String> text =
                Arbitraries.strings().withChars("AZ09-/ '%\\$.\u5355").ofMaxLength(4);
        return Combinators.combine(
                        text,
                        Arbitraries.of(
                                "", "{yyyy}", "{yyMM}", "{yyyyMMdd}", "{dd}.{MM}.{yyyy}", "{yyyy-MM-dd HH:mm:ss}"),
                        text,
                        Arbitraries.integers().between(6, 18))
                .as((before, date, between, digits) -> before + date + between + "{" + "0".repeat(digits) + "}");
    }

    @Property(seed = "5")
    void serialNumberHasOneWidthAndParsesBack(
            @ForAll("patterns") String source,
            @ForAll @LongRange(min = 946_684_800, max = 4_102_444_799L) long second,
            @ForAll @LongRange(min = 1, max = 999_999) long number) {
        SerialPattern pattern = new SerialPattern(source);
        LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        String text = pattern.format(time, number, "");
        SerialParts parts = pattern.parse(text);
        assertThat(text).hasSameSizeAs(source.replaceAll("[{}]", ""));
        assertThat(parts.number()).isEqualTo(number);
        assertThat(pattern.format(parts.period().orElse(time), number, "")).isEqualTo(text);
        assertThatThrownBy(() -> pattern.parse(text + "0")).isInstanceOf(IllegalArgumentException.class);
    }
}
