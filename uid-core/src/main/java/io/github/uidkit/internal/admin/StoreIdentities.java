package io.github.uidkit.internal.admin;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.StoreSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells stores apart. A store's identity is a random text in one of its records, so it goes wherever the data goes: to a
 * replica, a backup or another store. A store that has none yet gets one when it is first asked. Any thread may call.
 */
public final class StoreIdentities {

    private static final long REFRESH_NANOS = 5_000_000_000L;

    private final Engine engine;
    private final Map<GeneratorName, Known> byGenerator = new ConcurrentHashMap<>();
    private final Map<StoreLoop, String> lastRead = new ConcurrentHashMap<>();

    public StoreIdentities(Engine engine) {
        this.engine = engine;
    }

    /** Only the first answer is waited for. Later ones are the last known, which is read again in the background. */
    public CompletableFuture<String> of(GeneratorSettings each) {
        Known known = byGenerator.get(each.name());
        return (known == null ? byGenerator.computeIfAbsent(each.name(), name -> new Known(each)) : known).get();
    }

    private final class Known {
        private final GeneratorSettings each;
        private final Set<String> ofSteppedStores = new ConcurrentSkipListSet<>();
        private final Map<StoreLoop, CompletableFuture<String>> reads = new HashMap<>();
        private volatile @Nullable String identity;
        private volatile long readAtNanos;

        Known(GeneratorSettings each) {
            this.each = each;
            identity = each.needsStore() ? null : "";
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A failed read leaves the last answer in force.
        CompletableFuture<String> get() {
            String last = identity;
            if (last == null) {
                return new Wait(engine.context(each), () -> "its store has not answered.")
                        .withoutBlocking(read(), text -> text);
            }
            if (!last.isEmpty() && System.nanoTime() - readAtNanos > REFRESH_NANOS) {
                read();
            }
            return CompletableFuture.completedFuture(last);
        }

        /** Asks each of the generator's stores, and completes with the first answer. */
        @SuppressWarnings("FutureReturnValueIgnored")
        private synchronized CompletableFuture<String> read() {
            readAtNanos = System.nanoTime();
            reads.values().removeIf(CompletableFuture::isDone);
            for (StoreSettings store : each.stores().values()) {
                reads.computeIfAbsent(
                        engine.loop(store),
                        loop -> loop.submitUntilAnswered(open -> {
                            String text = isStepped() ? readStepped(open) : readOwn(loop, open);
                            identity = text;
                            return text;
                        }));
            }
            CompletableFuture<String> first = new CompletableFuture<>();
            reads.values()
                    .forEach(read -> read.whenComplete((text, thrown) -> {
                        if (thrown == null) {
                            first.complete(text);
                        } else {
                            first.completeExceptionally(thrown);
                        }
                    }));
            return first;
        }

        private boolean isStepped() {
            return each.counted() != null && each.counted().increment() > 1;
        }

        /** Stepped stores already record an identity for each offset, and each store has those of the others. */
        private String readStepped(BatchStore store) {
            store.readRecords(each.stores().keySet().stream()
                            .map(offset -> each.name().scope() + "@" + offset)
                            .toList())
                    .forEach(record -> record.ifPresent(ofSteppedStores::add));
            return String.join(",", ofSteppedStores);
        }

        /**
         * If a failover or a restore has lost the record, the identity that this process knew is written back. Nothing is
         * written to a store that lacks the generator's own record too, since a restore may be under way there.
         */
        private String readOwn(StoreLoop loop, BatchStore store) {
            List<Optional<String>> records = store.readRecords(List.of(
                    StoredNames.IDENTITY, each.name().scope(), each.name().scope() + StoredNames.IDENTITY));
            if (records.get(2).isPresent()) {
                return records.get(2).get();
            }
            if (records.get(0).isEmpty() && records.get(1).isEmpty()) {
                throw new UidUnavailableException(loop + " has no record of " + each.name() + " yet.");
            }
            String stored = records.get(0).orElseGet(() -> {
                String proposed = lastRead.getOrDefault(loop, UUID.randomUUID().toString());
                return store.writeRecords(
                                List.of(new BatchStore.RecordWrite(StoredNames.IDENTITY, null, proposed, Fence.NONE)))
                        .get(0)
                        .orElseThrow();
            });
            lastRead.put(loop, stored);
            return stored;
        }
    }
}
