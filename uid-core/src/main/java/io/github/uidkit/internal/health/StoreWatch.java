package io.github.uidkit.internal.health;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.check.Checks;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.serial.SerialTask;
import io.github.uidkit.internal.serial.UsedUpKeys;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks one store for news on behalf of any number of viewers, and remembers its last answer. Any thread may call.
 *
 * <p>A look has two parts. First every running generator makes sure that all is well. Then the generators that are not
 * running are examined as {@code uid check} would, which writes nothing. Of a serial's keys, each look examines only the
 * next batch, so its cost does not grow with them. A viewer never shares a look that began before
 * it asked, since that look may have passed just before the store went down. Viewers share the next one.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each step handles its own failure.
final class StoreWatch {
    /** A store that has left a question open for this long is judged to be down until it answers. */
    static final Duration SILENCE = Duration.ofMillis(1500);

    private static final long LEAST_GAP_NANOS = 100_000_000;

    /** A look does not wait longer than this for its examinations. Slower ones go on, and are repeated less often. */
    private static final long EXAMINING_MILLIS = 400;

    private static final int RESTS_PER_SLOW_PASS = 9;

    private final StoreLoop loop;
    private final Platform platform;
    private final Supplier<List<GeneratorSettings>> subjects;
    private final Function<GeneratorSettings, List<? extends Task>> builder;
    private final Predicate<GeneratorSettings> isRunning;
    private final Map<String, List<Finding>> findings = new ConcurrentHashMap<>();
    private final Map<String, List<Finding>> usedUp = new ConcurrentHashMap<>();

    /** Tasks that are built to be examined, and never started. For the store's thread alone. */
    private final Map<String, List<? extends Task>> specimens = new HashMap<>();

    private final Map<String, Optional<UsedUpKeys>> keys = new HashMap<>();

    private @Nullable CompletableFuture<Boolean> nextLook;
    private boolean looking;
    private long earliestLookNanos = Long.MIN_VALUE;
    private volatile long earliestPassNanos = Long.MIN_VALUE;
    private volatile long silentFromNanos = Long.MAX_VALUE;
    private volatile @Nullable String failure;

    /** Why a store that answers would refuse every start, as one that is read-only does. */
    private volatile @Nullable String unfit;

    /** The subjects are the generators to examine on this store, and the builder makes one's tasks. */
    StoreWatch(
            StoreLoop loop,
            Platform platform,
            Supplier<List<GeneratorSettings>> subjects,
            Function<GeneratorSettings, List<? extends Task>> builder,
            Predicate<GeneratorSettings> isRunning) {
        this.isRunning = isRunning;
        this.loop = loop;
        this.platform = platform;
        this.subjects = subjects;
        this.builder = builder;
    }

    /** Completes when a look that began after this call has ended, or at once if the store is known to be silent. */
    synchronized CompletableFuture<Boolean> look() {
        if (isSilent()) {
            return CompletableFuture.completedFuture(false);
        }
        CompletableFuture<Boolean> shared = nextLook;
        if (shared == null) {
            shared = new CompletableFuture<>();
            nextLook = shared;
            scheduleIfWanted();
        }
        return shared;
    }

    private synchronized void scheduleIfWanted() {
        if (!looking && nextLook != null) {
            looking = true;
            long now = platform.nanos();
            platform.schedule(this::begin, Math.max(earliestLookNanos, now) - now);
        }
    }

    private synchronized void begin() {
        CompletableFuture<Boolean> viewers = Objects.requireNonNull(nextLook);
        nextLook = null;
        earliestLookNanos = platform.nanos() + LEAST_GAP_NANOS;
        silentFromNanos = platform.nanos() + SILENCE.toNanos();
        loop.afterProbe(store -> store.readRecord(StoredNames.IDENTITY))
                .handle((record, thrown) -> {
                    failure = thrown == null
                            ? null
                            : (thrown instanceof CompletionException
                                            ? Objects.requireNonNull(thrown.getCause())
                                            : thrown)
                                    .getMessage();
                    silentFromNanos = Long.MAX_VALUE;
                    return thrown == null;
                })
                .thenCompose(answered -> answered ? examineIfDue() : CompletableFuture.completedFuture(false))
                .whenComplete((examined, thrown) -> end(viewers));
    }

    private synchronized void end(CompletableFuture<Boolean> viewers) {
        looking = false;
        scheduleIfWanted();
        viewers.complete(true);
    }

    private CompletableFuture<Boolean> examineIfDue() {
        long began = platform.nanos();
        if (began < earliestPassNanos) {
            return CompletableFuture.completedFuture(false);
        }
        List<GeneratorSettings> all = subjects.get();
        earliestPassNanos = Long.MAX_VALUE;
        CompletableFuture<Boolean> pass = new CompletableFuture<>();
        if (all.stream().allMatch(isRunning)) {
            examine(all.iterator(), pass);
        } else {
            loop.submit(this::checkStore).whenComplete((checked, thrown) -> examine(all.iterator(), pass));
        }
        return pass.whenComplete((finished, thrown) -> {
                    long took = platform.nanos() - began;
                    boolean slow = finished && took > TimeUnit.MILLISECONDS.toNanos(EXAMINING_MILLIS);
                    earliestPassNanos = platform.nanos() + (slow ? RESTS_PER_SLOW_PASS * took : 0);
                })
                .copy()
                .completeOnTimeout(false, EXAMINING_MILLIS, TimeUnit.MILLISECONDS);
    }

    private boolean checkStore(BatchStore store) {
        unfit = store.check().stream()
                .filter(finding -> finding.level() == Finding.Level.FAIL)
                .map(finding -> finding.of(loop).toString())
                .findFirst()
                .orElse(null);
        return true;
    }

    /** Each generator is a job of its own, so that the store's other work goes on between them. */
    private void examine(Iterator<GeneratorSettings> rest, CompletableFuture<Boolean> pass) {
        if (!rest.hasNext()) {
            pass.complete(true);
            return;
        }
        GeneratorSettings each = rest.next();
        loop.submit(store -> examine(each)).whenComplete((found, thrown) -> {
            if (thrown instanceof UidUnavailableException) {
                failure = thrown.getMessage();
                pass.complete(false);
                return;
            }
            (thrown == null
                            ? found
                            : Optional.of(List.of(Finding.fail("start", String.valueOf(thrown.getMessage()), ""))))
                    .ifPresent(news -> findings.put(each.name().scope(), news));
            examine(rest, pass);
        });
    }

    /** Empty if the examination has not finished, and goes on in the next look. */
    private Optional<List<Finding>> examine(GeneratorSettings each) {
        List<? extends Task> tasks = specimens.computeIfAbsent(each.name().scope(), scope -> builder.apply(each));
        List<Finding> found = new ArrayList<>();
        for (Task task : tasks) {
            if (task.loop().equals(loop) && !isRunning.test(each)) {
                found.addAll(Checks.ofTask(task));
                if (Checks.isUnfinished(task)) {
                    return Optional.empty();
                }
            }
        }
        if (tasks.get(0) instanceof SerialTask serial
                && found.stream().noneMatch(finding -> finding.level() == Finding.Level.FAIL)) {
            keys.computeIfAbsent(each.name().scope(), scope -> serial.usedUpKeys())
                    .ifPresent(look -> {
                        look.step();
                        usedUp.put(each.name().scope(), look.findings());
                    });
        }
        return Optional.of(found);
    }

    boolean isSilent() {
        return platform.nanos() >= silentFromNanos;
    }

    boolean watches(StoreLoop other) {
        return loop.equals(other);
    }

    /** Why the store is judged to be down, if it is. */
    Optional<String> outage() {
        return isSilent()
                ? Optional.of("No reply from " + loop + " within " + Durations.format(SILENCE)
                        + ". Check that it is up and reachable.")
                : Optional.ofNullable(failure).or(() -> Optional.ofNullable(unfit));
    }

    /** What the last examination of a generator found, if there has been one. */
    Optional<List<Finding>> findings(GeneratorSettings each) {
        return Optional.ofNullable(findings.get(each.name().scope()));
    }

    /** What the examinations so far have found of a serial's keys that have no numbers left. */
    List<Finding> usedUpKeys(GeneratorSettings each) {
        return usedUp.getOrDefault(each.name().scope(), List.of());
    }
}
