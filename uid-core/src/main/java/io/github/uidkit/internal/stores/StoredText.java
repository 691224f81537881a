package io.github.uidkit.internal.stores;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.runtime.GeneratorName;
import java.time.DateTimeException;
import java.util.Optional;
import java.util.function.Function;

/** Reads text that came from a store. Somebody may have edited it, and that must stop only the generator that it belongs to. */
public final class StoredText {
    private StoredText() {}

    /** Empty if the parser, which does no I/O, cannot read the text. */
    public static <T> Optional<T> parse(String text, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(text));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException unreadable) {
            return Optional.empty();
        }
    }

    /** The failure of a generator whose record cannot be read. */
    public static UidFatalException unreadable(String key, Object store, GeneratorName name) {
        return new UidFatalException(
                "The record \"" + key + "\" in " + store + " cannot be read: it has been edited or damaged. Run "
                        + name.command("recover", "") + ", which writes it anew.");
    }
}
