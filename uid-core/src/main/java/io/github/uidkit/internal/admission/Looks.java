package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.runtime.SystemPlatform;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.SqlAccess;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Runs the looks of all generators on one store. Columns in the store's own database get one quick try on the store's connection.
 * All else runs on a thread and a connection of its own, so a locked table or an empty pool holds up no reservation.
 */
public final class Looks {
    /** How long generators in use wait for their looks, all together. */
    static final long PATIENCE_NANOS = 1_500_000_000;

    /** A look that begins when that is used up still gets the time that a healthy database needs. */
    private static final long LEAST_PATIENCE_NANOS = 300_000_000;

    /** The limit of a quick try, which is the least that JDBC can set. */
    private static final long QUICK_NANOS = 1_000_000_000;

    /** With a shorter timeout than this, the store's own socket would give up before the quick try does. */
    private static final Duration LEAST_TIMEOUT_FOR_QUICK = Duration.ofSeconds(5);

    private static final int MORE_LANES = 3;
    private static final long LANE_DELAY_MILLIS = 50;
    private static final Executor OWN_THREAD =
            task -> SystemPlatform.daemon("uid-columns").newThread(task).start();

    private final Platform platform;
    private final Function<Duration, BatchStore> opener;
    private long patientUntilNanos = Long.MIN_VALUE / 2;

    /** The opener gives another way into the same store, on which a call may take the time given. */
    public Looks(Platform platform, Function<Duration, BatchStore> opener) {
        this.platform = platform;
        this.opener = opener;
    }

    /** For a generator that has no SQL store, so that only its {@code DataSource} has columns. */
    public static Looks withoutStore(Platform platform) {
        return new Looks(platform, timeout -> {
            throw new IllegalStateException("There is no store to open.");
        });
    }

    /** Begins the looks that some gates want. Nobody waits for a look that only asks again. For the store's thread alone. */
    public void begin(Map<Gate, Boolean> nameIsNew, BatchStore store, boolean isAwaited) {
        Map<Gate, Inquiry> inquiries = new LinkedHashMap<>();
        nameIsNew.forEach((gate, isNew) -> inquiries.put(gate, gate.newInquiry(isNew)));
        // Looks that follow each other closely belong to one start, and share its patience.
        if (isAwaited && platform.nanos() > patientUntilNanos + QUICK_NANOS) {
            patientUntilNanos = platform.nanos() + PATIENCE_NANOS;
        }
        List<Probe> inStore = probesIn(Optional.empty(), inquiries.values());
        boolean mayTry = isAwaited
                && patientUntilNanos - platform.nanos() >= QUICK_NANOS
                && inquiries.values().stream()
                        .allMatch(inquiry -> inquiry.context.timeout().compareTo(LEAST_TIMEOUT_FOR_QUICK) >= 0);
        if (mayTry && !inStore.isEmpty()) {
            store.sql()
                    .ifPresent(database -> database.lend(connection -> {
                        new ColumnLook(connection, inStore).quickly();
                        return true;
                    }));
        }
        inBackground(List.copyOf(inquiries.values()), store.sql().isPresent(), mayTry);
        long untilNanos = Math.max(patientUntilNanos, platform.nanos() + LEAST_PATIENCE_NANOS);
        inquiries.forEach((gate, inquiry) -> gate.began(inquiry, untilNanos));
    }

    private static List<Probe> probesIn(Optional<DataSource> database, Collection<Inquiry> inquiries) {
        return inquiries.stream()
                .flatMap(inquiry -> inquiry.probes.stream()
                        .filter(probe ->
                                probe.isOpen() && inquiry.databaseOf(probe).equals(database)))
                .toList();
    }

    /** Starts a thread for each database that has something left to answer. Any thread may call. */
    @SuppressWarnings("FutureReturnValueIgnored") // Each inquiry has its own event.
    void inBackground(List<Inquiry> inquiries, boolean storeIsSql, boolean storeWasTried) {
        if (!storeIsSql) {
            probesIn(Optional.empty(), inquiries)
                    .forEach(probe -> probe.answer =
                            new Answer.Absent("the store is no SQL database, and no DataSource was given"));
        }
        Map<Optional<DataSource>, Set<Inquiry>> askers = new LinkedHashMap<>();
        for (Inquiry inquiry : inquiries) {
            Stream.concat(
                            inquiry.probes.stream().filter(Probe::isOpen).map(inquiry::databaseOf),
                            inquiry.earlierRows.stream().map(rows -> Optional.ofNullable(inquiry.source)))
                    .forEach(database -> askers.computeIfAbsent(database, unused -> new LinkedHashSet<>())
                            .add(inquiry));
        }
        Map<Inquiry, List<CompletableFuture<?>>> work = new HashMap<>();
        askers.forEach((database, asking) -> {
            CompletableFuture<?> looked = CompletableFuture.runAsync(
                    () -> look(database, asking, database.isEmpty() && storeWasTried), OWN_THREAD);
            asking.forEach(inquiry ->
                    work.computeIfAbsent(inquiry, unused -> new ArrayList<>()).add(looked));
        });
        inquiries.forEach(inquiry -> CompletableFuture.allOf(
                        work.getOrDefault(inquiry, List.of()).toArray(CompletableFuture<?>[]::new))
                .whenComplete((all, thrown) -> inquiry.done.complete(true)));
    }

    private void look(Optional<DataSource> database, Set<Inquiry> asking, boolean wasTried) {
        List<Probe> probes = probesIn(database, asking);
        List<Inquiry> formerly = asking.stream()
                .filter(inquiry -> inquiry.earlierRows.isPresent()
                        && Optional.ofNullable(inquiry.source).equals(database))
                .toList();
        int seconds = asking.stream().mapToInt(Inquiry::mostSeconds).max().orElseThrow();
        SqlAccess.Work<Boolean> work = connection -> {
            ColumnLook look = new ColumnLook(connection, probes);
            if (!wasTried) {
                look.quickly();
            }
            for (Inquiry inquiry : formerly) {
                inquiry.earlierStore = EarlierStore.ask(
                        connection, inquiry.context.name(), inquiry.earlierRows.orElseThrow(), seconds);
            }
            Queue<Probe> waiting = new ConcurrentLinkedQueue<>(
                    probes.stream().filter(Probe::isOpen).toList());
            if (waiting.size() > 1) {
                addLanes(database, waiting, seconds);
                look.briefly(waiting);
                asking.forEach(inquiry -> inquiry.onNews.run());
            }
            look.patiently(seconds);
            return true;
        };
        Answer otherwise;
        try {
            connect(database, seconds, work);
            return;
        } catch (IllegalStateException e) {
            // That is how a routing DataSource says that this thread has chosen none of its databases.
            otherwise = database.isPresent()
                    ? new Answer.Absent("its DataSource leads to no database on UidKit's thread")
                    : noConnection();
        } catch (SQLException | RuntimeException e) {
            otherwise = noConnection();
        }
        for (Probe probe : probes) {
            probe.answer = probe.isOpen() ? otherwise : probe.answer;
        }
        for (Inquiry inquiry : formerly) {
            inquiry.earlierStore = inquiry.earlierStore instanceof Answer.Unknown ? otherwise : inquiry.earlierStore;
        }
    }

    /** While a locked or slow table holds up one connection, further ones take over the columns that wait behind it. */
    private void addLanes(Optional<DataSource> database, Queue<Probe> waiting, int seconds) {
        Runnable lane = () -> {
            try {
                if (!waiting.isEmpty()) {
                    connect(database, seconds, connection -> {
                        new ColumnLook(connection, List.of()).briefly(waiting);
                        return true;
                    });
                }
            } catch (SQLException | RuntimeException noneToSpare) {
                // The first connection comes to those columns in the end.
            }
        };
        for (int i = 1; i <= MORE_LANES; i++) {
            CompletableFuture.delayedExecutor(i * LANE_DELAY_MILLIS, TimeUnit.MILLISECONDS, OWN_THREAD)
                    .execute(lane);
        }
    }

    private void connect(Optional<DataSource> database, int seconds, SqlAccess.Work<Boolean> work) throws SQLException {
        if (database.isPresent()) {
            borrow(database.get(), work);
            return;
        }
        try (BatchStore another = opener.apply(Duration.ofSeconds(2L * seconds))) {
            another.sql().orElseThrow().lend(work);
        }
    }

    /** The failure itself is not passed on, since a driver's words may quote a password. */
    private static Answer noConnection() {
        return new Answer.Unknown("could not be read, since its database gave no working connection", false);
    }

    private static void borrow(DataSource pool, SqlAccess.Work<Boolean> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(true);
            try {
                work.on(connection);
            } finally {
                connection.setAutoCommit(autoCommit);
            }
        }
    }
}
