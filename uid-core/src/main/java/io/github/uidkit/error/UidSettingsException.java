package io.github.uidkit.error;

import org.jspecify.annotations.Nullable;

/** The settings are wrong, or do not fit the store or the class path. Fix them and start again. */
public final class UidSettingsException extends UidException {
    private static final long serialVersionUID = 1L;

    public UidSettingsException(String message) {
        super(message, null);
    }

    public UidSettingsException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
