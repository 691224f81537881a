package io.github.uidkit.counter.internal;

import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.store.internal.Fence;
import io.github.uidkit.store.internal.Recovery;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Recovers a serial by skipping ahead in every period that a clock may be in, whether or not its row was forgotten too.
 * With keys, whole series may be forgotten, so the gap goes into one row that is added to the numbers of all.
 *
 * <p>A plan is a stored format: {@code PERIOD=VALUE} for each row to raise, apart by spaces, with the period's start in
 * seconds, in base 36.
 */
record SerialRecovery(
        Context context,
        SerialSettings settings,
        SerialRows rows,
        BiFunction<String, Fence, CompletableFuture<?>> inLine)
        implements Recovery.Subject {
    @Override
    public CompletableFuture<?> catchUp(String plan, Fence fence) {
        return inLine.apply(plan, fence);
    }

    static Map<LocalDateTime, Long> targets(String plan) {
        return Stream.of(plan.split(" "))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> LocalDateTime.ofEpochSecond(
                                Long.parseLong(pair[0], Character.MAX_RADIX), 0, ZoneOffset.UTC),
                        pair -> Long.valueOf(pair[1])));
    }

    @Override
    public CompletableFuture<?> register() {
        return rows.register();
    }

    @Override
    public String user() {
        return "serial";
    }

    @Override
    public CompletableFuture<String> plan(List<String> users, long largestId) {
        long now = context.platform().millis();
        LocalDateTime present = settings.periodAt(now);
        long skew = Recovery.SKEW.toSeconds();
        Stream<LocalDateTime> near =
                LongStream.rangeClosed(-skew, skew).mapToObj(seconds -> settings.periodAt(now + seconds * 1000));
        List<LocalDateTime> periods = Stream.concat(
                        near, Stream.of(settings.pattern().periodOf(present.minusSeconds(1))))
                .distinct()
                .toList();
        boolean keyed = settings.pattern().keyed();
        return Futures.each(
                        periods,
                        period -> row(period).find().thenCompose(found -> {
                            long largest = period.equals(present)
                                    ? Math.min(largestId, settings.pattern().largest())
                                    : -1;
                            // A row that was deleted stays so: only an operator knows how far it had got.
                            CompletableFuture<?> sound =
                                    found.isEmpty() && !keyed && largestId < 0 && period.equals(present)
                                            ? refuseIfDeleted(period)
                                            : Futures.done();
                            long from = keyed
                                    ? Math.max(found.orElse(0), largest)
                                    : Math.max(found.orElse(rows.first(period)), largest + 1);
                            return sound.thenApply(
                                    kept -> Long.toString(period.toEpochSecond(ZoneOffset.UTC), Character.MAX_RADIX)
                                            + "=" + (from + settings.gap()));
                        }))
                .thenApply(entries -> String.join(" ", entries));
    }

    private CompletableFuture<?> refuseIfDeleted(LocalDateTime period) {
        return rows.open("", period, row(period), false, Fence.NONE);
    }

    @Override
    public CompletableFuture<String> repair(String plan, Fence fence) {
        return Futures.each(
                        targets(plan).entrySet(), target -> row(target.getKey()).raise(target.getValue(), fence))
                .thenApply(raised -> "skipped " + settings.gap() + " numbers"
                        + (settings.pattern().keyed() ? " of every key" : "")
                        + (settings.pattern().dated() ? " in the present period and the last" : ""));
    }

    private StoredCounter row(LocalDateTime period) {
        return settings.pattern().keyed() ? rows.skipped(period) : rows.counter("", period);
    }
}
