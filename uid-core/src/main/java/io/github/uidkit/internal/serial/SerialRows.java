package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.LeftOut;
import io.github.uidkit.internal.counter.CounterRow;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Ledger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Maps a serial's keys and periods to rows, and knows what holds for a whole period. For the store's thread alone.
 *
 * <p>The tags are a stored format. A series' is {@code serial:NAME}, then {@code :PERIOD} if dated, then {@code :KEY} if
 * keyed. Three kinds of row hold for every key of a period: {@code serial:NAME:skip:PERIOD} is added to each number,
 * {@code :floor:PERIOD} is the least value of each row, and {@code :before:PERIOD} says that earlier rows are deleted.
 */
final class SerialRows {
    static final String SKIP = "skip:";
    static final String FLOOR = "floor:";
    static final String BEFORE = "before:";

    final Context context;
    final SerialSettings settings;
    final StoreLoop loop;
    final Recovery recovery;

    final LeftOut leftOut = new LeftOut();

    /** At a first use: the store's other serials that have this one's pattern, and that the settings do not name. */
    final Map<String, StoredTerms.Serial> namesakes = new TreeMap<>();

    private Origin origin = new Origin(LocalDateTime.MIN, 1, LocalDateTime.MIN);

    /** When {@code start} was last raised, and to what. */
    private Origin raised = origin;

    /**
     * How a name began. Its text is a stored format.
     *
     * @param period this period, and any that a slower clock opens, begins at {@code start}; the least there is for 0.1.0
     * @param floor 0.1.0 had deleted the rows of earlier periods
     */
    private record Origin(LocalDateTime period, long start, LocalDateTime floor) {
        static Origin parse(String text) {
            String[] words = text.split(" ", -1);
            return new Origin(LocalDateTime.parse(words[0]), Long.parseLong(words[1]), LocalDateTime.parse(words[2]));
        }

        String text() {
            return period + " " + start + " " + floor;
        }
    }

    SerialRows(Context context, SerialSettings settings, StoreLoop loop, Recovery recovery) {
        this.context = context;
        this.settings = settings;
        this.loop = loop;
        this.recovery = recovery;
    }

    /** Records how each name begins. A serial with one row gets that now, so that a missing one always means a loss. */
    static void firstUse(Batch<SerialRows> fresh) {
        fresh.ask(
                rows -> rows.originWrite(
                        new Origin(
                                rows.settings.periodAt(rows.context.platform().millis()),
                                rows.settings.start(),
                                LocalDateTime.MIN),
                        Fence.NONE),
                BatchStore::writeRecords,
                SerialRows::note);
        CounterRow.create(
                fresh.where(SerialRows::hasOneRow),
                rows -> rows.series("", LocalDateTime.MIN),
                rows -> rows.origin.start,
                rows -> Fence.NONE);
    }

    static void readOrigins(Batch<SerialRows> all) {
        all.ask(
                SerialRows::originKey,
                BatchStore::readRecords,
                (rows, text) -> rows.note(text.isPresent() ? text : rows.adoptFromFirstRelease()));
    }

    private Optional<String> adoptFromFirstRelease() {
        return loop.store()
                .writeRecords(
                        List.of(originWrite(new Origin(LocalDateTime.MIN, 1, readDeletedBefore()), recovery.fence())))
                .get(0);
    }

    private Origin parse(String key, String text) {
        return StoredText.parse(text, Origin::parse)
                .orElseThrow(() -> StoredText.unreadable(key, loop, context.name()));
    }

    /** Replaces the records of how the name began, if they cannot be read, by ones that repeat no number. */
    void mendOrigin() {
        for (String key : List.of(originKey(), raisedKey())) {
            loop.store()
                    .readRecord(key)
                    .filter(text -> StoredText.parse(text, Origin::parse).isEmpty())
                    .ifPresent(text -> {
                        Origin anew = new Origin(LocalDateTime.MIN, 1, readDeletedBefore());
                        loop.store()
                                .writeRecords(List.of(new BatchStore.RecordWrite(key, text, anew.text(), Fence.NONE)));
                    });
        }
    }

    private String originKey() {
        return context.name().scope() + "#origin";
    }

    private BatchStore.RecordWrite originWrite(Origin first, Fence fence) {
        return new BatchStore.RecordWrite(originKey(), null, first.text(), fence);
    }

    private void note(Optional<String> text) {
        origin = parse(originKey(), text.orElseThrow());
    }

    /**
     * Has the present period's numbers raised to {@code start}, if that is higher than any start that the name has had.
     * The record {@code NAME#start} keeps the highest, so that later periods begin at 1 again. Both the step that raises and
     * this method return false if they have not finished, and must be called again.
     */
    boolean applyRaisedStart(BiPredicate<LocalDateTime, Long> raise) {
        if (settings.start() <= origin.start) {
            return true;
        }
        Optional<String> applied = readRaised();
        if (settings.start() > raised.start) {
            LocalDateTime present = periodToAdvance(settings.start());
            if (!raise.test(present, settings.start())) {
                return false;
            }
            String text = new Origin(present, settings.start(), LocalDateTime.MIN).text();
            loop.store()
                    .writeRecords(List.of(
                            new BatchStore.RecordWrite(raisedKey(), applied.orElse(null), text, recovery.fence())));
        }
        return true;
    }

    private String raisedKey() {
        return context.name().scope() + "#start";
    }

    private Optional<String> readRaised() {
        Optional<String> text = loop.store().readRecord(raisedKey());
        raised = text.map(found -> parse(raisedKey(), found)).orElse(raised);
        return text;
    }

    /** Makes sure, alone, that a series' row exists, and refuses one that was deleted. */
    CounterRow open(String key, LocalDateTime period) {
        openAll(List.of(key), period);
        return series(key, period);
    }

    /** The same for several keys, which share the two commits. */
    void openAll(Collection<String> keys, LocalDateTime period) {
        List<Ledger.Opening> openings =
                keys.stream().flatMap(key -> opening(key, period).stream()).toList();
        if (!openings.isEmpty()) {
            loop.store()
                    .insertCounters(
                            openings.stream().map(Ledger.Opening::counter).toList());
            loop.store().writeRecords(openings.stream().map(Ledger.Opening::log).toList());
        }
    }

    /** What would begin a series; empty if its row exists. It only reads, and refuses a row that was deleted. */
    Optional<Ledger.Opening> opening(String key, LocalDateTime period) {
        CounterRow row = series(key, period);
        if (row.find().isPresent()) {
            return Optional.empty();
        }
        SeriesLog log = new SeriesLog(this, key, period, loop.store().readRecord(logKey(key)));
        if ((log.showsRow() || period.isBefore(deletedBefore(period)))
                && row.find().isEmpty()) {
            throw new UidFatalException(
                    row
                            + " has vanished, so it could repeat numbers. Insert it again, with the next number as its max_id.");
        }
        readStarts();
        LocalDateTime present = settings.periodAt(context.platform().millis());
        return Optional.of(new Ledger.Opening(
                new BatchStore.NewCounter(
                        row.where(),
                        Math.max(first(period), period.equals(raised.period) ? raised.start : 1),
                        1,
                        Fence.NONE),
                log.noteRow(present, Fence.NONE)));
    }

    /** The present period, in which an advance to a number takes place. Refuses a number that does not fit the pattern. */
    LocalDateTime periodToAdvance(long next) {
        if (next < 1 || next > settings.pattern().largest()) {
            throw new UidSettingsException(next + " does not fit the pattern " + settings.pattern() + ". Give 1 to "
                    + settings.pattern().largest() + ".");
        }
        return settings.showable(
                context.name(), settings.periodAt(context.platform().millis()));
    }

    /** Makes a number the next of one series, in the present period. */
    void advance(String key, long next) {
        LocalDateTime period = periodToAdvance(next);
        long skipped = whole(SKIP, period).find().orElse(0);
        long floor = whole(FLOOR, period).find().orElse(0);
        open(key, period).advance(Math.max(floor, next - skipped), skipped, next);
    }

    /** Reads how the name began and when its start was last raised. It writes nothing. */
    void readStarts() {
        readOrigin();
        readRaised();
    }

    /** The least number that a period gives because of a raised start, including one that the store has yet to be told of. */
    long leastByStart(LocalDateTime period) {
        return settings.start() > Math.max(origin.start, raised.start)
                ? settings.start()
                : period.equals(raised.period) ? raised.start : 1;
    }

    /** Reads the origin alone, and writes nothing. */
    void readOrigin() {
        loop.store().readRecord(originKey()).ifPresent(text -> origin = parse(originKey(), text));
    }

    boolean hasOneRow() {
        return !settings.pattern().dated() && !settings.pattern().keyed();
    }

    /** The period of the name's first use, or the least there is if that is not known. */
    LocalDateTime firstPeriod() {
        return origin.period;
    }

    /** The first number of a period. */
    long first(LocalDateTime period) {
        return period.isAfter(origin.period) ? 1 : origin.start;
    }

    /** The period before which rows have been deleted. Only a period that is nearly old enough for that costs a listing. */
    LocalDateTime deletedBefore(LocalDateTime period) {
        boolean recent = storeTime()
                .filter(time -> !settings.pattern()
                        .periodOf(time.minus(SerialSweep.KEEP).plusDays(2))
                        .isAfter(period))
                .isPresent();
        // A gap-free serial is never swept.
        return recent || settings.gapFree() || !settings.pattern().dated() ? origin.floor : readDeletedBefore();
    }

    /**
     * Reads the period before which rows have been deleted. A stored period that lies in the future came from a wrong clock
     * and is not believed, since no sweep can have deleted rows that had not yet been made.
     */
    LocalDateTime readDeletedBefore() {
        SerialPattern pattern = settings.pattern();
        if (!pattern.dated()) {
            return LocalDateTime.MIN;
        }
        LocalDateTime latest =
                storeTime().map(time -> pattern.endOf(pattern.periodOf(time))).orElse(LocalDateTime.MAX);
        return tags(BEFORE).all(loop.store()).stream()
                .map(tag -> LocalDateTime.parse(tag.substring(tag(BEFORE).length())))
                .map(floor -> floor.isAfter(latest) ? latest : floor)
                .max(Comparator.naturalOrder())
                .orElse(LocalDateTime.MIN);
    }

    Optional<LocalDateTime> storeTime() {
        return loop.clockMillis().stream()
                .mapToObj(millis -> LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), settings.zone()))
                .findFirst();
    }

    /** The name's tags that go on with a text. */
    Listing tags(String start) {
        return Listing.ofTags(CounterSettings.DEFAULT_TABLE, tag(start));
    }

    String tag(String rest) {
        return SerialSettings.TAG_PREFIX + context.name().scope() + ":" + rest;
    }

    /** The tags of the series that a keyed pattern has so far in a period. */
    Listing seriesOf(LocalDateTime period) {
        return tags(settings.pattern().dated() ? period + ":" : "");
    }

    /** One of the rows that hold for a whole period. */
    CounterRow whole(String kind, LocalDateTime period) {
        return row(tag(kind + period));
    }

    CounterRow series(String key, LocalDateTime period) {
        return row(SerialSettings.TAG_PREFIX
                + context.name().scope()
                + (settings.pattern().dated() ? ":" + period : "")
                + (key.isEmpty() ? "" : ":" + caseless(key)));
    }

    private CounterRow row(String tag) {
        return new CounterRow(context, loop, recovery, CounterSettings.DEFAULT_TABLE, tag, 1);
    }

    /** The key of a series' {@link PeriodLog}. */
    String logKey(String key) {
        return context.name().scope() + "/" + (key.isEmpty() ? "" : caseless(key));
    }

    /**
     * A key as it is written in a tag: in lower case, followed by a mask of which letters were capitals. A database that
     * ignores case then still tells {@code bj} from {@code BJ}.
     */
    private static String caseless(String key) {
        long capitals = IntStream.range(0, key.length())
                .filter(i -> Character.isUpperCase(key.charAt(i)))
                .mapToLong(i -> 1L << i)
                .sum();
        return key.toLowerCase(Locale.ROOT) + "." + Long.toHexString(capitals);
    }

    /** The key that {@link #caseless} wrote so. */
    static String keyOf(String written) {
        int dot = written.lastIndexOf('.');
        long capitals = Long.parseLong(written.substring(dot + 1), 16);
        StringBuilder key = new StringBuilder(written.substring(0, dot));
        IntStream.range(0, dot)
                .filter(i -> (capitals >> i & 1) == 1)
                .forEach(i -> key.setCharAt(i, Character.toUpperCase(key.charAt(i))));
        return key.toString();
    }
}
