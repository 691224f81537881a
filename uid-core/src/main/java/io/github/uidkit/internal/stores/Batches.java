package io.github.uidkit.internal.stores;

import io.github.uidkit.store.BatchStore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Cuts a list of requests into the batches that a store takes. */
public final class Batches {
    private Batches() {}

    /** Gives a step the items, as many at a time as the store takes. */
    public static <T> void each(BatchStore store, List<T> items, Consumer<List<T>> step) {
        int most = items.size() > 1 ? store.largestBatch() : 1;
        for (int from = 0; from < items.size(); from += most) {
            step.accept(items.subList(from, Math.min(items.size(), from + most)));
        }
    }

    /** The same for a call that answers each request. */
    public static <Q, A> List<A> ask(BatchStore store, List<Q> requests, Function<List<Q>, List<A>> call) {
        List<A> answers = new ArrayList<>();
        each(store, requests, some -> answers.addAll(call.apply(some)));
        return answers;
    }

    /** The records that exist, of those asked for. */
    public static SortedMap<String, String> readRecords(BatchStore store, List<String> keys) {
        SortedMap<String, String> texts = new TreeMap<>();
        Iterator<Optional<String>> found = ask(store, keys, store::readRecords).iterator();
        keys.forEach(key -> found.next().ifPresent(text -> texts.put(key, text)));
        return texts;
    }
}
