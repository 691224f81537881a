package io.github.uidkit.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** An unsigned 64-bit number as eleven digits of base 62. Every base-62 ID and public ID passes through here, so it is tuned. */
public final class Base62 {
    public static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    public static final int WIDTH = 11;

    private static final int BASE = 62;
    private static final int PAIR = BASE * BASE;
    private static final long FOUR = (long) PAIR * PAIR;
    private static final int RECIPROCAL_BITS = 40;
    private static final long PAIR_RECIPROCAL = (1L << RECIPROCAL_BITS) / PAIR + 1;
    private static final long MOST_BEFORE_LAST = Long.divideUnsigned(-1L, BASE);
    private static final long MOST_LAST = Long.remainderUnsigned(-1L, BASE);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final DigitValues VALUES = new DigitValues(DIGITS);

    /** Every two digits, so that writing takes few divisions. */
    private static final short[] PAIRS = new short[PAIR];

    static {
        for (int i = 0; i < PAIR; i++) {
            PAIRS[i] = (short) (DIGITS.charAt(i / BASE) << Byte.SIZE | DIGITS.charAt(i % BASE));
        }
    }

    private Base62() {}

    public static void write(long unsigned, byte[] text, int at) {
        // Halving first makes the division a signed one.
        long upper = (unsigned >>> 1) / (FOUR / 2);
        long top = (unsigned >>> 1) / (FOUR * FOUR / 2);
        // The top has three digits. The byte after them is overwritten.
        INT.set(text, at, four(top) << Byte.SIZE);
        INT.set(text, at + 3, four(upper - top * FOUR));
        INT.set(text, at + 7, four(unsigned - upper * FOUR));
    }

    /** The four digits of a value below {@code FOUR}, a byte each. For such a value, the product and shift divide exactly. */
    private static int four(long value) {
        int high = (int) ((value * PAIR_RECIPROCAL) >>> RECIPROCAL_BITS);
        return (PAIRS[high] << Short.SIZE) | PAIRS[(int) value - high * PAIR];
    }

    /**
     * Reads eleven digits. They can say more than 64 bits hold, and such a spelling must not pass for the one that it wraps
     * round to.
     *
     * @throws NumberFormatException if a character is no digit, or the number is too large
     */
    public static long read(String text, int at) {
        long upper = five(text, at);
        long lower = five(text, at + 5);
        int last = VALUES.of(text.charAt(at + 10));
        long ten = upper * (FOUR * BASE) + lower;
        if ((upper | lower | last) < 0 || ten > MOST_BEFORE_LAST || (ten == MOST_BEFORE_LAST && last > MOST_LAST)) {
            throw new NumberFormatException();
        }
        return ten * BASE + last;
    }

    /** The value of five digits, or a negative number if one of them is none. */
    private static long five(String text, int at) {
        return VALUES.of(text.charAt(at)) * FOUR
                + VALUES.of(text.charAt(at + 1)) * (long) (PAIR * BASE)
                + VALUES.of(text.charAt(at + 2)) * (long) PAIR
                + VALUES.of(text.charAt(at + 3)) * (long) BASE
                + VALUES.of(text.charAt(at + 4));
    }
}
