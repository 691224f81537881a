package io.github.uidkit.counter.internal;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Deadline;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.store.internal.OpenStore;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The {@code serial} type: a round trip to the counter of the present period, written into a pattern. */
public final class SerialCounter implements SerialGenerator, Running {
    /** Tags that start so belong to serials. */
    public static final String TAG_PREFIX = "serial:";

    private final Context context;
    private final SerialPattern pattern;
    private final ZoneId zone;
    private final OpenStore open;
    private final SerialPeriods periods;
    private final Probe probe;
    private final RoundTrips<Numbers> trips;
    private final LongAdder issued = new LongAdder();

    /** Written on the lane alone. It never moves back, so numbers increase whatever the clock does. */
    private volatile @Nullable Period period;

    private volatile @Nullable LocalDateTime fullPeriod;

    private record Period(LocalDateTime start, StoredCounter counter) {}

    private record Numbers(LocalDateTime period, long first) {}

    private SerialCounter(Context context, SerialPattern pattern, ZoneId zone, OpenStore open) {
        this.context = context;
        this.pattern = pattern;
        this.zone = zone;
        this.open = open;
        periods = new SerialPeriods(context.name(), pattern, open);
        probe = new Probe(context, open.lane(), () -> present().counter().read(), context::recovered);
        trips = new RoundTrips<>(context, count -> probe.submit(() -> reserve(count)));
    }

    public static SerialCounter start(
            Context context, SerialPattern pattern, ZoneId zone, OpenStore open, Deadline deadline) {
        SerialCounter serial = new SerialCounter(context, pattern, zone, open);
        open.lane().call(deadline, serial::prepare);
        return serial;
    }

    private long prepare() {
        GeneratorName name = context.name();
        open.store().prepare();
        if (!pattern.dated()) {
            StoredCounter only = new StoredCounter(open, CounterSettings.DEFAULT_TABLE, TAG_PREFIX + name.scope());
            if (open.store().readRecord(name.scope()).isEmpty()) {
                only.create(1, 1);
            }
            period = new Period(byTheClock(), only);
        }
        open.register(name, "serial; pattern " + pattern);
        return present().counter().read();
    }

    private LocalDateTime byTheClock() {
        return pattern.periodOf(
                LocalDateTime.ofInstant(Instant.ofEpochMilli(context.host().millis()), zone));
    }

    private Period present() {
        LocalDateTime start = byTheClock();
        Period known = period;
        if (known != null && !start.isAfter(known.start())) {
            return known;
        }
        if (!pattern.canShow(start)) {
            throw new UidFatalException("The pattern " + pattern + " of " + context.name() + " cannot show the year "
                    + start.getYear() + ". Correct the clock, or use yyyy under a new name.");
        }
        Period opened = new Period(start, periods.open(start));
        period = opened;
        return opened;
    }

    private Numbers reserve(long count) {
        Period present = present();
        long first = present.counter().add(count);
        if (first + count > pattern.largest()) {
            fullPeriod = present.start();
        }
        return new Numbers(present.start(), first);
    }

    @Override
    public String next() {
        RoundTrips.Share<Numbers> share = trips.take(1);
        long number = share.reserved().first() + share.skip();
        if (number > pattern.largest()) {
            throw new UidFatalException(overflow());
        }
        issued.increment();
        return pattern.format(share.reserved().period(), number);
    }

    private String overflow() {
        return "Generator " + context.name() + " has used all " + pattern.largest() + " numbers that " + pattern
                + " has" + (pattern.dated() ? " for this period. Wait for the next, or move" : ". Move")
                + " to a new name whose pattern has more zeros.";
    }

    @Override
    public SerialParts parse(String number) {
        return pattern.parse(number);
    }

    @Override
    public GeneratorStatus status() {
        probe.ask(0);
        LocalDateTime full = fullPeriod;
        Optional<String> obstacle = trips.stopMessage()
                .or(() -> probe.failure().map(UidException::getMessage))
                .or(() -> full != null && !byTheClock().isAfter(full) ? Optional.of(overflow()) : Optional.empty());
        return context.status(obstacle, issued.sum());
    }

    @Override
    public CompletableFuture<?> stop() {
        trips.stop();
        probe.stop();
        return CompletableFuture.completedFuture(true);
    }
}
