package io.github.uidkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What every store must do. Extend this in your own tests, and say where an empty store is. Its {@link StoreProvider}
 * must be on the class path. Extend {@link GeneratorContract} too.
 */
public abstract class StoreContract extends CounterContract {
    protected StoreContract() {}

    @Test
    public void manyPrepareAtOnceAndTheFirstRecordStands() {
        assertThat(connect().readRecord("name")).isEmpty();
        List<String> seen = Crowd.run(6, i -> {
            BatchStore store = prepared();
            insertRecord(store, "name", "text " + i);
            return store.readRecord("name").orElseThrow();
        });
        assertThat(Set.copyOf(seen)).hasSize(1);
    }

    @Test
    public void recordIsReplacedOnlyFromTheTextExpected() {
        BatchStore store = prepared();
        insertRecord(store, "a", "one");
        assertThat(store.writeRecords(List.of(
                        new BatchStore.RecordWrite("a", "other", "two", Fence.NONE),
                        new BatchStore.RecordWrite("b", null, "new", Fence.NONE),
                        new BatchStore.RecordWrite("c", "missing", "two", Fence.NONE))))
                .containsExactly(Optional.of("one"), Optional.of("new"), Optional.empty());
        assertThat(store.writeRecords(List.of(new BatchStore.RecordWrite("a", "one", "two", Fence.NONE))))
                .containsExactly(Optional.of("two"));
    }

    @Test
    public void everyKindOfWriteObeysItsFence() {
        BatchStore store = prepared();
        insertRecord(store, "fence", "old");
        BatchStore.Counter counter = new BatchStore.Counter("uid_counter", "tag");
        BatchStore.Pool pool = new BatchStore.Pool("name", 0);
        store.insertCounters(List.of(new BatchStore.NewCounter(counter, 1, 1, Fence.NONE)));
        String incarnation = store.incarnation().text();
        List<Consumer<Fence>> writes = List.of(
                fence -> store.add(List.of(new BatchStore.Addition(counter, 0, 1, fence))),
                fence -> store.addUpTo(new BatchStore.Addition(counter, 0, 1, fence), 100),
                fence -> store.insertCounters(
                        List.of(new BatchStore.NewCounter(new BatchStore.Counter("uid_counter", "new"), 1, 1, fence))),
                fence -> store.writeRows(List.of(
                        new BatchStore.RowWrite(pool, WorkerRow.neverUsed(0), row(0, 1 << 30, "a", 5), null, fence))),
                fence -> store.writeRecords(List.of(new BatchStore.RecordWrite("other", null, "text", fence))));
        Supplier<List<Object>> state = () -> List.of(
                store.readCounters(List.of(counter)).get(0),
                store.readRows(pool, 0, 9).size(),
                store.readRecord("other"),
                new Counters(store, "uid_counter").tags("new"));

        connect().writeRecords(List.of(new BatchStore.RecordWrite("fence", "old", "new", Fence.NONE)));
        List<Fence> broken = new ArrayList<>(
                List.of(new Fence("fence", "old", incarnation), new Fence("missing", "new", incarnation)));
        if (!incarnation.isEmpty()) {
            broken.addAll(List.of(new Fence("fence", "new", "another"), new Fence("", "", "another")));
        }
        broken.forEach(fence -> writes.forEach(write ->
                assertThatThrownBy(() -> write.accept(fence)).as("%s", fence).isInstanceOf(Fence.Broken.class)));
        assertThat(state.get()).containsExactly(OptionalLong.of(1), 0, Optional.empty(), List.of());

        writes.forEach(write -> write.accept(new Fence("fence", "new", incarnation)));
        assertThat(state.get()).containsExactly(OptionalLong.of(3), 1, Optional.of("text"), List.of("new"));
    }

    @Test
    public void incarnationIsTheSameForEveryProcess() {
        assertThat(prepared().incarnation())
                .isEqualTo(prepared().incarnation())
                .isEqualTo(connect().incarnation());
    }

    @Test
    public void checkNeedsNoPreparation() {
        assertThat(connect().check()).noneMatch(finding -> finding.level() == Finding.Level.FAIL);
    }

    @Test
    public void traitsNeedNoPreparation() {
        assertThat(connect().traits()).isEqualTo(prepared().traits());
    }

    @Test
    public void keysWithNoSlashAreListed() {
        assertThat(everyPage(connect()::listNameKeys)).isEmpty();
        BatchStore store = prepared();
        Stream.of("a", "a#recovery:0", "leaf:b.c", "a/key.0").forEach(key -> insertRecord(store, key, "text"));
        assertThat(everyPage(connect()::listNameKeys)).containsExactlyInAnyOrder("a", "a#recovery:0", "leaf:b.c");
    }

    @Test
    public void pagesHaveEveryKey() {
        BatchStore store = prepared();
        List<String> keys = moreThanAPage();
        inBatches(
                store,
                keys,
                some -> store.writeRecords(some.stream()
                        .map(key -> new BatchStore.RecordWrite(key, null, "text", Fence.NONE))
                        .toList()));
        assertThat(everyPage(store::listKeys)).isEqualTo(Set.copyOf(keys));
    }

    @Test
    public void pagesHaveEveryTagOfTheirTable() {
        BatchStore store = prepared();
        List<String> tags = moreThanAPage();
        inBatches(
                store,
                tags,
                some -> store.insertCounters(some.stream()
                        .map(tag ->
                                new BatchStore.NewCounter(new BatchStore.Counter("uid_counter", tag), 1, 1, Fence.NONE))
                        .toList()));
        new Counters(store, "uid_counter2").insert("other", 1, 1);
        assertThat(everyPage(from -> store.listTags("uid_counter", "", from))).isEqualTo(Set.copyOf(tags));
        assertThat(everyPage(from -> store.listTags("uid_counter", "a", from))).isEqualTo(Set.copyOf(tags));
        assertThat(everyPage(from -> store.listTags("uid_counter", "a:100", from)))
                .containsExactlyInAnyOrder("a:1002", "a:1006");
        assertThat(everyPage(from -> store.listTags("missing", "", from))).isEmpty();
    }

    private static List<String> moreThanAPage() {
        return IntStream.range(0, BatchStore.Page.SIZE + 10)
                .mapToObj(i -> "a" + "/#:-".charAt(i % 4) + i)
                .toList();
    }

    private static void inBatches(BatchStore store, List<String> items, Consumer<List<String>> write) {
        for (int from = 0; from < items.size(); from += store.largestBatch()) {
            write.accept(items.subList(from, Math.min(items.size(), from + store.largestBatch())));
        }
    }

    static Set<String> everyPage(Function<Optional<String>, BatchStore.Page> list) {
        Set<String> all = new HashSet<>();
        Optional<String> from = Optional.empty();
        do {
            BatchStore.Page page = list.apply(from);
            all.addAll(page.items());
            from = page.next();
        } while (from.isPresent());
        return all;
    }

    /** The counter is read as a move reads it: after its fence has been broken, while others still try to add. */
    @Test
    public void noWriteIsAcknowledgedPastWhatIsReadAfterAwaitingWrites() {
        BatchStore mover = prepared();
        Counters counters = new Counters(mover, "uid_counter");
        counters.insert("tag", 0, 1);
        insertRecord(mover, "fence", "open");
        BatchStore.Addition one = new BatchStore.Addition(
                new BatchStore.Counter("uid_counter", "tag"), 0, 1, new Fence("fence", "open", ""));
        CountDownLatch busy = new CountDownLatch(12);
        List<Long> highest = Crowd.run(4, i -> {
            if (i > 0) {
                return addUntilFenced(prepared(), one, busy);
            }
            while (busy.getCount() > 0) {
                counters.read("tag");
            }
            mover.writeRecords(List.of(new BatchStore.RecordWrite("fence", "open", "shut", Fence.NONE)));
            mover.awaitWrites(List.of("uid_counter", "missing"));
            return counters.read("tag").orElseThrow();
        });
        assertThat(highest).allMatch(sum -> sum <= highest.get(0));
    }

    private static long addUntilFenced(BatchStore store, BatchStore.Addition addition, CountDownLatch each) {
        long sum = 0;
        try {
            while (true) {
                sum = store.add(List.of(addition)).get(0).orElseThrow();
                each.countDown();
            }
        } catch (Fence.Broken stopped) {
            return sum;
        }
    }

    @Test
    public void closedStoreConnectsAgain() {
        BatchStore store = prepared();
        store.close();
        insertRecord(store, "a", "one");
        assertThat(connect().readRecord("a")).hasValue("one");
    }
}
