package io.github.uidkit.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.uidkit.internal.text.Base62;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The tuned ways to write and read an ID, against plain arithmetic. */
class UidFormatTest {
    private static final String BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private static String spelled(BigInteger number, String digits, int width) {
        BigInteger[] parts = number.divideAndRemainder(BigInteger.valueOf(digits.length()));
        return width == 0 ? "" : spelled(parts[0], digits, width - 1) + digits.charAt(parts[1].intValue());
    }

    @ParameterizedTest
    @CsvSource({"BASE32, 0123456789ABCDEFGHJKMNPQRSTVWXYZ, 13", "BASE62, " + BASE62 + ", 11"})
    void textIsTheNumbersDigits(UidFormat format, String digits, int width) {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            long id = random.nextLong() >>> (1 + i % 63);
            String text = spelled(BigInteger.valueOf(id), digits, width);
            assertThat(format.format(id)).isEqualTo(text);
            assertThat(format.parse(text)).isEqualTo(id);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BASE32", "BASE62"})
    void strayCharacterIsRefusedInEveryPlace(UidFormat format) {
        for (long id : new long[] {0, Long.MAX_VALUE / 2, Long.MAX_VALUE}) {
            for (char stray : "\0 /:@[`{\u00b0\u0130\u0141".toCharArray()) {
                for (int place = 0; place < format.format(id).length(); place++) {
                    StringBuilder text = new StringBuilder(format.format(id));
                    text.setCharAt(place, stray);
                    assertThatIllegalArgumentException().isThrownBy(() -> format.parse(text.toString()));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"BASE32, G000000000001", "BASE62, AzL8n0Y58m8", "BASE62, LygHa16AHYH", "BASE62, zzzzzzzzzzz"})
    void numberThatIsTooLargeDoesNotWrapRound(UidFormat format, String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> format.parse(text))
                .withMessageContaining("the largest is");
    }

    @Test
    void halfOfAPublicIdEndsAtSixtyFourBits() {
        BigInteger beyond = BigInteger.TWO.pow(64);
        assertThat(Base62.read(spelled(beyond.subtract(BigInteger.ONE), BASE62, 11), 0))
                .isEqualTo(-1);
        assertThatIllegalArgumentException().isThrownBy(() -> Base62.read(spelled(beyond, BASE62, 11), 0));
    }
}
