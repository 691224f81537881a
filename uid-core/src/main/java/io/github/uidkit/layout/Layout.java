package io.github.uidkit.layout;

import io.github.uidkit.error.UidSettingsException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;

/**
 * Everything needed to read a time-based ID. A layout works alone, with no store.
 *
 * @param tick the unit of the time field: whole milliseconds, from 1 ms to 1 s
 * @param epoch when tick 0 starts
 * @param zone the zone in which {@link #parseUID} shows times; it has no effect on IDs
 */
public record Layout(BitsAllocator bits, Duration tick, Instant epoch, ZoneId zone) {
    /** 31/0/12/20 in seconds from 2026: lasts to 2094, with 4,096 workers of 1,048,576 IDs a second. */
    public static final Layout DEFAULT = preset(31, 12, 20, 1000, "2026-01-01T00:00:00Z");

    /** 31/0/6/16 in seconds from 2026: 53 bits, which a JavaScript number holds exactly. */
    public static final Layout JS_SAFE = preset(31, 6, 16, 1000, "2026-01-01T00:00:00Z");

    /** 41/0/10/12 in milliseconds: Twitter's Snowflake, as Leaf, Hutool and MyBatis-Plus also use it. */
    public static final Layout TWITTER = preset(41, 10, 12, 1, "2010-11-04T01:42:54.657Z");

    /** 41/0/10/12 in milliseconds from 2020: a TSID with 1,024 nodes, until those turn negative in 2089. */
    public static final Layout TSID = preset(41, 10, 12, 1, "2020-01-01T00:00:00Z");

    /** 28/0/22/13 in seconds: Baidu UidGenerator's defaults, which ran out on 2024-11-20 and so only parse. */
    public static final Layout BAIDU = preset(28, 22, 13, 1000, "2016-05-19T16:00:00Z");

    /** Very wide time fields end here, 73 million years on, so that sums of milliseconds cannot overflow. */
    private static final long LONGEST_LIFE_MILLIS = Long.MAX_VALUE / 4;

    /** How long after its tick has ended an ID may still be issued. */
    private static final Duration LATE = Duration.ofMillis(100);

    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    /** Refuses a tick or an epoch that is out of bounds. */
    public Layout {
        Objects.requireNonNull(bits, "bits");
        Objects.requireNonNull(zone, "zone");
        if (tick.compareTo(Duration.ofMillis(1)) < 0
                || tick.compareTo(Duration.ofSeconds(1)) > 0
                || !tick.equals(tick.truncatedTo(ChronoUnit.MILLIS))) {
            throw new UidSettingsException(
                    "The tick " + tick + " is out of bounds. Use whole milliseconds from 1ms to 1s.");
        }
        if (epoch.isBefore(Instant.parse("0001-01-01T00:00:00Z"))
                || epoch.isAfter(Instant.parse("9999-12-31T00:00:00Z"))
                || !epoch.equals(epoch.truncatedTo(ChronoUnit.MILLIS))) {
            throw new UidSettingsException(
                    "The epoch " + epoch + " is out of bounds. Use whole milliseconds in the years 1 to 9999.");
        }
    }

    private static Layout preset(int timeBits, int workerBits, int seqBits, int tickMillis, String epoch) {
        return new Layout(
                new BitsAllocator(timeBits, 0, workerBits, seqBits),
                Duration.ofMillis(tickMillis),
                Instant.parse(epoch),
                ZoneOffset.UTC);
    }

    /** The same layout, showing times in another zone. */
    public Layout withZone(ZoneId other) {
        return new Layout(bits, tick, epoch, other);
    }

    /** The first instant that the time field cannot hold. */
    public Instant end() {
        return startOf(lastTick() + 1);
    }

    /**
     * Whether negative numbers are read as IDs, with the sign as one more bit of time. That is so for Baidu UidGenerator's 28 bits of
     * seconds, which last under nine years: its cached generator goes on past their end. UidKit never issues such an ID.
     */
    public boolean readsNegativeIds() {
        return bits.timeBits() == BAIDU.bits.timeBits()
                && bits.timeBits() + bits.workerBits() + bits.seqBits() == Long.SIZE - 1
                && tick.equals(BAIDU.tick);
    }

    /**
     * Takes an ID apart.
     *
     * @throws IllegalArgumentException if the number is too wide for this layout, or negative and not {@linkplain #readsNegativeIds read}
     */
    public UidParts decode(long uid) {
        if (uid < 0 ? !readsNegativeIds() : bits.tickOf(uid) > lastTick()) {
            throw new IllegalArgumentException(uid + " is not an ID of the layout " + bits
                    + ", whose IDs run from 0 to " + highestOf(lastTick()) + ". Check the number and the layout.");
        }
        long tickNumber = uid >>> (bits.totalBits() - bits.timeBits());
        return new UidParts(startOf(tickNumber), bits.datacenterOf(uid), bits.workerOf(uid), bits.sequenceOf(uid));
    }

    /**
     * Describes an ID in the JSON that Baidu UidGenerator's callers read: the strings {@code UID}, {@code timestamp},
     * {@code workerId} (datacenter and worker as one number) and {@code sequence}.
     *
     * @throws IllegalArgumentException if {@link #decode} refuses the number
     */
    public String parseUID(long uid) {
        UidParts parts = decode(uid);
        String timestamp =
                (tick.toMillis() < 1000 ? MILLIS : SECONDS).format(parts.time().atZone(zone));
        long workerId = parts.datacenter() << bits.workerBits() | parts.worker();
        return "{\"UID\":\"" + uid + "\",\"timestamp\":\"" + timestamp + "\",\"workerId\":\"" + workerId
                + "\",\"sequence\":\"" + parts.sequence() + "\"}";
    }

    /**
     * The IDs whose own time lies in a span, both ends included.
     *
     * @throws IllegalArgumentException if the span runs backwards or lies wholly outside the layout's life
     */
    public UidRange range(Instant from, Instant to) {
        requireForwards(from, to);
        if (to.isBefore(epoch) || !from.isBefore(end())) {
            throw new IllegalArgumentException("No ID has a time from " + from + " to " + to
                    + ". Give a span that meets the layout's life, " + epoch + " to " + end() + ".");
        }
        return new UidRange(bits.allocate(nearestTick(from), 0, 0, 0), highestOf(nearestTick(to)));
    }

    /**
     * The IDs that calls made during a span can have returned: {@link #range(Instant, Instant)}, widened by how late
     * and how early an ID may be issued.
     *
     * @param maxAhead the generator's {@code uid.max-ahead}
     */
    public UidRange range(Instant from, Instant to, Duration maxAhead) {
        requireForwards(from, to);
        Duration lifeLeft = Duration.ofSeconds(end().getEpochSecond() - to.getEpochSecond() + 1);
        return range(
                from.minus(tick).minus(LATE), lifeLeft.compareTo(maxAhead) > 0 ? to.plus(maxAhead) : latest(to, end()));
    }

    /**
     * The lowest ID whose time is not before an instant. Every lower ID has an earlier time, so the values for successive
     * instants are bounds that meet without overlap, as a table's partitions need.
     *
     * @throws IllegalArgumentException if the layout has run out by then
     */
    public long firstIdAt(Instant time) {
        if (time.isAfter(startOf(lastTick()))) {
            throw new IllegalArgumentException(
                    "No ID has a time from " + time + " on: the layout ends at " + end() + ". Give an earlier time.");
        }
        long nearest = nearestTick(time);
        return bits.allocate(startOf(nearest).isBefore(time) ? nearest + 1 : nearest, 0, 0, 0);
    }

    /** Widths, tick and epoch, such as {@code 31/0/12/20, tick 1000ms, epoch 2026-01-01T00:00:00Z}. */
    @Override
    public String toString() {
        return bits + ", tick " + tick.toMillis() + "ms, epoch " + epoch;
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }

    private static void requireForwards(Instant from, Instant to) {
        if (to.isBefore(from)) {
            throw new IllegalArgumentException(
                    "The span from " + from + " to " + to + " runs backwards. Put the earlier time first.");
        }
    }

    private long nearestTick(Instant time) {
        return time.isBefore(end())
                ? (latest(time, epoch).toEpochMilli() - epoch.toEpochMilli()) / tick.toMillis()
                : lastTick();
    }

    private long highestOf(long tickNumber) {
        return bits.allocate(tickNumber, bits.maxDatacenter(), bits.maxWorker(), bits.maxSequence()) | bits.maxShard();
    }

    private long lastTick() {
        return Math.min(bits.maxTick(), LONGEST_LIFE_MILLIS / tick.toMillis());
    }

    private Instant startOf(long tickNumber) {
        return epoch.plusMillis(tickNumber * tick.toMillis());
    }
}
