package io.github.uidkit.runtime;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.TimeStatus;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the parts of one generator share: its name, its host, its timeout and the state of its store. */
public final class Context {
    /** The most IDs in one bulk call. */
    public static final int MAX_BULK = 1 << 24;

    private static final Logger LOG = LoggerFactory.getLogger(Context.class);

    private final GeneratorName name;
    private final Host host;
    private final Duration timeout;
    private final AtomicLong failures = new AtomicLong();
    private final AtomicLong waits = new AtomicLong();
    private final AtomicReference<@Nullable String> problem = new AtomicReference<>();
    private final AtomicReference<@Nullable CompletableFuture<Boolean>> change = new AtomicReference<>();
    private volatile boolean started;

    public Context(GeneratorName name, Host host, Duration timeout) {
        this.name = name;
        this.host = host;
        this.timeout = timeout;
    }

    public GeneratorName name() {
        return name;
    }

    public Host host() {
        return host;
    }

    public Deadline newDeadline() {
        return new Deadline(host, host.nanos(), timeout);
    }

    /** An event that the next {@link #wakeWaiters()} completes. Take it before looking for IDs, or a wake-up is lost. */
    public CompletableFuture<Boolean> nextChange() {
        return Objects.requireNonNull(change.updateAndGet(event -> event == null ? new CompletableFuture<>() : event));
    }

    public void wakeWaiters() {
        CompletableFuture<Boolean> event = change.get() == null ? null : change.getAndSet(null);
        if (event != null) {
            event.complete(true);
        }
    }

    /** From now on problems are logged. Until then the start reports them, by failing. */
    public void markStarted() {
        started = true;
    }

    public void countWait() {
        waits.incrementAndGet();
    }

    public void storeFailed(UidException failure) {
        failures.incrementAndGet();
        report(String.valueOf(failure.getMessage()));
    }

    /** Notes what keeps the generator from reserving more. Only the first of a run of problems is logged. */
    public void report(String text) {
        if (problem.getAndSet(text) == null && started) {
            LOG.warn("Generator {}: {}", name, text);
        }
    }

    public void recovered() {
        if (problem.getAndSet(null) != null && started) {
            LOG.info("Generator {} has recovered.", name);
        }
    }

    public Optional<String> problem() {
        return Optional.ofNullable(problem.get());
    }

    /** The failure of a call whose time is up. */
    public UidUnavailableException timedOut(String state) {
        return new UidUnavailableException("No ID within " + Durations.format(timeout) + " for " + name + ": " + state
                + problem().map(text -> " " + text).orElse(""));
    }

    public UidFatalException closed() {
        return new UidFatalException(
                "Generator " + name + " is closed. Keep its Uids open for as long as IDs are needed.");
    }

    public static void checkBulk(long[] ids) {
        if (ids.length > MAX_BULK) {
            throw new IllegalArgumentException(
                    "One call gives at most " + MAX_BULK + " IDs, not " + ids.length + ". Make several calls.");
        }
    }

    /** The status of a generator with no ring. */
    public GeneratorStatus status(Optional<String> obstacle, long issued) {
        return status(obstacle, issued, OptionalDouble.empty(), OptionalLong.empty(), Optional.empty());
    }

    /** Builds a status. The obstacle is why no ID can be issued now, if that is so. */
    public GeneratorStatus status(
            Optional<String> obstacle,
            long issued,
            OptionalDouble ringFill,
            OptionalLong inHand,
            Optional<TimeStatus> time) {
        Optional<String> text = Stream.concat(obstacle.stream(), problem().stream())
                .distinct()
                .reduce((one, other) -> one + " " + other);
        return new GeneratorStatus(
                name.written(), obstacle.isEmpty(), text, issued, waits.get(), failures.get(), ringFill, inHand, time);
    }
}
