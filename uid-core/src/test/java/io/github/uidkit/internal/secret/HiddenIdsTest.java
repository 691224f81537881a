package io.github.uidkit.internal.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.layout.UidRange;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.World;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shard bits, tokens, scrambled numbers and check digits. */
class HiddenIdsTest {
    private static final String SECRET = "000102030405060708090a0b0c0d0e0f";
    private static final String OTHER = "f".repeat(32);
    private static final String SCRAMBLED = "type=serial pattern={key}-{yyyyMMdd}-{000000}{luhn} scramble=true secret=";
    private static final PublicIds ORDERS = tokens("orders", SECRET);

    private static Uids open(String settings) {
        Uids.Builder builder = Uids.builder()
                .storeUrl("memory")
                .clock(InstantSource.fixed(World.START))
                .startOnFirstUse();
        Stream.of(settings.split(" ")).map(pair -> pair.split("=", 2)).forEach(pair -> builder.set(pair[0], pair[1]));
        return builder.build();
    }

    private static PublicIds tokens(String name, String secret) {
        try (Uids uids = open("secret=" + secret + " generators." + name + ".public-prefix=ord_")) {
            return uids.publicIds(name);
        }
    }

    /** The tokens were worked out apart from this code, with OpenSSL. */
    @Test
    void formatsAreFixedForEver() {
        assertThat(LongStream.of(0, 1541815603606036480L, Long.MAX_VALUE).mapToObj(ORDERS::encode))
                .containsExactly(
                        "ord_LAU0VXfnwYv6q8J4F4p2Tp", "ord_3YR5B7JYXaVDZTjNewpI09", "ord_475kdrLwtVFGouP9PJp4gb");
        try (Uids uids = open(SCRAMBLED + SECRET)) {
            assertThat(uids.next("default", 3, "BJ"))
                    .containsExactly("BJ-20260601-3416359", "BJ-20260601-1430519", "BJ-20260601-8877324");
        }
    }

    @Property(seed = "1")
    void publicIdReadsBack(
            @ForAll @LongRange(min = 0) long id,
            @ForAll @IntRange(max = 25) int place,
            @ForAll @IntRange(min = '0', max = 'z') int other) {
        String token = ORDERS.encode(id);
        assertThat(token).matches("ord_[0-9A-Za-z]{22}").isNotEqualTo(ORDERS.encode(id ^ 1));
        assertThat(ORDERS.decode(token)).isEqualTo(id);
    }

    @Property(seed = "1")
    void alteredPublicIdIsRefused(
            @ForAll @LongRange(min = 0) long id,
            @ForAll @IntRange(max = 25) int place,
            @ForAll @IntRange(min = '0', max = 'z') int other) {
        String token = ORDERS.encode(id);
        String altered = token.substring(0, place) + (char) other + token.substring(place + 1);
        for (String wrong : List.of(altered.equals(token) ? "" : altered, token + "0", token.substring(1))) {
            assertThatThrownBy(() -> ORDERS.decode(wrong)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void publicIdNeedsItsOwnNameAndSecret() {
        String old = ORDERS.encode(7);
        assertThatThrownBy(() -> tokens("users", SECRET).decode(old)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> tokens("orders", OTHER).decode(old)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void publicIdOutlivesARotation() {
        String old = ORDERS.encode(7);
        PublicIds rotated = tokens("orders", OTHER + "," + SECRET.toUpperCase(Locale.ROOT));
        assertThat(rotated.decode(old)).isEqualTo(7);
        assertThat(rotated.encode(7)).isEqualTo(tokens("orders", OTHER).encode(7));
    }

    @Property(seed = "2", tries = 10)
    void scrambledNumbersReadBackAndNeverCollide(
            @ForAll @LongRange(min = 1, max = 997_000) long start, @ForAll @LongRange(min = 0) long key) {
        try (Uids uids = open("start=" + start + " " + SCRAMBLED + SECRET)) {
            List<String> numbers = uids.next("default", 2000, "k" + key);
            assertThat(numbers)
                    .doesNotHaveDuplicates()
                    .isNotEqualTo(numbers.stream().sorted().toList());
            assertThat(numbers.stream()
                            .map(number -> uids.unstable()
                                    .parseSerial("default", number)
                                    .number()))
                    .containsExactlyElementsOf(
                            LongStream.range(start, start + 2000).boxed().toList());
        }
    }

    @Test
    void changedSecretOnAScrambledSeriesIsRefused() {
        MemoryStore store = new MemoryStore();
        Node node = new Node(new World(1));
        node.start(store, (SCRAMBLED + SECRET).split(" "));
        assertThatThrownBy(() -> node.start(store, (SCRAMBLED + OTHER + "," + SECRET).split(" ")))
                .hasMessageContaining("another secret")
                .hasMessageNotContainingAny(SECRET, OTHER);
    }

    @Test
    void secretIsNeverStoredOrPrinted() {
        MemoryStore store = new MemoryStore();
        Node node = new Node(new World(1));
        node.start(store, (SCRAMBLED + SECRET).split(" "));
        assertThat(store.records + " " + Node.settings("secret=" + SECRET)).doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            secret=c0ffee                                   | at least 32 hex digits
            secert=c0ffee                                   | Did you mean uid.secret?
            type=serial pattern={000000} scramble=true      | needs a secret
            type=serial pattern={luhn}{000}                 | {luhn} before its end
            type=serial pattern={0} gap-free=true scramble=true | contradicts
            shard-bits=4                                    | uid.shard-bits=4 add up to 67
            shard-bits=17                                   | from 0 to 16
            type=cached                                     | has no secret
            type=serial pattern={00000} scramble=true secret=c0ffeec0ffeec0ffeec0ffeec0ffeec0ffee | six or more zeros
            """)
    void faultNamesItsRemedyAndNoSecret(String settings, String words) {
        assertThatThrownBy(() -> {
                    try (Uids uids = open(settings)) {
                        uids.publicIds("default");
                    }
                })
                .isInstanceOf(UidSettingsException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("c0ffee");
    }

    @Test
    void checkDigitIsLuhnsOverEveryDigit() {
        try (Uids uids = open("type=serial pattern=A799-{0000000}{luhn} start=2739871")) {
            assertThat(uids.next("default")).isEqualTo("A799-27398713");
            assertThatThrownBy(() -> uids.unstable().parseSerial("default", "A799-27938713"))
                    .hasMessageContaining("wrong check digit");
        }
    }

    @Property(seed = "3", tries = 50)
    void shardedIdsLeadToTheirKeysShard(@ForAll @IntRange(min = 1, max = 16) int bits, @ForAll long key) {
        try (Uids uids = open("uid.shard-bits=" + bits + " seq-bits=" + (28 - bits) + " worker-bits=4")) {
            UidGenerator generator = uids.generator();
            List<Long> ids = new ArrayList<>(LongStream.range(0, 1000)
                    .mapToObj(i -> generator.getShardedUID(key))
                    .toList());
            ids.add(Long.valueOf(uids.next("default", 1, "" + key).get(0)));
            assertThat(ids)
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .allMatch(id -> id % (1 << bits) == Math.floorMod(key, 1 << bits)
                            && generator.shardOf(id) == id % (1 << bits));
        }
    }

    @Property(seed = "3", tries = 50)
    void shardedIdsKeepTheirTime(@ForAll @IntRange(min = 1, max = 16) int bits, @ForAll long key) {
        try (Uids uids = open("uid.shard-bits=" + bits + " seq-bits=" + (28 - bits) + " worker-bits=4")) {
            UidGenerator generator = uids.generator();
            List<Long> ids = new ArrayList<>(LongStream.range(0, 1000)
                    .mapToObj(i -> generator.getShardedUID(key))
                    .toList());
            ids.add(Long.valueOf(uids.next("default", 1, "" + key).get(0)));
            UidRange range = uids.range("default", World.START, World.START);
            assertThat(ids)
                    .allMatch(id -> generator.decode(id).time().equals(World.START)
                            && range.lowest() <= id
                            && id <= range.highest());
            assertThat(uids.whois("default", ids.get(0))).isPresent();
            assertThat(generator.layout().firstIdAt(World.START.plusMillis(1)))
                    .isEqualTo(
                            generator.layout().range(World.START, World.START).highest() + 1);
        }
    }

    @Property(seed = "3", tries = 50)
    void shardedGeneratorRefusesACallWithNoKey(@ForAll @IntRange(min = 1, max = 16) int bits, @ForAll long key) {
        try (Uids uids = open("uid.shard-bits=" + bits + " seq-bits=" + (28 - bits) + " worker-bits=4")) {
            UidGenerator generator = uids.generator();
            assertThatThrownBy(generator::getUID).hasMessageContaining("needs a shard key");
            assertThatThrownBy(() -> generator.getUIDs(new long[2])).hasMessageContaining("needs a shard key");
        }
    }

    @Test
    void advanceMovesOneSeriesExactlyAndNeverBack() {
        try (Uids uids = open("type=serial pattern={key}-{yyyy}-{0000} generators.n.type=counter")) {
            uids.serial("default");
            uids.recover("default");
            uids.advance("default", "new", 3047);
            uids.advance("n", "", 500);
            assertThat(List.of(
                            uids.serial("default").next("new"),
                            uids.serial("default").next("other"),
                            uids.next("n")))
                    .containsExactly("new-2026-3047", "other-2026-0101", "500");
            assertThatThrownBy(() -> uids.advance("default", "new", 3047)).hasMessageContaining("gives 3048 next");
            assertThatThrownBy(() -> uids.advance("default", "new", 10_000)).hasMessageContaining("1 to 9999");
            assertThat(uids.serial("default").next("new")).isEqualTo("new-2026-3048");
        }
    }
}
