package io.github.uidkit.internal.timed;

import io.github.uidkit.internal.records.FirstUse;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * When live IDs of a layout began, as the store's history of claims shows it. A backfill keeps out of their way by this.
 *
 * @param firstTick the first tick of the name's own first claim; {@link #NEVER} if it has had none
 * @param takenFrom for some worker numbers, an earlier tick from which live IDs may bear them. Either another name with the
 *     same layout has claimed the number, or the start of its history is not kept, in which case the tick is that of the name's
 *     {@link FirstUse}
 */
public record LiveHistory(long firstTick, Map<Long, Long> takenFrom) {
    public static final long NEVER = Long.MAX_VALUE;

    /** It makes a call to the store for each worker number. */
    public static LiveHistory read(BatchStore store, GeneratorName name, TimedSettings settings) {
        long own = NEVER;
        Map<Long, Long> takenFrom = new HashMap<>();
        for (Map.Entry<String, String> each : StoredNames.terms(store).entrySet()) {
            if (each.getValue().equals(settings.terms())) {
                long first = readName(
                        store,
                        new BatchStore.Pool(each.getKey(), settings.datacenter()),
                        FirstUse.earliestTick(store, each.getKey(), settings.layout()),
                        takenFrom);
                own = each.getKey().equals(name.scope()) ? first : own;
            }
        }
        return new LiveHistory(own, Map.copyOf(takenFrom));
    }

    /** Adds a name's worker numbers to the map, and returns the name's first tick. */
    private static long readName(BatchStore store, BatchStore.Pool pool, long earliest, Map<Long, Long> takenFrom) {
        long first = NEVER;
        boolean whole = true;
        List<Long> closed = new ArrayList<>();
        for (WorkerRow row : store.readRows(pool, 0, Long.MAX_VALUE)) {
            List<WorkerClaim> claims = store.readClaims(pool, row.worker());
            if (claims.isEmpty() || claims.get(0).inheritedMark() >= 0) {
                takenFrom.merge(row.worker(), earliest, Math::min);
                whole = false;
            }
            for (WorkerClaim claim : claims) {
                if (claim.host().equals(LeaseRecovery.HOST)) {
                    closed.add(row.worker());
                } else {
                    first = Math.min(first, claim.firstTick());
                    takenFrom.merge(row.worker(), claim.firstTick(), Math::min);
                }
            }
        }
        // A recovery closes the numbers that forgotten claims may have taken, at any time since the name began.
        for (long worker : closed) {
            takenFrom.merge(worker, whole ? first : Math.min(first, earliest), Math::min);
        }
        return first;
    }

    /** Whether a live ID may have this tick and worker number. */
    public boolean mayHave(long tick, long worker) {
        return tick >= firstTick || tick >= takenFrom.getOrDefault(worker, NEVER);
    }

    /** The first tick at which any worker number may be in a live ID. */
    public long someTakenFrom() {
        return takenFrom.values().stream().reduce(firstTick, Math::min);
    }

    /** The first tick at which every worker number of a range may be. */
    public long allTakenFrom(long low, long high) {
        List<Long> ticks = takenFrom.entrySet().stream()
                .filter(each -> low <= each.getKey() && each.getKey() <= high)
                .map(Map.Entry::getValue)
                .toList();
        return ticks.size() <= high - low ? firstTick : Math.min(firstTick, Collections.max(ticks));
    }
}
