package io.github.uidkit.faults;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.Pace;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Galera;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.MariaPair;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.servers.Redis;
import io.github.uidkit.servers.Server;
import io.github.uidkit.status.GeneratorStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What operations do after the first failover. Each drill throws if UidKit does not answer it as the manual says. */
enum Drill {
    SWITCHOVERS("MariaDB, twenty switchovers and then a lossy failover"),
    TWO_PRIMARIES("MariaDB, clients on both sides of a master-master pair"),
    BALANCED("MariaDB, clients balanced over that pair"),
    RESTART("PostgreSQL, a counter set back, then the process restarted"),
    FILES("PostgreSQL, files put back under a running process"),
    RETURN("MariaDB, the old primary returns with unsent writes"),
    SECOND_LOSS("Redis, killed back to one snapshot three times"),
    CRASH_LOOP("Redis, twenty restarts"),
    GALERA("Galera, clients on three nodes and one killed");

    final String label;

    Drill(String label) {
        this.label = label;
    }

    /** Whether IDs may repeat before UidKit can know. */
    boolean mayRepeat() {
        return this == TWO_PRIMARIES || this == BALANCED;
    }

    /** Returns what it saw, in words. A short form leaves out the waiting. */
    String run(Clients clients, boolean full) throws IOException {
        String seen = switch (this) {
            case SWITCHOVERS, TWO_PRIMARIES, BALANCED, RETURN -> onPair(clients);
            case RESTART -> restart(clients);
            case FILES -> files(clients);
            case SECOND_LOSS -> secondLoss(clients);
            case CRASH_LOOP -> crashLoop(clients, full ? 14 : 0);
            case GALERA -> galera(clients);
        };
        require(mayRepeat() || clients.duplicates() == 0, clients.duplicates() + " IDs repeated");
        return seen;
    }

    private String onPair(Clients clients) throws IOException {
        try (MariaPair pair = new MariaPair();
                clients) {
            return switch (this) {
                case SWITCHOVERS -> switchovers(clients, pair);
                case TWO_PRIMARIES -> twoPrimaries(clients, pair);
                case BALANCED -> balanced(clients, pair);
                default -> oldPrimaryReturns(clients, pair);
            };
        }
    }

    private static String switchovers(Clients clients, MariaPair pair) {
        pair.activate(0, false);
        List<Uids> running = List.of(
                clients.open(pair.front().settings()), clients.open(pair.front().settings()));
        for (int i = 1; i <= 20; i++) {
            running.forEach(uids -> clients.take(uids, 5, Clients.TYPES));
            pair.activate(i % 2, false);
        }
        running.forEach(uids -> clients.take(uids, 5, Clients.TYPES));
        pair.catchUp(1);
        pair.follow(1, false);
        Uids gone = clients.open(pair.front().settings());
        clients.take(gone, 50, Clients.TYPES);
        gone.close();
        pair.follow(0, false);
        pair.activate(1, true);
        clients.take(clients.open(pair.front().settings()), 500, Clients.TYPES);
        running.forEach(uids -> clients.take(uids, 50, Clients.TYPES));
        return running.get(0).unstable().status("counter").orElseThrow().recoveries() + " recoveries";
    }

    private static String twoPrimaries(Clients clients, MariaPair pair) {
        Uids one = clients.open(pair.side(0).settings());
        clients.take(one, 1, List.of("counter", "cached"));
        pair.catchUp(1);
        Uids other = clients.open(pair.side(1).settings());
        long start = System.nanoTime();
        CompletableFuture<String> theirs = CompletableFuture.supplyAsync(
                () -> clients.untilStopped(other, "counter"), task -> new Thread(task).start());
        for (String words : List.of(clients.untilStopped(one, "counter"), theirs.join())) {
            require(words.contains("stepped stores"), words);
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        clients.take(other, 100, List.of("cached"));
        require(pair.isReplicating(), "recovery stopped the replication");
        return "both stopped in " + millis + " ms";
    }

    private static String balanced(Clients clients, MariaPair pair) {
        clients.take(clients.open(pair.side(0).settings()), 1, List.of("counter"));
        pair.catchUp(1);
        String url = "jdbc:mariadb:loadbalance://127.0.0.1:" + pair.side(0).port() + ",127.0.0.1:"
                + pair.side(1).port() + "/store1?sslMode=disable";
        Stream.generate(() -> clients.open(pair.side(0).settings("store.url=" + url)))
                .limit(8)
                .map(uids -> CompletableFuture.supplyAsync(
                        () -> clients.untilStopped(uids, "counter"), task -> new Thread(task).start()))
                .toList()
                .forEach(words -> require(words.join().contains("stepped stores"), words.join()));
        return "all stopped";
    }

    private static String oldPrimaryReturns(Clients clients, MariaPair pair) {
        pair.activate(0, false);
        Uids first = clients.open(pair.front().settings());
        clients.take(first, 10, List.of("counter"));
        pair.catchUp(1);
        pair.follow(1, false);
        clients.take(first, 80, List.of("counter"));
        pair.activate(1, true);
        clients.take(first, 200, List.of("counter"));
        first.close();
        pair.follow(1, true);
        pair.catchUp(1);
        String words = clients.untilStopped(clients.open(pair.front().settings()), "counter");
        require(words.contains("went back"), words);
        return "a new process stopped";
    }

    private static String restart(Clients clients) {
        try (Server server = Kind.POSTGRESQL.start();
                clients) {
            Address store = server.fresh();
            Uids first = clients.open(store.settings("timeout=60s"));
            clients.take(first, 1, List.of("segment"));
            clients.take(first, 250_000, List.of("segment"));
            Pace.sleep(0.5);
            store.sql("UPDATE uid_counter SET max_id = 2001");
            clients.untilStopped(first, "segment");
            first.close();
            Uids second = clients.open(store.settings());
            require(clients.untilStopped(second, "segment").contains("went back"), "the restart cleared the damage");
            second.recover("segment");
            clients.take(second, 250_000, List.of("segment"));
            return "stopped until recovered";
        }
    }

    private static String files(Clients clients) {
        try (Server server = Kind.POSTGRESQL.start();
                clients) {
            List<String> types = List.of("segment", "counter", "serial");
            Uids running = clients.open(server.fresh().settings("timeout=60s"));
            clients.take(running, 1, types);
            Runnable restore = server.copyFiles();
            clients.take(running, 250_000, types);
            restore.run();
            for (int round = 0; round < 10; round++) {
                clients.take(running, 50_000, types);
            }
            return "all went on";
        }
    }

    private static String secondLoss(Clients clients) {
        try (Lossy store = Lossy.Way.SNAPSHOT.start();
                clients) {
            List<String> types = List.of("cached", "segment");
            List<Uids> running = new ArrayList<>(List.of(clients.open(store.settings())));
            clients.take(running.get(0), 1, types);
            store.beginToLose();
            for (int kill = 0; kill < 3; kill++) {
                store.lose();
                running.add(0, clients.open(store.settings()));
                for (int round = 0; round < 10; round++) {
                    running.forEach(uids -> clients.take(uids, 1000, types));
                    Pace.sleep(0.2);
                }
            }
            return "all went on";
        }
    }

    private static String crashLoop(Clients clients, double secondsApart) {
        try (Redis server = new Redis("--appendonly", "yes");
                clients) {
            server.start();
            Address store = server.fresh();
            Uids running = clients.open(store.settings("generators.segment.start=1"));
            clients.take(running, 1, Clients.TYPES);
            server.call("-n", 1, "HSET", "uid:counters:uid_counter", "segment", 700_000_000);
            for (int restart = 1; restart <= 20; restart++) {
                Pace.sleep(secondsApart);
                server.kill();
                server.start();
                int count = restart;
                Programs.until(
                        "the recovery",
                        () -> running.status().stream().allMatch(status -> status.recoveries() >= count));
            }
            long skipped = clients.take(clients.open(store.settings()), 1, List.of("segment")) - 700_000_000;
            require(skipped < (Integer.MAX_VALUE - 700_000_000) / 3, "the segment skipped " + skipped);
            IntStream.range(0, 100).forEach(i -> clients.take(clients.open(store.settings()), 1, List.of("cached")));
            return "100 new workers; the segment skipped " + skipped;
        }
    }

    private static String galera(Clients clients) {
        try (Galera cluster = new Galera();
                clients) {
            List<Uids> running = IntStream.range(0, 3)
                    .mapToObj(node -> clients.open(cluster.preferring(node).settings("timeout=60s")))
                    .toList();
            clients.take(running.get(0), 1, Clients.TYPES);
            for (int round = 0; round < 60; round++) {
                if (round == 30) {
                    cluster.kill(0);
                }
                running.parallelStream().forEach(uids -> clients.take(uids, 100, Clients.TYPES));
            }
            long recoveries = running.stream()
                    .flatMap(uids -> uids.status().stream())
                    .mapToLong(GeneratorStatus::recoveries)
                    .sum();
            require(recoveries == 0, recoveries + " needless recoveries");
            return "no recovery";
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
