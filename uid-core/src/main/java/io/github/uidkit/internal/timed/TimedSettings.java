package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The checked settings of a time-based generator.
 *
 * @param maxAhead {@link #UNLIMITED} for no limit
 * @param minId every ID must exceed this; -1 if not set
 * @param maxId no ID may exceed this; {@code Long.MAX_VALUE} if not set
 * @param low the first usable worker number; with {@code fixed}, the only one
 * @param rangeGiven whether the user set {@code worker.range}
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
        int maxPerProcess,
        Path stateDir,
        String nodeTable,
        @Nullable WorkerIdAssigner custom,
        Columns columns) {

    /** Longer than any layout lasts, yet safe to add to a time in milliseconds. */
    public static final Duration UNLIMITED = Duration.ofMillis(Long.MAX_VALUE / 4);

    /** How far ahead a fixed worker keeps its mark, beyond {@code max-ahead}. */
    public static final Duration FIXED_MARK_AHEAD = Duration.ofSeconds(3);

    /** When it runs out of ticks: at the layout's end, or at the tick that holds an ID above {@code max-id}. */
    public Instant end() {
        BitsAllocator bits = layout.bits();
        boolean cutsShort = maxId < Long.MAX_VALUE && (maxId + 1) >>> bits.totalBits() == 0;
        long tick = cutsShort ? bits.tickOf(maxId + 1) : Long.MAX_VALUE;
        long ticks = Duration.between(layout.epoch(), layout.end()).toMillis()
                / layout.tick().toMillis();
        return tick < ticks ? layout.epoch().plus(layout.tick().multipliedBy(tick)) : layout.end();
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
