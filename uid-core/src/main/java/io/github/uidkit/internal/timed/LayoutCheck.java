package io.github.uidkit.internal.timed;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.status.Finding;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks a layout against the clock and {@code min-id}, before any worker number is taken. */
public final class LayoutCheck {
    private static final Logger LOG = LoggerFactory.getLogger(LayoutCheck.class);

    private LayoutCheck() {}

    /** At a start, time that is running out draws a warning. */
    static void require(GeneratorName name, TimedSettings settings, Instant now, TickClock clock) {
        Finding life = examine(name, settings, now, clock);
        if (life.level() != Finding.Level.OK) {
            LOG.warn("{}", life);
        }
    }

    /** Throws for a layout that cannot start, and says how long any other lasts. */
    public static Finding examine(GeneratorName name, TimedSettings settings, Instant now, TickClock clock) {
        Layout layout = settings.layout();
        if (now.isBefore(layout.epoch())) {
            throw new UidSettingsException(name.setting("epoch") + "=" + layout.epoch()
                    + " is in the future: the clock says " + now + ". Set an earlier epoch, or correct the clock.");
        }
        if (!now.isBefore(clock.end())) {
            throw new UidSettingsException(ranOut(name, layout, clock));
        }
        long lowest =
                layout.bits().allocate(clock.tickAt(now.toEpochMilli()), settings.datacenter(), settings.low(), 0);
        if (lowest <= settings.minId()) {
            long passingTick = layout.bits().tickOf(settings.minId()) + 1;
            throw new UidSettingsException(name.setting("min-id") + "=" + settings.minId()
                    + " is not below this layout's IDs, which are now at " + lowest
                    + (passingTick > clock.lastTick()
                            ? " and never pass it"
                            : " and pass it at " + clock.startOf(passingTick))
                    + ". Run " + name.command("plan", "--largest-id " + settings.minId()) + " for a layout that does.");
        }
        boolean soon = Duration.ofDays(365).toMillis() > clock.end().toEpochMilli() - now.toEpochMilli();
        return (soon
                        ? Finding.warn(
                                "time left",
                                "The layout ends in under a year, at " + clock.end() + ".",
                                "Run " + name.command("plan", "--largest-id N") + " to find its successor.")
                        : Finding.ok("time left", "The layout lasts until " + clock.end() + "."))
                .of(name);
    }

    static String ranOut(GeneratorName name, Layout layout, TickClock clock) {
        return "The layout of " + name + " (" + layout + ") has no ticks left: it ends at " + clock.end()
                + (clock.end().isBefore(layout.end()) ? ", by " + name.setting("max-id") : "")
                + ". Move to a new name with a longer layout and min-id; " + name.command("plan", "--largest-id N")
                + " proposes one.";
    }
}
