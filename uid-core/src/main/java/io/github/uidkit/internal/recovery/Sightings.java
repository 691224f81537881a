package io.github.uidkit.internal.recovery;

import io.github.uidkit.store.BatchStore;
import java.util.HashMap;
import java.util.Map;

/**
 * The highest value at which this process has examined each counter of a store, so that a generator which starts later knows it
 * too. A value counts only until the next recovery, which may rightly go on from lower data. For the store's thread alone.
 */
public final class Sightings {
    private final Map<BatchStore.Counter, Sighting> byCounter = new HashMap<>();

    private record Sighting(String plan, long value) {}

    public Sightings() {}

    /** Notes a value. The plan is that of the counter's last recovery, or empty. */
    public void add(BatchStore.Counter counter, String plan, long value) {
        byCounter.put(counter, new Sighting(plan, Math.max(value, highest(counter, plan))));
    }

    /** The highest value that was seen under a plan; 0 if none was. */
    public long highest(BatchStore.Counter counter, String plan) {
        Sighting last = byCounter.get(counter);
        return last != null && last.plan.equals(plan) ? last.value : 0;
    }
}
