package io.github.uidkit.ring;

import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.GeneratorName;
import io.github.uidkit.runtime.Host;
import java.time.Duration;

/** The shipped dispenser and ring, over ranges of two consecutive numbers from 0. */
final class Numbers extends Dispenser {
    final RangeRing ring;
    volatile long supplyEnd = Long.MAX_VALUE;
    volatile boolean failNext;
    long next;

    Numbers(Host host, int ringSize, int stripes) {
        super(new Context(GeneratorName.DEFAULT, host, Duration.ofSeconds(10)), -1, stripes);
        ring = new RangeRing(new RingSettings(ringSize, 100, stripes), 1, into -> {
            if (failNext) {
                failNext = false;
                throw new IllegalStateException("refill failed");
            }
            long count = Math.min(2, supplyEnd - next);
            next += count;
            into.set(next - 1, count);
            return count > 0;
        });
    }

    @Override
    protected Range successor(Range spent) {
        return ring.after(spent, 0);
    }

    @Override
    protected void opened(Range spent, Range opened) {
        ring.opened(opened);
    }

    @Override
    protected long starved() {
        return BRIEF_NANOS;
    }

    @Override
    protected String shortage() {
        return "the test's supply is used up.";
    }

    long highestOnStop() {
        return stopIssuing(context.closed()).orElseThrow();
    }
}
