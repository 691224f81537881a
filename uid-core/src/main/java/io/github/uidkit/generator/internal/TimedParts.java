package io.github.uidkit.generator.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.worker.internal.Demand;
import io.github.uidkit.worker.internal.TickClock;
import io.github.uidkit.worker.internal.TimedSettings;
import io.github.uidkit.worker.internal.WorkerStart;
import io.github.uidkit.worker.internal.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a time-based generator is made from.
 *
 * @param below all IDs lie above this
 */
public record TimedParts(
        Context context, TimedSettings settings, TickClock clock, Demand demand, Workers workers, long below) {
    private static final Logger LOG = LoggerFactory.getLogger(TimedParts.class);

    /** Checks the layout against the clock and {@code min-id}, and only then takes a worker number. */
    public static TimedParts start(
            Context context, TimedSettings settings, Deadline deadline, Function<WorkerStart, Workers> assigner) {
        Layout layout = settings.layout();
        TickClock clock = new TickClock(context.host(), layout, settings.maxAhead());
        Instant now = Instant.ofEpochMilli(context.host().millis());
        long below = check(context.name(), settings, now, clock) - 1;
        clock.reached(clock.tickAt(now.toEpochMilli()));
        Demand demand = new Demand(context.host(), layout.tick(), settings.maxPerProcess());
        Workers workers = assigner.apply(new WorkerStart(context, settings, clock, demand, deadline));
        LOG.info(
                "Generator {} started: layout {}; worker {}; ends {}",
                context.name(),
                layout,
                workers.reserved().stream()
                        .map(held -> Long.toString(held.worker()))
                        .collect(Collectors.joining(", ")),
                layout.end());
        if (Duration.ofDays(365).toMillis() > layout.end().toEpochMilli() - now.toEpochMilli()) {
            LOG.warn(
                    "The layout of generator {} ends in under a year, at {}. Run `uid plan --largest-id` to find its successor.",
                    context.name(),
                    layout.end());
        }
        return new TimedParts(context, settings, clock, demand, workers, below);
    }

    /** Returns the lowest ID of the present tick. */
    private static long check(GeneratorName name, TimedSettings settings, Instant now, TickClock clock) {
        Layout layout = settings.layout();
        if (now.isBefore(layout.epoch())) {
            throw new UidSettingsException(name.key("epoch") + "=" + layout.epoch()
                    + " is in the future: the clock says " + now + ". Set an earlier epoch, or correct the clock.");
        }
        if (!now.isBefore(layout.end())) {
            throw new UidSettingsException(ranOut(name, layout));
        }
        long tick = clock.tickAt(now.toEpochMilli());
        long lowest = layout.bits().allocate(tick, settings.datacenter(), settings.low(), 0);
        if (lowest <= settings.minId()) {
            long passingTick = layout.bits().tickOf(settings.minId()) + 1;
            throw new UidSettingsException(name.key("min-id") + "=" + settings.minId()
                    + " is not below this layout's IDs, which are now at " + lowest
                    + (passingTick > clock.lastTick()
                            ? " and never pass it"
                            : " and pass it at " + clock.startOf(passingTick))
                    + ". Run `uid plan --largest-id " + settings.minId() + "` for a layout that does.");
        }
        return layout.bits().allocate(tick, 0, 0, 0);
    }

    static String ranOut(GeneratorName name, Layout layout) {
        return "The layout of " + name + " (" + layout + ") has no ticks left: it ends at " + layout.end()
                + ". Move to a new name with a longer layout and min-id; `uid plan --largest-id` proposes one.";
    }
}
