package io.github.uidkit.bench.speed;

import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.DoubleSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times new JVMs on PostgreSQL. The cases take turns, and each figure is the median of its rounds. */
@Command(
        name = "start",
        description = "Times a new JVM's first ID, the look at an ID column, and uid next (about a minute).")
public final class StartRun implements Callable<Integer> {
    private static final String QUERY = "Connect and run one query";
    private static final String ONE_SERIAL = "`uid next --count 1` on a `serial`";

    @Option(names = "--rounds", description = "Rounds of which the median counts; 9 by default.")
    int rounds = 9;

    @Option(names = "--rows", description = "Rows of the table whose ID column is looked at; a million by default.")
    int rows = 1_000_000;

    @Override
    public Integer call() {
        Address store = Kind.POSTGRESQL.fresh();
        store.sql(
                "CREATE TABLE purchase (id BIGINT PRIMARY KEY)",
                "INSERT INTO purchase SELECT generate_series(1, " + rows + ")");
        Map<String, DoubleSupplier> cases = new LinkedHashMap<>();
        cases.put(QUERY, () -> firstId(store));
        cases.put("First ID", () -> firstId(store, "type=cached"));
        cases.put(
                "First ID, after a look at a column of " + Table.text(rows) + " IDs",
                () -> firstId(store, "column=purchase.id"));
        cases.put(ONE_SERIAL, () -> command(store, 1));
        cases.put("`uid next --count 10000` on a `serial`", () -> command(store, 10_000));

        Map<String, List<Double>> millis = new LinkedHashMap<>();
        for (int round = 0; round <= rounds; round++) {
            cases.forEach((label, measure) ->
                    millis.computeIfAbsent(label, unused -> new ArrayList<>()).add(measure.getAsDouble()));
        }
        // The first round makes the tables and records the names, and does not count.
        Map<String, Double> medians = new LinkedHashMap<>();
        millis.forEach((label, all) -> medians.put(label, Jvm.median(all.subList(1, all.size()))));
        Table table = new Table("In a new JVM", "Milliseconds", "The query's share");
        medians.forEach((label, median) -> table.row(label, median, medians.getOrDefault(QUERY, 0.0) / median));
        return 0;
    }

    private static double firstId(Address store, String... settings) {
        return Jvm.measureOn(store, FirstId.class, (Object[]) settings)[0];
    }

    /** The whole process is timed, as a user at a terminal sees it. */
    private static double command(Address store, int count) {
        List<String> command = Programs.java(
                "io.github.uidkit.cli.Main", "next", "--name", "order", "--count", Integer.toString(count));
        store.settings("generators.order.type=serial", "generators.order.pattern=ORD{yyyyMMdd}{000000+}", "zone=UTC")
                .forEach((key, value) -> command.addAll(List.of("--set", key + "=" + value)));
        long began = System.nanoTime();
        Programs.run(command);
        return (System.nanoTime() - began) / 1e6;
    }
}
