package io.github.uidkit.internal.column;

import java.util.List;
import java.util.Optional;

/**
 * What was found in one key column.
 *
 * @param capacity the largest number that its type holds
 * @param largest its largest key that is not above the generator's {@code max-id}; -1 if it has none
 * @param topKeys for stepped stores, the keys just below the largest too; otherwise only the largest
 * @param ownCounter the column's own source of keys. It is looked for only at a name's first use, in a table with rows
 */
record KeyColumn(
        ColumnName name,
        String type,
        long capacity,
        long largest,
        List<Long> topKeys,
        Optional<OwnCounter> ownCounter) {

    KeyColumn withoutOwnCounter() {
        return new KeyColumn(name, type, capacity, largest, topKeys, Optional.empty());
    }
    /**
     * An {@code AUTO_INCREMENT} column's counter, or a sequence, from which older programs may still take keys.
     *
     * @param followsInserts whether it moves past any key that is inserted, as on MySQL and MariaDB
     * @param move the statement that sets it, with {@code %d} for the value
     */
    record OwnCounter(long next, boolean followsInserts, String move) {}
}
