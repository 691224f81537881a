package io.github.uidkit.internal.serial;

import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;

/**
 * What one key's {@link PeriodLog} says of one period, as last read. Whoever opens a series asks this whether its row has been there,
 * and has it note the row afterwards. The log is read before the row and written after it, so a period in the log without its row is a
 * loss.
 *
 * @param text empty if the store has no log for the key
 */
record SeriesLog(SerialRows rows, String key, LocalDateTime period, Optional<String> text) {
    /** For a log that has yet to be read. */
    SeriesLog(SerialRows rows, String key, LocalDateTime period) {
        this(rows, key, period, Optional.empty());
    }

    String recordKey() {
        return rows.logKey(key);
    }

    SeriesLog found(Optional<String> stored) {
        return new SeriesLog(rows, key, period, stored);
    }

    /** Whether the series has had a row in this period. A serial with only one row gets that at its first use. */
    boolean showsRow() {
        return rows.hasOneRow() || parsed().opened().contains(period);
    }

    /** Whether the period's rows were deleted as too old. */
    boolean showsCleaning() {
        return parsed().cleaned() && period.isBefore(parsed().oldest());
    }

    /** Whether it must be written before the row is used. */
    boolean lacksRow() {
        return !showsRow()
                || (!rows.hasOneRow()
                        && text.filter(found -> !PeriodLog.isReadable(found)).isPresent());
    }

    /** The write that adds this period. If the log is full, it keeps the periods nearest to the present. */
    BatchStore.RecordWrite noteRow(LocalDateTime present, Fence fence) {
        return new BatchStore.RecordWrite(
                recordKey(), text.orElse(null), parsed().with(period, present).text(), fence);
    }

    private PeriodLog parsed() {
        return text.map(found -> PeriodLog.read(found, period)).orElse(new PeriodLog(period, false, List.of()));
    }
}
