package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.StorePolicy;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.store.BatchStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * What the two settings files add to the old store's records, and the check that a move with them can be finished.
 *
 * @param nodeTables the name of Baidu's table, for each generator that sets one
 * @param counters the rows that either side's generators count in. They move even if only Leaf has used them so far
 * @param trustsDurability the new store's {@code store.trust-durability}
 * @param trustsFailovers whether the new store's {@code store.after-failover} is {@code trust}
 */
record Plan(
        Map<String, String> nodeTables,
        List<BatchStore.Counter> counters,
        boolean trustsDurability,
        boolean trustsFailovers) {

    /** Returns what there is to move, or throws why it cannot be moved. It writes nothing. */
    Inventory check(Side source, NewStore next) {
        Side target = next.side;
        Inventory names = Inventory.of(source, counters);
        // The old store must not be retired for one that no process would accept.
        StorePolicy policy = new StorePolicy(target.store(), target, trustsDurability);
        policy.require(policy.traits(), trustsFailovers);
        Departure.read(target.store()).filter(Departure::hasStopped).ifPresent(gone -> {
            throw new UidSettingsException(target + " has been retired by a move to " + gone.target()
                    + ", and never serves again. Give a new, empty store with --to.");
        });
        next.requireFree(names.terms());
        names.disposable().forEach(name -> requireNodeTable(name, source, target));
        target.store().requireFitForNewName(Optional.empty());
        names.counterTables().forEach(table -> target.store().requireFitForNewName(Optional.of(table)));
        return names;
    }

    /** The keys of Baidu's table come from the database itself, so only a copy of the table keeps them from being given again. */
    private void requireNodeTable(String name, Side source, Side target) {
        String table = nodeTables.getOrDefault(name, "");
        ToLongFunction<Side> highest = side -> side.store()
                .sql()
                .map(sql -> sql.nodeTable(table).highest().orElse(0))
                .orElse(-1L);
        if (highest.applyAsLong(target) < highest.applyAsLong(source)) {
            throw new UidSettingsException("The name \"" + name + "\" has disposable workers, whose table "
                    + (table.isEmpty() ? "WORKER_NODE" : table)
                    + " is not moved. Give a SQL store with --to, copy the table there with its keys up to "
                    + highest.applyAsLong(source)
                    + " and its next key above them, and run this again.");
        }
    }
}
