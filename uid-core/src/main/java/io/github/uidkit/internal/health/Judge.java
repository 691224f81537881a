package io.github.uidkit.internal.health;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.status.Verdict.State;
import io.github.uidkit.store.StoreSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each generator its {@link Verdict}, from its own status and from what its stores last said. Any thread may call. */
public final class Judge {
    private static final long LEAST_RETRY_GAP_NANOS = 1_000_000_000;

    private final Engine engine;
    private final Platform platform;
    private final Set<String> configured;
    private final List<Rows> tables = new CopyOnWriteArrayList<>();
    private final Map<StoreSettings, StoreWatch> watches = new ConcurrentHashMap<>();
    private final Map<String, Retry> retries = new ConcurrentHashMap<>();

    /** A new attempt at a start that failed. The earlier verdict stands until the attempt has an outcome. */
    private record Retry(long beganNanos, Verdict earlier, CompletableFuture<Boolean> start) {}

    public Judge(Engine engine) {
        this.engine = engine;
        platform = engine.platform();
        configured = engine.settings().configured().stream()
                .map(each -> each.name().scope())
                .collect(Collectors.toSet());
    }

    /** Generators that are the rows of a table, and so are not in the settings. */
    public interface Rows {
        /** Every row that is listed or in use, in the order of the tags. */
        Stream<GeneratorSettings> rows();

        /** Has the table listed again if its listing is old, and returns the store that is asked. */
        StoreSettings listAgain();
    }

    /** Judges a table's rows too from now on. */
    public <T extends Rows> T include(T table) {
        tables.add(table);
        return table;
    }

    private Stream<GeneratorSettings> generators() {
        return Stream.concat(
                engine.settings().generators().values().stream(),
                tables.stream().flatMap(Rows::rows));
    }

    /** Sends for news from every store. The future completes when all have answered, or when the patience is used up. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is in the verdicts.
    public CompletableFuture<Void> askStores(Duration patience) {
        List<CompletableFuture<?>> answers = new ArrayList<>();
        Set<StoreSettings> stores = new HashSet<>();
        tables.forEach(table -> stores.add(table.listAgain()));
        generators().forEach(each -> {
            stores.addAll(storesOf(each));
            retryIfFailed(each).ifPresent(answers::add);
        });
        for (StoreSettings store : stores) {
            try {
                answers.add(watch(store).look());
            } catch (UidException cannotOpen) {
                // The verdict meets the same failure, and reports it.
            }
        }
        CompletableFuture<Void> news = new CompletableFuture<>();
        CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .whenComplete((all, thrown) -> platform.deliver(() -> news.complete(null)));
        return news.completeOnTimeout(null, patience.toNanos(), TimeUnit.NANOSECONDS);
    }

    private static Collection<StoreSettings> storesOf(GeneratorSettings each) {
        return each.needsStore() && each.startFaults().isEmpty() ? each.stores().values() : List.of();
    }

    private StoreWatch watch(StoreSettings store) {
        return watches.computeIfAbsent(
                store,
                unused -> new StoreWatch(
                        engine.loop(store),
                        platform,
                        () -> generators()
                                .filter(each -> storesOf(each).contains(store) && needsExamining(each))
                                .toList(),
                        each -> engine.tasksAlone(each, engine.context(each)),
                        each -> !engine.tasks(each).isEmpty()));
    }

    /** A running generator knows its own state, except that a serial does not know of keys that it has not served. */
    private boolean needsExamining(GeneratorSettings each) {
        return engine.tasks(each).isEmpty() || (each.serial() != null && each.takesKey());
    }

    /** A start that needed a person is otherwise made anew only by the next call, which a balancer may never send. */
    private Optional<CompletableFuture<Boolean>> retryIfFailed(GeneratorSettings each) {
        if (!engine.hasFailedToStart(each)) {
            return Optional.empty();
        }
        try {
            Verdict earlier = verdict(each);
            long now = platform.nanos();
            return Optional.of(retries.compute(
                            each.name().scope(),
                            (scope, last) -> last != null && now - last.beganNanos < LEAST_RETRY_GAP_NANOS
                                    ? last
                                    : new Retry(now, earlier, engine.beginStart(each)))
                    .start);
        } catch (UidException closed) {
            return Optional.empty();
        }
    }

    public Verdict verdict(GeneratorSettings each) {
        Optional<GeneratorStatus> status = engine.status(each);
        if (status.isPresent()) {
            return ofRunning(each, status.get());
        }
        Retry retry = retries.get(each.name().scope());
        return retry == null ? ofUnstarted(each) : retry.earlier;
    }

    private Verdict ofRunning(GeneratorSettings each, GeneratorStatus status) {
        List<StoreWatch> stores = storesOf(each).stream()
                .map(watches::get)
                .filter(Objects::nonNull)
                .toList();
        List<String> silences = stores.stream()
                .filter(StoreWatch::isSilent)
                .flatMap(store -> store.outage().stream())
                .toList();
        List<? extends Task> tasks = engine.tasks(each);
        List<UidException> failures =
                tasks.stream().flatMap(task -> task.failure().stream()).toList();
        boolean cutOff = !tasks.isEmpty()
                && tasks.stream()
                        .allMatch(task -> task.failure().isPresent()
                                || stores.stream().anyMatch(store -> store.watches(task.loop()) && store.isSilent()));
        boolean needsPerson = failures.stream().anyMatch(failure -> !(failure instanceof UidUnavailableException));
        boolean allReserved = status.idsLeft().orElse(1) == 0;
        boolean holdsReserve = status.time().isPresent() || status.idsInHand().orElse(0) > 0;

        Optional<String> problem = status.problem()
                .or(() -> silences.stream().findFirst())
                .or(() -> allReserved
                        ? Optional.of("Every ID up to " + each.name().setting("max-id")
                                + " has been reserved. Widen the column, then raise that setting.")
                        : Optional.empty())
                .or(() -> needsExamining(each) ? usedUpKeys(each, stores) : Optional.empty());
        State state;
        if (!status.canIssue()) {
            state = State.UNABLE;
        } else if (cutOff || needsPerson || allReserved) {
            state = holdsReserve ? State.ON_RESERVE : State.UNABLE;
        } else {
            state = problem.isPresent() ? State.WARNING : State.WELL;
        }
        return new Verdict(each.name().written(), state, problem, true, Optional.of(status));
    }

    private Verdict ofUnstarted(GeneratorSettings each) {
        if (!each.startFaults().isEmpty()) {
            return unstarted(each, State.NOT_SERVED, String.join(" ", each.startFaults()), false);
        }
        boolean reliedOn = configured.contains(each.name().scope());
        List<StoreWatch> stores;
        try {
            stores = storesOf(each).stream().map(this::watch).toList();
        } catch (UidException cannotOpen) {
            return unstarted(each, State.UNABLE, cannotOpen.getMessage(), reliedOn);
        }
        Optional<Finding> fault = findings(each, stores)
                .filter(finding -> finding.level() == Finding.Level.FAIL)
                .findFirst();
        if (fault.isPresent()) {
            return unstarted(
                    each,
                    State.UNABLE,
                    words(fault.get()),
                    reliedOn || each.name().isLeafRow());
        }
        List<String> outages =
                stores.stream().flatMap(store -> store.outage().stream()).toList();
        if (!outages.isEmpty()) {
            return unstarted(
                    each, outages.size() == stores.size() ? State.UNABLE : State.WARNING, outages.get(0), reliedOn);
        }
        Optional<String> usedUp = usedUpKeys(each, stores);
        boolean examined =
                stores.stream().allMatch(store -> store.findings(each).isPresent());
        return unstarted(
                each,
                usedUp.isPresent() ? State.WARNING : examined ? State.WELL : State.UNKNOWN,
                usedUp.orElse(null),
                reliedOn);
    }

    /** Why a store is judged to be down, if it is. */
    public Optional<String> outage(StoreSettings store) {
        return Optional.ofNullable(watches.get(store)).flatMap(StoreWatch::outage);
    }

    private static Verdict unstarted(GeneratorSettings each, State state, @Nullable String problem, boolean reliedOn) {
        return new Verdict(each.name().written(), state, Optional.ofNullable(problem), reliedOn, Optional.empty());
    }

    private static Stream<Finding> findings(GeneratorSettings each, List<StoreWatch> stores) {
        return stores.stream().flatMap(store -> store.findings(each).stream()).flatMap(List::stream);
    }

    private static Optional<String> usedUpKeys(GeneratorSettings each, List<StoreWatch> stores) {
        return stores.stream()
                .flatMap(store -> store.usedUpKeys(each).stream())
                .findFirst()
                .map(Judge::words);
    }

    private static String words(Finding finding) {
        return (finding.text() + " " + finding.remedy()).strip();
    }
}
