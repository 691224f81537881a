package io.github.uidkit.internal.loop;

import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.stores.Listing;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;

/** A listing of a store's names that goes on over several rounds, so that no round grows with the store. For the store's thread alone. */
public final class NameListing {
    private final Listing listing = Listing.ofNameKeys();
    private final Set<String> keys = new TreeSet<>();

    private NameListing() {}

    /**
     * Each name's terms, for some tasks in a round. It reads one page. If there are more, it returns nothing, and the tasks sit out
     * the rest of this round and go on listing in the next.
     */
    public static Optional<SortedMap<String, String>> termsInSteps(Batch<? extends Task> tasks) {
        Task first = tasks.values().get(0);
        NameListing partial = first.names == null ? new NameListing() : first.names;
        first.names = null;
        partial.keys.addAll(partial.listing.next(tasks.store(), Integer.MAX_VALUE));
        if (partial.listing.isOver()) {
            return Optional.of(StoredNames.terms(tasks.store(), partial.keys));
        }
        first.names = partial;
        for (Task task : tasks.values()) {
            task.sitOut(task.context.platform().nanos());
        }
        return Optional.empty();
    }
}
