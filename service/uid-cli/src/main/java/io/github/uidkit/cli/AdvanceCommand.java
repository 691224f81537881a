package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "advance", description = "Makes a number the next of one series or counter. It never goes back.")
final class AdvanceCommand extends UidCommand {
    @Option(names = "--to", paramLabel = "N", required = true, description = "The next number.")
    private long next;

    @Option(names = "--key", paramLabel = "KEY", description = "The series, for a serial whose pattern has {key}.")
    private String key = "";

    AdvanceCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    boolean mayUseEmbedded() {
        return false;
    }

    @Override
    int run(Uids uids) {
        uids.advance(name, key, next);
        terminal.print("Generator " + settings().name() + (key.isEmpty() ? "" : ", key " + key + ",") + " goes on from "
                + next + " on "
                + settings().stores().values().stream().map(Object::toString).collect(Collectors.joining(" and "))
                + ".");
        return 0;
    }
}
