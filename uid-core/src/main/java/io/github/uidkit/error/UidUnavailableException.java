package io.github.uidkit.error;

import org.jspecify.annotations.Nullable;

/** No ID could be had within {@code uid.timeout}. A later call may succeed: no restart is needed. */
public final class UidUnavailableException extends UidException {
    private static final long serialVersionUID = 1L;

    public UidUnavailableException(String message) {
        super(message, null);
    }

    public UidUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
