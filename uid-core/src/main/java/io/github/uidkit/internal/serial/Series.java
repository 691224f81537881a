package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.counter.Block;
import io.github.uidkit.internal.counter.CounterRow;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.pace.UseTally;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.store.BatchStore;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The numbers of one key in one period, or of a pattern with no key. Opening one reads and writes a fixed number of rows,
 * however many are kept. For the store's thread alone.
 */
final class Series {
    private static final int MOST_ATTEMPTS = 8;

    final CounterRow row;
    final LocalDateTime period;

    /** The calls that this round serves. With none, the series is only checked, and a new period is left unopened. */
    final List<Call> calls = new ArrayList<>();

    private final SerialRows rows;
    private final String key;
    private Shared shared;
    private SeriesLog log;
    private boolean open;
    private boolean refused;
    private long skipped;
    private long amount;

    /**
     * What holds for every key of a period.
     *
     * @param skipped what recoveries have added to each number
     * @param floor the least value of each row, from an operator's largest ID; or 0
     * @param planned the value at which the last recovery left the row of a pattern with no key; or 0
     * @param reached a value that the use note shows the row of a pattern with no key or date to have had; or 0
     */
    record Shared(long skipped, long floor, long planned, long reached, LocalDateTime deletedBefore) {}

    Series(SerialRows rows, String key, LocalDateTime period, Shared shared) {
        this.rows = rows;
        this.key = key;
        this.period = period;
        this.shared = shared;
        row = rows.series(key, period);
        log = new SeriesLog(rows, key, period);
        skipped = shared.skipped;
    }

    /** Readies it for a round. */
    void prepare(Shared now, boolean recheck) {
        shared = now;
        calls.clear();
        refused = false;
        open &= !recheck && !row.hasNews();
    }

    static void readLogs(Batch<Series> all) {
        all.where(series -> !series.open && !series.rows.hasOneRow())
                .ask(
                        series -> series.log.recordKey(),
                        BatchStore::readRecords,
                        (series, text) -> series.log = series.log.found(text));
    }

    /**
     * If nothing shows that the series has had a row, tries to create that with the calls' numbers already taken, and to log it,
     * in one commit. That comes to the same as {@link #open} and an addition, which take three. Returns the row's value, or empty
     * if nothing was written.
     */
    OptionalLong openAsNew() {
        if (!needsLogging()
                || row.seen() > 0
                || row.found().isPresent()
                || shared.planned > 0
                || period.isBefore(shared.deletedBefore)
                || log.showsRow()
                || !examine()) {
            return OptionalLong.empty();
        }
        amount = calls.stream().mapToLong(Call::missing).sum();
        long first = Math.max(rows.first(period), shared.floor);
        return amount > 0 && first + amount <= ceiling() && row.createWith(first, amount, logWrite())
                ? OptionalLong.of(first + amount)
                : OptionalLong.empty();
    }

    /** The row's value once the pattern's last number has been taken. */
    private long ceiling() {
        return rows.settings.pattern().largest() + 1 - skipped;
    }

    /** Makes sure of each series' row, and refuses one that was deleted. The logs must have been read. */
    static void open(Batch<Series> all) {
        Batch<Series> opening = all.where(series -> !series.open);
        CounterRow.read(opening, series -> series.row);
        CounterRow.create(
                opening.where(Series::examine),
                series -> series.row,
                series -> series.rows.first(series.period),
                series -> series.rows.recovery.fence());
        Batch<Series> logging = opening.where(Series::needsLogging);
        for (int attempt = 0; attempt < MOST_ATTEMPTS && !logging.isEmpty(); attempt++) {
            logging.ask(
                    Series::logWrite,
                    BatchStore::writeRecords,
                    (series, stands) -> series.log = series.log.found(stands));
            logging = logging.where(Series::needsLogging);
        }
        logging.each(series -> {
            throw LookAgain.afterLostRaces();
        });
    }

    /** Judges the row that was just read. Returns whether it must be created. */
    private boolean examine() {
        boolean missing = row.found().isEmpty();
        if (row.hasNews()) {
            row.follow(shared.planned, shared.skipped - skipped);
            row.expectAtLeast(shared.reached);
            skipped = shared.skipped;
        }

        if (log.showsCleaning() || (missing && period.isBefore(shared.deletedBefore))) {
            refuse(new UidFatalException("The clock puts " + rows.context.name() + " in the period of " + period
                    + ", whose counter has been cleaned up. Correct the clock; if it is right, run "
                    + rows.context.name().command("recover", "--largest-id N") + "."));
            return false;
        }
        boolean wasThere = log.showsRow() || shared.planned > 0 || row.isConfirmed();
        // A missing row is created if it is new, or if an operator has given a floor from which it may go on.
        // Otherwise it is left missing, and the write that follows shows whether it has really gone.
        return missing && !calls.isEmpty() && (!wasThere || (shared.floor > 0 && !row.isConfirmed()));
    }

    private boolean needsLogging() {
        return !refused && !calls.isEmpty() && log.lacksRow();
    }

    /**
     * The write that adds this period to the log. It is fenced, or a replica that was promoted just now could get the log
     * entry without the row, and report a loss.
     */
    private BatchStore.RecordWrite logWrite() {
        return log.noteRow(rows.storeTime().orElse(period), rows.recovery.fence());
    }

    /** Whether it has anything to write: numbers for its calls, or a write of nothing to test a row that looks wrong. */
    boolean needsWrite() {
        if (!calls.isEmpty()) {
            long left = Math.max(0, ceiling() - Math.max(1, row.spentTo()));
            List<Call> fitting = Block.keepThoseThatFit(
                    calls, left, (wanted, rest) -> rows.settings.tooFew(rows.context.name(), wanted, rest));
            calls.clear();
            calls.addAll(fitting);
            refused |= calls.isEmpty();
        }
        amount = calls.stream().mapToLong(Call::missing).sum();
        if (refused || amount > 0) {
            return !refused;
        }
        boolean expected = row.found().isPresent() || row.seen() > 0 || shared.planned > 0 || log.showsRow();
        return expected && !row.acceptRead();
    }

    /** Whether a call wants several numbers, and so must take none if too few are left. */
    boolean mayBeRefused() {
        return amount > calls.size();
    }

    /** Makes the write, unless the period has too few numbers left for it. */
    Optional<OptionalLong> addIfRoom() {
        return row.addUpTo(shared.floor, amount, ceiling());
    }

    BatchStore.Addition addition() {
        return row.addition(shared.floor, amount);
    }

    /** Takes in the answer to its write, and returns the numbers reserved. */
    Block accept(OptionalLong sum) {
        if (sum.isEmpty() && row.seen() == 0) {
            refuse(row.damaged("has vanished"));
            return new Block(0, 0);
        }
        long first = row.accept(sum, amount) + skipped;
        open = amount > 0;
        return new Block(
                first, Math.max(0, Math.min(amount, rows.settings.pattern().largest() - first + 1)));
    }

    /** Counts the numbers that its last write reserved. */
    void count(UseTally tally) {
        tally.add(key, amount);
        tally.seriesHasGiven(row.seen() - Math.max(rows.first(period), Math.max(shared.planned, shared.floor)));
    }

    /** One key's trouble stops only that key. */
    private void refuse(UidFatalException failure) {
        if (key.isEmpty()) {
            throw failure;
        }
        refused = true;
        calls.forEach(call -> call.refuse(failure));
        calls.clear();
    }

    boolean isOpen() {
        return open;
    }

    /** Whether its key had a log when that was last read. */
    boolean hadLog() {
        return log.text().isPresent();
    }

    String key() {
        return key;
    }
}
