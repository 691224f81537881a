package io.github.uidkit.unstable;

import io.github.uidkit.config.GeneratorType;
import java.time.ZoneId;
import java.util.Optional;

/**
 * What code that serves any generator needs to know of one's settings.
 *
 * @param takesKey whether each call must give a key: for {@code shard-bits}, or for a pattern with {@code {key}}
 * @param gapFree whether its numbers are taken in the caller's transaction
 * @param pattern a serial's
 * @param minId every ID is above this; -1 if {@code min-id} is not set
 * @param layoutGiven whether a key sets its layout, which is otherwise the default
 * @param start the {@code start} of a counter or a serial; otherwise 0
 * @param fixedWorker this process's {@code worker.id}; -1 unless the assigner is {@code fixed}
 */
public record GeneratorInfo(
        GeneratorType type,
        ZoneId zone,
        boolean takesKey,
        boolean gapFree,
        boolean hasSecret,
        Optional<String> pattern,
        long minId,
        boolean layoutGiven,
        long start,
        long fixedWorker) {
    /** Whether its IDs are 64-bit numbers, and not serials or UUIDs. */
    public boolean isNumeric() {
        return type != GeneratorType.SERIAL && type != GeneratorType.UUID;
    }

    /** Whether it has a layout. */
    public boolean isTimed() {
        return type == GeneratorType.CACHED || type == GeneratorType.SNOWFLAKE;
    }
}
