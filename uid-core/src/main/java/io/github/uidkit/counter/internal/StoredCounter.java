package io.github.uidkit.counter.internal;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.internal.OpenStore;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One counter in one store, watched for signs of damage. For the store's lane alone. */
final class StoredCounter {
    private final CounterTable table;
    private final String tag;
    private final String description;
    private long seen;
    private @Nullable UidFatalException damage;

    StoredCounter(OpenStore open, String tableName, String tag) {
        this.table = open.store().counters(tableName);
        this.tag = tag;
        description = "The counter \"" + tag + "\" in " + tableName + " of " + open.lane();
    }

    OptionalLong find() {
        return table.read(tag);
    }

    void create(long value, int step) {
        table.insert(tag, value, step);
    }

    /** The value of a counter that must exist. */
    long read() {
        return check(find(), 0);
    }

    /** How much can still be added, as far as this process knows. */
    long room() {
        return Long.MAX_VALUE - seen;
    }

    /** Reserves from the value returned up to, but not including, that value plus the amount. */
    long add(long amount) {
        requireSound();
        return check(table.add(tag, amount), amount);
    }

    /** Damage is final. A counter that has climbed back past this process's numbers may still repeat another's. */
    UidFatalException damaged(String how) {
        damage = new UidFatalException(
                description + " " + how
                        + ", so it could repeat IDs. Set it above the largest ID ever issued, or move to a new name with start above that; then restart.");
        return damage;
    }

    private long check(OptionalLong value, long added) {
        requireSound();
        if (value.isEmpty()) {
            throw damaged("has vanished");
        }
        long before = value.getAsLong() - added;
        if (before < seen) {
            throw damaged("went back from " + seen + " to " + before);
        }
        seen = value.getAsLong();
        return before;
    }

    private void requireSound() {
        if (damage != null) {
            throw damage;
        }
    }
}
