package io.github.uidkit.counter;

import java.time.LocalDateTime;
import java.util.Optional;

/**
 * A serial number, taken apart.
 *
 * @param period when its period starts, in {@code uid.zone}; empty if the pattern has no date
 * @param number its place in that period, from 1
 * @param key its series; empty if the pattern has no key
 */
public record SerialParts(Optional<LocalDateTime> period, long number, Optional<String> key) {
    /** The parts of a number with no key. */
    public SerialParts(Optional<LocalDateTime> period, long number) {
        this(period, number, Optional.empty());
    }
}
