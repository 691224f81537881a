package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.stores.Batches;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;

/**
 * The one pass over a stopped store, which gives the new store whatever that lacks. It holds one page at a time. It may be cut off
 * anywhere and made again, since it never lowers a counter or a mark. The names' terms are not copied, because those open the new store.
 */
final class Copy {
    /** Only Leaf's own servers read a counter's step. */
    private static final int STEP = 1000;

    private final OldStore old;
    private final NewStore next;
    private final BatchStore source;
    private final BatchStore target;
    private final Inventory names;
    private final Set<String> serving;
    private final boolean mayHaveServed;
    private final Fence fence;
    private final ObjLongConsumer<String> progress;
    private long seen;
    private long raised;

    /**
     * @param serving the names that serve in the new store already, and so keep the records that they have there
     * @param mayHaveServed whether the new store may have given IDs of the other names too, and have lost all trace of that
     */
    Copy(
            OldStore old,
            NewStore next,
            Inventory names,
            Set<String> serving,
            boolean mayHaveServed,
            ObjLongConsumer<String> progress) {
        this.old = old;
        this.next = next;
        this.names = names;
        this.serving = serving;
        this.mayHaveServed = mayHaveServed;
        this.progress = progress;
        source = old.side.store();
        target = next.side.store();
        fence = next.inCharge();
    }

    void run() {
        count(0);
        copyLeafRows();
        copyIdentity();
        // A record may say that a counter exists. A copy that is cut off must not leave it without one, so counters go
        // first.
        copyTable(CounterSettings.DEFAULT_TABLE);
        Side.eachPage(source::listKeys, this::copyRecords);
        names.pools().forEach(this::copyWorkers);
        // Other programs count in Leaf's tables too, and no fence stops those.
        long before = raised;
        copyLeafRows();
        if (raised > before && !mayHaveServed) {
            throw new UidFatalException(
                    "Something still writes to " + old.side
                            + " although it has been stopped, such as a Leaf server that shares a table. Stop that, and run this again.");
        }
    }

    /** What an operator is told once the new store is open. */
    List<String> outcome() {
        int count = names.terms().size();
        List<String> lines = new ArrayList<>();
        lines.add("Moved " + count + (count == 1 ? " name" : " names") + " from " + old.side + " to " + next.side
                + ". Give every process the new store's settings, and restart it.");
        if (mayHaveServed && serving.size() < count) {
            lines.add(
                    next.side
                            + " had no proof of a whole copy, and may have served. So the names that were copied again skip ahead, as after a restore."
                            + " A name that was first used there has left no trace: recover it by hand, above its largest ID, before any process starts.");
        }
        if (!serving.isEmpty() && raised > 0) {
            lines.add(
                    old.side + " was ahead of " + next.side
                            + ", which was serving and has been raised to match. If processes used both at once, check their IDs for repeats.");
        }
        names.counterTables().stream()
                .filter(table -> !table.equals(CounterSettings.DEFAULT_TABLE))
                .map(
                        table -> "Of " + table + ", the rows that these names and settings use have moved."
                                + " Any other program that counts in them on the old store, such as a Leaf server, must be stopped now, or it repeats IDs.")
                .forEach(lines::add);
        return lines;
    }

    /** A store that serves other names keeps its own identity, and the names that arrive get the old store's as theirs. */
    private void copyIdentity() {
        source.readRecord(StoredNames.IDENTITY).ifPresent(identity -> {
            if (!next.side
                    .write(Map.of(), Map.of(StoredNames.IDENTITY, identity), fence)
                    .isEmpty()) {
                next.side.write(
                        Map.of(),
                        names.terms().keySet().stream()
                                .collect(Collectors.toMap(name -> name + StoredNames.IDENTITY, name -> identity)),
                        fence);
            }
        });
    }

    /** Most records are new there, so they are inserted without a read. Those left from an earlier copy are then replaced. */
    private void copyRecords(List<String> page) {
        Map<String, String> wanted = new HashMap<>(old.side.read(page.stream()
                .filter(key -> names.terms().containsKey(Inventory.nameOf(key))
                        && !names.terms().containsKey(key))
                .toList()));
        // A store that has forgotten its stop may have begun series since its counters were copied.
        old.requireUnchanged();
        wanted.replaceAll((key, text) -> MoveMarks.carriedOver(key, text, old.server, next.server(), mayHaveServed));
        Map<String, String> stale = next.side.write(Map.of(), wanted, fence);
        wanted.keySet().removeIf(key -> !stale.containsKey(key) || serving.contains(Inventory.nameOf(key)));
        if (!next.side.write(stale, wanted, fence).isEmpty()) {
            throw new Fence.Broken();
        }
        count(page.size());
    }

    private void copyLeafRows() {
        copyCounters(names.singleRows());
        names.leafTables().forEach(this::copyTable);
    }

    private void copyTable(String table) {
        Side.eachPage(
                after -> source.listTags(table, "", after),
                tags -> copyCounters(tags.stream()
                        .map(tag -> new BatchStore.Counter(table, tag))
                        .toList()));
    }

    private void copyCounters(List<BatchStore.Counter> counters) {
        List<OptionalLong> values = Batches.ask(source, counters, source::readCounters);
        List<OptionalLong> copies = Batches.ask(target, counters, target::readCounters);
        List<BatchStore.NewCounter> missing = new ArrayList<>();
        List<BatchStore.Addition> behind = new ArrayList<>();
        for (int i = 0; i < counters.size(); i++) {
            BatchStore.Counter counter = counters.get(i);
            OptionalLong copy = copies.get(i);
            values.get(i).ifPresent(value -> {
                if (copy.isEmpty()) {
                    missing.add(new BatchStore.NewCounter(counter, value, STEP, fence));
                }
                // Where names serve, a process may create the row first.
                if (copy.isEmpty() ? !serving.isEmpty() : copy.getAsLong() < value) {
                    behind.add(new BatchStore.Addition(counter, value, 0, fence));
                }
            });
        }
        Batches.each(target, missing, target::insertCounters);
        raised += Batches.ask(target, behind, target::add).size();
        count(counters.size());
    }

    private void copyWorkers(BatchStore.Pool pool) {
        List<WorkerRow> rows = source.readRows(pool, 0, Long.MAX_VALUE);
        if (rows.isEmpty()) {
            return;
        }
        Map<Long, WorkerRow> copied = target.readRows(pool, 0, Long.MAX_VALUE).stream()
                .collect(Collectors.toMap(WorkerRow::worker, row -> row));
        List<Deque<BatchStore.RowWrite>> queues = rows.stream()
                .map(row -> writes(pool, copied.getOrDefault(row.worker(), WorkerRow.neverUsed(row.worker())), row))
                .collect(Collectors.toCollection(ArrayList::new));
        for (queues.removeIf(Deque::isEmpty); !queues.isEmpty(); queues.removeIf(Deque::isEmpty)) {
            List<BatchStore.RowWrite> writes =
                    queues.stream().map(Deque::remove).toList();
            if (!Batches.ask(target, writes, target::writeRows)
                    .equals(writes.stream()
                            .map(write -> Optional.of(write.row()))
                            .toList())) {
                throw new Fence.Broken();
            }
            raised += writes.size();
        }
        count(rows.size());
    }

    /** A store takes a claim only together with its row, so the copy of a row goes through the version of each claim. */
    private Deque<BatchStore.RowWrite> writes(BatchStore.Pool pool, WorkerRow copy, WorkerRow row) {
        Deque<BatchStore.RowWrite> writes = new ArrayDeque<>();
        WorkerRow last = copy;
        long mark = Math.max(copy.mark(), row.mark());
        for (WorkerClaim claim :
                copy.version() < row.version() ? source.readClaims(pool, row.worker()) : List.<WorkerClaim>of()) {
            if (last.version() < claim.version() && claim.version() <= row.version()) {
                String owner = claim.version() == row.version() ? row.owner() : "";
                WorkerRow step = new WorkerRow(row.worker(), claim.version(), owner, mark, claim.host(), claim.pid());
                writes.add(new BatchStore.RowWrite(pool, last, step, claim, fence));
                last = step;
            }
        }
        if (last.version() < row.version() || last.mark() < mark) {
            long version = Math.max(row.version(), last.version() + 1);
            WorkerRow whole = new WorkerRow(row.worker(), version, row.owner(), mark, row.host(), row.pid());
            writes.add(new BatchStore.RowWrite(pool, last, whole, null, fence));
        }
        return writes;
    }

    private void count(int items) {
        seen += items;
        progress.accept("The old store has stopped. Copying", seen);
    }
}
