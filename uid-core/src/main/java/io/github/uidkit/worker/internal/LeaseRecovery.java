package io.github.uidkit.worker.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.GeneratorName;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.internal.BulkStore;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.Recovery;
import io.github.uidkit.store.internal.StoreClient;
import io.github.uidkit.store.internal.Terms;
import io.github.uidkit.store.internal.WorkerNumbers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recovers leased worker numbers. A forgotten renewal can be on any number that has an owner, and a forgotten claim only
 * on the lowest free ones, since claims go lowest first. So those are closed for as long as any lease can last.
 */
final class LeaseRecovery implements Recovery.Subject {
    /** The host of a row that recovery closed. */
    static final String HOST = "(recovery)";

    private static final int MOST_CLOSED = 512;
    private static final int MOST_PASSES = 8;

    /** Adding one could meet a version that the store forgot, and let its holder write as if nothing had happened. */
    private static final int LEAP = 1 << 30;

    private final Context context;
    private final TimedSettings settings;
    private final TickClock clock;
    private final StoreClient store;

    /**
     * What to close. Its text is a stored format: the three ticks, then each span, apart by spaces.
     *
     * @param until the mark that closed numbers get
     * @param seen the store has every write made before this tick
     * @param reach nobody can have claimed a released number whose mark is above this
     * @param spans the numbers among which every free one is closed
     */
    private record Plan(long until, long seen, long reach, List<Span> spans) {
        static Plan parse(String text) {
            String[] words = text.split(" ", -1);
            return new Plan(
                    Long.parseLong(words[0]),
                    Long.parseLong(words[1]),
                    Long.parseLong(words[2]),
                    Stream.of(words).skip(3).map(Span::parse).toList());
        }

        String text() {
            return until + " " + seen + " " + reach
                    + spans.stream()
                            .map(span -> " " + span.low + "-" + span.high)
                            .collect(Collectors.joining());
        }

        boolean closes(WorkerRow row) {
            return row.mark() < until
                    && (!row.released()
                            || (row.mark() <= reach
                                    && spans.stream()
                                            .anyMatch(span -> span.low <= row.worker() && row.worker() <= span.high)));
        }
    }

    private record Span(long low, long high) {
        static Span parse(String text) {
            String[] ends = text.split("[-/]", -1);
            return new Span(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
        }
    }

    LeaseRecovery(Context context, TimedSettings settings, TickClock clock, StoreClient store) {
        this.context = context;
        this.settings = settings;
        this.clock = clock;
        this.store = store;
    }

    /** How many free numbers of a range are closed at most. */
    static long enough(long workerCount) {
        return Math.max(1, Math.min(MOST_CLOSED, workerCount / 8));
    }

    @Override
    public CompletableFuture<?> register() {
        return Terms.record(store, context.name(), settings.terms(), this::refuseBesideBaidu)
                .thenApply(recorded -> Terms.requireSame(context.name(), recorded, settings.terms(), store));
    }

    private CompletableFuture<?> refuseBesideBaidu() {
        GeneratorName name = context.name();
        String choices =
                " Choose one: " + name.key("worker.assigner") + "=disposable with Baidu's layout, to share the table; "
                        + name.key("worker.range") + " above any number Baidu will reach, with its layout; or "
                        + name.key("min-id")
                        + " set to the largest existing ID, with a layout from `uid plan`.";
        return settings.minId() >= 0
                ? Futures.done()
                : store.highestBaiduWorker(settings.nodeTable()).thenAccept(highest -> {
                    if (highest.isEmpty() && !settings.rangeGiven()) {
                        throw new UidSettingsException("This user may not read WORKER_NODE in " + store
                                + ", so UidKit cannot tell whether Baidu UidGenerator"
                                + " has issued IDs that leased workers for " + name
                                + " could repeat. If it never has, set " + name.key("min-id")
                                + "=0 or grant SELECT on the whole database. Otherwise:" + choices);
                    }
                    if (highest.orElse(-1) >= 0 && !(settings.rangeGiven() && settings.low() > highest.getAsLong())) {
                        throw new UidSettingsException(
                                "This database's WORKER_NODE has rows, up to worker " + highest.getAsLong()
                                        + ", so Baidu UidGenerator has issued IDs here, and leased workers for " + name
                                        + " could repeat them." + choices);
                    }
                });
    }

    /** {@code LOW-HIGH/LEASE-MILLIS}. */
    @Override
    public String user() {
        return settings.low() + "-" + settings.high() + "/" + settings.lease().toMillis();
    }

    @Override
    public CompletableFuture<String> plan(List<String> users, long largestId) {
        long longest = users.stream()
                .mapToLong(user -> Long.parseLong(user.substring(user.indexOf('/') + 1)))
                .max()
                .orElseThrow();
        long skew = Recovery.SKEW.toMillis();
        return allRows().thenApply(rows -> {
            long now = context.platform().millis();
            long until = Math.min(clock.lastTick(), clock.tickAt(now + longest + skew));
            // A mark is at most a lease ahead of the write that made it.
            long newestMark = rows.stream()
                    .mapToLong(WorkerRow::mark)
                    .filter(mark -> mark <= until)
                    .max()
                    .orElse(0);
            long seen = clock.tickAt(Math.min(now, clock.startMillis(newestMark) - longest - skew) - skew);
            long reach = clock.tickAt(now + skew + clock.aheadMillis());
            List<Span> spans = users.stream()
                    .map(Span::parse)
                    .distinct()
                    .flatMap(range -> toClose(rows, range, seen, reach).stream())
                    .toList();
            return new Plan(until, seen, reach, spans).text();
        });
    }

    /** The lowest part of a range that has enough numbers which were free even before anything was forgotten. */
    private Optional<Span> toClose(List<WorkerRow> rows, Span range, long seen, long reach) {
        long count = range.high - range.low + 1;
        Predicate<WorkerRow> wasFree = row -> row.version() == 0 || row.mark() < seen;
        List<WorkerRow> busy = rows.stream()
                .filter(row -> range.low <= row.worker() && row.worker() <= range.high && !wasFree.test(row))
                .toList();
        // Half are left, so that repeated failovers never close them all. A first one does not spare the last.
        boolean repeated = busy.stream().anyMatch(row -> row.released() && row.mark() > reach);
        long wanted = Math.min(enough(count), Math.max(repeated ? 0 : 1, (count - busy.size()) / 2));
        Stream<WorkerRow> free = WorkerNumbers.all(rows, range.low, range.high).filter(wasFree);
        // The span ends just below the first number that is left open.
        long end = free.skip(wanted)
                .findFirst()
                .or(() -> busy.stream()
                        .filter(row -> repeated && row.released() && row.mark() <= reach)
                        .reduce((lower, higher) -> higher))
                .map(row -> row.worker() - 1)
                .orElse(range.high);
        return end < range.low ? Optional.empty() : Optional.of(new Span(range.low, end));
    }

    @Override
    public CompletableFuture<String> repair(String text, Fence fence) {
        Plan plan = Plan.parse(text);
        return allRows().thenCompose(rows -> {
            List<WorkerRow> open = Stream.concat(
                            rows.stream(),
                            plan.spans.stream().flatMap(span -> WorkerNumbers.all(rows, span.low, span.high)))
                    .distinct()
                    .filter(plan::closes)
                    .toList();
            long held = open.stream().filter(row -> keepsOwner(row, plan)).count();
            return close(open, plan, fence, 1)
                    .thenApply(closed -> "closed " + (open.size() - held) + " worker numbers, and kept " + held
                            + " for their holders, until " + clock.startOf(plan.until + 1));
        });
    }

    /** A row that a 0.1.0 process wrote meanwhile is closed in the next pass. */
    private CompletableFuture<Boolean> close(List<WorkerRow> rows, Plan plan, Fence fence, int pass) {
        if (pass > MOST_PASSES) {
            throw new Fence.Broken();
        }
        return rows.isEmpty()
                ? Futures.done()
                : Futures.each(rows, row -> store.writeRow(closing(row, plan, fence)))
                        .thenCompose(stand -> close(
                                stand.stream()
                                        .flatMap(Optional::stream)
                                        .filter(plan::closes)
                                        .toList(),
                                plan,
                                fence,
                                pass + 1));
    }

    private BulkStore.RowWrite closing(WorkerRow row, Plan plan, Fence fence) {
        BulkStore.Pool pool = settings.pool(context.name());
        long version = row.version() + LEAP + context.platform().random(LEAP);
        return keepsOwner(row, plan)
                ? new BulkStore.RowWrite(
                        pool,
                        row,
                        new WorkerRow(row.worker(), version, row.owner(), plan.until, row.host(), row.pid()),
                        null,
                        fence)
                : new BulkStore.RowWrite(
                        pool,
                        row,
                        new WorkerRow(row.worker(), version, "", plan.until, HOST, 0),
                        new WorkerClaim(row.worker(), version, row.mark(), row.mark() + 1, HOST, 0),
                        fence);
    }

    private static boolean keepsOwner(WorkerRow row, Plan plan) {
        return !row.released() && row.mark() >= plan.seen;
    }

    private CompletableFuture<List<WorkerRow>> allRows() {
        return store.call(bulk -> bulk.readRows(
                settings.pool(context.name()), 0, settings.layout().bits().maxWorker()));
    }
}
