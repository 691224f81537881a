package io.github.uidkit.store.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.platform.Platform;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.text.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A store as the protocols see it: each request joins a batch and returns a future. For jobs on its thread alone. */
public final class StoreClient {
    private static final Logger LOG = LoggerFactory.getLogger(StoreClient.class);
    private static final long LINGER_NANOS = 250_000_000;
    private static final int PHASE_BOUND = 2_000_000_000;

    private final Platform platform;
    private final BulkStore store;
    private final String label;
    private final StoreThread thread;
    private final StoreThread.Batch<Boolean, Boolean> preparations;
    private final StoreThread.Batch<Boolean, String> incarnations;
    private final StoreThread.Batch<String, Optional<String>> recordReads;
    private final StoreThread.Batch<BulkStore.RecordWrite, Optional<String>> recordWrites;
    private final StoreThread.Batch<BulkStore.Search, BulkStore.Census> searches;
    private final StoreThread.Batch<BulkStore.RowWrite, Optional<WorkerRow>> rowWrites;
    private final StoreThread.Batch<BulkStore.Counter, OptionalLong> counterReads;
    private final StoreThread.Batch<BulkStore.NewCounter, Boolean> counterInserts;
    private final StoreThread.Batch<BulkStore.Addition, OptionalLong> additions;
    private final StoreThread.Batch<String, OptionalLong> baiduChecks;
    private final StoreThread.Batch<Runnable, Boolean> others;
    private final long phaseNanos;
    private volatile boolean staysConnected;
    private Runnable cancelRest = () -> {};

    /** The store's wall clock less this process's monotonic one, in milliseconds. */
    private OptionalLong clockOffset = OptionalLong.empty();

    public StoreClient(Platform platform, Store given, Failures failures, Supplier<Executor> executor) {
        this.platform = platform;
        label = failures.store();
        store = given instanceof BulkStore bulk ? bulk : new PlainStore(given);
        thread = new StoreThread(executor.get(), failures, this::restSoon);
        phaseNanos = platform.random(PHASE_BOUND);
        preparations = shared(unused -> prepareNow());
        incarnations = shared(unused -> store.incarnation());
        baiduChecks = shared(table -> store.nodeTable(table)
                .map(BulkStore.NodeTable::highestOfAnySpelling)
                .orElse(OptionalLong.of(-1)));
        recordReads = batch(store::readRecords);
        recordWrites = batch(store::writeRecords);
        searches = batch(store::search);
        rowWrites = batch(store::writeRows);
        counterReads = batch(store::readCounters);
        counterInserts = batch(counters -> {
            store.insertCounters(counters);
            return Collections.nCopies(counters.size(), true);
        });
        additions = batch(store::add);
        others = thread.batch(1, calls -> {
            calls.get(0).run();
            return List.of(true);
        });
    }

    /** Requests that are the same get one answer. */
    private <Q, A> StoreThread.Batch<Q, A> shared(Function<Q, A> call) {
        return thread.batch(Integer.MAX_VALUE, requests -> {
            Map<Q, A> answers = new HashMap<>();
            return requests.stream()
                    .map(request -> answers.computeIfAbsent(request, call))
                    .toList();
        });
    }

    private <Q, A> StoreThread.Batch<Q, A> batch(StoreThread.Sender<Q, A> sender) {
        return thread.batch(store.largestBatch(), requests -> {
            try {
                return sender.send(requests);
            } catch (UidSettingsException refusal) {
                if (requests.size() > 1) {
                    // This throws if the fault is the whole store's, as a wrong login is.
                    store.clockMillis();
                }
                throw new StoreThread.RequestRefused(refusal);
            }
        });
    }

    /** Any thread may call. */
    public StoreThread thread() {
        return thread;
    }

    /** Keeps the connection while idle, for a generator whose every call waits for the store. Any thread may call. */
    public void stayConnected() {
        staysConnected = true;
    }

    private void restSoon() {
        if (store.rests() && !staysConnected) {
            cancelRest.run();
            cancelRest =
                    platform.schedule(() -> Futures.whenOver(thread.whenIdle(store::rest), () -> {}), LINGER_NANOS);
        }
    }

    public boolean recovers() {
        return store.recovers();
    }

    private boolean prepareNow() {
        store.prepare();
        OptionalLong theirs = store.clockMillis();
        if (theirs.isPresent()) {
            long ours = platform.millis();
            if (clockOffset.isEmpty() && Math.abs(ours - theirs.getAsLong()) > Recovery.SKEW.toMillis()) {
                LOG.warn(
                        "This host's clock says {}, but that of {} says {}. Correct the wrong one: a clock that is ahead keeps worker numbers"
                                + " and serial dates from others, and recovery relies on clocks within {}.",
                        Instant.ofEpochMilli(ours),
                        label,
                        Instant.ofEpochMilli(theirs.getAsLong()),
                        Durations.format(Recovery.SKEW));
            }
            clockOffset = OptionalLong.of(theirs.getAsLong() - TimeUnit.NANOSECONDS.toMillis(platform.nanos()));
        }
        return true;
    }

    /** The time by the store's own clock, if it has one. */
    public OptionalLong clockMillis() {
        return clockOffset.isEmpty()
                ? clockOffset
                : OptionalLong.of(clockOffset.getAsLong() + TimeUnit.NANOSECONDS.toMillis(platform.nanos()));
    }

    /** The time at which to repeat work: up to half a period early, so that this store's generators fall into step. */
    public long nextBeatNanos(long periodNanos) {
        long grid = Long.highestOneBit(periodNanos / 2);
        long due = platform.nanos() + periodNanos;
        return due - Math.floorMod(due - phaseNanos, grid);
    }

    CompletableFuture<Boolean> prepare() {
        return preparations.ask(true);
    }

    CompletableFuture<String> incarnation() {
        return incarnations.ask(true);
    }

    public CompletableFuture<Optional<String>> readRecord(String key) {
        return recordReads.ask(key);
    }

    /** Writes a record if it has the text expected, or none for null, and returns whichever text then stands. */
    public CompletableFuture<String> writeRecord(String key, @Nullable String expected, String text) {
        return writeRecord(key, expected, text, Fence.NONE);
    }

    /** The same, under a fence. */
    public CompletableFuture<String> writeRecord(String key, @Nullable String expected, String text, Fence fence) {
        return recordWrites
                .ask(new BulkStore.RecordWrite(key, expected, text, fence))
                .thenApply(stands -> stands.orElse(""));
    }

    public CompletableFuture<BulkStore.Census> search(BulkStore.Search search) {
        return searches.ask(search);
    }

    public CompletableFuture<Optional<WorkerRow>> writeRow(BulkStore.RowWrite write) {
        return rowWrites.ask(write);
    }

    public CompletableFuture<OptionalLong> readCounter(BulkStore.Counter counter) {
        return counterReads.ask(counter);
    }

    public CompletableFuture<Boolean> insertCounter(BulkStore.Counter counter, long value, int step) {
        return counterInserts.ask(new BulkStore.NewCounter(counter, value, step));
    }

    public CompletableFuture<OptionalLong> add(BulkStore.Addition addition) {
        return additions.ask(addition);
    }

    /** See {@link BulkStore.NodeTable#highestOfAnySpelling()}. */
    public CompletableFuture<OptionalLong> highestBaiduWorker(String table) {
        return baiduChecks.ask(table);
    }

    /** Makes a call that is too rare to batch. */
    public <T> CompletableFuture<T> call(Function<BulkStore, T> call) {
        List<T> result = new ArrayList<>();
        return others.ask(() -> result.add(call.apply(store))).thenApply(made -> result.get(0));
    }

    /** Closes the store once its jobs have ended. Any thread may call. */
    public CompletableFuture<Boolean> close() {
        return thread.whenIdle(store::close);
    }

    @Override
    public String toString() {
        return label;
    }
}
