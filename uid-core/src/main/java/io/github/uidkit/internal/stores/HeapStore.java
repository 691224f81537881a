package io.github.uidkit.internal.stores;

import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.BatchStore.Counter;
import io.github.uidkit.store.BatchStore.Pool;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The store {@code memory}: it lives and dies with its {@code Uids}. */
public class HeapStore implements BatchStore {
    protected final Contents contents;

    /** All that the store holds. */
    public record Contents(
            NavigableMap<String, String> records,
            Map<Pool, NavigableMap<Long, WorkerRow>> rows,
            Map<Pool, List<WorkerClaim>> claims,
            NavigableMap<Counter, Long> counters) {
        public Contents() {
            this(
                    new TreeMap<>(),
                    new HashMap<>(),
                    new HashMap<>(),
                    new TreeMap<>(Comparator.comparing(Counter::table).thenComparing(Counter::tag)));
        }

        public NavigableMap<Long, WorkerRow> rows(Pool pool) {
            return rows.computeIfAbsent(pool, unused -> new TreeMap<>());
        }
    }

    public HeapStore(Contents contents) {
        this.contents = contents;
    }

    @Override
    public void prepare() {}

    @Override
    public Incarnation incarnation() {
        return Incarnation.NONE;
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        return keys.stream()
                .map(key -> Optional.ofNullable(contents.records.get(key)))
                .toList();
    }

    @Override
    public Page listKeys(Optional<String> from) {
        return Page.ordered(contents.records.tailMap(from.orElse(""), from.isEmpty()).keySet().stream()
                .limit(Page.SIZE)
                .toList());
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return Page.ordered(
                contents.counters.tailMap(new Counter(table, from.orElse(prefix)), from.isEmpty()).keySet().stream()
                        .takeWhile(counter ->
                                counter.table().equals(table) && counter.tag().startsWith(prefix))
                        .limit(Page.SIZE)
                        .map(Counter::tag)
                        .toList());
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        writes.forEach(write -> check(write.fence()));
        return writes.stream()
                .map(write -> Optional.ofNullable(contents.records.compute(
                        write.key(), (key, old) -> Objects.equals(old, write.expected()) ? write.text() : old)))
                .toList();
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return List.copyOf(contents.rows(pool).subMap(low, true, high, true).values());
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        writes.forEach(write -> check(write.fence()));
        return writes.stream().map(this::write).toList();
    }

    private Optional<WorkerRow> write(RowWrite write) {
        Optional<WorkerRow> old =
                Optional.ofNullable(contents.rows(write.pool()).get(write.row().worker()));
        if (!write.appliesTo(old)) {
            return old;
        }
        contents.rows(write.pool()).put(write.row().worker(), write.row());
        if (write.claim() != null) {
            contents.claims
                    .computeIfAbsent(write.pool(), unused -> new ArrayList<>())
                    .add(write.claim());
        }
        return Optional.of(write.row());
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return contents.claims.getOrDefault(pool, List.of()).stream()
                .filter(claim -> claim.worker() == worker)
                .toList();
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> counters) {
        return counters.stream()
                .map(counter -> value(contents.counters.get(counter)))
                .toList();
    }

    @Override
    public void insertCounters(List<NewCounter> counters) {
        counters.forEach(each -> check(each.fence()));
        counters.forEach(each -> contents.counters.putIfAbsent(each.counter(), each.value()));
    }

    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        additions.forEach(each -> check(each.fence()));
        return additions.stream()
                .map(each -> value(contents.counters.computeIfPresent(
                        each.counter(), (counter, old) -> Math.addExact(Math.max(old, each.floor()), each.amount()))))
                .toList();
    }

    @Override
    public OptionalLong addUpTo(Addition addition, long ceiling) {
        check(addition.fence());
        Long stored = contents.counters.get(addition.counter());
        if (stored == null) {
            return OptionalLong.empty();
        }
        long before = Math.max(stored, addition.floor());
        if (before <= ceiling - addition.amount()) {
            contents.counters.put(addition.counter(), before + addition.amount());
        }
        return OptionalLong.of(before);
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        tags.forEach(tag -> contents.counters.remove(new Counter(table, tag)));
    }

    @Override
    public StoreTraits traits() {
        return new StoreTraits(
                StoreTraits.Reach.PROCESS,
                StoreTraits.Assurance.sound("It keeps nothing beyond this process, so it is for tests alone."),
                StoreTraits.Assurance.sound("It has no failover and no restore."));
    }

    @Override
    public void close() {}

    private void check(Fence fence) {
        fence.check(contents.records.get(fence.key()), incarnation().text());
    }

    private static OptionalLong value(@Nullable Long boxed) {
        return boxed == null ? OptionalLong.empty() : OptionalLong.of(boxed);
    }
}
