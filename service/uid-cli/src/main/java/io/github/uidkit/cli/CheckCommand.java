package io.github.uidkit.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.uidkit.Uids;
import io.github.uidkit.status.Finding;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description =
                "Says what this set-up would survive, and what would stop it. It writes nothing, and exits with 1 if anything fails.")
final class CheckCommand extends UidCommand {
    @Option(names = "--json", description = "Prints one JSON array.")
    private boolean json;

    CheckCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    boolean coversEveryName() {
        return true;
    }

    @Override
    int run(Uids uids) {
        List<Finding> findings = uids.check();
        JsonArray all = new JsonArray();
        for (Finding finding : findings) {
            String level = finding.level().name().toLowerCase(Locale.ROOT);
            JsonObject object = new JsonObject();
            object.addProperty("level", level);
            object.addProperty("subject", finding.subject());
            object.addProperty("text", terminal.completed(finding.text()));
            object.addProperty("remedy", terminal.completed(finding.remedy()));
            all.add(object);
            if (!json) {
                terminal.print(Table.row(List.of(4, 0), List.of(level, terminal.completed(finding.toString()))));
            }
        }
        if (json) {
            terminal.print(all);
        }
        return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAIL) ? 1 : 0;
    }
}
