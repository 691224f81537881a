package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One caller whose every call is a commit, beside the quickest prepared statement that does the same with no fence. */
@Command(
        name = "commits",
        description = "Times a counter, and a serial's new key, against plain statements (two minutes).")
public final class CommitRun implements Callable<Integer> {
    @Option(names = "--seconds", description = "For each row, after as long a warm-up; 12 by default.")
    double seconds = 12;

    @Option(names = "--store", split = ",", description = "postgresql, mariadb or both, which is the default.")
    List<Kind> kinds = List.of(Kind.POSTGRESQL, Kind.MARIADB);

    @Option(names = "--turn", description = "Calls that one side makes in a row; 100 by default.")
    int turn = 100;

    private long keys;

    @Override
    public Integer call() throws Exception {
        Table table = new Table("Calls a second", "Plain statement", "UidKit", "Ratio");
        for (Kind kind : kinds) {
            boolean maria = kind == Kind.MARIADB;
            String server = maria ? " on MariaDB" : " on PostgreSQL";
            Address database = kind.fresh();
            database.sql(
                    "CREATE TABLE plain (tag VARCHAR(128) PRIMARY KEY, n BIGINT NOT NULL)",
                    "INSERT INTO plain VALUES ('a', 0)");
            String update = maria
                    ? "UPDATE plain SET n = LAST_INSERT_ID(n + 1) WHERE tag = ?"
                    : "UPDATE plain SET n = n + 1 WHERE tag = ? RETURNING n";
            String upsert = "INSERT INTO plain VALUES (?, 1) "
                    + (maria ? "ON DUPLICATE KEY UPDATE n = n + 1" : "ON CONFLICT (tag) DO UPDATE SET n = plain.n + 1")
                    + " RETURNING n";
            try (Uids uids = Uids.from(database.settings(
                            "generators.ticket.type=counter",
                            "generators.receipt.type=serial",
                            "generators.receipt.pattern={key}-{yyyy}-{0000+}",
                            "zone=UTC"));
                    Connection connection = database.connect()) {
                UidCounter counter = uids.counter("ticket");
                SerialGenerator serial = uids.serial("receipt");
                print(table, "`counter`" + server, race(connection, update, () -> "a", counter::getUID));
                print(
                        table,
                        "A serial's new key" + server,
                        race(connection, upsert, this::newKey, () -> serial.next(newKey())));
            }
        }
        return 0;
    }

    private String newKey() {
        return "k" + keys++;
    }

    private Race race(Connection connection, String sql, Supplier<String> tag, Runnable own) throws Exception {
        try (PreparedStatement statement = sql.contains("RETURNING")
                ? connection.prepareStatement(sql)
                : connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
            return Race.of(
                    seconds,
                    turn,
                    calls -> {
                        for (int i = 0; i < calls; i++) {
                            take(statement, tag.get());
                        }
                    },
                    calls -> {
                        for (int i = 0; i < calls; i++) {
                            own.run();
                        }
                    });
        }
    }

    private static long take(PreparedStatement statement, String tag) throws SQLException {
        statement.setString(1, tag);
        ResultSet row = statement.execute() ? statement.getResultSet() : statement.getGeneratedKeys();
        row.next();
        return row.getLong(1);
    }

    private static void print(Table table, String label, Race race) {
        table.row(label, 1e9 / race.baselineNanos(), 1e9 / race.ownNanos(), race.baselineNanos() / race.ownNanos());
    }
}
