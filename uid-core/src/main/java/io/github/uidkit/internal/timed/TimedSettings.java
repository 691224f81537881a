package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.sql.SqlIds;
import io.github.uidkit.internal.sql.SqlWorkers;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The checked settings of a time-based generator.
 *
 * @param maxAhead {@link #UNLIMITED} for no limit
 * @param minId every ID must exceed this; -1 if not set
 * @param maxId no ID may exceed this; {@code Long.MAX_VALUE} if not set
 * @param low the first usable worker number; with {@code fixed}, the only one
 * @param rangeGiven whether the user set {@code worker.range}
 * @param processWorkers the numbers that any process with these settings may have, whatever its {@code worker.id}
 * @param custom the user's own assigner, which takes the store's place
 * @param nodeTable the name of Baidu's table; empty if it is not set
 */
public record TimedSettings(
        Layout layout,
        Duration maxAhead,
        long minId,
        long maxId,
        long datacenter,
        Assigner assigner,
        Duration lease,
        long low,
        long high,
        boolean rangeGiven,
        SqlWorkers processWorkers,
        int maxPerProcess,
        Path stateDir,
        String nodeTable,
        @Nullable WorkerIdAssigner custom,
        Columns columns) {

    /** Longer than any layout lasts, yet safe to add to a time in milliseconds. */
    public static final Duration UNLIMITED = Duration.ofMillis(Long.MAX_VALUE / 4);

    /** How far ahead a fixed worker keeps its mark, beyond {@code max-ahead}. */
    public static final Duration FIXED_MARK_AHEAD = Duration.ofSeconds(3);

    /** A database whose clock was set in the wrong zone is ahead by less than this. */
    private static final Duration DATABASE_CLOCK_AHEAD = Duration.ofDays(1);

    /** When it runs out of ticks: at the layout's end, or at the tick that holds an ID above {@code max-id}. */
    public Instant end() {
        BitsAllocator bits = layout.bits();
        boolean cutsShort = maxId < Long.MAX_VALUE && (maxId + 1) >>> bits.totalBits() == 0;
        long tick = cutsShort ? bits.tickOf(maxId + 1) : Long.MAX_VALUE;
        long ticks = Duration.between(layout.epoch(), layout.end()).toMillis()
                / layout.tick().toMillis();
        return tick < ticks ? layout.epoch().plus(layout.tick().multipliedBy(tick)) : layout.end();
    }

    /** The numbers that are set aside for SQL, unless processes may have some of them. */
    public Optional<SqlWorkers> sqlWorkers() {
        return SqlWorkers.setAside(layout.bits()).filter(span -> !span.meets(processWorkers));
    }

    /** Whether an ID has a worker number that is set aside for SQL, and a time that a database's clock can have shown by now. */
    public boolean looksMadeInSql(UidParts parts, long nowMillis) {
        return layout.bits().shardBits() == 0
                && sqlWorkers().filter(span -> span.has(parts.worker())).isPresent()
                && parts.time().isBefore(Instant.ofEpochMilli(nowMillis).plus(DATABASE_CLOCK_AHEAD));
    }

    /**
     * The SQL that makes this generator's IDs.
     *
     * @param chosen null for the numbers that are set aside
     * @throws IllegalArgumentException if such IDs could equal those of a process
     */
    public SqlIds sqlIds(GeneratorName name, @Nullable SqlWorkers chosen) {
        Optional<SqlWorkers> setAside = SqlWorkers.setAside(layout.bits());
        SqlWorkers workers = chosen != null
                ? chosen
                : setAside.orElseThrow(() -> new IllegalArgumentException("The layout of " + name
                        + " has fewer than 64 worker numbers, so none are set aside for SQL. Leave some out of "
                        + name.setting("worker.range") + " in every process, and give those with --workers."));
        if (workers.meets(processWorkers)) {
            throw new IllegalArgumentException("The processes of " + name + " may have the worker numbers "
                    + processWorkers + ", so SQL with " + workers + " could repeat their IDs. Set "
                    + name.setting("worker.range")
                    + " to leave those out in every process, or give --workers numbers that no process has.");
        }
        return new SqlIds(name, layout, datacenter, workers, minId, end());
    }

    public long workerCount() {
        return high - low + 1;
    }

    WorkerSpan range() {
        return new WorkerSpan(low, high);
    }

    public boolean needsStore() {
        return custom == null && assigner != Assigner.FIXED;
    }

    void requireInRange(GeneratorName name, long worker, String source, String remedy) {
        if (worker < low || worker > high) {
            throw new UidSettingsException(source + worker + ", but " + name + " can use only " + low + " to " + high
                    + " (" + layout.bits().workerBits() + " worker bits). " + remedy);
        }
    }

    BatchStore.Pool pool(GeneratorName name) {
        return new BatchStore.Pool(name.scope(), datacenter);
    }

    /** What the first use of a name records. This is a stored format: do not reword it. */
    public String terms() {
        return "time-based; bits " + layout.bits() + "; tick "
                + layout.tick().toMillis()
                + "ms; epoch " + layout.epoch() + "; assigner "
                + assigner.name().toLowerCase(Locale.ROOT);
    }
}
