package io.github.uidkit.internal.serial;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.KnownNames;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.loop.LoneRounds;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Deadline;
import io.github.uidkit.internal.runtime.Rethrow;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Ledger;
import java.sql.Connection;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A serial whose numbers are taken through the store's {@link Ledger}, in the caller's transaction. A failover loses a
 * number together with its document, so nothing is ever skipped.
 */
public final class GapFreeSerial extends AbstractGenerator implements SerialGenerator {

    private final SerialSettings settings;
    private final StoreLoop loop;
    private final Ledger ledger;
    private final GapFreeKeeper keeper;
    private final LongAdder issued = new LongAdder();

    /** The latest period that the clock has put a number in. It never moves back, whatever the clock does. */
    private final AtomicReference<LocalDateTime> latest = new AtomicReference<>(LocalDateTime.MIN);

    public GapFreeSerial(Context context, SerialSettings settings, StoreLoop loop) {
        super(context);
        this.settings = settings;
        this.loop = loop;
        keeper = new GapFreeKeeper(context, settings, loop);
        ledger = keeper.ledger;
        loop.stayConnected();
    }

    /** Answers a call. With no date it uses today's period, and with no connection the framework's transaction. */
    private Call take(Call call, @Nullable LocalDate date, @Nullable Connection transaction) {
        long beganNanos = context.platform().nanos();
        settings.pattern().requireKey(call.key());
        new Wait(context, () -> "it has not started yet.")
                .forAnswer(context.startup().outcome().copy());
        if (isStopped()) {
            throw context.startup().whyStopped();
        }
        LocalDateTime period = date == null ? presentPeriod() : periodOf(date);
        while (call.missing() > 0) {
            int count = call.missing();
            Request request = new Request(call.key(), period, count, beganNanos);
            if (keeper.rebuilds() && !loop.isInMemory()) {
                request.onStoreThread(request::rebuildIfEmptied);
            }
            long first = ledger.take(transaction, request)
                    .orElseThrow(() -> new UidFatalException(
                            count == 1
                                    ? settings.overflow(context.name())
                                    : "Generator " + context.name() + " has fewer than " + count + " numbers left in "
                                            + settings.pattern()
                                            + ", so none was taken. Ask for fewer, or put a plus after its zeros."));
            if (date == null) {
                latest.accumulateAndGet(period, GapFreeSerial::later);
            }

            call.spell(number -> settings.pattern().format(period, number, call.key()));
            // A number that the column already has is left out, which makes no gap.
            int step = keeper.rows.leftOut.isAmong(request.counter, first, first + count - 1) ? 1 : count;
            for (long number = first; number - first < count; number += step) {
                if (!keeper.rows.leftOut.isAmong(request.counter, number, number)) {
                    call.add(number, step, 1);
                    issued.add(step);
                }
            }
        }
        return call;
    }

    private LocalDateTime presentPeriod() {
        return settings.showable(
                context.name(),
                later(
                        requireNonNull(latest.get()),
                        settings.periodAt(context.platform().millis())));
    }

    private static LocalDateTime later(LocalDateTime one, LocalDateTime other) {
        return one.isAfter(other) ? one : other;
    }

    private LocalDateTime periodOf(LocalDate date) {
        SerialPattern pattern = settings.pattern();
        LocalDateTime period = pattern.periodOf(date.atStartOfDay());
        if (!period.equals(pattern.periodOf(date.atTime(LocalTime.MAX)))) {
            throw new IllegalArgumentException("The pattern " + pattern
                    + " shows the time of day, so a date does not pick one of its periods. Call next or nextIn.");
        }
        if (!pattern.canShow(period)) {
            throw new IllegalArgumentException(
                    "The pattern " + pattern + " cannot show the year of " + date + ". Correct the date.");
        }
        return period;
    }

    /** One call as the ledger sees it. All of its waits count from the call's beginning. */
    private final class Request implements Ledger.Request {
        private final String key;
        private final LocalDateTime period;
        private final int count;
        private final long beganNanos;
        private final BatchStore.Counter counter;

        Request(String key, LocalDateTime period, int count, long beganNanos) {
            this.key = key;
            this.period = period;
            this.count = count;
            this.beganNanos = beganNanos;
            counter = keeper.rows.series(key, period).where();
        }

        @Override
        public BatchStore.Counter counter() {
            return counter;
        }

        @Override
        public int count() {
            return count;
        }

        @Override
        public long largest() {
            return settings.pattern().largest();
        }

        @Override
        public Duration timeLeft() {
            return context.timeout().minusNanos(context.platform().nanos() - beganNanos);
        }

        @Override
        public <T> T onStoreThread(Supplier<T> job) {
            CompletableFuture<T> answer = loop.submitUntilAnswered(store -> job.get());
            try {
                new Deadline(context.platform(), beganNanos, context.timeout()).await(answer);
            } finally {
                if (!answer.isDone()) {
                    answer.completeExceptionally(new Wait(context, ledger::shortage).timedOut());
                }
            }
            return Rethrow.result(answer);
        }

        /**
         * This comes before the caller's statement, which would spoil the caller's transaction if the table had gone. The series
         * begins anew, since its documents have gone too.
         */
        boolean rebuildIfEmptied() {
            if (loop.store().readRecord(context.name().scope()).isEmpty()) {
                LoneRounds.rebuild(keeper);
            }
            opening().ifPresent(ledger::open);
            return true;
        }

        @Override
        public Optional<Ledger.Opening> opening() {
            Optional<Ledger.Opening> opening = keeper.rows.opening(key, period);
            // In a store that has been emptied, every series would look new.
            if (opening.isPresent()
                    && loop.store().readRecord(context.name().scope()).isEmpty()) {
                throw new UidFatalException(
                        KnownNames.describeLoss(loop, keeper.recoverer().remedyForLostRecords(context.name())));
            }
            return opening;
        }
    }

    @Override
    protected void begin(Call call) {
        take(call, null, null);
    }

    @Override
    public List<String> nextIn(Connection transaction, String key, int count) {
        return take(new Call(count, key), null, requireNonNull(transaction, "transaction"))
                .texts();
    }

    @Override
    public String nextOn(LocalDate date, String key) {
        return take(new Call(1, key), requireNonNull(date, "date"), null)
                .texts()
                .get(0);
    }

    @Override
    public List<String> nextOn(LocalDate date, Connection transaction, String key, int count) {
        return take(new Call(count, key), requireNonNull(date, "date"), requireNonNull(transaction, "transaction"))
                .texts();
    }

    @Override
    public String next() {
        return next("");
    }

    @Override
    public String next(String key) {
        return call(1, key).texts().get(0);
    }

    @Override
    public CompletableFuture<String> nextAsync() {
        return nextAsync("");
    }

    @Override
    public CompletableFuture<String> nextAsync(String key) {
        return CompletableFuture.failedFuture(new UidSettingsException("Generator " + context.name()
                + " is gap-free, so its number must be taken in the transaction that saves the document, and an asynchronous call has none."
                + " Call next() or nextIn(connection)."));
    }

    @Override
    public SerialParts parse(String number) {
        return settings.pattern().parse(number);
    }

    @Override
    public List<? extends Task> tasks() {
        return List.of(keeper);
    }

    @Override
    public GeneratorStatus status() {
        return context.health()
                .status(
                        stopMessage().or(() -> keeper.failure().map(UidException::getMessage)),
                        issued.sum(),
                        OptionalLong.empty());
    }
}
