package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.decoder.Decoder;
import io.github.uidkit.decoder.Form;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.layout.Layout;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        description =
                "Draws the configured layout. Given needs, or the largest or smallest existing ID, it proposes settings instead. It needs no store.")
final class PlanCommand extends UidCommand {
    private static final String REPLACES =
            "# These replace the old layout's keys. If UidKit ran it, put them under a new name: uid.generators.NAME.";

    @Option(
            names = "--years",
            paramLabel = "N",
            description = "How long the layout must last (default: 30; fewer if the existing IDs leave no room).")
    private @Nullable Integer years;

    @Option(names = "--nodes", paramLabel = "N", description = "How many processes run at once (default: 32).")
    private @Nullable Long nodes;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "IDs a second that one process must sustain (default: 10000).")
    private @Nullable Long rate;

    @Option(names = "--js-safe", description = "Keeps IDs within 53 bits.")
    private boolean jsSafe;

    @Option(
            names = "--largest-id",
            paramLabel = "ID",
            description = "The largest existing ID. Give the old layout with --config or --set, if it had one.")
    private @Nullable String largestId;

    @Option(
            names = "--smallest-id",
            paramLabel = "ID",
            description = "The smallest positive existing ID, for a layout that runs below it.")
    private @Nullable String smallestId;

    PlanCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Uids uids) {
        Instant now = Instant.now();
        if (years == null && nodes == null && rate == null && !jsSafe && largestId == null && smallestId == null) {
            LayoutDiagram.draw(uids.layout(name), now).forEach(terminal::print);
            TimedSettings timed = Objects.requireNonNull(settings().timed());
            if (timed.maxPerProcess() > 1) {
                terminal.print("Widening    a busy process may hold up to " + timed.maxPerProcess() + " workers");
            }
            return 0;
        }
        Layout old = settings().timed() != null && settings().layoutGiven() ? uids.layout(name) : null;
        if (largestId != null && smallestId != null) {
            throw new IllegalArgumentException(
                    "New IDs go either above --largest-id or below --smallest-id. Give one of the two.");
        }
        long ceiling = smallestId == null ? Long.MAX_VALUE : smallest(uids, smallestId) - 1;
        // Below old IDs, a min-id of 0 tells a start beside Baidu's WORKER_NODE that those have been planned for.
        long floor = largestId != null
                ? Planner.floorAbove(largest(uids, largestId), old, now)
                : smallestId != null ? 0 : -1;
        int wantedYears = (int) within("--years", years == null ? 30 : years, 1000);
        int leastYears = years == null && floor >= 0 ? 1 : wantedYears;
        for (int life = wantedYears; life >= leastYears; life--) {
            Planner.Needs needs = new Planner.Needs(
                    life,
                    within("--nodes", nodes == null ? 32 : nodes, 1L << 40),
                    within("--rate", rate == null ? 10_000 : rate, 1L << 40),
                    jsSafe ? 53 : 63,
                    floor,
                    ceiling);
            Optional<Layout> layout = Planner.propose(
                    needs,
                    settings().takesKey() && settings().timed() != null
                            ? uids.layout(name).bits().shardBits()
                            : 0,
                    now);
            if (layout.isPresent()) {
                if (smallestId == null) {
                    print(layout.get(), floor, old != null, now);
                } else {
                    printBelow(layout.get(), ceiling, now);
                }
                return 0;
            }
        }
        if (smallestId != null) {
            throw new IllegalArgumentException("No such layout fits below " + (ceiling + 1)
                    + ". Lower --years, --nodes or --rate; or go above the old IDs with --largest-id; or count densely with uid.type=segment and uid.max-id="
                    + ceiling + ".");
        }
        throw new IllegalArgumentException(
                largestId == null
                        ? "No layout of " + (jsSafe ? 53 : 63)
                                + " bits has room for these needs. Lower --years, --nodes or --rate"
                                + (jsSafe ? ", or drop --js-safe and send IDs as strings." : ".")
                        : noRoom(floor));
    }

    private long smallest(Uids uids, String text) {
        if (text.strip().matches("-\\d+|0+")) {
            throw new IllegalArgumentException("New IDs are positive, so they cannot meet " + text.strip()
                    + ". Give the smallest positive ID, from SELECT MIN(id) ... WHERE id > 0. If there is none, any layout will do, with "
                    + settings().name().setting("min-id") + "=0.");
        }
        return Form.DECIMAL.read(uids, name, Decoder.trim(text));
    }

    private void printBelow(Layout layout, long ceiling, Instant now) {
        LayoutDiagram.draw(layout, now).forEach(line -> terminal.print("# " + line));
        if (ceiling >>> layout.bits().totalBits() == 0) {
            terminal.print(
                    "# max-id ends it sooner, at " + layout.decode(ceiling).time() + ".");
        }
        terminal.print("# New IDs sort before the old positive ones, so order rows by a time column and not by ID.");
        terminal.print(REPLACES);
        Planner.settings(layout, 0, settings().name().setting("")).forEach(terminal::print);
        terminal.print(settings().name().setting("max-id") + "=" + ceiling);
    }

    private long largest(Uids uids, String text) {
        if (text.strip().matches("-\\d+")) {
            throw new IllegalArgumentException(
                    "The old generator has overflowed into negative IDs. Give the largest positive one; if that is near "
                            + Long.MAX_VALUE + ": " + noRoom(Long.MAX_VALUE));
        }
        return Form.DECIMAL.read(uids, name, Decoder.trim(text));
    }

    private String noRoom(long floor) {
        long top = jsSafe ? (1L << 53) - 1 : Long.MAX_VALUE;
        return "No positive " + (jsSafe ? 53 : 64) + "-bit room is left for such a layout above " + floor
                + ", which old IDs may reach. The options:"
                + (floor < top
                        ? "\n  - lower --years, --nodes or --rate; or count densely through the " + (top - floor)
                                + " numbers that remain, with uid.type=segment and uid.start=" + (floor + 1)
                        : "")
                + "\n  - go below the smallest positive ID, with --smallest-id or uid.type=segment, if nothing relies on new keys being larger"
                + "\n  - widen the key, and use uid.type=uuid"
                + (jsSafe ? "\n  - drop --js-safe, and send IDs as strings" : "");
    }

    private void print(Layout layout, long floor, boolean oldLayoutKnown, Instant now) {
        LayoutDiagram.draw(layout, now).forEach(line -> terminal.print("# " + line));
        if (floor >= 0) {
            terminal.print(
                    oldLayoutKnown
                            ? "# min-id is as far as the old layout gets in " + Planner.ROLLOUT.toDays()
                                    + " days. Retire the old generator before then."
                            : "# min-id is a quarter above the largest ID. Retire the old generator before it gets there.");
            terminal.print(REPLACES);
        }
        Planner.settings(layout, floor, settings().name().setting("")).forEach(terminal::print);
    }

    private static long within(String option, long value, long most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(option + " " + value + " is out of bounds. Give 1 to " + most + ".");
        }
        return value;
    }
}
