package io.github.uidkit.bootbench;

import io.github.uidkit.runs.StatementLog;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts an application with the starter and without it, in turns, on a database that it has used before. */
@Command(name = "boot", description = "Times what the starter adds to a Boot start (about four minutes).")
final class BootRun implements Callable<Integer> {
    @Option(names = "--entities", split = ",", description = "The sizes of the application; 1,200 means 1 and 200.")
    List<Integer> sizes = List.of(1, 200);

    @Option(names = "--rounds", description = "Rounds of which the median counts; 9 by default.")
    int rounds = 9;

    @Override
    public Integer call() throws IOException {
        Path directory = Files.createTempDirectory("uid-boot-");
        Table table = new Table("Entities", "Without, ms", "With the starter, ms", "Added, %", "Statements added");
        try {
            for (int size : sizes) {
                SampleApp bare =
                        SampleApp.build(directory.resolve("bare" + size), Kind.POSTGRESQL.fresh(), size, false);
                SampleApp full = SampleApp.build(directory.resolve("full" + size), Kind.POSTGRESQL.fresh(), size, true);
                List<Double> without = new ArrayList<>();
                List<Double> with = new ArrayList<>();
                List<Double> added = new ArrayList<>();
                for (int round = 0; round < rounds; round++) {
                    without.add(bare.start());
                    with.add(full.start());
                    added.add(100 * (with.get(round) / without.get(round) - 1));
                }
                table.row(size, median(without), median(with), median(added), statements(full) - statements(bare));
            }
        } finally {
            Programs.delete(directory);
        }
        return 0;
    }

    private static int statements(SampleApp app) {
        StatementLog log = new StatementLog(app.database());
        app.start();
        return log.drain().statements().size();
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
