package io.github.uidkit.internal.backfill;

import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.timed.LiveHistory;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import java.time.Instant;

/** Turns a second and a number from the counter into an ID that no live call can have returned. Any thread may call. */
public final class PastIds {
    /** What {@link #id} gives for a number whose worker may be in a live ID of that second. The caller takes another. */
    public static final long TAKEN = -1;

    private final GeneratorName name;
    private final BackfillSpace space;
    private final LiveHistory live;

    /** A space may reach into SQL's numbers. No store knows since when those have been in use, so they are left out. */
    private final long lastWorker;

    private final Layout layout;
    private final long size;
    private final long positionsPerTick;
    private final long someTakenFrom;
    private final long firstLiveSecond;
    private final long endSecond;
    private final long readAtMillis;

    /** The history was read at the time given. A claim made since has a later tick, unless its clock is far behind. */
    public PastIds(GeneratorName name, BackfillSpace space, long lastWorker, LiveHistory live, long readAtMillis) {
        this.lastWorker = Math.min(lastWorker, space.high());
        this.name = name;
        this.space = space;
        this.live = live;
        this.readAtMillis = readAtMillis;
        layout = space.layout();
        size = space.size();
        positionsPerTick = space.positionsPerTick();
        someTakenFrom = live.someTakenFrom();
        firstLiveSecond = Seconds.startOf(layout, live.allTakenFrom(space.low(), this.lastWorker))
                .getEpochSecond();
        endSecond = Math.min(firstLiveSecond, Seconds.firstTooRecent(readAtMillis));
    }

    public BackfillSpace space() {
        return space;
    }

    public boolean allows(long second) {
        return second < endSecond;
    }

    /** Whether a fresh look at the store may allow a second that this one does not. */
    public boolean isTooOldFor(long second, long nowMillis) {
        return !allows(second) && second < firstLiveSecond && nowMillis - readAtMillis >= 1000;
    }

    public void require(long second) {
        if (!allows(second)) {
            throw new IllegalArgumentException(Instant.ofEpochSecond(second) + " is too late for a backfill of " + name
                    + ", since live IDs can have times from " + Instant.ofEpochSecond(endSecond)
                    + " on. Give an earlier time; a newer row can take the second before that, or a live ID.");
        }
    }

    /** The ID with a shard of 0, or {@link #TAKEN}. The second must be allowed, and the counter's first number is 1. */
    public long id(long second, long number) {
        long position = position(number);
        long tick = Seconds.firstTick(layout, second) + position / positionsPerTick;
        long withinTick = position % positionsPerTick;
        BitsAllocator bits = layout.bits();
        long worker = space.low() + (withinTick >> bits.seqBits());
        return worker > lastWorker || (tick >= someTakenFrom && live.mayHave(tick, worker))
                ? TAKEN
                : bits.allocate(tick, space.datacenter(), worker, withinTick & bits.maxSequence());
    }

    /** How many numbers after one have the same tick and worker. */
    public long restOfWorker(long number) {
        return layout.bits().maxSequence() - (position(number) & layout.bits().maxSequence());
    }

    private long position(long number) {
        return (space.seed() + number - 1) % size;
    }
}
