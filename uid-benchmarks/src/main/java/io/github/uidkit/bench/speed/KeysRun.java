package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.Pace;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The work that goes through all of a serial's keys, in a small heap, beside a counter whose calls are timed. */
@Command(
        name = "keys",
        description =
                "Times health, a sweep, names and check on 500,000 serial keys in a 64 MB heap (about 2 minutes a store).")
public final class KeysRun implements Callable<Integer> {
    private static final String TABLE = "uid_counter";
    private static final String HEAP = "-Xmx64m";
    private static final String[] SETTINGS = {
        "zone=UTC", "type=counter",
        "generators.keyed.type=serial", "generators.keyed.pattern={key}-{0000}",
        "generators.daily.type=serial", "generators.daily.pattern={key}-{yyyyMMdd}-{0000}"
    };

    @Option(names = "--keys", description = "How many keys each of the two serials has.")
    int keys = 500_000;

    @Option(names = "--store", split = ",", description = "The kinds of store.")
    List<Kind> kinds = List.of(Kind.POSTGRESQL, Kind.MARIADB, Kind.REDIS);

    @Override
    public Integer call() throws IOException {
        Table table = new Table("Store", "Work", "Seconds", "Longest call of another counter, ms");
        for (Kind kind : kinds) {
            Address store = kind.fresh();
            LocalDate oldDay = LocalDate.now(ZoneOffset.UTC).minusDays(60);
            fill(store, oldDay);
            java(Measured.class.getName(), store.url(), store.user(), store.password(), "" + keys, oldDay.toString())
                    .lines()
                    .filter(line -> line.startsWith("|"))
                    .forEach(line -> table.row(kind, line.substring(1)));
            runCommands(kind, store, table);
        }
        return 0;
    }

    /** Runs the commands themselves, each in a process of its own. */
    private void runCommands(Kind kind, Address store, Table table) throws IOException {
        Path file = Files.createTempFile("uid-keys-", ".properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            store.settings(SETTINGS).store(out, null);
            out.flush();
            for (String command : List.of("names", "names --json", "check")) {
                Pace pace = new Pace(1);
                String printed = java(
                        "io.github.uidkit.cli.Main",
                        Stream.concat(Stream.of(command.split(" ")), Stream.of("--config", file.toString()))
                                .toArray(String[]::new));
                require(
                        printed.contains(command.equals("names") ? keys + " keys" : "k" + keys),
                        "uid " + command + " missed the last key");
                table.row(kind, "`uid " + command + "`", pace.seconds(), "");
            }
        } finally {
            Files.delete(file);
        }
    }

    private static String java(String mainClass, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                HEAP,
                "-cp",
                System.getProperty("java.class.path"),
                mainClass));
        command.addAll(List.of(arguments));
        return Programs.run(command);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** Writes the rows that so many keys would have left. The daily serial's are old, and the other's last key is used up. */
    private void fill(Address address, LocalDate oldDay) {
        Uids.builder()
                .properties(address.settings(SETTINGS))
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(-60)))
                .build()
                .close();
        try (BatchStore store = open(address)) {
            store.prepare();
            for (int from = 1; from <= keys; from += store.largestBatch()) {
                List<Integer> some = IntStream.rangeClosed(from, Math.min(keys, from + store.largestBatch() - 1))
                        .boxed()
                        .toList();
                store.insertCounters(some.stream()
                        .map(key -> new BatchStore.NewCounter(
                                new BatchStore.Counter(TABLE, "serial:keyed:k" + key + ".0"),
                                key == keys ? 10_000 : 2,
                                1,
                                Fence.NONE))
                        .toList());
                store.insertCounters(some.stream()
                        .map(key -> new BatchStore.NewCounter(oldRow(oldDay, key), 2, 1, Fence.NONE))
                        .toList());
                store.writeRecords(some.stream()
                        .map(key -> new BatchStore.RecordWrite(
                                "daily/k" + key + ".0", null, oldDay + "T00:00 whole " + oldDay + "T00:00", Fence.NONE))
                        .toList());
            }
        }
    }

    private static BatchStore.Counter oldRow(LocalDate oldDay, int key) {
        return new BatchStore.Counter(TABLE, "serial:daily:" + oldDay + "T00:00:k" + key + ".0");
    }

    private static BatchStore open(Address address) {
        StoreSettings settings = new StoreSettings(
                address.url(), address.user(), address.password(), null, null, true, false, Duration.ofSeconds(30));
        return ServiceLoader.load(StoreProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.accepts(settings))
                .findFirst()
                .orElseThrow()
                .open(settings);
    }

    /** The process that does the work, while another of its threads calls a counter without pause. */
    static final class Measured {
        private Measured() {}

        public static void main(String[] words) {
            Address address = new Address(words[0], words[1], words[2]);
            int keys = Integer.parseInt(words[3]);
            try (Uids uids = Uids.from(address.settings(SETTINGS));
                    BatchStore store = open(address)) {
                IntStream.range(0, 1000).forEach(i -> uids.next("default"));
                measure(uids, "None, for comparison", () -> Pace.sleep(10));
                measure(
                        uids,
                        "20 health probes",
                        () -> IntStream.range(0, 20)
                                .forEach(i ->
                                        uids.askStores(Duration.ofSeconds(10)).join()));
                measure(
                        uids,
                        "`storedNames()`",
                        () -> require(
                                uids.storedNames().stream().anyMatch(name -> name.positionCount() == keys),
                                "keys are missing"));
                measure(
                        uids,
                        "`check()`",
                        () -> require(
                                uids.check().toString().contains("k" + keys + "."), "the used-up key is missing"));
                measure(uids, "A sweep", () -> {
                    uids.serial("daily").next("new");
                    awaitSweep(store, LocalDate.parse(words[4]), keys);
                });
            }
        }

        /** Waits until every old row has gone. */
        private static void awaitSweep(BatchStore store, LocalDate oldDay, int keys) {
            Pace pace = new Pace(1);
            for (int from = 1; from <= keys; ) {
                List<BatchStore.Counter> some = IntStream.rangeClosed(from, Math.min(keys, from + 49))
                        .mapToObj(key -> oldRow(oldDay, key))
                        .toList();
                if (store.readCounters(some).stream().allMatch(OptionalLong::isEmpty)) {
                    from += some.size();
                } else {
                    require(pace.seconds() < 900, "the sweep has not finished");
                    Pace.sleep(1);
                }
            }
        }

        private static void measure(Uids uids, String name, Runnable work) {
            Pace pace = new Pace(1);
            CompletableFuture<Void> done = CompletableFuture.runAsync(work, task -> new Thread(task).start());
            long longestNanos = 0;
            while (!done.isDone()) {
                long began = System.nanoTime();
                uids.next("default");
                longestNanos = Math.max(longestNanos, System.nanoTime() - began);
            }
            done.join();
            System.out.println(
                    "|" + name + " | " + Table.text(pace.seconds()) + " | " + Table.text(longestNanos / 1e6));
        }
    }
}
