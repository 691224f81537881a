package io.github.uidkit.internal.timed;

import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.issue.Dispenser;
import io.github.uidkit.internal.issue.Range;
import io.github.uidkit.internal.issue.RingSettings;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.TimeStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The time-based types. {@code cached} has a ring, whose timer closes a range when its tick is over, so a call never
 * reads the clock. {@code snowflake} has none: every call reads the clock, and closes a stale range itself. A shard is left to {@link ShardedGenerator}.
 */
public final class TimedGenerator extends Dispenser implements UidGenerator {
    private static final Logger LOG = LoggerFactory.getLogger(TimedGenerator.class);

    private final Platform platform;
    private final Layout layout;
    private final TickClock clock;
    private final Workers workers;
    private final TickPlanner planner;

    private TimedGenerator(Context context, Layout layout, TickPlanner planner, RingSettings ring, long firstTick) {
        super(context, planner, ring, layout.bits().withoutShard().allocate(firstTick, 0, 0, 0) - 1);
        this.layout = layout;
        this.planner = planner;
        platform = context.platform();
        clock = planner.clock;
        workers = planner.workers;
    }

    public static TimedGenerator of(
            Context context,
            TimedSettings settings,
            RingSettings ring,
            boolean repeatable,
            BiFunction<TickClock, Demand, Workers> assigner) {
        Platform platform = context.platform();
        Layout layout = settings.layout();
        long now = platform.millis();
        TickClock clock = TickClock.startingAt(now, context, settings);
        Demand demand = new Demand(platform, layout.tick(), settings.maxPerProcess());
        TickPlanner planner =
                new TickPlanner(context, settings, clock, assigner.apply(clock, demand), demand, repeatable);
        return new TimedGenerator(context, layout, planner, ring, clock.tickAt(now));
    }

    @Override
    public List<Task> tasks() {
        return workers.tasks();
    }

    @Override
    public void start() {
        workers.start(this::reservationsChanged);
        super.start();
    }

    private void reservationsChanged() {
        sourceChanged();
        List<Reservation> held = workers.reserved();
        if (!held.isEmpty() && !context.startup().isOver()) {
            LOG.info(
                    "Generator {} started: layout {}; worker {}; ends {}",
                    context.name(),
                    layout,
                    held.get(0).worker(),
                    planner.clock.end());
            startWhenFilled();
        }
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long getShardedUID(long key) {
        throw new IllegalArgumentException(
                "This generator's layout has no shard, so its IDs cannot lead to a key's. Set shard-bits under a new name, or call getUID().");
    }

    @Override
    public GeneratorStatus status() {
        long now = platform.millis();
        Range open = openRange();
        Optional<String> stopped = stopMessage();
        Optional<String> obstacle =
                stopped.or(() -> left() > 0 && planner.usable(open) ? Optional.empty() : planner.obstacle(open));
        long present = clock.presentMillis();
        long reservedTo = stopped.isPresent()
                ? present
                : planner.longest()
                        .map(held -> clock.startMillis(held.mark() + 1))
                        .orElse(present);
        long used = clock.startMillis(clock.usedTick());
        TimeStatus time = new TimeStatus(
                Duration.ofMillis(Math.max(0, reservedTo - present)),
                Duration.ofMillis(Math.max(0, used - now)),
                Duration.ofMillis(Math.max(0, planner.clock.end().toEpochMilli() - Math.max(now, used))),
                stopped.isPresent() ? 0 : planner.workersHeld(),
                workers.free());
        return context.health()
                .status(obstacle, issued(), ringFill(), OptionalLong.empty(), Optional.of(time), OptionalLong.empty());
    }

    @Override
    public void stop() {
        // Issuing stops first: a mark lowered while calls go on would give away ticks that they are about to use.
        stopIssuing()
                .ifPresent(highest ->
                        workers.releaseAfter(layout.bits().withoutShard().tickOf(highest)));
        super.stop();
    }

    @Override
    public void suspend() {
        workers.withdraw();
        withdraw()
                .ifPresent(highest ->
                        workers.releaseAfter(layout.bits().withoutShard().tickOf(highest)));
    }

    @Override
    public void resume() {
        planner.drawSalt();
        workers.reserveAnew();
    }
}
