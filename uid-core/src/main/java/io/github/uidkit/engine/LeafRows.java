package io.github.uidkit.engine;

import io.github.uidkit.config.internal.GeneratorSettings;
import io.github.uidkit.counter.LeafTable;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.lifecycle.GeneratorName;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.status.GeneratorStatus;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Serves a Leaf table. Unknown tags, however many, cost one listing of the table every few seconds and no memory. */
public final class LeafRows implements LeafTable {
    private static final long LISTING_LIFE_NANOS = 5_000_000_000L;

    private final Engine engine;
    private final GeneratorSettings template;
    private final String table;
    private final Map<String, GeneratorSettings> inUse = new ConcurrentSkipListMap<>();
    private @Nullable CompletableFuture<Set<String>> listing;
    private long listedAtNanos;

    public LeafRows(Engine engine, String table) {
        this.engine = engine;
        this.table = table;
        template = engine.settings().leafTemplate(table);
    }

    @Override
    public CompletableFuture<Optional<UidCounter>> counter(String tag) {
        GeneratorSettings known = inUse.get(tag);
        if (known != null) {
            return engine.getAsync(known).thenApply(generator -> Optional.of((UidCounter) generator));
        }
        return Futures.attempt(this::tags).thenCompose(tags -> {
            if (!tags.contains(tag)) {
                return CompletableFuture.completedFuture(Optional.empty());
            }
            inUse.computeIfAbsent(tag, this::settings);
            return counter(tag);
        });
    }

    private synchronized CompletableFuture<Set<String>> tags() {
        long now = System.nanoTime();
        if (listing == null
                || (listing.isDone()
                        && now - listedAtNanos > LISTING_LIFE_NANOS / (listing.isCompletedExceptionally() ? 10 : 1))) {
            listing = engine.ask(template, store -> Set.copyOf(store.readTags(table, "")));
            listedAtNanos = now;
        }
        return listing;
    }

    /** A tag can be any text, so the name that the store records for it is a digest, of a form that no setting can have. */
    private GeneratorSettings settings(String tag) {
        String scope = "leaf:" + UUID.nameUUIDFromBytes((table + " " + tag).getBytes(StandardCharsets.UTF_8));
        return template.onRow(new GeneratorName(tag, scope), table, tag);
    }

    @Override
    public List<GeneratorStatus> status() {
        return inUse.values().stream()
                .flatMap(each -> engine.started(each).stream())
                .map(Running::status)
                .toList();
    }

    @Override
    public List<String> recover() {
        return engine.await(template, tags().copy()).stream()
                .sorted()
                .map(tag -> engine.recover(settings(tag), -1))
                .toList();
    }
}
