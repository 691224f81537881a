package io.github.uidkit.internal.backfill;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidBackfill;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.engine.StoreCalls;
import io.github.uidkit.internal.loop.LoneRounds;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.timed.LiveHistory;
import io.github.uidkit.internal.timed.ShardedGenerator;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.status.UidOrigin;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.worker.Assigner;
import java.nio.LongBuffer;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One generator's backfill. Its first call has the store record the generator's layout, as a start does, but takes no worker
 * number, so a trial run does not count as the first use. From then on it is arithmetic on the numbers of a segment.
 */
public final class Backfiller implements UidBackfill {
    private static final int MOST_SKIPPED_AT_ONCE = 1 << 16;

    private final Engine engine;
    private final GeneratorSettings each;
    private final TimedSettings timed;
    private final Seconds seconds;
    private volatile @Nullable Ready ready;
    private @Nullable CompletableFuture<PastIds> looking;

    private record Ready(PastIds ids, UidCounter numbers) {}

    public Backfiller(Engine engine, GeneratorSettings each) {
        this.engine = engine;
        this.each = each;
        timed = Objects.requireNonNull(each.timed());
        if (timed.custom() != null || timed.assigner() != Assigner.LEASED) {
            throw new UidSettingsException("Generator " + each.name()
                    + " has no leased workers, so no store knows since when it has issued IDs, and a backfill could repeat one."
                    + " Use a generator with " + each.name().setting("worker.assigner") + "=leased.");
        }
        seconds = new Seconds(each.name(), timed);
    }

    /** The settings of a backfill's counter, on the store of a generator. */
    public static GeneratorSettings counter(GeneratorSettings on, String storedName, String tag) {
        return new GeneratorSettings(
                new GeneratorName(storedName, storedName, ""),
                GeneratorType.SEGMENT,
                on.timeout(),
                on.zone(),
                on.stores(),
                on.afterFailover(),
                on.whenEmptied(),
                on.ring(),
                null,
                BackfillSpace.counter(tag),
                null,
                on.uuidVersion(),
                null,
                "",
                false,
                on.startFaults());
    }

    private GeneratorSettings counter(PastIds ids) {
        return counter(each, ids.space().name(), ids.space().tag());
    }

    /** The origin of an ID, if a backfill has reserved it. This only reads the store. */
    public static Optional<UidOrigin> whois(Engine engine, GeneratorSettings each, UidParts parts) {
        TimedSettings timed = Objects.requireNonNull(each.timed());
        if (!timed.needsStore()) {
            return Optional.empty();
        }
        BatchStore store = new StoreCalls(engine.context(each), engine.loop(each)).stepwise();
        boolean reserved = store.readRecord(each.name().scope()).equals(Optional.of(timed.terms()))
                && BackfillSpace.in(store, timed).stream()
                        .anyMatch(space ->
                                space.hasReserved(parts, store, () -> LiveHistory.read(store, each.name(), timed)));
        return reserved
                ? Optional.of(new UidOrigin(parts, "(backfill)", "", Optional.empty(), true))
                : Optional.empty();
    }

    @Override
    public long idAt(Instant time) {
        if (each.takesKey()) {
            throw new IllegalArgumentException("Generator " + each.name()
                    + " has shard-bits, so each call needs a shard key. Use shardedIdAt(time, key).");
        }
        return take(seconds.of(time));
    }

    @Override
    public long shardedIdAt(Instant time, long key) {
        if (!each.takesKey()) {
            throw new IllegalArgumentException(
                    "Generator " + each.name() + " has no shard-bits, so it takes no key. Use idAt(time).");
        }
        return take(seconds.of(time)) | (key & timed.layout().bits().maxShard());
    }

    private long take(long second) {
        Ready known = ready;
        if (known == null || !known.ids.allows(second)) {
            known = awaitReady(second);
        }
        long id;
        do {
            id = known.ids.id(second, known.numbers.getUID());
        } while (id == PastIds.TAKEN);
        return id;
    }

    private Ready awaitReady(long second) {
        PastIds ids = new Wait(engine.context(each), () -> "its store has not answered.")
                .forAnswer(look(second).copy());
        ids.require(second);
        Ready made = new Ready(ids, (UidCounter) engine.get(counter(ids)));
        ready = made;
        return made;
    }

    /** Gives IDs without blocking. The key is the shard key in digits, or empty. */
    public CompletableFuture<long[]> takeAsync(Instant time, int count, String key) {
        long second = seconds.of(time);
        long shard = key.isEmpty()
                ? 0
                : ShardedGenerator.parseKey(each.name(), key)
                        & timed.layout().bits().maxShard();
        return look(second)
                .thenCompose(ids -> {
                    ids.require(second);
                    return fill(ids, second, LongBuffer.allocate(count), 0);
                })
                .thenApply(ids -> LongStream.of(ids).map(id -> id | shard).toArray());
    }

    /** After a number that could not be used, it also takes the rest of that worker's numbers, to get past them. */
    private CompletableFuture<long[]> fill(PastIds ids, long second, LongBuffer result, long toSkip) {
        return ((UidCounter) engine.launched(counter(ids)))
                .getUIDsAsync((int) Math.max(result.remaining(), Math.min(toSkip, MOST_SKIPPED_AT_ONCE)))
                .thenCompose(numbers -> {
                    for (int i = 0; i < numbers.length && result.hasRemaining(); i++) {
                        long id = ids.id(second, numbers[i]);
                        if (id != PastIds.TAKEN) {
                            result.put(id);
                        }
                    }
                    long last = numbers[numbers.length - 1];
                    return result.hasRemaining()
                            ? CompletableFuture.completedFuture(
                                            ids.id(second, last) == PastIds.TAKEN ? ids.restOfWorker(last) : 0)
                                    .thenComposeAsync(rest -> fill(ids, second, result, rest))
                            : CompletableFuture.completedFuture(result.array());
                });
    }

    /** Callers share one look at the store, until it fails or is too old for one of them. */
    private synchronized CompletableFuture<PastIds> look(long second) {
        seconds.requirePast(second, engine.platform().millis());
        CompletableFuture<PastIds> last = looking;
        if (last == null
                || last.isCompletedExceptionally()
                || (last.isDone()
                        && last.join().isTooOldFor(second, engine.platform().millis()))) {
            Context context = engine.context(each);
            Task keeper = engine.tasksAlone(each, context).get(0);
            last = new Wait(context, () -> keeper.loop() + " has not answered.")
                    .withoutBlocking(read(keeper, context), ids -> ids);
            looking = last;
        }
        return last;
    }

    /** Reading the history takes a call for each worker number and each page of names, so a thread of its own makes them. */
    @SuppressWarnings("FutureReturnValueIgnored") // That stage only withdraws the first.
    private CompletableFuture<PastIds> read(Task keeper, Context context) {
        CompletableFuture<Boolean> recorded = LoneRounds.afterRecording(keeper, store -> true);
        CompletableFuture<PastIds> ids = recorded.thenApplyAsync(
                unused -> {
                    BatchStore store = new StoreCalls(engine.context(each), keeper.loop()).stepwiseUntilAnswered();
                    long nowMillis = context.platform().millis();
                    return new PastIds(
                            each.name(),
                            BackfillSpace.open(store, context, timed),
                            timed.high(),
                            LiveHistory.read(store, each.name(), timed),
                            nowMillis);
                },
                engine.blockingThread(each));
        ids.whenComplete((any, thrown) -> recorded.cancel(false));
        return ids;
    }
}
