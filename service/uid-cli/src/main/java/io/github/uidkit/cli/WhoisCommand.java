package io.github.uidkit.cli;

import com.google.gson.JsonObject;
import io.github.uidkit.Uids;
import io.github.uidkit.decoder.Decoder;
import io.github.uidkit.decoder.Form;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.status.UidOrigin;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "whois",
        description =
                "Shows the time, host and process that made an ID. It only reads, and exits with 1 if neither a process nor SQL can have made the ID.")
final class WhoisCommand extends UidCommand {
    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Option(
            names = "--format",
            paramLabel = "FORM",
            description = "How the ID is written: decimal (default), base32, base62 or public.")
    private Form format = Form.DECIMAL;

    @Parameters(paramLabel = "ID", description = "The ID to trace.")
    private String value = "";

    WhoisCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    int run(Uids uids) {
        long id = format.read(uids, name, Decoder.trim(value));
        Optional<UidOrigin> origin = uids.whois(name, id);
        UidParts parts = uids.layout(name).decode(id);
        JsonObject answer = new JsonObject();
        answer.addProperty("UID", Long.toString(id));
        answer.addProperty("time", Times.format(parts.time(), settings().zone()));
        answer.addProperty("datacenter", parts.datacenter());
        answer.addProperty("worker", parts.worker());
        answer.addProperty("sequence", parts.sequence());
        if (uids.unstable().describe(name).takesKey()) {
            answer.addProperty("shard", uids.layout(name).bits().shardOf(id));
        }
        boolean inSql = origin.filter(UidOrigin::madeInSql).isPresent();
        answer.addProperty("reserved", origin.isPresent() && !inSql);
        if (inSql) {
            answer.addProperty("origin", "made in SQL");
        }
        origin.filter(UidOrigin::backfilled).ifPresent(found -> answer.addProperty("backfilled", true));
        origin.filter(found -> !found.backfilled() && !inSql).ifPresent(found -> {
            answer.addProperty("host", found.host());
            answer.addProperty("process", found.process());
            found.since()
                    .ifPresent(since -> answer.addProperty(
                            "since", Times.format(since, settings().zone())));
        });
        if (json) {
            terminal.print(answer);
        } else {
            answer.asMap()
                    .forEach((key, field) ->
                            terminal.print(Table.row(List.of(10, 0), List.of(key, field.getAsString()))));
        }
        if (origin.isEmpty()) {
            terminal.flush();
            terminal.note("This store never reserved " + id + " for generator "
                    + settings().name() + ". Check --name, the store and the layout.");
        }
        return origin.isPresent() ? 0 : 1;
    }
}
