package io.github.uidkit.faults;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.Pace;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Moves a serial with many keys from store to store with the command itself. Each move is killed twice, and then finished. */
@Command(
        name = "move",
        description =
                "Moves 50,000 serial keys through several stores in a 64 MB heap, with kills, and checks every key.")
public final class MoveRun extends CheckedRun {
    private static final String[] SERIAL = {"type=serial", "pattern={key}-{0+}", "timeout=60s"};
    private static final String COMMAND = io.github.uidkit.cli.Main.class.getName();
    private static final int CALLS_AT_ONCE = 1000;

    @Option(names = "--keys", description = "How many keys; 50,000 by default.")
    int keys = 50_000;

    @Option(names = "--stores", split = ",", description = "The kinds of store to go through, in order.")
    List<Kind> kinds = new ArrayList<>(
            List.of(Kind.REDIS, Kind.POSTGRESQL, Kind.ZOOKEEPER, Kind.MARIADB, Kind.MONGODB, Kind.EMBEDDED));

    @Override
    void run() throws IOException {
        Random random = new Random(1);
        Address from = kinds.get(0).fresh();
        expectNone(keysThatDoNotGive(1, keys, from), "keys that did not begin at 1");
        Table table = new Table(
                "From",
                "To",
                "Keys",
                "Kills",
                "Seconds in all runs",
                "Progress lines",
                "Keys that did not go on exactly");
        try (SmallProcesses processes = new SmallProcesses()) {
            for (int step = 1; step < kinds.size(); step++) {
                Address to = kinds.get(step).fresh();
                long began = System.nanoTime();
                int kills = 0;
                long progress = 0;
                for (int kill = 0; kill < 2; kill++) {
                    Process process = start(processes, from, to);
                    progress += process.inputReader().lines().anyMatch(MoveRun::isProgress) ? 1 : 0;
                    Pace.sleep(random.nextDouble(0.3));
                    kills += process.isAlive() ? 1 : 0;
                    SmallProcesses.kill(process);
                }
                progress += SmallProcesses.finish(start(processes, from, to)).stream()
                        .filter(MoveRun::isProgress)
                        .count();
                double seconds = (double) (System.nanoTime() - began) / 1e9;
                long wrong = keysThatDoNotGive(step + 1, keys, to);
                table.row(kinds.get(step - 1), kinds.get(step), keys, kills, seconds, progress, wrong);
                expectNone(wrong, "keys that did not go on exactly in " + kinds.get(step));
                from = to;
            }
        }
    }

    static Process start(SmallProcesses processes, Address from, Address to) throws IOException {
        return processes.start(
                COMMAND,
                "move",
                "--config",
                processes.save(from.settings(SERIAL)),
                "--to",
                processes.save(to.settings()));
    }

    static boolean isProgress(String line) {
        return line.endsWith("items so far.");
    }

    /** Takes the next number of every key. */
    static long keysThatDoNotGive(int number, int keys, Address store) {
        long wrong = 0;
        try (Uids uids = Uids.from(store.settings(SERIAL))) {
            for (int first = 0; first < keys; first += CALLS_AT_ONCE) {
                List<CompletableFuture<Boolean>> calls = IntStream.range(first, Math.min(keys, first + CALLS_AT_ONCE))
                        .mapToObj(i -> "tenant" + i)
                        .map(key -> uids.nextAsync("default", 1, key).thenApply(List.of(key + "-" + number)::equals))
                        .toList();
                wrong += calls.stream().filter(call -> !call.join()).count();
            }
        }
        return wrong;
    }
}
