package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The names in the old store, and where their data lies. Its size grows with the names, and not with a serial's keys.
 *
 * @param terms each name's own terms, with no mark
 * @param recoveryKeys by name
 * @param configuredRows the counters that settings name and the old store has, whether or not a name has used them
 */
record Inventory(
        SortedMap<String, String> terms,
        Map<String, List<String>> recoveryKeys,
        List<BatchStore.Counter> configuredRows) {
    /** A datacenter that only 0.1.0 has used has no recovery record, so this many are looked at in any case. */
    private static final int MOST_DATACENTERS_TRIED = 1024;

    private static final Pattern END_OF_NAME = Pattern.compile("[#@/]");

    /** Refuses a store that is likely the wrong one. It writes nothing. */
    static void requireUsed(Side source) {
        if (StoredNames.terms(source.store()).isEmpty()) {
            throw new UidSettingsException("No generator has used " + source
                    + ", so there is nothing to move. Give the store in use with --config, and the new one with --to.");
        }
    }

    /** Reads it, and refuses a store with a name that cannot move. */
    static Inventory of(Side source, List<BatchStore.Counter> configured) {
        SortedMap<String, String> terms = new TreeMap<>();
        List<String> keys = StoredNames.keys(source.store());
        StoredNames.terms(source.store(), keys).forEach((name, recorded) -> {
            if (Arrival.wasUndone(source, recorded)) {
                return;
            }
            if (MoveMarks.arrivingBy(recorded).isPresent()) {
                throw new UidSettingsException("The name \"" + name + "\" is still being moved into " + source
                        + ". Run that command again, or with --abort.");
            }
            if (StoredTerms.parse(MoveMarks.unmarked(recorded)) instanceof StoredTerms.Serial serial
                    && serial.isGapFree()) {
                throw new UidSettingsException("The serial \"" + name + "\" in " + source
                        + " is gap-free, so its counter must stay in the database that has its documents."
                        + " Move that database whole, with its own tools.");
            }
            terms.put(name, MoveMarks.unmarked(recorded));
        });

        List<BatchStore.Counter> present = configured.stream()
                .filter(row -> source.store().readCounters(List.of(row)).get(0).isPresent())
                .toList();
        return new Inventory(terms, StoredNames.recoveryKeys(keys), present);
    }

    /** The name to which a record belongs. */
    static String nameOf(String key) {
        return END_OF_NAME.split(key, 2)[0];
    }

    List<String> disposable() {
        return terms.entrySet().stream()
                .filter(each ->
                        StoredTerms.parse(each.getValue()) instanceof StoredTerms.Timed timed && timed.isDisposable())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Every pool that may have worker rows. */
    List<BatchStore.Pool> pools() {
        List<BatchStore.Pool> pools = new ArrayList<>();
        terms.forEach((name, its) -> {
            if (StoredTerms.parse(its) instanceof StoredTerms.Timed timed && timed.isLeased()) {
                LongStream recorded = recoveryKeys.getOrDefault(name, List.of()).stream()
                        .mapToLong(key -> Long.parseLong(key.substring(key.lastIndexOf(':') + 1)));
                LongStream.concat(
                                LongStream.range(0, Math.min(MOST_DATACENTERS_TRIED, 1L << timed.datacenterBits())),
                                recorded)
                        .distinct()
                        .forEach(datacenter -> pools.add(new BatchStore.Pool(name, datacenter)));
            }
        });
        return pools;
    }

    /** The tables that the service has served as Leaf's. */
    List<String> leafTables() {
        return rows(name -> new GeneratorName(name, name, "").isLeafRow())
                .map(BatchStore.Counter::table)
                .distinct()
                .toList();
    }

    /** The tables of which every row moves. */
    private List<String> wholeTables() {
        return Stream.concat(Stream.of(CounterSettings.DEFAULT_TABLE), leafTables().stream())
                .distinct()
                .toList();
    }

    /** The counters in other tables, whose remaining rows are not UidKit's. */
    List<BatchStore.Counter> singleRows() {
        List<String> whole = wholeTables();
        return allRows().filter(row -> !whole.contains(row.table())).distinct().toList();
    }

    /** The tables in which names have counters. */
    List<String> counterTables() {
        boolean serials = terms.values().stream().anyMatch(its -> StoredTerms.parse(its) instanceof StoredTerms.Serial);
        return Stream.concat(
                        serials ? Stream.of(CounterSettings.DEFAULT_TABLE) : Stream.empty(),
                        allRows().map(BatchStore.Counter::table))
                .distinct()
                .toList();
    }

    private Stream<BatchStore.Counter> allRows() {
        return Stream.concat(rows(name -> true), configuredRows.stream());
    }

    private Stream<BatchStore.Counter> rows(Predicate<String> ofName) {
        return terms.entrySet().stream()
                .filter(each -> ofName.test(each.getKey()))
                .flatMap(each -> StoredTerms.parse(each.getValue()).row().stream());
    }
}
