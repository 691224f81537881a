package io.github.uidkit.internal.admin;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.engine.StoreCalls;
import io.github.uidkit.internal.health.Judge;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.runtime.Rethrow;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.unstable.LeafTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves a Leaf table. Unknown tags, however many, cost one listing of the table every few seconds and no memory. */
public final class LeafRows implements LeafTable, Judge.Rows {
    private static final long LISTING_LIFE_NANOS = 5_000_000_000L;

    private final Engine engine;
    private final Judge judge;
    private final GeneratorSettings template;
    private final String table;
    private final Map<String, GeneratorSettings> inUse = new ConcurrentHashMap<>();

    /** The table's rows as last listed, by tag; null until the store has answered once. */
    private volatile @Nullable Map<String, GeneratorSettings> listed;

    private @Nullable CompletableFuture<Set<String>> listing;
    private long listedAtNanos;

    public LeafRows(Engine engine, Judge judge, String table) {
        this.judge = judge;
        this.engine = engine;
        this.table = table;
        template = engine.settings().leafTemplate(table);
    }

    @Override
    public CompletableFuture<Optional<UidCounter>> counter(String tag) {
        GeneratorSettings known = inUse.get(tag);
        try {
            return known == null
                    ? find(tag)
                    : CompletableFuture.completedFuture(Optional.of((UidCounter) engine.launched(known)));
        } catch (UidException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<Optional<UidCounter>> find(String tag) {
        return new Wait(
                        engine.context(template),
                        () -> template.store() + " has not answered. Check that it is up and reachable.")
                .withoutBlocking(tags().copy(), all -> counterAmong(all, tag));
    }

    private Optional<UidCounter> counterAmong(Set<String> tags, String tag) {
        if (tags.isEmpty()) {
            throw new UidSettingsException(missingTable());
        }
        return tags.contains(tag)
                ? Optional.of((UidCounter) engine.launched(inUse.computeIfAbsent(tag, this::settings)))
                : Optional.empty();
    }

    private String missingTable() {
        return "The Leaf table " + table + " is missing from " + template.store() + ", or has no rows. Check its name.";
    }

    private synchronized CompletableFuture<Set<String>> tags() {
        long now = System.nanoTime();
        if (listing == null
                || (listing.isDone()
                        && now - listedAtNanos > LISTING_LIFE_NANOS / (listing.isCompletedExceptionally() ? 10 : 1))) {
            CompletableFuture<Set<String>> tags = new CompletableFuture<>();
            collect(Listing.ofTags(table, ""), engine.loop(template), new TreeSet<>(), tags);
            listing = tags.thenApply(this::noteListed);
            listedAtNanos = now;
        }
        return listing;
    }

    /** Lists without waiting, with a job for each page. */
    @SuppressWarnings("FutureReturnValueIgnored") // Each job passes its outcome on.
    private static void collect(Listing rest, StoreLoop loop, Set<String> tags, CompletableFuture<Set<String>> answer) {
        loop.submit(store -> {
                    tags.addAll(rest.next(store, Integer.MAX_VALUE));
                    if (rest.isOver()) {
                        answer.complete(tags);
                    } else {
                        collect(rest, loop, tags, answer);
                    }
                    return true;
                })
                .exceptionally(answer::completeExceptionally);
    }

    private Set<String> noteListed(Set<String> tags) {
        Map<String, GeneratorSettings> before = Objects.requireNonNullElse(listed, Map.of());
        Map<String, GeneratorSettings> now = new HashMap<>();
        tags.forEach(tag -> now.put(tag, before.containsKey(tag) ? before.get(tag) : settings(tag)));
        listed = now;
        return now.keySet();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The answer is kept in the fields.
    public StoreSettings listAgain() {
        try {
            tags();
        } catch (UidException cannotOpen) {
            // The verdict meets the same failure, and reports it.
        }
        return template.store();
    }

    @Override
    public Stream<GeneratorSettings> rows() {
        Map<String, GeneratorSettings> all = new TreeMap<>(Objects.requireNonNullElse(listed, Map.of()));
        all.putAll(inUse);
        return all.values().stream();
    }

    @Override
    public List<Verdict> verdicts() {
        List<Verdict> rows = rows().map(judge::verdict).toList();
        if (!rows.isEmpty()) {
            return rows;
        }
        Optional<String> problem = listed != null
                ? Optional.of(missingTable())
                : judge.outage(template.store()).or(this::listingFailure);
        return List.of(new Verdict(
                "",
                problem.isPresent() ? Verdict.State.UNABLE : Verdict.State.UNKNOWN,
                problem,
                true,
                Optional.empty()));
    }

    private Optional<String> listingFailure() {
        try {
            Optional.of(tags()).filter(CompletableFuture::isDone).ifPresent(Rethrow::result);
            return Optional.empty();
        } catch (UidException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    @Override
    public List<String> tagsPast(long id) {
        BatchStore store = new StoreCalls(engine.context(template), engine.loop(template)).stepwise();
        Set<String> past = new TreeSet<>();
        Listing.ofTags(table, "").forEachBatch(store, tags -> {
            List<OptionalLong> values = store.readCounters(
                    tags.stream().map(tag -> new BatchStore.Counter(table, tag)).toList());
            IntStream.range(0, tags.size())
                    .filter(i -> values.get(i).orElse(0) > id)
                    .forEach(i -> past.add(tags.get(i)));
        });
        return List.copyOf(past);
    }

    private GeneratorSettings settings(String tag) {
        return template.onRow(GeneratorName.ofLeafRow(table, tag), table, tag);
    }

    @Override
    public List<GeneratorStatus> status() {
        return inUse.values().stream()
                .sorted(Comparator.comparing(each -> each.name().written()))
                .flatMap(each -> engine.status(each).stream())
                .toList();
    }

    @Override
    public List<String> recover() {
        Operator operator = new Operator(engine);
        return Listing.ofTags(table, "")
                .all(new StoreCalls(engine.context(template), engine.loop(template)).stepwise())
                .stream()
                .map(tag -> operator.recover(settings(tag), -1))
                .toList();
    }

    @Override
    public String recover(String tag, long largestId) {
        return new Operator(engine).recover(settings(tag), largestId);
    }
}
