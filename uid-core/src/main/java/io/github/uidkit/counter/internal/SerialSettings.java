package io.github.uidkit.counter.internal;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * The checked settings of a {@code serial}.
 *
 * @param recoveryGap 0 for the pattern's default
 */
public record SerialSettings(SerialPattern pattern, ZoneId zone, long start, long recoveryGap) {
    /** Tags that start so belong to serials. */
    public static final String TAG_PREFIX = "serial:";

    /** With a key beside it, a longer name would not fit a tag. */
    public static final int LONGEST_KEYED_NAME = 40;

    long gap() {
        return recoveryGap > 0 ? recoveryGap : pattern.defaultGap();
    }

    LocalDateTime periodAt(long millis) {
        return pattern.periodOf(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone));
    }
}
