package io.github.uidkit.faults;

import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows whether a move's cost grows no faster than its keys. Each size goes from store to store with the command itself. */
@Command(name = "move-speed", description = "Times `uid move` for some serial keys, and for ten times as many.")
public final class MoveSpeedRun extends CheckedRun {
    @Option(names = "--keys", description = "The larger number of keys; 100,000 by default.")
    int keys = 100_000;

    @Option(names = "--stores", split = ",", description = "The kinds of store to go through, in order.")
    List<Kind> kinds = new ArrayList<>(List.of(Kind.REDIS, Kind.POSTGRESQL, Kind.EMBEDDED, Kind.POSTGRESQL));

    /** The seconds are those from the command's first line of progress, when the old store has stopped, to its end. */
    private record Cost(double seconds, long bytes) {}

    @Override
    void run() throws IOException {
        List<Cost> few = moves(keys / 10);
        List<Cost> many = moves(keys);
        Table table =
                new Table("From", "To", "Closed, s", "For a tenth", "Ratio", "Written, MB", "For a tenth", "Ratio");
        for (int step = 0; step < many.size(); step++) {
            Cost small = few.get(step);
            Cost large = many.get(step);
            table.row(
                    kinds.get(step),
                    kinds.get(step + 1),
                    rounded(large.seconds),
                    rounded(small.seconds),
                    rounded(large.seconds / small.seconds),
                    rounded((double) large.bytes / 1e6),
                    rounded((double) small.bytes / 1e6),
                    rounded((double) large.bytes / (double) small.bytes));
        }
    }

    private List<Cost> moves(int count) throws IOException {
        Address from = kinds.get(0).fresh();
        expectNone(MoveRun.keysThatDoNotGive(1, count, from), "keys that did not begin at 1");
        List<Cost> costs = new ArrayList<>();
        try (SmallProcesses processes = new SmallProcesses()) {
            for (Kind kind : kinds.subList(1, kinds.size())) {
                Address to = kind.fresh();
                long before = bytesWritten();
                Process process = MoveRun.start(processes, from, to);
                Iterator<String> lines = process.inputReader().lines().iterator();
                String last = "";
                while (!MoveRun.isProgress(last) && lines.hasNext()) {
                    last = lines.next();
                }
                long stopped = System.nanoTime();
                expect(MoveRun.isProgress(last), "the move ended with: " + last);
                SmallProcesses.finish(process);
                costs.add(new Cost((double) (System.nanoTime() - stopped) / 1e9, bytesWritten() - before));
                from = to;
            }
        }
        expectNone(MoveRun.keysThatDoNotGive(2, count, from), "keys that did not go on exactly");
        return costs;
    }

    /** To files and sockets, by this process and its children that have ended. */
    private static long bytesWritten() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/io")).stream()
                .filter(line -> line.startsWith("wchar: "))
                .mapToLong(line -> Long.parseLong(line.substring("wchar: ".length())))
                .sum();
    }

    private static String rounded(double value) {
        return String.valueOf((double) Math.round(value * 10) / 10);
    }
}
