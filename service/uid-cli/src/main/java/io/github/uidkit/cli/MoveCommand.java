package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.cli.move.Mover;
import io.github.uidkit.internal.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "move",
        description =
                "Copies every name to another store, and retires the first. It is safe while processes run. If it is cut off, run it again, or with --abort.")
final class MoveCommand extends UidCommand {
    private static final long PROGRESS_GAP_NANOS = 1_000_000_000;

    @Option(
            names = "--to",
            paramLabel = "FILE",
            description = "The settings of the new store, in any form that --config takes.")
    private @Nullable Path to;

    @Option(names = "--abort", description = "Lets the old store serve again, if the new one cannot have served.")
    private boolean abort;

    @Option(
            names = "--to-profile",
            paramLabel = "NAME",
            split = ",",
            description = "The Spring profiles to read that file with.")
    private List<String> toProfiles = new ArrayList<>();

    private String lastDoing = "";
    private long lastNanos;

    MoveCommand(Terminal terminal) {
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

    /** A store is retired only if the user has named it. */
    @Override
    boolean mayUseEmbedded() {
        return false;
    }

    @Override
    int run(Uids uids) {
        if (!name.equals("default")) {
            throw new IllegalArgumentException("A move takes every name in the store. Leave out --name.");
        }
        if (to == null) {
            if (!abort) {
                throw new IllegalArgumentException("Give the settings of the new store with --to FILE.");
            }
            Mover.abort(allSettings()).forEach(terminal::print);
            return 0;
        }
        // Spring's variables describe the application as it runs now, and so the old store.
        Map<String, String> variables = new HashMap<>(terminal.environment());
        variables.keySet().removeIf(variable -> variable.regionMatches(true, 0, "spring", 0, 6));
        Settings target = Settings.read(
                new ConfigFile(to, toProfiles, variables).settings(Set.of(), true), null, Map.of(), false);
        List<String> outcome = abort
                ? Mover.abort(allSettings(), target, this::showProgress)
                : Mover.move(allSettings(), target, this::showProgress);
        outcome.forEach(terminal::print);
        return 0;
    }

    private void showProgress(String doing, long items) {
        if (!doing.equals(lastDoing) || System.nanoTime() - lastNanos >= PROGRESS_GAP_NANOS) {
            if (lastDoing.isEmpty()) {
                terminal.note("If this command is cut off, run it again, or with --abort.");
            }
            terminal.note(doing + ": " + items + " items so far.");
            lastDoing = doing;
            lastNanos = System.nanoTime();
        }
    }
}
