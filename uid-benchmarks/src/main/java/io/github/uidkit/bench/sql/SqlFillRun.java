package io.github.uidkit.bench.sql;

import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Server;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fills one table from SQL and from applications at once, while the server's clock is set back and the server is killed. */
@Command(
        name = "sql-fill",
        description =
                "Eight connections and two processes fill one table, through a restart and a clock that is set back.")
public final class SqlFillRun implements Callable<Integer> {
    @Option(names = "--databases", split = ",", defaultValue = Tables.KINDS, description = "Default: ${DEFAULT-VALUE}.")
    private List<Kind> kinds = List.of();

    @Option(names = "--rows", description = "Default: 10,000,000.")
    private long rows = 10_000_000;

    @Override
    public Integer call() throws Exception {
        Table table = new Table(
                "Database",
                "Rows",
                "From SQL",
                "Duplicates",
                "Wrong time or worker",
                "Seconds that the clock went back",
                "Seconds");
        boolean sound = true;
        for (Kind kind : kinds) {
            try (Server server = kind.start()) {
                long start = System.nanoTime();
                Filling.Tally result = new Filling(kind, server).run(rows);
                table.row(
                        kind,
                        result.rows(),
                        result.inSql(),
                        result.duplicates(),
                        result.wrong(),
                        result.secondsBack(),
                        (System.nanoTime() - start) / 1e9);
                sound &= result.duplicates() == 0
                        && result.wrong() == 0
                        && result.inSql() > 0
                        && result.inSql() < result.rows();
            }
        }
        return sound ? 0 : 1;
    }
}
