package io.github.uidkit.bench;

import io.github.uidkit.bench.http.ClientRun;
import io.github.uidkit.bench.http.HttpRun;
import io.github.uidkit.bench.speed.CommitRun;
import io.github.uidkit.bench.speed.GapFreeRun;
import io.github.uidkit.bench.speed.IdleRun;
import io.github.uidkit.bench.speed.KeysRun;
import io.github.uidkit.bench.speed.ParseRun;
import io.github.uidkit.bench.speed.ScaleRun;
import io.github.uidkit.bench.speed.SpeedRun;
import io.github.uidkit.bench.speed.StartRun;
import io.github.uidkit.bench.speed.TextRun;
import io.github.uidkit.bench.sql.SqlFillRun;
import io.github.uidkit.bench.sql.SqlSpeedRun;
import io.github.uidkit.bench.stress.StressRun;
import io.github.uidkit.faults.BackfillRun;
import io.github.uidkit.faults.FaultRun;
import io.github.uidkit.faults.KillRun;
import io.github.uidkit.faults.LeakRun;
import io.github.uidkit.faults.MoveRun;
import io.github.uidkit.faults.MoveSpeedRun;
import io.github.uidkit.faults.OutageRun;
import io.github.uidkit.faults.ServiceFaultRun;
import io.github.uidkit.faults.SoakRun;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Picks a run. Each prints Markdown tables, and starts its own servers on loopback. */
@Command(
        name = "bench",
        description = "Benchmarks and fault runs.",
        subcommands = {
            SpeedRun.class,
            StartRun.class,
            ParseRun.class,
            ScaleRun.class,
            KeysRun.class,
            TextRun.class,
            CommitRun.class,
            IdleRun.class,
            GapFreeRun.class,
            SqlSpeedRun.class,
            SqlFillRun.class,
            HttpRun.class,
            ClientRun.class,
            FaultRun.class,
            ServiceFaultRun.class,
            KillRun.class,
            BackfillRun.class,
            MoveRun.class,
            MoveSpeedRun.class,
            OutageRun.class,
            SoakRun.class,
            LeakRun.class,
            StressRun.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    static int run(String... arguments) {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments);
    }

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        System.exit(run(arguments));
    }
}
