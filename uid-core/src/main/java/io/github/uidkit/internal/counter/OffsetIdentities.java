package io.github.uidkit.internal.counter;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Each store of a stepped set keeps a random identity for every offset that it has heard of, which exposes a stranger at
 * a known offset. This is one store's part in that. For its thread alone.
 */
final class OffsetIdentities {
    private final Context context;
    private final Map<Integer, String> known;
    private final int offset;
    private final StoreLoop loop;
    private final Set<Integer> shared = ConcurrentHashMap.newKeySet();
    private final Set<Integer> askedOf = new HashSet<>();

    /** The map is what any store of the set has told this process. */
    OffsetIdentities(Context context, Map<Integer, String> known, int offset, StoreLoop loop) {
        this.context = context;
        this.known = known;
        this.offset = offset;
        this.loop = loop;
    }

    /** Tells the store what the set knows, and the set what the store knows. Returns whether that was anything new. */
    boolean share(List<Integer> offsets, Fence fence) {
        int before = shared.size();
        for (int other : offsets) {
            String identity = shared.contains(other)
                    ? null
                    : other == offset ? context.platform().randomId() : known.get(other);
            if (!shared.contains(other) && (identity != null || !askedOf.contains(other))) {
                String key = context.name().scope() + "@" + other;
                if (identity != null) {
                    loop.store().writeRecords(List.of(new BatchStore.RecordWrite(key, null, identity, fence)));
                }
                loop.store().readRecord(key).ifPresent(stored -> agree(other, stored));
                askedOf.add(other);
            }
        }
        return shared.size() > before;
    }

    private void agree(int other, String identity) {
        if (!known.computeIfAbsent(other, unused -> identity).equals(identity)) {
            throw new UidSettingsException("Two different stores have offset " + other + " of " + context.name()
                    + ", so they would give the same IDs; " + loop + " shows the clash. Check "
                    + context.name().setting("stores." + other + ".url")
                    + ". A new or emptied store needs a spare offset.");
        }
        shared.add(other);
    }

    /** Any thread may call. */
    boolean hasShared() {
        return shared.containsAll(known.keySet());
    }

    /** After a recovery, the store may have forgotten what it was told. */
    void forget() {
        shared.clear();
    }
}
