package io.github.uidkit.internal.counter;

import io.github.uidkit.error.UidException;
import io.github.uidkit.internal.issue.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** A run of reserved numbers: {@code count} of them from {@code first}, an increment apart. */
public record Block(long first, long count) {
    public long last(int increment) {
        return first + (count - 1) * increment;
    }

    /** Serves calls from it in turn, and refuses those for which it has too few. Returns how many numbers they took. */
    public long shareOut(List<Call> calls, int increment, Supplier<UidException> tooFew) {
        long taken = 0;
        for (Call call : calls) {
            int wanted = call.missing();
            if (taken + wanted > count) {
                call.refuse(tooFew.get());
            } else {
                call.add(first + taken * increment, wanted, increment);
                taken += wanted;
            }
        }
        return taken;
    }

    /** The same for consecutive numbers of which some must be left out. A call for which too few remain goes on waiting. */
    public long shareOutExcept(List<Call> calls, LongPredicate isLeftOut) {
        long taken = 0;
        long at = 0;
        for (Call call : calls) {
            for (; at < count && call.missing() > 0; at++) {
                if (!isLeftOut.test(first + at)) {
                    call.add(first + at, 1, 1);
                    taken++;
                }
            }
        }
        return taken;
    }

    /** Refuses, oldest first, each call for which too few numbers would be left, and returns the others. */
    public static List<Call> keepThoseThatFit(
            List<Call> calls, long left, BiFunction<Long, Long, UidException> tooFew) {
        List<Call> fitting = new ArrayList<>();
        long rest = left;
        for (Call call : calls) {
            if (call.missing() > rest) {
                call.refuse(tooFew.apply((long) call.missing(), rest));
            } else {
                fitting.add(call);
                rest -= call.missing();
            }
        }
        return fitting;
    }
}
