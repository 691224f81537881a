package io.github.uidkit.bench.sql;

import io.github.uidkit.bench.sql.Inserter.Outcome;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.FakeClock;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One database's part of {@link SqlFillRun}. The key refuses a duplicate, and each refusal is counted. Every row also has the true time at
 * which its statement began or its ID was taken, with which the ID's own time is compared at the end.
 */
final class Filling {
    private static final int CONNECTIONS = 8;
    private static final int STEP_SECONDS = 15;
    private static final long FIRST_SQL_WORKER = 3840;

    /** A tick, the default max-ahead, and a pause between taking an ID and reading the clock. */
    private static final long PROCESS_SLACK_MILLIS = 4000;

    record Tally(long rows, long inSql, long duplicates, long wrong, long secondsBack) {}

    /** The true times between which the server's clock went back. */
    private record Step(long from, long to) {}

    private final Kind kind;
    private final Server server;
    private final Address database;
    private final FakeClock clock = new FakeClock();
    private final List<Step> steps = new ArrayList<>();
    private final List<Callable<Outcome>> writers = new ArrayList<>();

    /** When the statements that began at a time had ended. */
    private final Map<Long, Long> ends = new ConcurrentHashMap<>();

    private final AtomicLong inserted = new AtomicLong();
    private final AtomicLong duplicates = new AtomicLong();
    private volatile boolean stopped;

    Filling(Kind kind, Server server) {
        this.kind = kind;
        this.server = server;
        server.kill();
        server.useClock(clock);
        server.start();
        database = server.fresh();
    }

    Tally run(long rows) throws Exception {
        Tables.createThousand(database);
        database.sql("CREATE TABLE filled (id BIGINT PRIMARY KEY, in_sql INT, made BIGINT)");
        Tables.setDefault(kind, database, "filled.id");
        List<Process> processes = new ArrayList<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            processes.add(startProcess());
            processes.add(startProcess());
            for (int i = 0; i < CONNECTIONS; i++) {
                writers.add(connection());
            }
            // Each writer has started before anything goes wrong.
            for (Callable<Outcome> writer : writers) {
                count(writer.call());
            }
            List<Future<?>> running = new ArrayList<>();
            writers.forEach(writer -> running.add(threads.submit(() -> keepWriting(writer, rows))));
            awaitRows(rows / 3, running);
            stepBack(false);
            awaitRows(2 * rows / 3, running);
            stepBack(true);
            // A kill may lose the last commits, and the restarted server must have its share of the work.
            inserted.set(Math.min(inserted.get(), Math.min(rowsInTable(), 5 * rows / 6)));
            awaitRows(rows, running);
            for (long have = rowsInTable(); have < rows; have = rowsInTable()) {
                inserted.set(have);
                awaitRows(rows, running);
            }
            stopped = true;
            for (Future<?> each : running) {
                each.get();
            }
        } finally {
            stopped = true;
            threads.shutdownNow();
            processes.forEach(Process::destroyForcibly);
        }
        return judge();
    }

    private Process startProcess() throws IOException {
        Process process = new ProcessBuilder(
                        Programs.java(Inserter.class.getName(), database.url(), database.user(), database.password()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        BufferedReader answers = process.inputReader(StandardCharsets.UTF_8);
        writers.add(() -> {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
            return Outcome.valueOf(answers.readLine());
        });
        return process;
    }

    private Callable<Outcome> connection() {
        Inserter inserter = new Inserter(database);
        return () -> {
            long began = System.currentTimeMillis();
            Outcome outcome =
                    inserter.insert(() -> "INSERT INTO filled (in_sql, made) SELECT 1, " + began + " FROM thousand");
            ends.merge(began, System.currentTimeMillis(), Math::max);
            return outcome;
        };
    }

    private boolean keepWriting(Callable<Outcome> writer, long rows) throws Exception {
        while (!stopped) {
            if (inserted.get() >= rows || !count(writer.call())) {
                Thread.sleep(100);
            }
        }
        return true;
    }

    private boolean count(Outcome outcome) {
        inserted.addAndGet(outcome == Outcome.DONE ? Inserter.ROWS : 0);
        duplicates.addAndGet(outcome == Outcome.DUPLICATE ? 1 : 0);
        return outcome == Outcome.DONE;
    }

    private void awaitRows(long rows, List<Future<?>> running) throws Exception {
        while (inserted.get() < rows) {
            long seen = inserted.get();
            Programs.until(
                    "more rows",
                    () -> inserted.get() != seen
                            || seen >= rows
                            || running.stream().anyMatch(Future::isDone));
            for (Future<?> each : running) {
                if (each.isDone()) {
                    each.get();
                }
            }
        }
    }

    private void stepBack(boolean whileDown) throws InterruptedException {
        long from = System.currentTimeMillis();
        if (whileDown) {
            server.kill();
        }
        clock.set(-STEP_SECONDS * (steps.size() + 1));
        if (whileDown) {
            server.start();
        } else {
            Thread.sleep(FakeClock.NOTICED_MILLIS);
        }
        steps.add(new Step(from, System.currentTimeMillis()));
    }

    private long rowsInTable() {
        return Long.parseLong(database.sql("SELECT COUNT(*) FROM filled").get(0));
    }

    /** Time is in an ID's highest bits, so the lowest and the highest ID of a statement bound all its others. */
    private Tally judge() throws SQLException {
        long rows = 0;
        long inSql = 0;
        long wrong = 0;
        String belowTime = "MOD(id, 4294967296)";
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet group = statement.executeQuery("SELECT in_sql, made, COUNT(*), MIN(id), MAX(id), MIN("
                        + belowTime + "), MAX(" + belowTime + ") FROM filled GROUP BY in_sql, made")) {
            while (group.next()) {
                long made = group.getLong(2);
                long count = group.getLong(3);
                long earliest = Layout.DEFAULT.decode(group.getLong(4)).time().toEpochMilli();
                long latest = Layout.DEFAULT.decode(group.getLong(5)).time().toEpochMilli();
                boolean right = group.getInt(1) == 1
                        ? Layout.DEFAULT.decode(group.getLong(6)).worker() >= FIRST_SQL_WORKER
                                && fitsServerClock(earliest, latest, made, ends.getOrDefault(made, made))
                        : Layout.DEFAULT.decode(group.getLong(7)).worker() < FIRST_SQL_WORKER
                                && earliest > made - PROCESS_SLACK_MILLIS
                                && latest < made + PROCESS_SLACK_MILLIS;
                rows += count;
                inSql += group.getInt(1) * count;
                if (!right) {
                    wrong += count;
                    System.err.printf(
                            "%d rows made %s at %d have times from %d to %d. The clock went back at %s.%n",
                            count,
                            group.getInt(1) == 1 ? "in SQL, until " + ends.get(made) + "," : "by a process",
                            made,
                            earliest,
                            latest,
                            steps);
                }
            }
        }
        return new Tally(rows, inSql, duplicates.get(), wrong, secondsBehind());
    }

    /** PostgreSQL's IDs keep the latest time that its clock has shown, until the clock has caught up. */
    private boolean fitsServerClock(long earliest, long latest, long began, long ended) {
        long step = STEP_SECONDS * 1000L;
        long lowest =
                began - step * steps.stream().filter(each -> each.from <= ended).count();
        long highest =
                ended - step * steps.stream().filter(each -> each.to < began).count();
        for (int i = 0; kind == Kind.POSTGRESQL && i < steps.size() && steps.get(i).to < began; i++) {
            highest = Math.max(highest, steps.get(i).to - step * i);
        }
        return earliest > lowest - 1000 && latest <= highest;
    }

    /** Asks the server, which shows that its clock was really set back. */
    private long secondsBehind() {
        String now = kind == Kind.MYSQL || kind == Kind.MARIADB
                ? "UNIX_TIMESTAMP()"
                : "EXTRACT(EPOCH FROM CURRENT_TIMESTAMP)";
        double theirs = Double.parseDouble(database.sql("SELECT " + now).get(0));
        return (long) (System.currentTimeMillis() / 1000.0 - theirs);
    }
}
