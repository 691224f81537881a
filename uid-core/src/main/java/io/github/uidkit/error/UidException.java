package io.github.uidkit.error;

import org.jspecify.annotations.Nullable;

/** A failure of UidKit. Its subtype says what to do: fix the settings, retry, or give up. */
public abstract sealed class UidException extends RuntimeException
        permits UidSettingsException, UidUnavailableException, UidFatalException {
    private static final long serialVersionUID = 1L;

    UidException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
