package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Remembers which names a store has had, and so tells a store that has lost its contents from one that is new. The
 * contents may be on their way back, and a restore passes over or fails on whatever is there already. So a process that
 * finds them gone creates nothing, unless it is set to rebuild them, as in tests. For the store's thread alone.
 */
public final class KnownNames {
    /** If none of this many names is there any more, the store has been emptied. */
    private static final int MOST_SAMPLED = 16;

    private final Set<String> known = new LinkedHashSet<>();

    public KnownNames() {}

    /** Notes a name whose terms are recorded. */
    public void add(GeneratorName name) {
        known.add(name.scope());
    }

    public boolean has(GeneratorName name) {
        return known.contains(name.scope());
    }

    public boolean haveAllGone(BatchStore store) {
        return !known.isEmpty()
                && store.readRecords(known.stream().limit(MOST_SAMPLED).toList()).stream()
                        .allMatch(Optional::isEmpty);
    }

    /** What a process says that finds its store emptied. */
    public static String describeLoss(Object store, String remedy) {
        return "The records that this process saw in " + store
                + " have gone: it has been emptied, or is being restored."
                + " Nothing is reserved until they are back. If they have gone for good, " + remedy;
    }
}
