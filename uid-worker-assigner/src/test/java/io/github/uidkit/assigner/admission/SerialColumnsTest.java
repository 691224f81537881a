package io.github.uidkit.assigner.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A serial that is new to its store, beside a table that has numbers already. */
class SerialColumnsTest {
    private static final String YEAR = Year.now(ZoneOffset.UTC).toString();

    private static Address withNumbers(Kind kind, String... numbers) {
        Address store = kind.fresh();
        store.sql("CREATE TABLE orders (code VARCHAR(40))");
        Stream.of(numbers).forEach(number -> store.sql("INSERT INTO orders VALUES ('" + number + "')"));
        return store;
    }

    private static Uids open(Address store, String... settings) {
        return Uids.builder()
                .properties(store.settings("type=serial", "zone=UTC", "column=orders.code"))
                .properties(store.settings(settings))
                .startOnFirstUse()
                .build();
    }

    private static String next(Address store, String... settings) {
        try (Uids uids = open(store, settings)) {
            return uids.next("default");
        }
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void startMustLieAboveTheNumbersOfThePresentPeriod(Kind kind) {
        Address store = withNumbers(kind, "A_%!" + YEAR + "0404", "A_%!" + YEAR + "void", "A_%!20019999", "ZZZ");
        String pattern = "pattern=A_%!{yyyy}{0000}";
        assertThatThrownBy(() -> next(store, pattern))
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining("uid.start=405");
        assertThatThrownBy(() -> next(store, pattern, "start=404")).hasMessageContaining("uid.start=405");
        assertThat(next(store, pattern, "start=405")).endsWith("0405");
        assertThat(next(store, pattern)).endsWith("0406");
    }

    @ParameterizedTest
    @CsvSource({
        "N{0000}, N0007, gap-free=false",
        "N{0000}, N0007, gap-free=true",
        "{key}-{000}, Acme-007, gap-free=false",
        "{000}{luhn}, 0075, gap-free=false"
    })
    void everyFormOfSerialIsRefused(String pattern, String number, String more) {
        try (Uids uids = open(withNumbers(Kind.H2, number), "pattern=" + pattern, more)) {
            assertThatThrownBy(() -> uids.serial("default")).hasMessageContaining("has numbers up to 7");
        }
    }

    @ParameterizedTest
    @Kinds({Kind.H2, Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void numberThatHasOutgrownItsZerosIsTheLargest(Kind kind) {
        Address store = withNumbers(kind, "N1000");
        store.sql(IntStream.range(850, 1000)
                .mapToObj(number -> "('N" + number + "')")
                .collect(Collectors.joining(", ", "INSERT INTO orders VALUES ", "")));
        assertThatThrownBy(() -> next(store, "pattern=N{000+}", "start=1000")).hasMessageContaining("uid.start=1001");
        assertThatThrownBy(() -> next(store, "pattern=N{000+}")).hasMessageContaining("uid.start=1001");
    }

    @Test
    void numbersOfAnEarlierPeriodStopNothing() {
        assertThat(next(withNumbers(Kind.H2, "N20010007"), "pattern=N{yyyy}{0000}"))
                .endsWith("0001");
    }

    @Test
    void missingTableStopsNothing() {
        assertThat(next(Kind.H2.fresh(), "pattern=N{0000}")).isEqualTo("N0001");
    }

    @Test
    void recoveryByHandIsAWayPast() {
        Address store = withNumbers(Kind.H2, "N000007");
        try (Uids uids = open(store, "pattern=N{000000}")) {
            uids.recover("default", 7);
        }
        assertThat(next(store, "pattern=N{000000}")).isGreaterThan("N000007");
    }
}
