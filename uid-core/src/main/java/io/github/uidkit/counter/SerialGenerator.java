package io.github.uidkit.counter;

import java.util.concurrent.CompletableFuture;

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

    /**
     * The next number in a key's own series, for a pattern that has {@code {key}}.
     *
     * @param key 1 to 40 ASCII letters, digits, dashes and underscores; case counts
     * @throws IllegalArgumentException if the key is not of that form, or the pattern has none
     */
    default String next(String key) {
        throw new IllegalArgumentException("This serial has no {key} in its pattern. Leave the key out.");
    }

    /** {@link #next()} without blocking. */
    default CompletableFuture<String> nextAsync() {
        return CompletableFuture.supplyAsync(this::next);
    }

    /** {@link #next(String)} without blocking. */
    default CompletableFuture<String> nextAsync(String key) {
        return CompletableFuture.supplyAsync(() -> next(key));
    }
}
