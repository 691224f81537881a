package io.github.uidkit.internal.stores;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.runtime.Rethrow;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns whatever a store threw into a {@link UidException}. A {@link UidUnavailableException} means that waiting may help,
 * and any other means that a person must act. Its message names the store and the root cause, and never a password.
 */
public final class Failures {
    private static final int MOST_CAUSES = 12;

    /** Stores name this setting when a login fails. The message is corrected if the password came from a file. */
    private static final Pattern PASSWORD_KEY = Pattern.compile("uid\\.store\\.password(?!-file)");

    private final String store;
    private final @Nullable StoreSettings settings;

    public Failures(StoreSettings settings) {
        store = settings.toString();
        this.settings = settings;
    }

    /** For a store that has no password. */
    public Failures(String store) {
        this.store = store;
        settings = null;
    }

    public String store() {
        return store;
    }

    public UidException classify(Throwable failure) {
        UidException classed = withoutSecrets(failure);
        Path file = settings == null ? null : settings.passwordFile();
        String message = String.valueOf(classed.getMessage());
        return file != null && PASSWORD_KEY.matcher(message).find()
                ? Rethrow.reword(
                        classed,
                        PASSWORD_KEY.matcher(message).replaceAll(Matcher.quoteReplacement("the password in " + file)),
                        classed.getCause())
                : classed;
    }

    private UidException withoutSecrets(Throwable failure) {
        Throwable thrown =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        Secrets secrets = secrets();
        if (thrown instanceof UidException known) {
            // An exception with no cause was worded by UidKit itself, so it cannot quote a password.
            return known.getCause() != null && secrets.leakFrom(known)
                    ? Rethrow.reword(known, secrets.scrub(String.valueOf(known.getMessage())), null)
                    : known;
        }
        String failed = "A call to " + store + " failed: " + reason(thrown, secrets) + ". ";
        Throwable cause = secrets.leakFrom(thrown) ? null : thrown;
        if (thrown instanceof LinkageError) {
            return new UidSettingsException(
                    failed + "A library is missing or of the wrong version: check your dependencies.", cause);
        }
        return new UidUnavailableException(
                failed
                        + (thrown instanceof Error
                                ? "It is tried again; check this JVM's memory."
                                : "Check that it is up and reachable."),
                cause);
    }

    /** Worked out for each failure, since a password in a file may have changed. */
    private Secrets secrets() {
        if (settings == null) {
            return new Secrets("", "");
        }
        try {
            return new Secrets(settings.url(), settings.password());
        } catch (UidSettingsException unreadable) {
            return new Secrets(settings.url(), "");
        }
    }

    private static String reason(Throwable thrown, Secrets secrets) {
        String reason = thrown.getClass().getSimpleName();
        Throwable link = thrown;
        for (int depth = 0; link != null && depth < MOST_CAUSES; depth++, link = link.getCause()) {
            String message = link.getMessage();
            if (message != null && !message.isBlank()) {
                reason = link instanceof IOException || link instanceof Error
                        ? link.getClass().getSimpleName() + ": " + message
                        : message;
            }
        }
        return secrets.scrub(reason).strip().lines().findFirst().orElse("").replaceFirst("\\.$", "");
    }
}
