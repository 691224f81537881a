package io.github.uidkit.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.uidkit.Uids;
import io.github.uidkit.status.WorkerReport;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "workers",
        description =
                "Shows who holds which worker number, until when, and how many are free. It only reads, unless told to free.")
final class WorkersCommand extends UidCommand {
    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Option(
            names = "--free-ahead",
            description = "First frees the numbers that a wrong clock reserved far ahead. Stop their holders before.")
    private boolean freeAhead;

    WorkersCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    boolean mayUseEmbedded() {
        return !freeAhead;
    }

    @Override
    int run(Uids uids) {
        if (freeAhead) {
            terminal.note("Freed " + uids.unstable().freeWorkersAhead(name).size() + " worker number(s).");
        }
        WorkerReport report = uids.workers(name);
        if (json) {
            terminal.print(toJson(report));
            return 0;
        }
        int hostWidth = report.holders().stream()
                .mapToInt(holder -> holder.host().length())
                .reduce(4, Math::max);
        List<Integer> widths = List.of(7, hostWidth, 19, 8, 5);
        terminal.print(Table.header(widths, List.of("worker", "host", "process", "state", "until")));
        for (WorkerReport.Holder holder : report.holders()) {
            terminal.print(Table.row(
                    widths,
                    List.of(
                            holder.worker(),
                            holder.host(),
                            holder.process(),
                            holder.ahead()
                                    ? "ahead"
                                    : holder.closed() ? "closed" : holder.released() ? "released" : "held",
                            until(holder).orElse("for ever"))));
        }
        terminal.print(report.free() + " of " + report.total() + " free");
        if (report.holders().stream().anyMatch(WorkerReport.Holder::ahead)) {
            terminal.note("A wrong clock took the numbers marked ahead. Stop their holders, then run "
                    + settings().name().command("workers", "--free-ahead") + ".");
        }
        return 0;
    }

    private Optional<String> until(WorkerReport.Holder holder) {
        return holder.until().map(time -> Times.format(time, settings().zone()));
    }

    private JsonObject toJson(WorkerReport report) {
        JsonArray holders = new JsonArray();
        for (WorkerReport.Holder holder : report.holders()) {
            JsonObject object = new JsonObject();
            object.addProperty("worker", holder.worker());
            object.addProperty("host", holder.host());
            object.addProperty("process", holder.process());
            object.addProperty("released", holder.released());
            object.addProperty("closed", holder.closed());
            object.addProperty("ahead", holder.ahead());
            object.addProperty("until", until(holder).orElse(null));
            holders.add(object);
        }
        JsonObject all = new JsonObject();
        all.addProperty("total", report.total());
        all.addProperty("free", report.free());
        all.add("holders", holders);
        return all;
    }
}
