package io.github.uidkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The part of the {@link StoreContract} that is about counters. */
abstract class CounterContract extends WorkerRowContract {
    @Test
    public void addNeverCreatesACounter() {
        Counters table = new Counters(prepared(), "uid_counter");
        assertThat(table.add("tag", 1)).isEmpty();
        assertThat(table.read("tag")).isEmpty();
    }

    @Test
    public void counterAddsExactlyFromItsFirstValue() {
        Counters table = new Counters(prepared(), "uid_counter");
        table.insert("tag", 1L << 53, 1);
        table.insert("tag", 5, 1);
        assertThat(table.add("tag", 1)).hasValue((1L << 53) + 1);
    }

    @Test
    public void addNeverWrapsACounter() {
        Counters table = new Counters(prepared(), "uid_counter");
        table.insert("tag", 1L << 53, 1);
        assertThat(table.add("tag", 1)).hasValue((1L << 53) + 1);
        assertThatThrownBy(() -> table.add("tag", Long.MAX_VALUE)).isInstanceOf(RuntimeException.class);
        assertThat(table.read("tag")).hasValue((1L << 53) + 1);
    }

    @Test
    public void deletedCounterStaysGone() {
        Counters table = new Counters(prepared(), "uid_counter");
        table.insert("tag", 1L << 53, 1);
        table.delete("tag");
        table.delete("tag");
        assertThat(table.add("tag", 1)).isEmpty();
    }

    @Test
    public void concurrentAddsNeverShareAValue() {
        new Counters(prepared(), "own_table").insert("tag", 0, 1);
        List<List<Long>> sums = Crowd.run(4, i -> {
            Counters table = new Counters(connect(), "own_table");
            return Stream.generate(() -> table.add("tag", 1).orElseThrow())
                    .limit(15)
                    .toList();
        });
        assertThat(sums.stream().flatMap(List::stream).sorted())
                .containsExactlyElementsOf(LongStream.rangeClosed(1, 60).boxed().toList());
    }

    @Test
    public void concurrentBatchesNeverShareOrSkipAValue() {
        List<String> tags = List.of("a", "b", "c");
        Counters table = new Counters(prepared(), "uid_counter");
        tags.forEach(tag -> table.insert(tag, 0, 1));
        List<BatchStore.Addition> batch = tags.stream()
                .map(tag -> new BatchStore.Addition(new BatchStore.Counter("uid_counter", tag), 0, 1, Fence.NONE))
                .toList();
        List<List<OptionalLong>> answers = Crowd.run(3, i -> {
                    BatchStore store = connect();
                    return Stream.generate(() -> store.add(batch)).limit(5).toList();
                })
                .stream()
                .flatMap(List::stream)
                .toList();
        for (int i = 0; i < tags.size(); i++) {
            int position = i;
            assertThat(answers.stream()
                            .map(sums -> sums.get(position).orElseThrow())
                            .sorted())
                    .containsExactlyElementsOf(
                            LongStream.rangeClosed(1, 15).boxed().toList());
        }
    }

    @Test
    public void tagsStayText() {
        Counters table = new Counters(prepared(), "uid_counter");
        List<String> tags = List.of(
                "orders", "Orders", "ord\u00E9rs", "x'); --", "../a/b", "..", "#{tag}${table}", "%_*", "s:1", "s:2");
        tags.forEach(tag -> table.insert(tag, tags.indexOf(tag), 1));
        tags.forEach(tag -> assertThat(table.add(tag, 100)).as(tag).hasValue(100 + tags.indexOf(tag)));
        assertThat(table.tags("s:")).containsExactlyInAnyOrder("s:1", "s:2");
    }

    @Test
    public void additionsOfABatchEachKeepTheirOwnFloor() {
        BatchStore store = prepared();
        List<BatchStore.Counter> counters = Stream.of("a", "b", "c")
                .map(tag -> new BatchStore.Counter("uid_counter", tag))
                .toList();
        store.insertCounters(List.of(
                new BatchStore.NewCounter(counters.get(0), 10, 1, Fence.NONE),
                new BatchStore.NewCounter(counters.get(1), 100, 1, Fence.NONE)));
        assertThat(store.add(counters.stream()
                        .map(counter -> new BatchStore.Addition(counter, 50, 2, Fence.NONE))
                        .toList()))
                .containsExactly(OptionalLong.of(52), OptionalLong.of(102), OptionalLong.empty());
    }

    @Test
    public void additionThatWouldPassItsCeilingChangesNothing() {
        BatchStore store = prepared();
        BatchStore.Counter counter = new BatchStore.Counter("uid_counter", "tag");
        long big = 1L << 60;
        assertThat(store.addUpTo(new BatchStore.Addition(counter, 0, 1, Fence.NONE), big))
                .isEmpty();
        new Counters(store, "uid_counter").insert("tag", 5, 1);
        assertThat(store.addUpTo(new BatchStore.Addition(counter, big, 11, Fence.NONE), big + 10))
                .hasValue(big);
        assertThat(store.readCounters(List.of(counter))).containsExactly(OptionalLong.of(5));
        assertThat(store.addUpTo(new BatchStore.Addition(counter, big, 9, Fence.NONE), big + 10))
                .hasValue(big);
        assertThat(store.addUpTo(new BatchStore.Addition(counter, 0, 2, Fence.NONE), big + 10))
                .hasValue(big + 9);
        assertThat(store.addUpTo(new BatchStore.Addition(counter, 0, 1, Fence.NONE), big + 10))
                .hasValue(big + 9);
        assertThat(store.readCounters(List.of(counter))).containsExactly(OptionalLong.of(big + 10));
    }

    @Test
    public void counterAndRecordAreInsertedTogetherOrNotAtAll() {
        BatchStore store = prepared();
        new Counters(store, "uid_counter").insert("there", 5, 1);
        Fence broken = new Fence("fence", "gone", "");

        assertThat(insertsBoth(store, "there", new BatchStore.RecordWrite("log", null, "one", Fence.NONE)))
                .isFalse();
        assertThat(insertsBoth(store, "a", new BatchStore.RecordWrite("log", null, "one", broken)))
                .isFalse();
        assertThat(insertsBoth(store, "a", new BatchStore.RecordWrite("log", "none", "one", Fence.NONE)))
                .isFalse();
        insertsBoth(store, "a", new BatchStore.RecordWrite("log", null, "one", Fence.NONE));
        store.writeRecords(List.of(new BatchStore.RecordWrite("log", null, "one", Fence.NONE)));
        assertThat(insertsBoth(store, "b", new BatchStore.RecordWrite("log", null, "two", Fence.NONE)))
                .isFalse();
        assertThat(insertsBoth(store, "b", new BatchStore.RecordWrite("log", "other", "two", Fence.NONE)))
                .isFalse();
        assertThat(insertsBoth(store, "b", new BatchStore.RecordWrite("log", "one", "two", broken)))
                .isFalse();
        assertThat(insertsBoth(store, "there", new BatchStore.RecordWrite("log", "one", "two", Fence.NONE)))
                .isFalse();
        insertsBoth(store, "b", new BatchStore.RecordWrite("log", "one", "two", Fence.NONE));
    }

    @Test
    public void rivalsInsertOnlyOneCounterWithARecord() {
        new Counters(prepared(), "uid_counter").insert("there", 5, 1);
        List<Boolean> inserted = Crowd.run(4, i -> {
            BatchStore.NewCounter own =
                    new BatchStore.NewCounter(new BatchStore.Counter("uid_counter", "own" + i), 1, 1, Fence.NONE);
            try {
                return connect()
                        .insertWithRecord(own, 1, new BatchStore.RecordWrite("log", null, "of " + i, Fence.NONE));
            } catch (Fence.Broken lost) {
                return false;
            }
        });
        assertThat(new Counters(connect(), "uid_counter").tags("own"))
                .hasSize(Collections.frequency(inserted, true))
                .hasSizeLessThan(2);
    }

    /** A store may always decline. Whichever it says, this checks that it has done just that. */
    private static boolean insertsBoth(BatchStore store, String tag, BatchStore.RecordWrite record) {
        BatchStore.Counter counter = new BatchStore.Counter("uid_counter", tag);
        Supplier<List<Object>> state =
                () -> List.of(store.readCounters(List.of(counter)).get(0), store.readRecord(record.key()));
        List<Object> before = state.get();
        boolean inserted;
        try {
            inserted = store.insertWithRecord(new BatchStore.NewCounter(counter, 7, 1, record.fence()), 2, record);
        } catch (Fence.Broken refused) {
            inserted = false;
        }
        assertThat(state.get()).isEqualTo(inserted ? List.of(OptionalLong.of(9), Optional.of(record.text())) : before);
        return inserted;
    }

    @Test
    public void rivalsTogetherNeverPassACeiling() {
        new Counters(prepared(), "uid_counter").insert("tag", 0, 1);
        BatchStore.Addition three =
                new BatchStore.Addition(new BatchStore.Counter("uid_counter", "tag"), 0, 3, Fence.NONE);
        List<List<Long>> before = Crowd.run(4, i -> {
            BatchStore store = connect();
            return Stream.generate(() -> store.addUpTo(three, 20).orElseThrow())
                    .limit(3)
                    .toList();
        });
        assertThat(before.stream().flatMap(List::stream).sorted())
                .containsExactly(0L, 3L, 6L, 9L, 12L, 15L, 18L, 18L, 18L, 18L, 18L, 18L);
    }
}
