package io.github.uidkit.bootbench;

import io.github.uidkit.bootbench.rows.RowsRun;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Picks a run. Each prints Markdown tables, and starts its own PostgreSQL on loopback. */
@Command(
        name = "bench spring",
        description = "Benchmarks in a Spring Boot application.",
        subcommands = {RowsRun.class, BootRun.class})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }
}
