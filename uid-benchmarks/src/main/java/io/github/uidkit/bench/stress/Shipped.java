package io.github.uidkit.bench.stress;

import io.github.uidkit.config.internal.Setting;
import io.github.uidkit.config.internal.Settings;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.internal.CachedUidGenerator;
import io.github.uidkit.generator.internal.SnowflakeUidGenerator;
import io.github.uidkit.generator.internal.TimedParts;
import io.github.uidkit.ring.RingSettings;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.Host;
import io.github.uidkit.worker.internal.Demand;
import io.github.uidkit.worker.internal.Reservation;
import io.github.uidkit.worker.internal.TickClock;
import io.github.uidkit.worker.internal.TimedSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** The shipped generators with two IDs to a tick, on a clock that stands at the epoch: their IDs are 0, 1, 2 and so on. */
final class Shipped implements Host {
    private static final Shipped HOST = new Shipped();
    private static final TimedSettings SETTINGS = Objects.requireNonNull(Settings.read(
                    Map.of("worker-bits", "0", "seq-bits", "1", "total-bits", "32", "max-ahead", "1m")
                            .entrySet()
                            .stream()
                            .map(entry -> new Setting("uid." + entry.getKey(), entry.getValue(), 0))
                            .toList(),
                    null,
                    Map.of(),
                    false)
            .of("default")
            .timed());
    private static final List<Reservation> RESERVED = List.of(new Reservation(0, 0, 1000));

    static UidGenerator cached(int ringSize, int stripes) {
        return new CachedUidGenerator(parts(), new RingSettings(ringSize, 100, stripes));
    }

    static UidGenerator snowflake() {
        return new SnowflakeUidGenerator(parts());
    }

    private static TimedParts parts() {
        return new TimedParts(
                new Context(GeneratorName.DEFAULT, HOST, Duration.ofSeconds(1)),
                SETTINGS,
                new TickClock(HOST, SETTINGS.layout(), SETTINGS.maxAhead()),
                new Demand(HOST, Duration.ofSeconds(1), 1),
                () -> RESERVED,
                -1);
    }

    /** Takes four IDs, and returns them as bits of a number; or -1 if they did not increase. */
    static long four(UidGenerator generator) {
        long taken = 0;
        for (int i = 0; i < 4; i++) {
            long bit = 1L << generator.getUID();
            if (bit <= taken) {
                return -1;
            }
            taken |= bit;
        }
        return taken;
    }

    @Override
    public long millis() {
        return SETTINGS.layout().epoch().toEpochMilli();
    }

    @Override
    public long nanos() {
        return 0;
    }

    @Override
    public Runnable schedule(Runnable task, long delayNanos) {
        return () -> {};
    }

    @Override
    public void await(CompletableFuture<?> event, long nanos) {
        Thread.onSpinWait();
    }

    @Override
    public int random(int bound) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String token() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String name() {
        throw new UnsupportedOperationException();
    }

    @Override
    public long pid() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Executor newThread(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close(long nanos) {}
}
