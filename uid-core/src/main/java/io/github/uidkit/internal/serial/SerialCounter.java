package io.github.uidkit.internal.serial;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.AfterFailover;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The {@code serial} type: a round trip to the counter of a key and the present period, written into a pattern. */
public final class SerialCounter extends AbstractGenerator implements SerialGenerator {
    private final SerialPattern pattern;
    private final SerialSettings settings;
    private final SerialKeeper keeper;
    private final AtomicInteger checkpoints = new AtomicInteger();

    public SerialCounter(Context context, SerialSettings settings, StoreLoop loop, AfterFailover policy) {
        super(context);
        this.settings = settings;
        pattern = settings.pattern();
        loop.stayConnected();
        keeper = new SerialKeeper(context, settings, loop, policy, waiters);
    }

    @Override
    protected void begin(Call call) {
        pattern.requireKey(call.key());
        if (keeper.failure().isPresent()) {
            context.health().countWait();
        }
        queue(call);
        keeper.wake();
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
        return callAsync(1, key, call -> call.texts().get(0));
    }

    @Override
    public List<String> nextIn(Connection transaction, String key, int count) {
        throw notGapFree();
    }

    @Override
    public String nextOn(LocalDate date, String key) {
        throw notGapFree();
    }

    @Override
    public List<String> nextOn(LocalDate date, Connection transaction, String key, int count) {
        throw notGapFree();
    }

    private UidSettingsException notGapFree() {
        return new UidSettingsException(
                "Generator " + context.name()
                        + " is not gap-free, so it joins no transaction and takes no date. Set gap-free=true under a new name, or call next().");
    }

    @Override
    public SerialParts parse(String number) {
        return pattern.parse(number);
    }

    /** Whether the clock has passed into a later period than a number's. */
    boolean periodIsOver(SerialParts number) {
        return number.period().isPresent()
                && settings.periodAt(context.platform().millis())
                        .isAfter(number.period().get());
    }

    long leftAfter(SerialParts number) {
        return pattern.largest() - number.number();
    }

    int checkpoints() {
        return checkpoints.get();
    }

    /** Tells each {@link SerialStock} to drop what it holds. */
    @Override
    public void suspend() {
        checkpoints.incrementAndGet();
    }

    @Override
    public List<? extends Task> tasks() {
        return List.of(keeper);
    }

    @Override
    public GeneratorStatus status() {
        return context.health().status(stopMessage().or(keeper::obstacle), keeper.issued(), OptionalLong.empty());
    }
}
