package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.Pace;
import io.github.uidkit.runs.Usage;
import io.github.uidkit.servers.Address;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a generator costs besides its calls: heap, wake-ups, claims, threads and connections. */
final class Costs {
    private static final int GENERATORS = 20;

    private Costs() {}

    public static void main(String[] arguments) {
        Address store = Jvm.store();
        switch (arguments[0]) {
            case "heap" -> heap(Subject.valueOf(arguments[1]), store);
            case "idle" -> idle(Double.parseDouble(arguments[1]), store);
            case "claims" -> claims(store);
            default -> sharing(store);
        }
    }

    /** Bytes for each generator. UidKit's each have a connection of their own here, and it is counted. */
    private static void heap(Subject subject, Address store) {
        List<Source> open = new ArrayList<>();
        long before = 0;
        for (int i = 0; i <= GENERATORS; i++) {
            open.add(subject.open(store));
            if (open.get(i).ids().getAsLong() < 0) {
                throw new IllegalStateException("A negative ID");
            }

            before = i == 0 ? Usage.heap() : before;
        }
        long after = Usage.heap();
        open.forEach(Source::close);
        Jvm.report((double) (after - before) / GENERATORS);
    }

    /** Renewals written while no ID is asked for, and how often UidKit's threads woke. */
    private static void idle(double seconds, Address store) {
        try (Uids uids = Uids.from(store.settings())) {
            uids.generator().getUID();
            Pace.sleep(Math.min(2, seconds));
            long versionBefore = version(store);
            long waitsBefore = waits();
            Pace.sleep(seconds);
            long waits = waits() - waitsBefore;
            Jvm.report((double) (version(store) - versionBefore), (double) waits);
        }
    }

    private static long version(Address store) {
        return Long.parseLong(store.sql("SELECT version FROM uid_worker_node").get(0));
    }

    private static long waits() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Usage.uidThreads().stream()
                .mapToLong(thread -> threads.getThreadInfo(thread.getId()).getWaitedCount())
                .sum();
    }

    /** The median milliseconds to start a known generator on an open connection, among 400 and 4,000 live rows. */
    private static void claims(Address store) {
        Uids.Builder settings = named(store, 100);
        IntStream.range(0, 100).forEach(i -> settings.set("generators.g" + i + ".worker.range", "0-4095"));
        settings.build().close();
        store.sql(
                "DELETE FROM uid_worker_node",
                "INSERT INTO uid_worker_node SELECT 'g' || g, 0, w, 1, 'rival', 2000000000, 'host', 1"
                        + " FROM generate_series(0, 99) g, generate_series(0, 3999) w WHERE w < 400 OR g % 2 = 1",
                "VACUUM ANALYZE uid_worker_node");
        List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
        try (Uids uids = settings.startOnFirstUse().build()) {
            for (int i = 0; i < 100; i++) {
                long start = System.nanoTime();
                uids.generator("g" + i);
                millis.get(i % 2).add((double) (System.nanoTime() - start) / 1e6);
            }
        }
        Jvm.report(Jvm.median(millis.get(0)), Jvm.median(millis.get(1)));
    }

    /** The threads and connections of 100 generators. */
    private static void sharing(Address store) {
        try (Uids uids = named(store, 100).build()) {
            IntStream.range(0, 100).forEach(i -> uids.generator("g" + i).getUID());
            Pace.sleep(1.5);
            Jvm.report(Usage.uidThreads().size(), (double) Usage.connections(store));
        }
    }

    private static Uids.Builder named(Address store, int count) {
        Uids.Builder builder = Uids.builder().properties(store.settings());
        IntStream.range(0, count).forEach(i -> builder.generator("g" + i, options -> {}));
        return builder;
    }
}
