package io.github.uidkit.internal.backfill;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.internal.timed.LiveHistory;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The bits of an ID below its second, counted through as one run of positions: by tick within the second, then by worker
 * number, then by sequence. One counter in the store gives each position out once, whatever the second. So backfilled IDs
 * differ from each other with no record of the seconds that have been used.
 *
 * <p>All names with one layout share the counter, so their backfilled IDs differ too. The run begins at a random position and
 * wraps round, so a store that has lost the counter altogether does not give the same positions again.
 *
 * <p>These are stored formats: the counter's name {@code backfill:LAYOUT-DIGEST:LOW-HIGH}, its tag {@code NAME:SEED:SIZE}, and
 * the record {@code NAME#seed}.
 *
 * @param low the lowest worker number that it uses
 * @param seed the first position
 */
public record BackfillSpace(Layout layout, long datacenter, long low, long high, long seed) {
    private static final String PREFIX = GeneratorName.BACKFILL_PREFIX;
    private static final String SEED = "#seed";
    private static final long LARGEST_SIZE = 1L << 61;

    /** The spaces that a store has for a generator's layout and datacenter. */
    public static List<BackfillSpace> in(BatchStore store, TimedSettings settings) {
        Pattern ours = Pattern.compile(
                Pattern.quote(prefix(settings.layout(), settings.datacenter())) + "(\\d+)-(\\d+)" + SEED);
        return StoredNames.keys(store).stream()
                .map(ours::matcher)
                .filter(Matcher::matches)
                .map(
                        key -> new BackfillSpace(
                                settings.layout(),
                                settings.datacenter(),
                                Long.parseLong(key.group(1)),
                                Long.parseLong(key.group(2)),
                                store.readRecord(key.group())
                                        .flatMap(text -> StoredText.parse(text, Long::parseUnsignedLong))
                                        .filter(seed -> seed >= 0)
                                        .orElseThrow(
                                                () -> new UidFatalException(
                                                        "The record \"" + key.group()
                                                                + "\" has been edited or damaged. Put back the number that follows the name in its counter's tag."))))
                .toList();
    }

    /** Finds a space within a generator's worker range, or records a new one. Spaces never share a worker number. */
    public static BackfillSpace open(BatchStore store, Context context, TimedSettings settings) {
        if (overlapping(store, context.name(), settings).isEmpty()) {
            BackfillSpace whole = whole(settings);
            long random = (long) context.platform().random(Integer.MAX_VALUE) << 31
                    | context.platform().random(Integer.MAX_VALUE);
            store.writeRecords(List.of(new BatchStore.RecordWrite(
                    whole.name() + SEED, null, Long.toString(random % whole.size()), Fence.NONE)));
        }
        // This second look finds the seed that won, and any other range that was recorded at the same moment.
        return overlapping(store, context.name(), settings).orElseThrow(Fence.Broken::new);
    }

    /** The space of a generator's whole worker range, with no seed. */
    public static BackfillSpace whole(TimedSettings settings) {
        return new BackfillSpace(settings.layout(), settings.datacenter(), settings.low(), settings.high(), 0);
    }

    private static Optional<BackfillSpace> overlapping(BatchStore store, GeneratorName name, TimedSettings settings) {
        List<BackfillSpace> all = in(store, settings);
        List<BackfillSpace> met = all.stream()
                .filter(space -> space.meets(settings.low(), settings.high()))
                .toList();
        Optional<BackfillSpace> usable = met.stream()
                // Before numbers were set aside for SQL, the default range reached to the top. Such a space stays in
                // use.
                .filter(space ->
                        settings.low() <= space.low && (space.high <= settings.high() || !settings.rangeGiven()))
                .filter(space -> all.stream()
                                .filter(other -> other.meets(space.low, space.high))
                                .count()
                        == 1)
                .findFirst();
        if (usable.isEmpty() && !met.isEmpty()) {
            String theirs = met.get(0).low + "-" + met.get(0).high;
            throw new UidSettingsException(
                    "An earlier backfill of the layout of " + name + " has used the worker numbers " + theirs
                            + ", which overlap " + settings.low() + "-" + settings.high() + ". For this backfill, set "
                            + name.setting("worker.range") + " to " + theirs + ", or to a range outside that.");
        }
        return usable;
    }

    private static String prefix(Layout layout, long datacenter) {
        String all = layout.bits() + " " + layout.tick().toMillis() + " "
                + layout.epoch().toEpochMilli() + " " + datacenter;
        return PREFIX
                + Long.toHexString(UUID.nameUUIDFromBytes(all.getBytes(StandardCharsets.UTF_8))
                        .getLeastSignificantBits())
                + ":";
    }

    public static boolean isCounterName(String storedName) {
        return storedName.startsWith(PREFIX);
    }

    /** The settings of the counter that has a tag. Its batches are small beside the space. */
    public static CounterSettings counter(String tag) {
        long size = Long.parseLong(tag.substring(tag.lastIndexOf(':') + 1));
        int step = (int) Math.max(1, Math.min(1000, size >> 16));
        int maxStep = (int) Math.max(step, Math.min(1_000_000, size >> 8));
        return new CounterSettings(
                true, 1, -1, size, CounterSettings.DEFAULT_TABLE, tag, step, maxStep, 1, 0, false, Columns.NONE);
    }

    /** The name under which the store knows its counter. */
    public String name() {
        return prefix(layout, datacenter) + low + "-" + high;
    }

    public String tag() {
        return name() + ":" + seed + ":" + size();
    }

    private boolean meets(long from, long to) {
        return low <= to && from <= high;
    }

    long ticksPerSecond() {
        return 1000 / layout.tick().toMillis();
    }

    long positionsPerTick() {
        return (high - low + 1) << layout.bits().seqBits();
    }

    /** How many IDs it can give in all. */
    public long size() {
        return positionsPerTick() > LARGEST_SIZE / ticksPerSecond()
                ? LARGEST_SIZE
                : positionsPerTick() * ticksPerSecond();
    }

    /** Whether a backfill has reserved an ID's position, at a time and worker number that it could use. */
    public boolean hasReserved(UidParts parts, BatchStore store, Supplier<LiveHistory> history) {
        long tick = Duration.between(layout.epoch(), parts.time()).toMillis()
                / layout.tick().toMillis();
        long withinSecond = tick - Seconds.firstTick(layout, parts.time().getEpochSecond());
        if (parts.datacenter() != datacenter
                || !meets(parts.worker(), parts.worker())
                || withinSecond >= ticksPerSecond()) {
            return false;
        }
        long position = withinSecond * positionsPerTick()
                + ((parts.worker() - low) << layout.bits().seqBits())
                + parts.sequence();
        long next = store.readCounters(List.of(new BatchStore.Counter(CounterSettings.DEFAULT_TABLE, tag())))
                .get(0)
                .orElse(0);
        return Math.floorMod(position - seed, size()) + 1 < next
                && !history.get().mayHave(tick, parts.worker());
    }
}
