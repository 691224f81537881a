package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.layout.BitsAllocator;

/** One thread calls as fast as it can, on default settings, timed from before the store is opened. */
final class ColdStart {
    private ColdStart() {}

    /** Reports million IDs a second, the most that an ID was ahead of the clock and behind it in ms, and workers held. */
    public static void main(String[] arguments) {
        long start = System.nanoTime();
        long end = start + (long) (Double.parseDouble(arguments[0]) * 1e9);
        try (Uids uids = Uids.from(Jvm.store().settings())) {
            UidGenerator generator = uids.generator();
            BitsAllocator bits = generator.layout().bits();
            long count = 0;
            long last = generator.getUID();
            long ahead = 0;
            long behind = 0;
            do {
                for (int i = 0; i < 4096; i++) {
                    long id = generator.getUID();
                    if (id <= last) {
                        throw new IllegalStateException(id + " came after " + last);
                    }
                    // A tick's first ID is the one furthest ahead of the clock, and its last the one furthest behind.
                    if (bits.tickOf(id) != bits.tickOf(last)) {
                        long now = System.currentTimeMillis();
                        ahead = Math.max(ahead, generator.decode(id).time().toEpochMilli() - now);
                        behind = Math.max(
                                behind, now - generator.decode(last).time().toEpochMilli());
                    }
                    last = id;
                }
                count += 4096;
            } while (System.nanoTime() - end < 0);
            Jvm.report(
                    (double) count * 1e3 / (double) (System.nanoTime() - start),
                    (double) ahead,
                    (double) behind,
                    uids.status().get(0).time().orElseThrow().workersHeld());
        }
    }
}
