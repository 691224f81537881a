package io.github.uidkit.internal.text;

import java.util.Arrays;

/** The value of each digit of an alphabet, found without a search. It is a record so that the compiler may take the table as constant. */
@SuppressWarnings("ArrayRecordComponent")
public record DigitValues(int[] table) {
    /** Stands for a character that is no digit. It is so far below zero that a sum of a few weighted digits stays negative. */
    private static final int NONE = Integer.MIN_VALUE;

    private static final int LATIN_1 = 256;

    /** Each text is one way to spell the digits, from zero upwards. */
    public DigitValues(String... spellings) {
        this(new int[LATIN_1]);
        Arrays.fill(table, NONE);
        for (String digits : spellings) {
            for (int value = 0; value < digits.length(); value++) {
                table[digits.charAt(value)] = value;
            }
        }
    }

    /** Negative for a character that is no digit. */
    public int of(char character) {
        return character < LATIN_1 ? table[character] : NONE;
    }
}
