package io.github.uidkit.faults;

import io.github.uidkit.runs.Pace;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Backup;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.Proxy;
import io.github.uidkit.servers.Server;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each fault on each store. It fails on a duplicate, an ID out of order, a failed call, or a process that does not recover. */
@Command(
        name = "faults",
        description = "Puts processes on each store under each fault, and checks every ID (about 20 minutes).")
public final class FaultRun extends CheckedRun {
    @Option(names = "--store", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    List<Kind> stores = new ArrayList<>();

    @Option(names = "--fault", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    List<Fault> faults = new ArrayList<>();

    @Option(
            names = "--loss",
            split = ",",
            description = "Only failovers and restores; some of: ${COMPLETION-CANDIDATES}.")
    List<Lossy.Way> losses = new ArrayList<>();

    @Option(names = "--drill", split = ",", description = "Only drills; some of: ${COMPLETION-CANDIDATES}.")
    List<Drill> drills = new ArrayList<>();

    @Option(names = "--backup", split = ",", description = "Only day-old backups; some of: ${COMPLETION-CANDIDATES}.")
    List<Backup> backups = new ArrayList<>();

    @Override
    void run() throws IOException {
        boolean all = stores.isEmpty() && faults.isEmpty() && losses.isEmpty() && drills.isEmpty() && backups.isEmpty();
        if (all || !stores.isEmpty() || !faults.isEmpty()) {
            strike(
                    stores.isEmpty() ? EnumSet.complementOf(EnumSet.of(Kind.H2, Kind.MYSQL)) : stores,
                    faults.isEmpty() ? List.of(Fault.values()) : faults);
        }
        if (all || !losses.isEmpty()) {
            LossRun.run(this, all ? List.of(Lossy.Way.values()) : losses);
        }
        if (all || !backups.isEmpty()) {
            BackupRun.run(this, all ? List.of(Backup.values()) : backups);
        }
        if (all || !drills.isEmpty()) {
            drill(all ? List.of(Drill.values()) : drills);
        }
    }

    private static void drill(List<Drill> drills) throws IOException {
        Table table = new Table("Drill", "IDs", "Duplicates", "Outcome");
        for (Drill drill : drills) {
            Clients clients = new Clients();
            String outcome = drill.run(clients, true);
            table.row(drill.label, clients.ids(), clients.duplicates(), outcome);
        }
    }

    private void strike(Collection<Kind> stores, List<Fault> faults) throws IOException {
        Table table =
                new Table("Store", "Fault", "IDs", "Duplicates", "Out of order", "Failed calls", "Longest call, ms");
        for (Kind store : stores) {
            try (Server server = store.start()) {
                for (Fault fault : faults) {
                    if (store != Kind.EMBEDDED || !fault.needsServer()) {
                        Cluster.Outcome seen = run(server, fault);
                        table.row(
                                store.name().toLowerCase(Locale.ROOT),
                                fault.label,
                                seen.ids(),
                                seen.duplicates(),
                                seen.outOfOrder(),
                                seen.failedCalls(),
                                seen.longestMillis());
                        String where = " on " + store + " under the fault " + fault;
                        expectNone(seen.duplicates(), "duplicate IDs" + where);
                        expectNone(seen.outOfOrder(), "IDs out of order" + where);
                        expectNone(seen.failedCalls(), "failed calls" + where);
                    }
                }
            }
        }
    }

    private static Cluster.Outcome run(Server server, Fault fault) throws IOException {
        Address store = server.fresh();
        try (Proxy proxy = fault.needsProxy() ? new Proxy(store.port()) : null;
                Cluster cluster = new Cluster(proxy == null ? store : store.through(proxy.port()), fault.lease)) {
            cluster.start(fault == Fault.CLOCK ? 0 : null);
            cluster.start(null);
            cluster.start(null);
            cluster.nodes.forEach(Node::awaitProgress);
            // Long enough for the segment generators to earn a stock that outlasts the outages.
            Pace.sleep(fault.needsServer() ? 3 : 0.5);
            List<Node> alive = fault.strike(cluster, server, proxy);
            alive.forEach(Node::awaitProgress);
            Pace.sleep(1);
            return cluster.finish();
        }
    }
}
