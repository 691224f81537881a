package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.admission.Form;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.sql.SqlIds;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.worker.Assigner;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A time-based generator's IDs, as admission sees them.
 */
final class TimedIds implements Numbers.Timed {
    private static final Duration DECADES = Duration.ofDays(20 * 365);

    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final boolean nameIsNew;
    private final @Nullable StoreLoop store;

    /** By datacenter and worker number, which a run of IDs mostly shares. */
    private final Map<List<Long>, Long> marks = new HashMap<>();

    /** The store is null for a generator that has none. */
    TimedIds(Context context, TimedSettings settings, TickClock clock, boolean nameIsNew, @Nullable StoreLoop store) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.nameIsNew = nameIsNew;
        this.store = store;
    }

    /** For a name in use a value ahead is only a warning, which is not worth a scan of a text column at each start. */
    @Override
    public Form form() {
        return new Form.Numbered("", "", 0, 1, settings.maxId(), Form.Numbered.DEPTH, !nameIsNew);
    }

    @Override
    public long largest() {
        return settings.maxId();
    }

    @Override
    public List<BatchStore.Counter> rows(Set<String> keys) {
        marks.clear();
        return List.of();
    }

    @Override
    public long next(String key, Function<BatchStore.Counter, OptionalLong> rows) {
        return settings.layout().bits().allocate(Math.min(clock.wallTick(), clock.lastTick()), 0, 0, 0);
    }

    @Override
    public boolean mayMeet(long id) {
        return !isOfLayout(id) || !(isOfThePresent(id) || isFromSql(id) || (store != null && wasReserved(id, store)));
    }

    @Override
    public boolean lastsBelow(long id) {
        return !isOfLayout(id)
                || settings.layout().bits().tickOf(id)
                        > clock.tickAt(context.platform().millis() + DECADES.toMillis());
    }

    @Override
    public SqlIds sqlIds() {
        SqlIds ids = settings.sqlIds(context.name(), null);
        if (store != null
                && !nameIsNew
                && store
                        .store()
                        .readRows(
                                settings.pool(context.name()),
                                ids.workers().low(),
                                ids.workers().high())
                        .stream()
                        .anyMatch(row -> row.mark() >= clock.wallTick())) {
            throw new IllegalArgumentException(
                    "A process with an older release or another worker.range holds one of the worker numbers "
                            + ids.workers() + ". Once it has gone, "
                            + context.name().command("sql", "--dialect DATABASE --default TABLE.COLUMN")
                            + " prints a default.");
        }
        return ids;
    }

    /** One in sixteen of any foreign IDs has a worker number of SQL's, so an ID far in the future is still taken as foreign. */
    private boolean isFromSql(long id) {
        return settings.looksMadeInSql(
                settings.layout().decode(id), context.platform().millis());
    }

    /**
     * Whether an ID's time is about now. Such an ID is no reason to refuse: a process on another store, or under another name, may be
     * filling the table with the same layout.
     */
    private boolean isOfThePresent(long id) {
        long aheadMillis = settings.maxAhead().equals(TimedSettings.UNLIMITED) ? 0 : clock.aheadMillis();
        return settings.layout().bits().tickOf(id)
                <= clock.tickAt(context.platform().millis() + Recovery.SKEW.toMillis() + aheadMillis);
    }

    /** The worker's mark answers for a leased number, since its claims may have been deleted. */
    private boolean wasReserved(long id, StoreLoop loop) {
        UidParts parts = settings.layout().decode(id);
        long mark =
                marks.computeIfAbsent(List.of(parts.datacenter(), parts.worker()), unused -> lastTickOf(parts, loop));
        return settings.layout().bits().tickOf(id) <= mark;
    }

    /** A disposable number has no mark, and its holder may have used any tick. */
    private long lastTickOf(UidParts parts, StoreLoop loop) {
        BatchStore data = loop.store();
        if (settings.assigner() == Assigner.DISPOSABLE) {
            return new WorkerInspector(context.name(), settings, context.platform(), data, loop.toString())
                            .whois(parts)
                            .filter(origin -> !origin.madeInSql())
                            .isPresent()
                    ? Long.MAX_VALUE
                    : -1;
        }
        return data.readRecord(context.name().scope()).isEmpty()
                ? -1
                : data
                        .readRows(
                                new BatchStore.Pool(context.name().scope(), parts.datacenter()),
                                parts.worker(),
                                parts.worker())
                        .stream()
                        .mapToLong(WorkerRow::mark)
                        .max()
                        .orElse(-1);
    }

    private boolean isOfLayout(long id) {
        return id >>> settings.layout().bits().totalBits() == 0;
    }
}
