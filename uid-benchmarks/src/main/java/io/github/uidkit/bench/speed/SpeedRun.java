package io.github.uidkit.bench.speed;

import static io.github.uidkit.bench.support.Table.text;

import io.github.uidkit.bench.support.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures everything in one run, and sets the ratios against the project's targets. */
@Command(name = "speed", description = "Measures UidKit beside the peers, and draws the chart (about 15 minutes).")
public final class SpeedRun implements Callable<Integer> {
    private static final double SNOWFLAKE_CEILING = 4.096;

    @Option(names = "--rounds", description = "Rounds of which the median counts; 3 by default.")
    int rounds = 3;

    @Option(names = "--quick", description = "Only shows that everything runs; the figures mean nothing.")
    boolean quick;

    @Option(names = "--chart", description = "Where the chart goes; docs/speed.svg by default.")
    Path chart = Path.of("docs", "speed.svg");

    private final Throughput jmh = new Throughput();
    private final List<List<Object>> targets = new ArrayList<>();

    @Override
    public Integer call() throws RunnerException, IOException {
        rounds = quick ? 1 : rounds;
        throughput();
        double sustained = coldStart();
        latency();
        costs();
        Table table = new Table("Case", "Measured", "Target", "Met");
        targets.forEach(row -> table.row(row.toArray()));
        Map<Subject, Double> bars = new EnumMap<>(Map.of(Subject.DEFAULTS, sustained));
        EnumSet.complementOf(EnumSet.of(Subject.DEFAULTS, Subject.BULK, Subject.THREAD))
                .forEach(subject -> bars.put(subject, jmh.rate(subject, 1)));
        Chart.draw(bars, chart);
        return 0;
    }

    private void throughput() throws RunnerException {
        Set<Subject> subjects = EnumSet.complementOf(EnumSet.of(Subject.DEFAULTS));
        for (int round = 1; round <= rounds; round++) {
            System.err.println("JMH round " + round + " of " + rounds);
            for (int threads = 1; threads <= (quick ? 1 : 2); threads++) {
                for (Subject subject : subjects) {
                    jmh.round(subject, threads, quick);
                }
            }
        }
        Table table = new Table("Million IDs a second", "1 thread", "2 threads", "Bytes allocated per ID");
        subjects.forEach(subject ->
                table.row(subject.label, jmh.rate(subject, 1), jmh.rate(subject, 2), jmh.bytesPerId(subject)));
        atLeast("`getUID()`, 1 thread, to `AtomicLong`", jmh.ratio(Subject.CACHED, Subject.ATOMIC, 1), 0.85);
        atLeast("`getUID()`, 1 thread, to CosId's chain", jmh.ratio(Subject.CACHED, Subject.COSID_CHAIN, 1), 2);
        atLeast("`getUID()`, 2 threads, to CosId's chain", jmh.ratio(Subject.CACHED, Subject.COSID_CHAIN, 2), 1.5);
        atLeast("`ordering=thread`, 2 threads, to CosId's chain", jmh.ratio(Subject.THREAD, Subject.COSID_CHAIN, 2), 6);
        atLeast("`getUIDs`, per ID, to `AtomicLong`", jmh.ratio(Subject.BULK, Subject.ATOMIC, 1), 5);
        for (int threads = 1; threads <= 2; threads++) {
            String on = threads == 1 ? "1 thread" : "2 threads";
            atLeast("`layout=baidu`, " + on + ", to Baidu", jmh.ratio(Subject.AS_BAIDU, Subject.BAIDU, threads), 40);
            atLeast(
                    "`segment`, " + on + ", to CosId's chain on PostgreSQL",
                    jmh.ratio(Subject.SEGMENT, Subject.COSID_JDBC, threads),
                    2);
            atLeast(
                    "`snowflake`, " + on + ", to the fastest peer that reads the clock",
                    Math.min(
                            jmh.ratio(Subject.SNOWFLAKE, Subject.TSID, threads),
                            jmh.ratio(Subject.SNOWFLAKE, Subject.COSID_SECONDS, threads)),
                    1);
        }
        atMost("Bytes allocated per ID, wide layout", jmh.bytesPerId(Subject.CACHED), 0.01);
    }

    private double coldStart() {
        double[] figures = Jvm.measure(ColdStart.class, quick ? 1 : 20);
        new Table(
                        "Default settings from a cold start: million IDs a second",
                        "Furthest ahead, ms",
                        "Furthest behind, ms",
                        "Workers held")
                .row(figures[0], (long) figures[1], (long) figures[2], (long) figures[3]);
        atLeast("Default settings, to Snowflake's ceiling", figures[0] / SNOWFLAKE_CEILING, 10);
        atMost("Default settings, furthest ahead, to `max-ahead`", figures[1] / 2000, 1);
        return figures[0];
    }

    private void latency() {
        List<Subject> subjects = quick
                ? List.of(Subject.DEFAULTS, Subject.TSID)
                : List.of(
                        Subject.DEFAULTS,
                        Subject.COSID_CHAIN,
                        Subject.COSID_SECONDS,
                        Subject.TSID,
                        Subject.BAIDU,
                        Subject.HUTOOL);
        Map<Subject, List<double[]>> runs = new EnumMap<>(Subject.class);
        for (int round = 0; round < rounds; round++) {
            subjects.forEach(subject -> runs.computeIfAbsent(subject, unused -> new ArrayList<>())
                    .add(Jvm.measure(Latency.class, subject, quick ? 0.1 : 12)));
        }
        Table table = new Table("Nanoseconds a call at 500,000 a second", "Median", "p99.99", "Longest");
        double ours = 0;
        double best = Double.MAX_VALUE;
        for (Map.Entry<Subject, List<double[]>> each : runs.entrySet()) {
            long[] figures = IntStream.range(0, 3)
                    .mapToLong(column -> (long) Jvm.median(
                            each.getValue().stream().map(run -> run[column]).toList()))
                    .toArray();
            table.row(each.getKey().label, figures[0], figures[1], figures[2]);
            if (each.getKey().isOurs()) {
                ours = (double) figures[1];
            } else {
                best = Math.min(best, (double) figures[1]);
            }
        }
        atMost("p99.99, to the best peer's", ours / best, 1);
    }

    private void costs() {
        double ours = Jvm.measure(Costs.class, "heap", Subject.DEFAULTS)[0];
        double baidu = Jvm.measure(Costs.class, "heap", Subject.BAIDU)[0];
        int idleSeconds = quick ? 0 : 30;
        double[] idle = Jvm.measure(Costs.class, "idle", idleSeconds);
        double[] claims = Jvm.measure(Costs.class, "claims");
        double[] shared = Jvm.measure(Costs.class, "sharing");
        Table table = new Table("Cost", "Measured");
        table.row(
                "Heap for each generator",
                text(ours / 1024) + " KiB with its connection; Baidu " + text(baidu / 1024) + " KiB");
        table.row(
                "Idle for " + idleSeconds + " s", (long) idle[0] + " renewals, " + (long) idle[1] + " thread wake-ups");
        table.row("A claim", text(claims[0]) + " ms among 400 live rows, " + text(claims[1]) + " ms among 4,000");
        table.row("100 generators", "threads: " + (long) shared[0] + ", connections: " + (long) shared[1]);
        atMost("Heap, to Baidu's", ours / baidu, 0.1);
        atMost("A claim among 4,000 rows, to one among 400", claims[1] / claims[0], 3);
    }

    private void atLeast(String what, double measured, double target) {
        targets.add(List.of(what, measured, "at least " + text(target), measured >= target ? "yes" : "**no**"));
    }

    private void atMost(String what, double measured, double target) {
        targets.add(List.of(what, measured, "at most " + text(target), measured <= target ? "yes" : "**no**"));
    }
}
