package io.github.uidkit.bench.stress;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * Two threads take four IDs each, which laps a ring of one or two slots. The outcome is the number of distinct IDs, or -1
 * if a thread's did not increase. jcstress finds only methods that a class declares itself, hence the repetition.
 */
public final class Races {
    private Races() {}

    private static int distinct(long one, long other) {
        return one < 0 || other < 0 ? -1 : Long.bitCount(one | other);
    }

    /** A ring of one slot. */
    @JCStressTest
    @Outcome(id = "8", expect = Expect.ACCEPTABLE)
    @State
    public static class RingOfOne {
        private final Shipped generator = Shipped.cached(1, 0);
        private final long[] taken = new long[2];

        @Actor
        void one() {
            taken[0] = generator.four(true);
        }

        @Actor
        void other() {
            taken[1] = generator.four(false);
        }

        @Arbiter
        void count(I_Result result) {
            result.r1 = distinct(taken[0], taken[1]);
        }
    }

    /** A ring of two slots. */
    @JCStressTest
    @Outcome(id = "8", expect = Expect.ACCEPTABLE)
    @State
    public static class RingOfTwo {
        private final Shipped generator = Shipped.cached(2, 0);
        private final long[] taken = new long[2];

        @Actor
        void one() {
            taken[0] = generator.four(true);
        }

        @Actor
        void other() {
            taken[1] = generator.four(false);
        }

        @Arbiter
        void count(I_Result result) {
            result.r1 = distinct(taken[0], taken[1]);
        }
    }

    /** Both threads fall on one per-thread range, fed by a ring of one. */
    @JCStressTest
    @Outcome(id = "8", expect = Expect.ACCEPTABLE)
    @State
    public static class SharedCell {
        private final Shipped generator = Shipped.cached(1, 1);
        private final long[] taken = new long[2];

        @Actor
        void one() {
            taken[0] = generator.four(true);
        }

        @Actor
        void other() {
            taken[1] = generator.four(false);
        }

        @Arbiter
        void count(I_Result result) {
            result.r1 = distinct(taken[0], taken[1]);
        }
    }

    /** Per-thread ranges, fed by a ring of two. */
    @JCStressTest
    @Outcome(id = "8", expect = Expect.ACCEPTABLE)
    @State
    public static class OwnCells {
        private final Shipped generator = Shipped.cached(2, 8);
        private final long[] taken = new long[2];

        @Actor
        void one() {
            taken[0] = generator.four(true);
        }

        @Actor
        void other() {
            taken[1] = generator.four(false);
        }

        @Arbiter
        void count(I_Result result) {
            result.r1 = distinct(taken[0], taken[1]);
        }
    }

    /** The path with no ring. */
    @JCStressTest
    @Outcome(id = "8", expect = Expect.ACCEPTABLE)
    @State
    public static class Snowflake {
        private final Shipped generator = Shipped.snowflake();
        private final long[] taken = new long[2];

        @Actor
        void one() {
            taken[0] = generator.four(true);
        }

        @Actor
        void other() {
            taken[1] = generator.four(false);
        }

        @Arbiter
        void count(I_Result result) {
            result.r1 = distinct(taken[0], taken[1]);
        }
    }
}
