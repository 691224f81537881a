package io.github.uidkit.internal.runtime;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.TimeStatus;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What has gone wrong for one generator, for the log and for its status. Any thread may call. */
public final class Health {
    private static final Logger LOG = LoggerFactory.getLogger(Health.class);

    private final GeneratorName name;
    private final AtomicLong failures = new AtomicLong();
    private final AtomicLong waits = new AtomicLong();
    private final AtomicLong recoveries = new AtomicLong();
    private final AtomicReference<@Nullable String> problem = new AtomicReference<>();
    private final List<BooleanSupplier> queues = new CopyOnWriteArrayList<>();
    private volatile @Nullable String alarm;
    private volatile boolean started;

    Health(GeneratorName name) {
        this.name = name;
    }

    /** From now on problems are logged. Until then the start reports them, by failing. */
    void markStarted() {
        started = true;
    }

    /** Adds one of the generator's queues of calls, as a test of whether it has any. */
    public void watchQueue(BooleanSupplier hasCalls) {
        queues.add(hasCalls);
    }

    /** Whether a caller is waiting, for the start or for IDs. */
    public boolean isAwaited() {
        return !started || queues.stream().anyMatch(BooleanSupplier::getAsBoolean);
    }

    public void countWait() {
        waits.incrementAndGet();
    }

    public void countRecovery() {
        recoveries.incrementAndGet();
    }

    /** Notes what keeps the generator from reserving more. */
    public void storeFailed(UidException failure) {
        failures.incrementAndGet();
        String text = String.valueOf(failure.getMessage());
        String last = problem.getAndSet(text);
        // An outage is logged once, though its words vary. A fault that needs a person is logged whenever it is new.
        if (started && (last == null || (!(failure instanceof UidUnavailableException) && !text.equals(last)))) {
            LOG.warn("Generator {}: {}", name, text);
        }
    }

    public void clear() {
        if (problem.get() != null && problem.getAndSet(null) != null && started) {
            LOG.info("Generator {} is well again.", name);
        }
    }

    /** Notes that IDs may have repeated. That stays in the status for as long as the process runs. */
    public void raiseAlarm(String text) {
        if (!text.equals(alarm)) {
            alarm = text;
            LOG.error("Generator {}: {}", name, text);
        }
    }

    public Optional<String> problem() {
        return Optional.ofNullable(problem.get());
    }

    /** The status of a generator with no ring. */
    public GeneratorStatus status(Optional<String> obstacle, long issued, OptionalLong idsLeft) {
        return status(obstacle, issued, OptionalDouble.empty(), OptionalLong.empty(), Optional.empty(), idsLeft);
    }

    /** Builds a status. The obstacle is why no ID can be issued now, if that is so. */
    public GeneratorStatus status(
            Optional<String> obstacle,
            long issued,
            OptionalDouble ringFill,
            OptionalLong inHand,
            Optional<TimeStatus> time,
            OptionalLong idsLeft) {
        Optional<String> stopped = started ? obstacle : Optional.of("It has not started.");
        Optional<String> text = Stream.of(stopped, problem(), Optional.ofNullable(alarm))
                .flatMap(Optional::stream)
                .distinct()
                .reduce((one, other) -> one + " " + other);
        return new GeneratorStatus(
                name.written(),
                stopped.isEmpty(),
                text,
                issued,
                waits.get(),
                failures.get(),
                ringFill,
                inHand,
                time,
                recoveries.get(),
                idsLeft);
    }
}
