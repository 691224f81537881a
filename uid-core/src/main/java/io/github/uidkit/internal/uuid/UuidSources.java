package io.github.uidkit.internal.uuid;

import com.fasterxml.uuid.EthernetAddress;
import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochGenerator;
import io.github.uidkit.internal.runtime.Platform;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The only class that touches java-uuid-generator. */
final class UuidSources {
    private UuidSources() {}

    /** Versions 1 and 6 get a random multicast address for their node, never the machine's own. */
    static Supplier<UUID> forVersion(int version, Platform platform) {
        return switch (version) {
            case 1 -> Generators.timeBasedGenerator(EthernetAddress.constructMulticastAddress())::generate;
            case 4 ->
                UUID::randomUUID; // The library's own reads overlapping bytes, which leaves 72 random bits of 122.
            case 6 -> Generators.timeBasedReorderedGenerator(EthernetAddress.constructMulticastAddress())::generate;
            default -> new Increasing(platform);
        };
    }

    /**
     * The library makes the first UUID of each millisecond, and the others count up from it, as the library's own would. Counting
     * here takes one atomic add and no lock. The time never moves back, though the library would follow a clock that does.
     */
    private static final class Increasing implements Supplier<UUID> {
        /** The lower half has this many bits below its variant. */
        private static final int LOW_BITS = 62;

        private static final long LOW_MASK = (1L << LOW_BITS) - 1;

        private final TimeBasedEpochGenerator generator = Generators.timeBasedEpochGenerator();
        private final ReentrantLock lock = new ReentrantLock();
        private final Platform platform;
        private volatile Tick latest = new Tick(Long.MIN_VALUE, 0, 0, new AtomicLong());

        /** A millisecond, the halves of its first UUID, and how many it has given. */
        private record Tick(long millis, long high, long low, AtomicLong given) {}

        Increasing(Platform platform) {
            this.platform = platform;
        }

        @Override
        public UUID get() {
            long now = platform.millis();
            Tick tick = latest;
            if (tick.millis < now) {
                tick = advanceTo(now);
            }
            long count = (tick.low & LOW_MASK) + tick.given.getAndIncrement();
            // The library leaves the highest random bit clear, so a carry never reaches the version.
            return new UUID(tick.high + (count >>> LOW_BITS), (tick.low & ~LOW_MASK) | (count & LOW_MASK));
        }

        private Tick advanceTo(long now) {
            lock.lock();
            try {
                if (latest.millis < now) {
                    UUID first = generator.construct(Math.max(0, now));
                    latest = new Tick(
                            Math.max(0, now),
                            first.getMostSignificantBits(),
                            first.getLeastSignificantBits(),
                            new AtomicLong());
                }
                return latest;
            } finally {
                lock.unlock();
            }
        }
    }
}
