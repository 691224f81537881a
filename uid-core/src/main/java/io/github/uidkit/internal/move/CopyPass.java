package io.github.uidkit.internal.move;

import io.github.uidkit.internal.loop.MoveMarks;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/**
 * One pass over the old store, which writes to the new one whatever that lacks. It holds one page at a time. A pass may be
 * cut off anywhere and made again, and one that changes nothing proves that the copy is whole.
 */
final class CopyPass {
    /** Only Leaf's own servers read a counter's step. */
    private static final int STEP = 1000;

    private final Side source;
    private final Side target;
    private final Inventory names;
    private final Fence fence;
    private final LongConsumer progress;
    private long seen;
    private long changed;

    /** The progress is told how many records, counters and worker rows the pass has dealt with. */
    CopyPass(Side source, Side target, Inventory names, Fence fence, LongConsumer progress) {
        this.source = source;
        this.target = target;
        this.names = names;
        this.fence = fence;
        this.progress = progress;
    }

    /** Returns whether anything had to be written. The names' terms are not copied, since those open the new store. */
    boolean run(Incarnation from, Incarnation to) {
        // These go first: a name that the old store never had is not held back in the new one, and must find its row
        // there.
        source.inBatches(names.singleRows(), this::copyCounters);
        Side.eachPage(after -> source.store().listKeys(after), keys -> copyRecords(keys, from, to));
        for (String table : names.wholeTables()) {
            Side.eachPage(
                    after -> source.store().listTags(table, "", after),
                    tags -> source.inBatches(
                            tags.stream()
                                    .map(tag -> new BatchStore.Counter(table, tag))
                                    .toList(),
                            this::copyCounters));
        }
        names.pools().forEach(this::copyWorkers);
        return changed > 0;
    }

    private void copyRecords(List<String> page, Incarnation from, Incarnation to) {
        List<String> keys = page.stream()
                .filter(key -> names.owns(key) && !names.terms().containsKey(key))
                .toList();
        Map<String, String> wanted = source.read(keys);
        wanted.replaceAll((key, text) -> MoveMarks.carriedOver(key, text, from, to));
        changed += target.write(target.read(keys), wanted, fence);
        count(page.size());
    }

    private record Value(BatchStore.Counter counter, long value) {}

    private void copyCounters(List<BatchStore.Counter> counters) {
        List<OptionalLong> values = source.store().readCounters(counters);
        List<Value> present = new ArrayList<>();
        for (int i = 0; i < counters.size(); i++) {
            if (values.get(i).isPresent()) {
                present.add(new Value(counters.get(i), values.get(i).getAsLong()));
            }
        }
        target.inBatches(present, this::raise);
        count(counters.size());
    }

    /** A counter is never lowered, so a row that the new store had already loses nothing. */
    private void raise(List<Value> wanted) {
        Iterator<OptionalLong> values = target.store()
                .readCounters(wanted.stream().map(Value::counter).toList())
                .iterator();
        List<BatchStore.NewCounter> missing = new ArrayList<>();
        List<BatchStore.Addition> behind = new ArrayList<>();
        for (Value each : wanted) {
            OptionalLong found = values.next();
            if (found.isEmpty()) {
                missing.add(new BatchStore.NewCounter(each.counter, each.value, STEP, fence));
            } else if (found.getAsLong() < each.value) {
                behind.add(new BatchStore.Addition(each.counter, each.value, 0, fence));
            }
        }
        target.inBatches(missing, target.store()::insertCounters);
        target.inBatches(behind, target.store()::add);
        changed += missing.size() + behind.size();
    }

    private void copyWorkers(BatchStore.Pool pool) {
        List<WorkerRow> rows = source.store().readRows(pool, 0, Long.MAX_VALUE);
        if (rows.isEmpty()) {
            return;
        }
        Map<Long, WorkerRow> copied = target.store().readRows(pool, 0, Long.MAX_VALUE).stream()
                .collect(Collectors.toMap(WorkerRow::worker, row -> row));
        target.inBatches(rows, some -> {
            List<Deque<BatchStore.RowWrite>> queues = some.stream()
                    .map(row -> writes(pool, copied.getOrDefault(row.worker(), WorkerRow.neverUsed(row.worker())), row))
                    .collect(Collectors.toCollection(ArrayList::new));
            for (queues.removeIf(Deque::isEmpty); !queues.isEmpty(); queues.removeIf(Deque::isEmpty)) {
                changed += target.store()
                        .writeRows(queues.stream().map(Deque::remove).toList())
                        .size();
            }
            count(some.size());
        });
    }

    /** A store takes a claim only together with its row, so the copy of a row goes through the version of each claim. */
    private Deque<BatchStore.RowWrite> writes(BatchStore.Pool pool, WorkerRow copy, WorkerRow row) {
        Deque<BatchStore.RowWrite> writes = new ArrayDeque<>();
        WorkerRow last = copy;
        for (WorkerClaim claim : copy.version() < row.version()
                ? source.store().readClaims(pool, row.worker())
                : List.<WorkerClaim>of()) {
            if (last.version() < claim.version() && claim.version() <= row.version()) {
                WorkerRow next = claim.version() == row.version()
                        ? row
                        : new WorkerRow(row.worker(), claim.version(), "", row.mark(), claim.host(), claim.pid());
                writes.add(new BatchStore.RowWrite(pool, last, next, claim, fence));
                last = next;
            }
        }
        // A copy is ahead of its row only if the old store has lost writes since an earlier pass. The higher mark then
        // stands.
        if (last.version() < row.version() || last.mark() < row.mark()) {
            WorkerRow whole = new WorkerRow(
                    row.worker(),
                    Math.max(row.version(), last.version() + 1),
                    row.owner(),
                    row.mark(),
                    row.host(),
                    row.pid());
            writes.add(new BatchStore.RowWrite(pool, last, whole, null, fence));
        }
        return writes;
    }

    private void count(int items) {
        seen += items;
        progress.accept(seen);
    }
}
