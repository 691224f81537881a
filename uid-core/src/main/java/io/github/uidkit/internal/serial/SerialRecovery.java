package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.counter.CounterRow;
import io.github.uidkit.internal.pace.Skip;
import io.github.uidkit.internal.recovery.Loss;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.store.Fence;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Recovers a serial by skipping ahead in every period that a clock may be in, whether or not its row was forgotten too.
 * With keys, whole series may be forgotten, so the skip goes into one row that is added to the numbers of all.
 *
 * <p>A plan is a stored format: {@code PERIOD=VALUE} for each row to raise, apart by spaces, with the period's start in
 * seconds, in base 36.
 *
 * @param seen the highest value that this process has seen in a period
 */
record SerialRecovery(SerialRows rows, Map<LocalDateTime, Long> seen) implements Recoverer {
    /** A period that ends this soon is given up if its skip does not fit, since waiting for the next is quicker than a person. */
    private static final long NEARLY_OVER_MILLIS = 60_000;

    @Override
    public boolean isCounter() {
        return true;
    }

    @Override
    public void requireReadable(List<String> entries, String plan) {
        targets(plan);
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
    public Loss.Plan plan(Loss loss) {
        SerialSettings settings = rows.settings;
        SerialPattern pattern = settings.pattern();
        if (loss.byHand()) {
            rows.mendOrigin();
        }
        rows.readOrigin();
        long now = loss.nowMillis();
        LocalDateTime present = settings.periodAt(now);
        long skew = Recovery.SKEW.toSeconds();
        Stream<LocalDateTime> near =
                LongStream.rangeClosed(-skew, skew).mapToObj(seconds -> settings.periodAt(now + seconds * 1000));
        Map<LocalDateTime, Long> last = targets(loss.lastPlan());
        StringJoiner plan = new StringJoiner(" ");
        long skippedInPresent = 0;
        for (LocalDateTime period : Stream.concat(near, Stream.of(pattern.periodOf(present.minusSeconds(1))))
                .distinct()
                .toList()) {
            OptionalLong found = row(period).find();
            long from = Math.max(
                    found.orElse(pattern.keyed() ? 0 : rows.first(period)),
                    Math.max(last.getOrDefault(period, 0L), loss.reached()));
            // The skip counts from what the store has. What this process knows only sets a floor, or else a later
            // recovery from
            // the same data by a process that knows less could land below this one.
            long target = Math.max(from + skip(period, from, loss), pastGap(seen.getOrDefault(period, 0L), loss));
            if (period.equals(present)) {
                target = inPresent(period, found, target, loss);
                skippedInPresent = target - from;
            }
            plan.add(Long.toString(period.toEpochSecond(ZoneOffset.UTC), Character.MAX_RADIX) + "=" + target);
        }
        return loss.plan(plan.toString(), skippedInPresent);
    }

    /** How many numbers a period skips, whose row stands at a value. With keys, the room is that of a new key. */
    private long skip(LocalDateTime period, long from, Loss loss) {
        SerialSettings settings = rows.settings;
        SerialPattern pattern = settings.pattern();
        if (loss.largestId() >= 0) {
            return pastGap(from, loss) - from;
        }
        long firstOfNewKey = pattern.keyed()
                ? Math.max(
                        rows.first(period),
                        rows.whole(SerialRows.FLOOR, period).find().orElse(0))
                : 0;
        long room = Math.max(0, pattern.largest() + 1 - from - firstOfNewKey);
        Skip skip = skip(loss);
        long skipped;
        long endMillis = Long.MAX_VALUE;
        if (pattern.dated()) {
            long startMillis = settings.millisAt(period);
            endMillis = settings.millisAt(pattern.endOf(period));
            // Only a clock that is ahead can have used a period that has yet to begin. And a mere suspicion is not
            // worth more of a
            // period than can have been used since it began.
            if (startMillis > loss.nowMillis() || loss.onlySuspected()) {
                skip = skip.atAge(Math.max(0, Math.min(skip.ageMillis(), loss.nowMillis() - startMillis)));
            }
            skipped = skip.withinPeriod(room, loss.nowMillis() - startMillis, Math.max(1, endMillis - startMillis));
        } else {
            skipped = skip.within(room);
        }
        if (room > 0 && skipped == room && endMillis - loss.nowMillis() > NEARLY_OVER_MILLIS) {
            throw rows.recovery.skipDoesNotFit(loss, skip.least(), room, "its pattern " + pattern);
        }
        return skipped;
    }

    private Skip skip(Loss loss) {
        return loss.skip(rows.settings.gap(), !rows.hasOneRow());
    }

    /** A gap further on from a number, but no more than half of what the pattern has left. */
    private long pastGap(long number, Loss loss) {
        long gap = skip(loss).gap();
        return number + Math.max(0, Math.min(gap, (rows.settings.pattern().largest() + 1 - number) / 2));
    }

    /**
     * The present period's target, above an operator's largest ID. With keys, that floor is written at once to a row of its own,
     * since the stored plan has no field for it.
     */
    private long inPresent(LocalDateTime period, OptionalLong found, long target, Loss loss) {
        long next = Math.min(loss.largestId(), rows.settings.pattern().largest()) + 1;
        if (rows.settings.pattern().keyed()) {
            if (next > 0) {
                rows.whole(SerialRows.FLOOR, period).raise(Math.max(1, pastGap(next, loss) - target), Fence.NONE);
            }
            return target;
        }
        // A row that was deleted stays so: only an operator knows how far it had got.
        if (found.isEmpty()
                && next == 0
                && !(rows.recovery.rebuilds() && seen.getOrDefault(period, 0L) > 0)
                && hasVanished(period)) {
            throw row(period).damaged("has vanished");
        }
        return Math.max(target, pastGap(Math.max(next, loss.highestSeen()), loss));
    }

    /** The row is read after the log, since another process may have finished this recovery and made both meanwhile. */
    private boolean hasVanished(LocalDateTime period) {
        boolean wasThere = rows.hasOneRow()
                || rows.loop
                        .store()
                        .readRecord(rows.logKey(""))
                        .map(text -> PeriodLog.read(text, period))
                        .filter(log -> log.opened().contains(period))
                        .isPresent();
        return wasThere && row(period).find().isEmpty();
    }

    @Override
    public String repair(String plan, Fence fence) {
        targets(plan).forEach((period, value) -> row(period).raise(value, fence));
        SerialPattern pattern = rows.settings.pattern();
        LocalDateTime present = rows.settings.periodAt(rows.context.platform().millis());
        long target = targets(plan).getOrDefault(present, 0L);
        long floor =
                pattern.keyed() ? rows.whole(SerialRows.FLOOR, present).find().orElse(0) : 0;
        return "skipped ahead" + (pattern.keyed() ? " in every key" : "")
                + (pattern.dated() ? ", in the present period and the last" : "")
                + (floor > 0
                        ? ", and no key goes on below " + (floor + target)
                        : pattern.keyed() || target == 0 ? "" : ", and goes on from " + target);
    }

    private CounterRow row(LocalDateTime period) {
        return rows.settings.pattern().keyed() ? rows.whole(SerialRows.SKIP, period) : rows.series("", period);
    }
}
