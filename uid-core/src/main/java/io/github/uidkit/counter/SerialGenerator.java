package io.github.uidkit.counter;

/** Issues business numbers such as {@code ORD20261225000123}: the type {@code serial}. Any thread may call. */
public interface SerialGenerator {
    /** The next number. Throws {@code UidFatalException} if the period's numbers no longer fit the pattern. */
    String next();

    /**
     * Takes a number apart.
     *
     * @throws IllegalArgumentException if the pattern could not have made it
     */
    SerialParts parse(String number);
}
