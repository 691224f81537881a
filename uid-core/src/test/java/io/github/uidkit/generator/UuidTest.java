package io.github.uidkit.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.sim.World;
import java.math.BigInteger;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UuidTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 4, 6, 7})
    void eachVersionIsDistinctAndHidesTheMacAddress(int version) {
        try (Uids uids = Uids.builder()
                .generator("trace", options -> options.type(GeneratorType.UUID).uuidVersion(version))
                .build()) {
            List<UUID> made =
                    Stream.generate(uids.uuids("trace")::next).limit(5000).toList();
            assertThat(made).doesNotHaveDuplicates().allMatch(uuid -> uuid.version() == version && uuid.variant() == 2);
            assertThat(made)
                    .as("the node is multicast, which no card is")
                    .allMatch(uuid -> version == 4 || version == 7 || (uuid.getLeastSignificantBits() >> 40 & 1) == 1);
        }
    }

    @Test
    void versionSevenIncreasesWhateverTheClock() {
        AtomicLong reading = new AtomicLong();
        InstantSource jittering =
                () -> World.START.plusMillis(reading.incrementAndGet() / 50 - reading.get() % 3 * 100);
        Uids uids = Uids.builder().type(GeneratorType.UUID).clock(jittering).build();
        UuidGenerator generator = uids.uuids("default");
        assertThat(Stream.generate(generator::next)
                        .limit(10_000)
                        .map(UUID::toString)
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
        uids.close();
        assertThatThrownBy(generator::next).isInstanceOf(UidFatalException.class);
    }

    @Test
    void threadsShareAMillisecondWithNoDuplicate() {
        try (Uids uids =
                Uids.builder().type(GeneratorType.UUID).clock(() -> World.START).build()) {
            assertThat(Stream.generate(uids.uuids("default")::next)
                            .parallel()
                            .limit(50_000)
                            .distinct()
                            .count())
                    .isEqualTo(50_000);
        }
    }

    /** Bits that are drawn apart span the whole space: no bit is a copy or a sum of others. Version 7 keeps one free to count in. */
    @ParameterizedTest
    @CsvSource({"4, 122", "7, 73"})
    void everyRandomBitIsIndependent(int version, int randomBits) {
        AtomicLong millis = new AtomicLong();
        try (Uids uids = Uids.builder()
                .type(GeneratorType.UUID)
                .uuidVersion(version)
                .clock(() -> World.START.plusMillis(millis.incrementAndGet()))
                .build()) {
            Supplier<BigInteger> bits =
                    () -> new BigInteger(uids.next("default").replace("-", "").substring(version == 7 ? 12 : 0), 16);
            BigInteger first = bits.get();
            Map<Integer, BigInteger> basis = new HashMap<>();
            for (int i = 0; i < 1000; i++) {
                BigInteger rest = bits.get().xor(first);
                while (rest.signum() > 0 && basis.putIfAbsent(rest.bitLength(), rest) != null) {
                    rest = rest.xor(basis.get(rest.bitLength()));
                }
            }
            assertThat(basis).hasSize(randomBits);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 6})
    void eachGeneratorDrawsItsOwnNode(int version) {
        assertThat(Stream.generate(() -> {
                            try (Uids uids = Uids.builder()
                                    .type(GeneratorType.UUID)
                                    .uuidVersion(version)
                                    .build()) {
                                return uids.next("default").substring(24);
                            }
                        })
                        .limit(50))
                .doesNotHaveDuplicates();
    }
}
