package io.github.uidkit.config.internal;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.config.Ordering;
import io.github.uidkit.counter.internal.CounterSettings;
import io.github.uidkit.counter.internal.SerialCounter;
import io.github.uidkit.counter.internal.SerialPattern;
import io.github.uidkit.ring.RingSettings;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.worker.WorkerIdAssigner;
import io.github.uidkit.worker.internal.TimedSettings;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One generator's checked settings. Of {@code timed}, {@code counted} and {@code pattern}, the type's own is set.
 *
 * @param stores by offset
 * @param layoutGiven whether a key sets the layout, or it is only the default
 * @param startFaults what is missing for a start, though not for reading IDs
 */
public record GeneratorSettings(
        GeneratorName name,
        GeneratorType type,
        Duration timeout,
        ZoneId zone,
        SortedMap<Integer, StoreSettings> stores,
        RingSettings ring,
        @Nullable TimedSettings timed,
        @Nullable CounterSettings counted,
        @Nullable SerialPattern pattern,
        int uuidVersion,
        boolean layoutGiven,
        List<String> startFaults) {

    /** The words by which a missing store is recognised. */
    public static final String NO_STORE = "has no store";

    private static final int STRIPES =
            Math.max(64, Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors()));

    static GeneratorSettings read(Values values, @Nullable DataSource dataSource, @Nullable WorkerIdAssigner custom) {
        int before = values.faultCount();
        GeneratorType type = values.choice(Key.TYPE, GeneratorType.CACHED, List.of(GeneratorType.values()));
        if (values.faultCount() == before) {
            refuseStrayKeys(values, type, custom != null);
        }
        Duration timeout = values.duration(Key.TIMEOUT, Duration.ofSeconds(10), Duration.ofMillis(10));
        ZoneId zone = values.read(Key.ZONE, ZoneOffset.UTC, GeneratorSettings::zone);
        TimedSettings timed = Key.Use.TIMED.covers(type) ? new TimedReader(values).read(zone, custom) : null;
        CounterSettings counted = Key.Use.COUNTED.covers(type) ? counted(values) : null;
        SerialPattern pattern = null;
        if (type == GeneratorType.SERIAL) {
            pattern = values.read(Key.PATTERN, new SerialPattern("{0}"), SerialPattern::new);
            if (!values.has(Key.PATTERN)) {
                values.fault(Key.PATTERN, "is not set. Give a serial its pattern, such as ORD{yyyyMMdd}{000000}.");
            }
        }
        before = values.faultCount();
        SortedMap<Integer, StoreSettings> stores =
                new StoreReader(values, timeout).read(counted == null ? 1 : counted.increment(), dataSource);
        if (stores.isEmpty()
                && values.faultCount() == before
                && type != GeneratorType.UUID
                && (timed == null || timed.needsStore())) {
            values.startFault(
                    "Generator " + values.name() + " " + NO_STORE
                            + ". Set uid.store.url to jdbc:..., redis://... or zookeeper://...; or to embedded, if one host issues all the IDs.");
        }
        return new GeneratorSettings(
                values.name(),
                type,
                timeout,
                zone,
                stores,
                ring(values),
                timed,
                counted,
                pattern,
                values.choice(Key.UUID_VERSION, 7, List.of(1, 4, 6, 7)),
                Stream.of(Key.LAYOUT, Key.TIME_BITS, Key.WORKER_BITS, Key.SEQ_BITS, Key.TICK, Key.EPOCH)
                        .anyMatch(values::has),
                values.startFaults());
    }

    /** Whether the generator needs a store and has none. */
    public boolean lacksStore() {
        return startFaults.stream().anyMatch(fault -> fault.contains(NO_STORE));
    }

    private static void refuseStrayKeys(Values values, GeneratorType type, boolean customAssigner) {
        values.own().forEach((key, setting) -> {
            Key.Use use = Key.find(key).map(Key::use).orElse(Key.Use.COUNTED);
            if (!use.covers(type)) {
                values.fault(setting + " does not apply to the type " + Values.words(Stream.of(type))
                        + ". Remove it, or set " + values.key(Key.TYPE) + " to one of: "
                        + Values.words(Stream.of(GeneratorType.values()).filter(use::covers)) + ".");
            }
        });
        if (customAssigner && !Key.Use.TIMED.covers(type)) {
            values.fault(Key.TYPE, "has no workers, so it takes no WorkerIdAssigner. Remove one of them.");
        }
    }

    private static ZoneId zone(String text) {
        String id = ZoneId.getAvailableZoneIds().stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElse(text.toUpperCase(Locale.ROOT));
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("is not a time zone. Write one like UTC, Asia/Shanghai or +08:00.", e);
        }
    }

    private static RingSettings ring(Values values) {
        // Baidu's buffer holds 2^boostPower ticks, and here a slot holds a tick.
        int size = values.smallNumber(Key.RING_SIZE, 1 << values.smallNumber(Key.BOOST_POWER, 5, 0, 16), 1, 1 << 16);
        if (Integer.bitCount(size) != 1) {
            values.fault(
                    Key.RING_SIZE,
                    "is not a power of two. Use " + Integer.highestOneBit(size) + " or "
                            + 2 * Integer.highestOneBit(size) + ".");
        }
        int refillPercent =
                values.smallNumber(Key.RING_REFILL_PERCENT, values.smallNumber(Key.PADDING_FACTOR, 50, 1, 100), 1, 100);
        Ordering ordering = values.choice(Key.ORDERING, Ordering.PROCESS, List.of(Ordering.values()));
        return new RingSettings(size, refillPercent, ordering == Ordering.THREAD ? STRIPES : 0);
    }

    private static CounterSettings counted(Values values) {
        int step = values.smallNumber(Key.STEP, 1000, 1, Integer.MAX_VALUE);
        String table = values.read(Key.TABLE, CounterSettings.DEFAULT_TABLE, text -> {
            if (!text.matches("([A-Za-z_]\\w{0,62}\\.)?[A-Za-z_]\\w{0,62}")) {
                throw new IllegalArgumentException(
                        "is not a plain table name. Use letters, digits and underscores, with at most a schema and a dot before them.");
            }
            return text;
        });
        String tag = values.read(Key.TAG, values.name().scope(), text -> {
            if (text.isEmpty()
                    || text.length() > 128
                    || text.chars().anyMatch(Character::isISOControl)
                    || Key.fold(text).startsWith(SerialCounter.TAG_PREFIX)) {
                throw new IllegalArgumentException(
                        "is not a tag. Use 1 to 128 printable characters that do not start with "
                                + SerialCounter.TAG_PREFIX);
            }
            return text;
        });
        int increment = values.smallNumber(Key.INCREMENT, 1, 1, 1024);
        return new CounterSettings(
                values.number(Key.START, 1, 0, Long.MAX_VALUE - increment),
                values.number(Key.MIN_ID, -1, 0, Long.MAX_VALUE),
                table,
                tag,
                step,
                values.smallNumber(Key.MAX_STEP, Math.max(step, 100_000_000), step, Integer.MAX_VALUE),
                increment);
    }
}
