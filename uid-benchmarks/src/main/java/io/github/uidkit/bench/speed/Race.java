package io.github.uidkit.bench.speed;

import io.github.uidkit.runs.Pace;
import java.util.ArrayList;
import java.util.List;

/**
 * UidKit beside a baseline. The two take short turns on one thread, so that whatever else the machine does slows both alike.
 *
 * @param baselineNanos the time of one call in the baseline's median turn
 * @param ownNanos the same for UidKit
 */
record Race(double baselineNanos, double ownNanos) {
    /** Each side has its own loop, so that the compiler treats it as it would in an application. */
    interface Side {
        void run(int calls) throws Exception;
    }

    /** Runs for the given time, after as long a warm-up. */
    static Race of(double seconds, int callsInATurn, Side baseline, Side own) throws Exception {
        turns(seconds, callsInATurn, baseline, own);
        return turns(seconds, callsInATurn, baseline, own);
    }

    private static Race turns(double seconds, int calls, Side baseline, Side own) throws Exception {
        List<Double> theirs = new ArrayList<>();
        List<Double> ours = new ArrayList<>();
        Pace pace = new Pace(1);
        do {
            theirs.add(nanosForEach(baseline, calls));
            ours.add(nanosForEach(own, calls));
        } while (pace.seconds() < seconds);
        return new Race(Jvm.median(theirs), Jvm.median(ours));
    }

    private static double nanosForEach(Side side, int calls) throws Exception {
        long began = System.nanoTime();
        side.run(calls);
        return (double) (System.nanoTime() - began) / calls;
    }
}
