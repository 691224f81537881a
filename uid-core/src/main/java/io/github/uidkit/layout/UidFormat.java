package io.github.uidkit.layout;

import io.github.uidkit.internal.text.Base32;
import io.github.uidkit.internal.text.Base62;
import java.util.Locale;

/** Ways to write an ID as text. The two short forms have a fixed width, and sort bytewise as the numbers do. */
public enum UidFormat {
    /** Plain digits, with no padding. */
    DECIMAL("0123456789", 0),

    /** Crockford's base 32 in 13 characters. Reading ignores case and hyphens, and takes I and L for 1, O for 0. */
    BASE32(Base32.DIGITS, Base32.WIDTH),

    /** Digits, upper case, then lower case, in 11 characters. It needs a case-sensitive column. */
    BASE62(Base62.DIGITS, Base62.WIDTH);

    private final String digits;
    private final int width;

    UidFormat(String digits, int width) {
        this.digits = digits;
        this.width = width;
    }

    /**
     * Writes an ID.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public String format(long uid) {
        if (uid < 0) {
            throw new IllegalArgumentException(uid + " is not an ID: an ID is never negative.");
        }
        return this == BASE32 ? base32(uid) : this == BASE62 ? base62(uid) : Long.toString(uid);
    }

    private static String base32(long uid) {
        byte[] text = new byte[Base32.WIDTH];
        Base32.write(uid, text);
        return ascii(text);
    }

    private static String base62(long uid) {
        byte[] text = new byte[Base62.WIDTH];
        Base62.write(uid, text, 0);
        return ascii(text);
    }

    @SuppressWarnings("deprecation") // String's constructor with a charset is too large to inline.
    private static String ascii(byte[] text) {
        return new String(text, 0, 0, text.length);
    }

    /**
     * Reads an ID.
     *
     * @throws IllegalArgumentException if the text is not an ID in this form
     */
    public long parse(String text) {
        long uid = text.length() != width
                ? -1
                : this == BASE32 ? Base32.read(text) : this == BASE62 ? readBase62(text) : -1;
        return uid >= 0 ? uid : parseAnySpelling(text);
    }

    private static long readBase62(String text) {
        try {
            return Base62.read(text, 0);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    /** The slower way, which also reads what a person may have typed, and says what is wrong with a text. */
    private long parseAnySpelling(String text) {
        String plain = this == BASE32
                ? text.toUpperCase(Locale.ROOT)
                        .replace("-", "")
                        .replace('I', '1')
                        .replace('L', '1')
                        .replace('O', '0')
                : text;
        if (plain.isEmpty() || (width > 0 && plain.length() != width)) {
            throw refuse(
                    text, plain.isEmpty() ? "it is empty" : "it has " + plain.length() + " characters, not " + width);
        }
        long uid = 0;
        for (int i = 0; i < plain.length(); i++) {
            int digit = digits.indexOf(plain.charAt(i));
            if (digit < 0) {
                throw refuse(text, "it may hold only " + digits);
            }
            if (uid > (Long.MAX_VALUE - digit) / digits.length()) {
                throw refuse(text, "the largest is " + format(Long.MAX_VALUE));
            }
            uid = uid * digits.length() + digit;
        }
        return uid;
    }

    private IllegalArgumentException refuse(String text, String reason) {
        return new IllegalArgumentException(
                "\"" + text + "\" is not a " + name().toLowerCase(Locale.ROOT) + " ID: " + reason + ".");
    }
}
