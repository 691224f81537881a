package io.github.uidkit.engine;

import io.github.uidkit.config.internal.GeneratorSettings;
import io.github.uidkit.counter.LeafTable;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.lifecycle.GeneratorName;
import io.github.uidkit.status.GeneratorStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
        CompletableFuture<Set<String>> tags =
                inUse.containsKey(tag) ? CompletableFuture.completedFuture(Set.of(tag)) : tags();
        return engine.context(template)
                .promise(
                        tags.copy(),
                        () -> template.store() + " has not answered. Check that it is up and reachable.",
                        all -> all.contains(tag)
                                ? Optional.of((UidCounter) engine.launched(inUse.computeIfAbsent(tag, this::settings)))
                                : Optional.empty());
    }

    private synchronized CompletableFuture<Set<String>> tags() {
        long now = System.nanoTime();
        if (listing == null
                || (listing.isDone()
                        && now - listedAtNanos > LISTING_LIFE_NANOS / (listing.isCompletedExceptionally() ? 10 : 1))) {
            listing = engine.loop(template).submit(store -> Set.copyOf(store.readTags(table, "")));
            listedAtNanos = now;
        }
        return listing;
    }

    private GeneratorSettings settings(String tag) {
        return template.onRow(GeneratorName.ofLeafRow(table, tag), table, tag);
    }

    @Override
    public List<GeneratorStatus> status() {
        return inUse.values().stream()
                .flatMap(each -> engine.status(each).stream())
                .toList();
    }

    @Override
    public List<String> recover() {
        Operator operator = new Operator(engine);
        return operator.await(template, engine.loop(template), store -> store.readTags(table, "")).stream()
                .sorted()
                .map(tag -> operator.recover(settings(tag), -1))
                .toList();
    }

    @Override
    public String recover(String tag, long largestId) {
        return new Operator(engine).recover(settings(tag), largestId);
    }
}
