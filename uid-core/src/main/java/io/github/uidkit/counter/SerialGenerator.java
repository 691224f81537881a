package io.github.uidkit.counter;

import io.github.uidkit.error.UidSettingsException;
import java.sql.Connection;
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

    /**
     * The next number of a series with {@code gap-free=true}, taken in the connection's transaction. A rollback gives it
     * back, and other callers of the series wait until the transaction ends.
     *
     * @throws UidSettingsException if the series is not gap-free, or the connection is in auto-commit or on another database
     */
    default String nextIn(Connection transaction) {
        return nextIn(transaction, "");
    }

    /** {@link #nextIn(Connection)} in a key's own series. */
    default String nextIn(Connection transaction, String key) {
        throw new UidSettingsException(
                "This serial is not gap-free, so a rollback would not give its number back. Set gap-free=true under a new name, or call next().");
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
