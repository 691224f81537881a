package io.github.uidkit.faults;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.Pace;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Server;
import io.github.uidkit.status.GeneratorStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Kills PostgreSQL under a {@code segment} and a {@code cached} generator on default settings. */
@Command(
        name = "outage",
        description = "Takes PostgreSQL away from generators that issue 200,000 IDs a second (a minute).")
public final class OutageRun extends CheckedRun {
    private static final List<String> NAMES = List.of("segment", "cached");

    @Option(
            names = "--seconds",
            description = "The outage; 30 by default. The run before and after it is a third as long.")
    double seconds = 30;

    @Override
    void run() {
        long notIncreasing = 0;
        try (Server server = Kind.POSTGRESQL.start();
                Uids uids = Uids.from(
                        server.fresh().settings("generators.segment.type=segment", "generators.cached.type=cached"))) {
            CompletableFuture<long[]> outage = CompletableFuture.supplyAsync(
                    () -> {
                        Pace.sleep(seconds / 3);
                        long[] waitsBefore = NAMES.stream()
                                .mapToLong(name -> uids.unstable()
                                        .status(name)
                                        .orElseThrow()
                                        .waits())
                                .toArray();
                        server.kill();
                        Pace.sleep(seconds);
                        server.start();
                        Pace.sleep(seconds / 3);
                        return waitsBefore;
                    },
                    task -> new Thread(task).start());
            List<LongSupplier> generators = List.of(uids.counter("segment")::getUID, uids.generator("cached")::getUID);
            long[] last = new long[2];
            long[] longest = new long[2];
            for (Pace pace = new Pace(200_000); !outage.isDone(); pace.await()) {
                for (int i = 0; i < 2; i++) {
                    long start = System.nanoTime();
                    long id = generators.get(i).getAsLong();
                    longest[i] = Math.max(longest[i], System.nanoTime() - start);
                    notIncreasing += id > last[i] ? 0 : 1;
                    last[i] = id;
                }
            }
            long[] waitsBefore = outage.join();
            Table table = new Table(
                    "Type",
                    "IDs, with no call failed",
                    "Waits since the outage began",
                    "Longest call, ms",
                    "Failed store calls");
            for (int i = 0; i < 2; i++) {
                GeneratorStatus status = uids.unstable().status(NAMES.get(i)).orElseThrow();
                table.row(
                        status.name(),
                        status.issued(),
                        status.waits() - waitsBefore[i],
                        (double) longest[i] / 1e6,
                        status.failedStoreCalls());
            }
        }
        expectNone(notIncreasing, "IDs that were not above the one before, through the outage");
    }
}
