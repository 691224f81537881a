package io.github.uidkit.cli;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Runs a command. Exits with 0; with 2 for wrong usage, settings or input; with 1 for any other failure. */
@Command(
        name = "uid",
        description = "Issues and reads unique IDs.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // PostgreSQL's driver logs there, and may quote a URL.
        java.util.logging.LogManager.getLogManager().reset();
        System.exit(run(new Terminal(System.in, new FileOutputStream(FileDescriptor.out), System.err), arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        List<UidCommand> all = List.of(
                new NextCommand(terminal),
                new ParseCommand(terminal),
                new PlanCommand(terminal),
                new WorkersCommand(terminal),
                new WhoisCommand(terminal),
                new RangeCommand(terminal),
                new SqlCommand(terminal),
                new NamesCommand(terminal),
                new CheckCommand(terminal),
                new RecoverCommand(terminal),
                new AdvanceCommand(terminal),
                new MoveCommand(terminal),
                new ServeCommand(terminal));
        // Picocli is slow to read a command's options, so it is given only the one that was asked for.
        List<UidCommand> named = all.stream()
                .filter(each -> arguments.length > 0
                        && each.getClass().getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine command = new CommandLine(new Main());
        (named.isEmpty() ? all : named).forEach(command::addSubcommand);
        command.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(terminal.helpWriter())
                .setErr(terminal.errors())
                .setParameterExceptionHandler((failure, words) -> misused(terminal, failure))
                .setExecutionExceptionHandler((failure, line, parsed) -> failed(terminal, failure));
        return command.execute(arguments);
    }

    private static int misused(Terminal terminal, CommandLine.ParameterException failure) {
        String message = String.valueOf(failure.getMessage());
        // What picocli cannot place it quotes, and that may be a password meant for --set.
        if (failure instanceof CommandLine.UnmatchedArgumentException unmatched) {
            message = "Unknown argument " + unmatched.getUnmatched().get(0).replaceFirst("(?s)[=:].*", "=...") + ".";
        }
        terminal.note(message);
        if (failure.getCommandLine().getParent() == null) {
            failure.getCommandLine().usage(terminal.errors());
        } else {
            terminal.note("See uid " + failure.getCommandLine().getCommandName() + " --help.");
        }
        return 2;
    }

    private static int failed(Terminal terminal, Exception failure) {
        if (failure instanceof Terminal.ReaderLeft) {
            return 0;
        }
        boolean input = failure instanceof UidSettingsException || failure instanceof IllegalArgumentException;
        terminal.note(
                input || failure instanceof UidException || failure instanceof UncheckedIOException
                        ? String.valueOf(failure.getMessage())
                        : failure.toString());
        return input ? 2 : 1;
    }

    /** Reads the version from the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"uid " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
