package io.github.uidkit.cli;

import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a layout for given needs. All that it proposes have one-second ticks, which waste the least on bursts. */
final class Planner {
    /** How long the old generator may go on issuing, during a rollout or after a rollback. */
    static final Duration ROLLOUT = Duration.ofDays(90);

    private static final long SECONDS_A_YEAR = 31_557_600;

    /**
     * What the user needs.
     *
     * @param rate IDs a second on one node
     * @param floor every new ID must exceed this; -1 if none need
     * @param ceiling no new ID may exceed this; {@code Long.MAX_VALUE} if any may
     */
    record Needs(int years, long nodes, long rate, int totalBits, long floor, long ceiling) {
        Needs(int years, long nodes, long rate, int totalBits, long floor) {
            this(years, nodes, rate, totalBits, floor, Long.MAX_VALUE);
        }
    }

    private Planner() {}

    /** The highest ID that an old generator can reach by the end of a rollout, given its largest so far. */
    static long floorAbove(long largest, @Nullable Layout old, Instant now) {
        if (old == null) {
            // With no layout to go by: time-based IDs that have run for a year or more grow by under a quarter.
            return largest + Math.min(largest / 4, Long.MAX_VALUE - largest);
        }
        Instant stamped = old.decode(largest).time();
        Instant reached = stamped.isAfter(now) ? stamped : now;
        return old.range(stamped, reached.plus(ROLLOUT)).highest();
    }

    /** Proposes a layout that keeps so many shard bits below the rest. */
    static Optional<Layout> propose(Needs needs, int shardBits, Instant now) {
        return propose(
                        new Needs(
                                needs.years(),
                                needs.nodes(),
                                needs.rate(),
                                needs.totalBits() - shardBits,
                                needs.floor() >> shardBits,
                                needs.ceiling() == Long.MAX_VALUE
                                        ? Long.MAX_VALUE
                                        : ((needs.ceiling() + 1) >> shardBits) - 1),
                        now)
                .map(rest -> new Layout(
                        new BitsAllocator(
                                rest.bits().timeBits(),
                                0,
                                rest.bits().workerBits(),
                                rest.bits().seqBits(),
                                shardBits),
                        rest.tick(),
                        rest.epoch(),
                        rest.zone()));
    }

    /** Empty if no layout meets the needs. */
    static Optional<Layout> propose(Needs needs, Instant now) {
        // Twice the nodes: during a deploy the old and the new processes hold numbers at once.
        int worker = bitsFor(2 * needs.nodes());
        int sequence = bitsFor(needs.rate());
        int mostShift = needs.totalBits() - 1;
        while (mostShift >= worker + sequence && fit(needs, mostShift, 0, now).isEmpty()) {
            mostShift--;
        }
        int spare = mostShift - worker - sequence;
        // Spare bits go to workers and sequence, and one in three to time. Below a ceiling all go to the first two, so
        // that SQL has room too.
        for (int timeSpare = needs.ceiling() < Long.MAX_VALUE ? 0 : spare / 3;
                spare >= 0 && timeSpare >= 0;
                timeSpare--) {
            int rest = spare - timeSpare;
            Optional<Layout> layout = fit(needs, worker + sequence + rest, worker + rest / 3, now);
            if (layout.isPresent()) {
                return layout;
            }
        }
        return Optional.empty();
    }

    /** Starts the epoch at a midnight just early enough for today's IDs to be above the floor. */
    private static Optional<Layout> fit(Needs needs, int shift, int workerBits, Instant now) {
        long ticksBehind = (needs.floor() >> shift) + 1;
        if (ticksBehind
                > now.getEpochSecond() - Instant.parse("0002-01-01T00:00:00Z").getEpochSecond()) {
            return Optional.empty();
        }
        // A day more, so that a host whose clock is slow can start too.
        Instant epoch = now.minusSeconds(ticksBehind).minus(Duration.ofDays(1)).truncatedTo(ChronoUnit.DAYS);
        Layout layout = new Layout(
                new BitsAllocator(needs.totalBits() - shift, 0, workerBits, shift - workerBits),
                Duration.ofSeconds(1),
                epoch,
                ZoneOffset.UTC);
        long ticksBelowCeiling = needs.ceiling() == Long.MAX_VALUE ? Long.MAX_VALUE : (needs.ceiling() + 1) >> shift;
        Instant end = ticksBelowCeiling < Duration.between(epoch, layout.end()).toSeconds()
                ? epoch.plusSeconds(ticksBelowCeiling)
                : layout.end();
        return end.isBefore(now.plusSeconds(needs.years() * SECONDS_A_YEAR).plus(Duration.ofDays(1)))
                ? Optional.empty()
                : Optional.of(layout);
    }

    private static int bitsFor(long count) {
        return Long.SIZE - Long.numberOfLeadingZeros(count - 1);
    }

    /** The layout as settings, each key with the given prefix. */
    static List<String> settings(Layout layout, long floor, String prefix) {
        BitsAllocator bits = layout.bits();
        Stream<String> lines = Stream.of(
                "time-bits=" + bits.timeBits(),
                "worker-bits=" + bits.workerBits(),
                "seq-bits=" + bits.seqBits(),
                "shard-bits=" + bits.shardBits(),
                "total-bits=" + bits.totalBits(),
                "tick=1s",
                "epoch=" + layout.epoch());
        return Stream.concat(lines, floor < 0 ? Stream.empty() : Stream.of("min-id=" + floor))
                .filter(line -> !line.equals("shard-bits=0"))
                .map(line -> prefix + line)
                .toList();
    }
}
