package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.layout.UidRange;
import io.github.uidkit.worker.internal.TimedSettings;
import java.time.ZoneId;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "range",
        description =
                "Prints the lowest and the highest ID that calls during a span of time can have returned, for a query on the key alone.")
final class RangeCommand extends UidCommand {
    @Parameters(index = "0", paramLabel = "FROM", description = "An instant, or a date or local time in uid.zone.")
    private String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "The same, included: a date means the whole of that day.")
    private String to = "";

    RangeCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Uids uids) {
        ZoneId zone = uids.layout(name).zone();
        UidRange range = uids.range(name, Times.parse(from, zone, false), Times.parse(to, zone, true));
        if (Objects.requireNonNull(settings().timed()).maxAhead().equals(TimedSettings.UNLIMITED)) {
            terminal.note(
                    "max-ahead is unlimited, so an ID may carry any later time, and the range runs to the layout's end.");
        }
        terminal.print(Long.toString(range.lowest()));
        terminal.print(Long.toString(range.highest()));
        return 0;
    }
}
