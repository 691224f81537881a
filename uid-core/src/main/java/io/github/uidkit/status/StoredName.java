package io.github.uidkit.status;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;

/**
 * A generator's name as a store knows it.
 *
 * @param name as {@code stored-name} takes it; for a row of a Leaf table, the row's tag
 * @param store which store has it, without a login
 * @param type {@code time-based}, {@code counted} (a {@code segment} or a {@code counter}) or {@code serial}
 * @param terms how it makes its IDs, as its first use recorded that
 * @param generator the name in these settings that uses it, if there is one
 * @param positions where a counter stands, or each series of a serial, from its present or last used period on. It has at
 *     most 1,000; {@code Uids.forEachPosition} gives them all
 * @param positionCount how many there are in all
 */
public record StoredName(
        String name,
        String store,
        String type,
        String terms,
        Optional<String> generator,
        List<Position> positions,
        long positionCount) {
    /**
     * The lowest number that nobody has reserved.
     *
     * @param period the start of a dated serial's period
     * @param key the series of a serial whose pattern has {@code {key}}
     */
    public record Position(Optional<LocalDateTime> period, Optional<String> key, long next) {}

    /** Copies the list. */
    public StoredName {
        positions = List.copyOf(positions);
    }
}
