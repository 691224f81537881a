package io.github.uidkit.layout;

import java.util.Locale;

/** Ways to write an ID as text. The two short forms have a fixed width, and sort bytewise as the numbers do. */
public enum UidFormat {
    /** Plain digits, with no padding. */
    DECIMAL("0123456789", 0),

    /** Crockford's base 32 in 13 characters. Reading ignores case and hyphens, and takes I and L for 1, O for 0. */
    BASE32("0123456789ABCDEFGHJKMNPQRSTVWXYZ", 13),

    /** Digits, upper case, then lower case, in 11 characters. It needs a case-sensitive column. */
    BASE62("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", 11);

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
        if (this == DECIMAL) {
            return Long.toString(uid);
        }
        char[] text = new char[width];
        long rest = uid;
        for (int i = width - 1; i >= 0; i--) {
            text[i] = digits.charAt((int) (rest % digits.length()));
            rest /= digits.length();
        }
        return new String(text);
    }

    /**
     * Reads an ID.
     *
     * @throws IllegalArgumentException if the text is not an ID in this form
     */
    public long parse(String text) {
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
