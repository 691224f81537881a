package io.github.uidkit.internal.stores;

import io.github.uidkit.store.BatchStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * A place in one of a store's listings. A serial may have millions of keys, so whoever lists on the store's thread takes one step
 * at a time, and lets other work go on in between. One thread may use it at a time.
 */
public final class Listing {
    private final BiFunction<BatchStore, Optional<String>, BatchStore.Page> pages;
    private Iterator<String> restOfPage = Collections.emptyIterator();
    private Optional<String> from = Optional.empty();
    private boolean onLastPage;

    private Listing(BiFunction<BatchStore, Optional<String>, BatchStore.Page> pages) {
        this.pages = pages;
    }

    /** The keys of the records that belong to a name or to the whole store, and not to one key of a serial. */
    public static Listing ofNameKeys() {
        return new Listing(BatchStore::listNameKeys);
    }

    public static Listing ofTags(String table, String prefix) {
        return new Listing((store, from) -> store.listTags(table, prefix, from));
    }

    /** How many counters to read in one step. A store's largest batch takes PostgreSQL long enough for callers to notice. */
    public static int batchSize(BatchStore store) {
        return Math.min(100, store.largestBatch());
    }

    public boolean isOver() {
        return onLastPage && !restOfPage.hasNext();
    }

    /** Up to so many more items, for at most one call to the store. There may be none although the listing is not over. */
    public List<String> next(BatchStore store, int most) {
        if (!restOfPage.hasNext() && !onLastPage) {
            BatchStore.Page page = pages.apply(store, from);
            restOfPage = page.items().iterator();
            from = page.next();
            onLastPage = from.isEmpty();
        }
        List<String> items = new ArrayList<>();
        while (items.size() < most && restOfPage.hasNext()) {
            items.add(restOfPage.next());
        }
        return items;
    }

    /** Gives a step all that is left, a batch at a time. */
    public void forEachBatch(BatchStore store, Consumer<List<String>> step) {
        int most = batchSize(store);
        while (!isOver()) {
            Optional.of(next(store, most)).filter(items -> !items.isEmpty()).ifPresent(step);
        }
    }

    /** All that is left, in ascending order. It is for listings whose length does not depend on a serial's keys. */
    public List<String> all(BatchStore store) {
        Set<String> items = new TreeSet<>();
        forEachBatch(store, items::addAll);
        return List.copyOf(items);
    }
}
