package io.github.uidkit.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Locale;

/** An ID as thirteen digits of Crockford's base 32. Every ID in that form passes through here, so it is tuned. */
public final class Base32 {
    public static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    public static final int WIDTH = 13;

    private static final int BITS = 5;
    private static final int PAIR_MASK = (1 << (2 * BITS)) - 1;
    private static final int MOST_FIRST = 7;
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final DigitValues VALUES = new DigitValues(DIGITS, DIGITS.toLowerCase(Locale.ROOT));

    /** Every two digits. */
    private static final short[] PAIRS = new short[PAIR_MASK + 1];

    static {
        for (int i = 0; i <= PAIR_MASK; i++) {
            PAIRS[i] = (short) (DIGITS.charAt(i / DIGITS.length()) << Byte.SIZE | DIGITS.charAt(i % DIGITS.length()));
        }
    }

    private Base32() {}

    /** Writes a number that is not negative. */
    public static void write(long id, byte[] text) {
        text[0] = (byte) ('0' + (id >>> 60));
        INT.set(text, 1, four((int) (id >>> 40)));
        INT.set(text, 5, four((int) (id >>> 20)));
        INT.set(text, 9, four((int) id));
    }

    /** The four digits of the lowest 20 bits, a byte each. */
    private static int four(int bits) {
        return PAIRS[(bits >>> (2 * BITS)) & PAIR_MASK] << Short.SIZE | PAIRS[bits & PAIR_MASK];
    }

    /** Reads thirteen digits in either case. The result is negative if a character is no digit, or the number is too large. */
    public static long read(String text) {
        long first = VALUES.of(text.charAt(0));
        long high = value(text, 1);
        long middle = value(text, 5);
        long low = value(text, 9);
        return (first | high | middle | low) < 0 || first > MOST_FIRST
                ? -1
                : first << 60 | high << 40 | middle << 20 | low;
    }

    /** The value of four digits, or a negative number if one of them is none. */
    private static long value(String text, int at) {
        return (long) VALUES.of(text.charAt(at)) << (3 * BITS)
                | (long) VALUES.of(text.charAt(at + 1)) << (2 * BITS)
                | (long) VALUES.of(text.charAt(at + 2)) << BITS
                | VALUES.of(text.charAt(at + 3));
    }
}
