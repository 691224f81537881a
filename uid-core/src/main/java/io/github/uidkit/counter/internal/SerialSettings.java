package io.github.uidkit.counter.internal;

import io.github.uidkit.lifecycle.GeneratorName;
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

    /** What a call is told when a period's numbers are used up. */
    String overflow(GeneratorName name) {
        return "Generator " + name + " has used all " + pattern.largest() + " numbers that " + pattern + " has"
                + (pattern.dated() ? " for this period. Wait for the next, or put" : ". Put")
                + " a plus after its zeros, as in {0000+}, to let them grow.";
    }

    LocalDateTime periodAt(long millis) {
        return pattern.periodOf(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone));
    }
}
