package io.github.uidkit.internal.engine;

import io.github.uidkit.internal.counter.CounterSet;
import io.github.uidkit.internal.counter.RoundTripCounter;
import io.github.uidkit.internal.counter.SegmentCounter;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.RingSettings;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.serial.GapFreeSerial;
import io.github.uidkit.internal.serial.SerialCounter;
import io.github.uidkit.internal.serial.SerialSettings;
import io.github.uidkit.internal.serial.SerialTask;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.timed.Demand;
import io.github.uidkit.internal.timed.DisposableWorker;
import io.github.uidkit.internal.timed.FixedWorkerFile;
import io.github.uidkit.internal.timed.LeaseKeeper;
import io.github.uidkit.internal.timed.OwnWorker;
import io.github.uidkit.internal.timed.ShardedGenerator;
import io.github.uidkit.internal.timed.TickClock;
import io.github.uidkit.internal.timed.TimedGenerator;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.internal.timed.Workers;
import io.github.uidkit.internal.uuid.LibraryUuidGenerator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/** Builds the generator that settings describe, or only its tasks, on its stores. It starts nothing. */
final class Assembler {
    private Assembler() {}

    static AbstractGenerator build(GeneratorSettings each, Context context, OpenStores stores) {
        SortedMap<Integer, StoreLoop> loops = loops(each, stores);
        return switch (each.type()) {
            case CACHED -> timed(each, context, each.ring(), stores);
            case SNOWFLAKE -> timed(each, context, RingSettings.NONE, stores);
            case SEGMENT ->
                new SegmentCounter(
                        context, Objects.requireNonNull(each.counted()), each.ring(), loops, each.afterFailover());
            case COUNTER ->
                new RoundTripCounter(context, Objects.requireNonNull(each.counted()), loops, each.afterFailover());
            case SERIAL -> serial(each, context, stores.get(each.store()));
            case UUID -> new LibraryUuidGenerator(context, each.uuidVersion());
        };
    }

    /** The tasks that the generator would have on its stores, for a command or an examination. They are never started. */
    static List<? extends Task> tasks(GeneratorSettings each, Context context, OpenStores stores) {
        SortedMap<Integer, StoreLoop> loops = loops(each, stores);
        return switch (each.type()) {
            case CACHED, SNOWFLAKE -> {
                TimedSettings timed = Objects.requireNonNull(each.timed());
                TickClock clock = TickClock.startingAt(context.platform().millis(), context, timed);
                Demand demand = new Demand(context.platform(), timed.layout().tick(), timed.maxPerProcess());
                yield workers(each, context, clock, demand, stores).tasks();
            }
            case SEGMENT, COUNTER ->
                CounterSet.tasksAlone(context, Objects.requireNonNull(each.counted()), loops, each.afterFailover());
            case SERIAL ->
                List.of(SerialTask.alone(
                        context,
                        Objects.requireNonNull(each.serial()),
                        stores.get(each.store()),
                        each.afterFailover()));
            case UUID -> List.of();
        };
    }

    /** The loops of a generator's stores, by offset. */
    private static SortedMap<Integer, StoreLoop> loops(GeneratorSettings each, OpenStores stores) {
        Settings.refuse(each.startFaults());
        SortedMap<Integer, StoreLoop> loops = new TreeMap<>();
        if (each.needsStore()) {
            each.stores().forEach((offset, store) -> loops.put(offset, stores.get(store)));
        }
        return loops;
    }

    private static AbstractGenerator serial(GeneratorSettings each, Context context, StoreLoop loop) {
        SerialSettings serial = Objects.requireNonNull(each.serial());
        return serial.gapFree()
                ? new GapFreeSerial(context, serial, loop)
                : new SerialCounter(context, serial, loop, each.afterFailover());
    }

    private static AbstractGenerator timed(
            GeneratorSettings each, Context context, RingSettings ring, OpenStores stores) {
        TimedGenerator whole = TimedGenerator.of(
                context,
                Objects.requireNonNull(each.timed()),
                ring,
                isRepeatable(each, context),
                (clock, demand) -> workers(each, context, clock, demand, stores));
        return each.takesKey() ? new ShardedGenerator(context, whole) : whole;
    }

    /** A test that sets the clock expects the same IDs in every run. */
    private static boolean isRepeatable(GeneratorSettings each, Context context) {
        return each.isInMemory() && context.platform().hasGivenClock();
    }

    private static Workers workers(
            GeneratorSettings each, Context context, TickClock clock, Demand demand, OpenStores stores) {
        TimedSettings timed = Objects.requireNonNull(each.timed());
        boolean repeatable = isRepeatable(each, context);
        if (timed.custom() != null) {
            return new OwnWorker(context, timed, clock, stores.assignerThread(each.name()));
        }
        return switch (timed.assigner()) {
            case LEASED ->
                new LeaseKeeper(
                        context, timed, clock, demand, stores.get(each.store()), each.afterFailover(), repeatable);
            case FIXED ->
                new LeaseKeeper(
                        context,
                        timed,
                        clock,
                        demand,
                        stores.local(new FixedWorkerFile(each.name(), timed, clock)),
                        each.afterFailover(),
                        repeatable);
            case DISPOSABLE ->
                new DisposableWorker(context, timed, clock, stores.get(each.store()), each.afterFailover());
        };
    }
}
