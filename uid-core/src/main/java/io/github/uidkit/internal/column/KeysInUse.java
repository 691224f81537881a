package io.github.uidkit.internal.column;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.status.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a generator's key columns showed at its start, and the refusals that follow from it. Each gives its remedy. */
public final class KeysInUse {
    private static final Logger LOG = LoggerFactory.getLogger(KeysInUse.class);

    /** Where the remedy puts a column's own counter, unless the keys are already near that. It fits an INT. */
    private static final long USUAL_DIVIDE = 1_000_000_000;

    private final GeneratorName generator;
    private final long maxId;
    private final int increment;
    private final List<KeyColumn> columns = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    KeysInUse(KeyColumns.Issuer issuer) {
        generator = issuer.context().name();
        maxId = issuer.maxId();
        increment = issuer.increment();
    }

    void add(KeyColumn column) {
        columns.add(column);
        findings.add(Finding.ok(
                "column",
                column.name()
                        + (column.largest() < 0 ? " has no IDs yet." : " has IDs up to " + column.largest() + ".")));
    }

    void addAll(KeysInUse other) {
        columns.addAll(other.columns);
        findings.addAll(other.findings);
    }

    void unread(ColumnName name, String why) {
        LOG.info("Generator {} starts without a look at {}: {}", generator, name, why);
        findings.add(Finding.warn(
                "column",
                name + " was not looked at: " + why + ".",
                "If the table exists, check its name in " + generator.key("column") + ", and grant SELECT on it."));
    }

    /** For {@code uid check}: a line for each column. */
    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /**
     * For a store that ends with its process, and so is new at every start: the lowest number that is clear of every key, with room
     * for the rows that a column numbers itself. Such a store has no earlier release beside it, so those columns are then no
     * reason to refuse.
     */
    public long stepOver() {
        long clear = 0;
        for (KeyColumn column : columns) {
            long pastOwnCounter = column.ownCounter()
                    .map(KeyColumn.OwnCounter::next)
                    .filter(next -> next <= maxId / 4)
                    .map(KeysInUse::startAfter)
                    .orElse(0L);
            clear = Math.max(clear, Math.max(pastOwnCounter, Math.min(column.largest(), Long.MAX_VALUE - 1) + 1));
        }
        columns.replaceAll(KeyColumn::withoutOwnCounter);
        return clear;
    }

    /** Refuses a counter that would give this number next. With stepped stores, only keys of its own offset count. */
    public void requireBelow(long next) {
        // The column's own counter comes first, since its remedy sets the start too.
        columns.forEach(column -> requireApartFromOwnCounter(column, next));
        long largest = columns.stream().mapToLong(KeyColumn::largest).max().orElse(-1);
        for (KeyColumn column : columns) {
            if (column.topKeys().stream().anyMatch(key -> key >= next && (key - next) % increment == 0)) {
                throw new UidSettingsException("Generator " + generator + " would give " + next + " next, but "
                        + column.name() + " has IDs up to "
                        + column.largest() + ", so it would issue IDs that exist. Set " + generator.key("start") + "="
                        + (largest + 1)
                        + " or more. If the generator was renamed, set " + generator.key("stored-name")
                        + " to its old name instead; if its store was changed, change that back and use `uid move`;"
                        + " if other programs fill the IDs above some number, set " + generator.key("max-id")
                        + " to that number.");
            }
            requireRoom(column, next, "Widen the column.");
        }
    }

    /**
     * Refuses a time-based generator.
     *
     * @param lowest the lowest ID that it can give now
     * @param accountedFor whether a key above that may be one of its own, or of a process with the same layout
     */
    public void requireOlderThan(long lowest, LongPredicate accountedFor) {
        for (KeyColumn column : columns) {
            requireRoom(
                    column,
                    lowest,
                    "Make the column a BIGINT, or set " + generator.key("type") + "=segment for small numbers.");
            if (column.largest() >= lowest && !accountedFor.test(column.largest())) {
                throw new UidSettingsException(column.name() + " has the ID " + column.largest() + ", which "
                        + generator + " did not make. Its own IDs are now at "
                        + lowest
                        + ", so new rows would sort first, and later reach the old IDs. Run `uid plan --largest-id "
                        + column.largest()
                        + "` for a layout that starts above them, or set " + generator.key("layout")
                        + " to the one that made them, as docs/migrating.md shows."
                        + " If this host's clock is behind, correct it.");
            }
            requireApartFromOwnCounter(column, lowest);
        }
    }

    private void requireRoom(KeyColumn column, long next, String remedy) {
        if (next > column.capacity() && next <= maxId) {
            throw new UidSettingsException(column.name() + " has the type " + column.type() + ", which holds at most "
                    + column.capacity() + ", but the next ID of " + generator + " is about " + next
                    + ". Every insert would fail. " + remedy);
        }
    }

    /** Older programs go on taking keys from the column's own counter during a deploy, so the two must not meet. */
    private void requireApartFromOwnCounter(KeyColumn column, long next) {
        KeyColumn.OwnCounter own = column.ownCounter().orElse(null);
        if (own == null
                || own.next() > maxId
                || (!own.followsInserts() && next - own.next() >= roomAfter(own.next()))) {
            return;
        }
        long start = startAfter(own.next());
        long divide = Math.max(USUAL_DIVIDE, roundedUp(Math.min(start, Long.MAX_VALUE / 200) * 100));
        throw new UidSettingsException(column.name() + " still numbers its own rows, and gives " + own.next()
                + " next. A program that inserts without an ID, such as"
                + " the last release during a deploy, would take IDs of " + generator
                + ". While such programs run, divide the numbers: run `"
                + own.move().replace("%d", Long.toString(divide)) + "`, and set " + generator.key("type") + "=segment, "
                + generator.key("start") + "=" + start + " and "
                + generator.key("max-id") + "=" + (divide - 1) + ". Once none runs, take "
                + (own.followsInserts() ? "AUTO_INCREMENT" : "the default or identity") + " off the column.");
    }

    private static long startAfter(long ownNext) {
        return roundedUp(ownNext + roomAfter(ownNext));
    }

    /** How many keys older programs may still take from a counter that stands at a value, before they are all stopped. */
    private static long roomAfter(long next) {
        return next / 10 + 100;
    }

    /** The next number that has one digit before its zeros. */
    private static long roundedUp(long number) {
        long unit = Long.parseLong("1"
                + "0".repeat(Long.toString(Math.max(1, number)).length() - 1));
        return (number + unit - 1) / unit * unit;
    }
}
