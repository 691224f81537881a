package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.layout.BitsAllocator;

/** One thread calls as fast as it can on the default layout, timed from before the store is opened. */
final class ColdStart {
    private ColdStart() {}

    /** Reports million IDs a second, the most that an ID was ahead of the clock and behind it in ms, and workers held. */
    public static void main(String[] arguments) {
        long start = System.nanoTime();
        long end = start + (long) (Double.parseDouble(arguments[0]) * 1e9);
        boolean bulk = Boolean.parseBoolean(arguments[1]);
        long[] ids = new long[4096];
        try (Uids uids = Uids.from(
                bulk
                        ? Jvm.store().settings("worker.max-per-process=512")
                        : Jvm.store().settings())) {
            UidGenerator generator = uids.generator();
            BitsAllocator bits = generator.layout().bits();
            long count = 0;
            long last = generator.getUID();
            long ahead = 0;
            long behind = 0;
            do {
                if (bulk) {
                    generator.getUIDs(ids);
                }
                // A batch increases within itself, so its two ends stand for it.
                for (int i = 0; i < 4096; i += bulk ? 4095 : 1) {
                    long id = bulk ? ids[i] : generator.getUID();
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
