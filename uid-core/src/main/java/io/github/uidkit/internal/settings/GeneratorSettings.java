package io.github.uidkit.internal.settings;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.config.Ordering;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.issue.RingSettings;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.WhenEmptied;
import io.github.uidkit.internal.secret.AesPublicIds;
import io.github.uidkit.internal.secret.Secret;
import io.github.uidkit.internal.serial.SerialSettings;
import io.github.uidkit.internal.timed.ShardedGenerator;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.unstable.GeneratorInfo;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One generator's checked settings. Of {@code timed}, {@code counted} and {@code serial}, the type's own is set.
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
        AfterFailover afterFailover,
        WhenEmptied whenEmptied,
        RingSettings ring,
        @Nullable TimedSettings timed,
        @Nullable CounterSettings counted,
        @Nullable SerialSettings serial,
        int uuidVersion,
        @Nullable Secret secret,
        String publicPrefix,
        boolean layoutGiven,
        List<String> startFaults) {

    private static final int THREAD_CELLS =
            Math.max(256, Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors()));

    static GeneratorSettings read(
            Values values,
            @Nullable DataSource dataSource,
            @Nullable WorkerIdAssigner custom,
            Set<String> storedNames) {
        int before = values.faultCount();
        GeneratorType type = values.choice(SettingName.TYPE, GeneratorType.CACHED, List.of(GeneratorType.values()));
        if (values.faultCount() == before) {
            refuseStrayKeys(values, type, custom != null);
        }
        Duration timeout = values.duration(SettingName.TIMEOUT, Duration.ofSeconds(10), Duration.ofMillis(10));
        ZoneId zone = values.read(SettingName.ZONE, ZoneOffset.UTC, GeneratorSettings::zone);
        boolean ownStore = values.has(SettingName.STORE_URL)
                || values.own().keySet().stream().anyMatch(key -> key.startsWith("stores."));
        boolean storeless = custom != null
                || SettingName.fold(values.text(SettingName.WORKER_ASSIGNER)).equals("fixed");
        Columns columns = values.columns(ownStore || storeless ? dataSource : null);
        TimedSettings timed =
                SettingName.Use.TIMED.covers(type) ? new TimedReader(values).read(zone, custom, columns) : null;
        CounterSettings counted = SettingName.Use.COUNTED.covers(type)
                ? CounterReader.counted(values, type == GeneratorType.SEGMENT, columns)
                : null;
        Secret secret = values.has(SettingName.SECRET)
                ? values.read(SettingName.SECRET, Secret.parse("0".repeat(32)), Secret::parse)
                : null;
        SerialSettings serial =
                type == GeneratorType.SERIAL ? CounterReader.serial(values, zone, secret, storedNames, columns) : null;
        before = values.faultCount();
        SortedMap<Integer, StoreSettings> stores =
                new StoreReader(values, timeout).read(counted == null ? 1 : counted.increment(), dataSource);
        if (stores.isEmpty()
                && values.faultCount() == before
                && type != GeneratorType.UUID
                && (timed == null || timed.needsStore())) {
            values.startFault(
                    "Generator " + values.name()
                            + " has no store. Set uid.store.url to jdbc:..., redis://... or zookeeper://...; or to embedded, if one host issues all the IDs.");
        }
        return new GeneratorSettings(
                values.name(),
                type,
                timeout,
                zone,
                stores,
                values.choice(SettingName.STORE_AFTER_FAILOVER, AfterFailover.RECOVER, List.of(AfterFailover.values())),
                values.choice(
                        SettingName.STORE_WHEN_EMPTIED,
                        WhenEmptied.BY_STORE,
                        List.of(WhenEmptied.WAIT, WhenEmptied.REBUILD)),
                ring(values),
                timed,
                counted,
                serial,
                values.choice(SettingName.UUID_VERSION, 7, List.of(1, 4, 6, 7)),
                secret,
                values.read(SettingName.PUBLIC_PREFIX, "", GeneratorSettings::prefix),
                Stream.of(
                                SettingName.LAYOUT,
                                SettingName.TIME_BITS,
                                SettingName.WORKER_BITS,
                                SettingName.SEQ_BITS,
                                SettingName.TICK,
                                SettingName.EPOCH)
                        .anyMatch(values::has),
                values.startFaults());
    }

    public boolean needsStore() {
        return type != GeneratorType.UUID && (timed == null || timed.needsStore());
    }

    /** Whether the generator needs a store and has none. */
    public boolean lacksStore() {
        return needsStore() && stores.isEmpty();
    }

    /** Whether all that it stores dies with its {@code Uids}. */
    public boolean isInMemory() {
        return !stores.isEmpty()
                && stores.values().stream().allMatch(store -> store.url().equalsIgnoreCase("memory"));
    }

    /** The store of a generator that has only one. */
    public StoreSettings store() {
        return Objects.requireNonNull(stores.get(stores.firstKey()));
    }

    /** Refuses a call that is for other types. */
    public GeneratorSettings require(Set<GeneratorType> types, String method) {
        if (!types.contains(type)) {
            throw new UidSettingsException(
                    "Generator " + name + " has the type " + Values.words(Stream.of(type)) + ", but " + method
                            + " is for: " + Values.words(types.stream().sorted())
                            + ". Use the call for its type, or change " + name.setting("type") + ".");
        }
        return this;
    }

    /** A counter's settings under another name, on an existing row. */
    public GeneratorSettings onRow(GeneratorName other, String table, String tag) {
        return new GeneratorSettings(
                other,
                type,
                timeout,
                zone,
                stores,
                afterFailover,
                whenEmptied,
                ring,
                timed,
                Objects.requireNonNull(counted).onRow(table, tag),
                serial,
                uuidVersion,
                secret,
                publicPrefix,
                layoutGiven,
                startFaults);
    }

    private static void refuseStrayKeys(Values values, GeneratorType type, boolean customAssigner) {
        values.own().forEach((key, setting) -> {
            SettingName.Use use = SettingName.find(key).map(SettingName::use).orElse(SettingName.Use.COUNTED);
            if (!use.covers(type)) {
                values.fault(setting + " does not apply to the type " + Values.words(Stream.of(type))
                        + ". Remove it, or set " + values.key(SettingName.TYPE) + " to one of: "
                        + Values.words(Stream.of(GeneratorType.values()).filter(use::covers)) + ".");
            }
        });
        if (customAssigner && !SettingName.Use.TIMED.covers(type)) {
            values.fault(SettingName.TYPE, "has no workers, so it takes no WorkerIdAssigner. Remove one of them.");
        }
    }

    private static String prefix(String text) {
        if (!text.matches("[\\w-]{0,32}")) {
            throw new IllegalArgumentException(
                    "is not a prefix. Use at most 32 ASCII letters, digits, dashes and underscores, as in ord_.");
        }
        return text;
    }

    /** Whether each call must give a key: a shard's, or a series'. */
    public boolean takesKey() {
        return (serial != null && serial.pattern().keyed())
                || (timed != null && timed.layout().bits().shardBits() > 0);
    }

    /** Refuses a key that does not suit the generator. One that takes none takes only the empty one. */
    public void requireKey(String key) {
        if (serial != null) {
            serial.pattern().requireKey(key);
        } else if (takesKey()) {
            ShardedGenerator.parseKey(name, key);
        } else if (!key.isEmpty()) {
            throw new IllegalArgumentException("Generator " + name
                    + " is no serial and has no shard-bits, so it takes no key. Leave the key out.");
        }
    }

    public GeneratorInfo describe() {
        return new GeneratorInfo(
                type,
                zone,
                takesKey(),
                serial != null && serial.gapFree(),
                secret != null,
                Optional.ofNullable(serial).map(given -> given.pattern().toString()),
                timed != null ? timed.minId() : counted != null ? counted.minId() : -1,
                layoutGiven,
                serial != null ? serial.start() : counted != null ? counted.start() : 0,
                timed != null && timed.custom() == null && timed.assigner() == Assigner.FIXED ? timed.low() : -1);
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
        int size = values.smallNumber(
                SettingName.RING_SIZE, 1 << values.smallNumber(SettingName.BOOST_POWER, 5, 0, 16), 1, 1 << 16);
        if (Integer.bitCount(size) != 1) {
            values.fault(
                    SettingName.RING_SIZE,
                    "is not a power of two. Use " + Integer.highestOneBit(size) + " or "
                            + 2 * Integer.highestOneBit(size) + ".");
        }
        int refillPercent = values.smallNumber(
                SettingName.RING_REFILL_PERCENT, values.smallNumber(SettingName.PADDING_FACTOR, 50, 1, 100), 1, 100);
        Ordering ordering = values.choice(SettingName.ORDERING, Ordering.PROCESS, List.of(Ordering.values()));
        return new RingSettings(size, refillPercent, ordering == Ordering.THREAD ? THREAD_CELLS : 0);
    }

    /** A new converter of public IDs for this name. Making one costs an HMAC, so callers keep it. */
    public PublicIds publicIds() {
        if (secret == null) {
            throw new UidSettingsException(
                    "Generator " + name + " has no secret, which public IDs need. " + Secret.REMEDY);
        }
        return new AesPublicIds(secret, name, publicPrefix);
    }
}
