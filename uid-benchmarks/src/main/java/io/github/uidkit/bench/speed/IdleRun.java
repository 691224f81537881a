package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.StatementLog;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Counts what one generator sends to a PostgreSQL store that has seen it before, from the server's own log. */
@Command(name = "statements", description = "Counts the statements of a start and of an idle process (two minutes).")
public final class IdleRun implements Callable<Integer> {
    @Option(names = "--seconds", description = "How long it stays idle; 120 by default.")
    double seconds = 120;

    @Option(names = "--set", description = "A setting, as KEY=VALUE without uid.")
    List<String> settings = List.of();

    @Option(names = "--list", description = "Also prints each statement.")
    boolean list;

    @Override
    public Integer call() throws InterruptedException {
        Address store = Kind.POSTGRESQL.fresh();
        start(store).close();
        StatementLog log = new StatementLog(store);
        Table table = new Table("One generator", "Statements", "Without `BEGIN` and `COMMIT`", "Logins");
        Uids uids = start(store);
        print(table, "A start", log.drain(), 1);
        Thread.sleep((long) (seconds * 1000));
        print(table, "An idle minute", log.drain(), seconds / 60);
        uids.close();
        return 0;
    }

    private Uids start(Address store) {
        return Uids.from(store.settings(settings.toArray(String[]::new)));
    }

    private void print(Table table, String label, StatementLog.Traffic traffic, double per) {
        long queries = traffic.statements().stream()
                .filter(line -> !line.matches(".*: (BEGIN|COMMIT).*"))
                .count();
        table.row(
                label,
                Math.round(traffic.statements().size() / per),
                Math.round(queries / per),
                Math.round(traffic.logins() / per));
        if (list) {
            traffic.statements().forEach(System.out::println);
        }
    }
}
