package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.cli.move.Mover;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        Settings target = target(to, terminal.environment());
        requireNotChosenByVariables(to, target);
        List<String> outcome = abort
                ? Mover.abort(allSettings(), target, this::showProgress)
                : Mover.move(allSettings(), target, this::showProgress);
        outcome.forEach(terminal::print);
        return 0;
    }

    private Settings target(Path file, Map<String, String> variables) {
        return Settings.read(
                new ConfigFile(file, toProfiles, variables).settings(Map.of(), true), null, Map.of(), false);
    }

    /** Spring's variables often describe the application as it runs now, and so must not silently choose the new store. */
    private void requireNotChosenByVariables(Path file, Settings target) {
        Map<String, String> others = new HashMap<>(terminal.environment());
        List<String> springs = others.keySet().stream()
                .filter(variable -> variable.regionMatches(true, 0, "spring", 0, 6))
                .sorted()
                .toList();
        springs.forEach(others::remove);
        if (springs.isEmpty() || !Files.isRegularFile(file)) {
            return;
        }
        List<String> without;
        try {
            without = stores(target(file, others));
        } catch (UidSettingsException needsThem) {
            return;
        }
        if (!without.equals(stores(target))) {
            throw new UidSettingsException(
                    "The file of --to names " + String.join(", ", without) + ", but with " + String.join(", ", springs)
                            + " it names " + String.join(", ", stores(target))
                            + ". Unset those variables, or write the new store's URL in a uid.properties and give that with --to.");
        }
    }

    private static List<String> stores(Settings settings) {
        return settings.generators().values().stream()
                .flatMap(each -> each.stores().values().stream())
                .map(Object::toString)
                .distinct()
                .toList();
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
