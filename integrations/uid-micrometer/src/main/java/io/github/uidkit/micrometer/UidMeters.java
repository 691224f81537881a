package io.github.uidkit.micrometer;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.TimeStatus;
import io.github.uidkit.status.Verdict;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Meters that read a generator's status when they are scraped, so that callers pay nothing for them. */
public final class UidMeters implements MeterBinder {
    private static final Duration PATIENCE = Duration.ofMillis(1800);
    private static final long NEWS_LIFE_NANOS = 1_000_000_000;

    private final Uids uids;
    private long askedAtNanos = System.nanoTime() - NEWS_LIFE_NANOS;

    /** Meters for every generator, started or not. */
    public UidMeters(Uids uids) {
        this.uids = uids;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        // Free worker numbers are first counted when a status is read, so this read gives the first scrape its figure.
        uids.status();
        uids.unstable()
                .names()
                .forEach(name -> bind(
                        registry,
                        name,
                        uids.unstable().type(name),
                        () -> uids.unstable().status(name),
                        () -> {
                            askStoresIfDue();
                            return Optional.of(uids.unstable().verdict(name));
                        }));
    }

    /** One scrape reads a gauge for each generator, and only the first of them waits for the stores. */
    private synchronized void askStoresIfDue() {
        if (System.nanoTime() - askedAtNanos >= NEWS_LIFE_NANOS) {
            uids.askStores(PATIENCE).join();
            askedAtNanos = System.nanoTime();
        }
    }

    /** Binds the meters of one generator, whose status is empty until it has started, and whose verdict is empty once it is gone. */
    public static void bind(
            MeterRegistry registry,
            String name,
            GeneratorType type,
            Supplier<Optional<GeneratorStatus>> status,
            Supplier<Optional<Verdict>> verdict) {
        new Of(status, name, registry).bind(type);
        Gauge.builder(
                        "uid.available",
                        registry,
                        unused -> verdict.get()
                                .filter(given -> given.state() != Verdict.State.NOT_SERVED)
                                .map(given -> given.canIssue() ? 1.0 : 0.0)
                                .orElse(Double.NaN))
                .description("1 if an ID can be issued now")
                .tag("generator", name)
                .register(registry);
    }

    private record Of(Supplier<Optional<GeneratorStatus>> source, String name, MeterRegistry registry) {
        void bind(GeneratorType type) {
            counter("uid.recoveries", "Recoveries of the store from a loss of writes", GeneratorStatus::recoveries);
            counter("uid.issued", "IDs handed out", GeneratorStatus::issued);
            counter("uid.waits", "Calls that found no ID ready", GeneratorStatus::waits);
            counter("uid.store.failures", "Store calls that failed", GeneratorStatus::failedStoreCalls);

            if (type == GeneratorType.CACHED || type == GeneratorType.SEGMENT) {
                gauge(
                        "uid.ring.fill",
                        null,
                        "Share of the ring's slots that hold a range",
                        status -> status.ringFill().orElse(Double.NaN));
            }
            if (type == GeneratorType.SEGMENT || type == GeneratorType.COUNTER) {
                gauge(
                        "uid.ids.left",
                        null,
                        "IDs that nobody has reserved, up to max-id",
                        status -> number(status.idsLeft()));
            }
            if (type == GeneratorType.SEGMENT) {
                gauge("uid.in.hand", null, "Reserved IDs not yet issued", status -> number(status.idsInHand()));
            }
            if (type == GeneratorType.CACHED || type == GeneratorType.SNOWFLAKE) {
                seconds("uid.reserved", "Time that calls can go on without the store", TimeStatus::reservedLeft);
                seconds("uid.ahead", "Time that the latest ID is ahead of the clock", TimeStatus::ahead);
                seconds("uid.lifetime", "Time until the layout runs out", TimeStatus::lifetimeLeft);
                gauge("uid.workers.held", null, "Worker numbers of this process", timed(TimeStatus::workersHeld));
                gauge(
                        "uid.workers.free",
                        null,
                        "Worker numbers that nobody holds",
                        timed(time -> number(time.workersFree())));
            }
        }

        private void counter(String meter, String description, ToDoubleFunction<GeneratorStatus> figure) {
            // A registry holds a meter's object weakly, but its function strongly.
            FunctionCounter.builder(meter, registry, read(figure, 0))
                    .description(description)
                    .tag("generator", name)
                    .register(registry);
        }

        private void seconds(String meter, String description, Function<TimeStatus, Duration> figure) {
            gauge(
                    meter,
                    "seconds",
                    description,
                    timed(time ->
                            figure.apply(time).toSeconds() + figure.apply(time).toNanosPart() / 1e9));
        }

        private void gauge(
                String meter, @Nullable String unit, String description, ToDoubleFunction<GeneratorStatus> figure) {
            Gauge.builder(meter, registry, read(figure, Double.NaN))
                    .description(description)
                    .baseUnit(unit)
                    .tag("generator", name)
                    .register(registry);
        }

        private ToDoubleFunction<MeterRegistry> read(ToDoubleFunction<GeneratorStatus> figure, double beforeStart) {
            return unused -> source.get().map(figure::applyAsDouble).orElse(beforeStart);
        }

        private static ToDoubleFunction<GeneratorStatus> timed(ToDoubleFunction<TimeStatus> figure) {
            return status -> status.time().map(figure::applyAsDouble).orElse(Double.NaN);
        }

        private static double number(OptionalLong figure) {
            return figure.isPresent() ? (double) figure.getAsLong() : Double.NaN;
        }
    }
}
