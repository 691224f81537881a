package io.github.uidkit.error;

import org.jspecify.annotations.Nullable;

/** Retrying will not help: the generator is closed, has run out of IDs, or found its store damaged. */
public final class UidFatalException extends UidException {
    private static final long serialVersionUID = 1L;

    public UidFatalException(String message) {
        super(message, null);
    }

    public UidFatalException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
