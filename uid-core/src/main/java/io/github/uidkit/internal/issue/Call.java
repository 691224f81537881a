package io.github.uidkit.internal.issue;

import io.github.uidkit.internal.runtime.Bulk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * One call for IDs, and the runs of numbers that it has been given. One thread at a time adds to it. Only the caller
 * copies them out, so no other thread ever writes to a user's array.
 */
public final class Call {
    /** Completing this from outside withdraws the call. */
    final CompletableFuture<Call> answer = new CompletableFuture<>();

    private final int count;
    private final String key;
    private final List<Run> runs = new ArrayList<>(1);
    private int missing;
    private LongFunction<String> spelling = Long::toString;

    private record Run(long first, int count, int stride, LongFunction<String> spelling) {}

    /** The key is for a serial that has one, and otherwise empty. */
    public Call(int count, String key) {
        this.count = Bulk.check(count);
        this.key = key;
        missing = count;
    }

    public String key() {
        return key;
    }

    /** How many IDs it still needs. */
    public int missing() {
        return missing;
    }

    /** Gives it every {@code stride}th number from the first. The call is answered once it has enough. */
    public void add(long first, int added, int stride) {
        runs.add(new Run(first, added, stride, spelling));
        missing -= added;
        if (missing == 0) {
            answer.complete(this);
        }
    }

    /** Says how the numbers that are added from now on are written. Those that it has may be of an earlier period. */
    public void spell(LongFunction<String> how) {
        spelling = how;
    }

    public void refuse(Throwable failure) {
        answer.completeExceptionally(failure);
    }

    /** Whether it has been answered, refused or withdrawn. */
    public boolean isOver() {
        return answer.isDone();
    }

    long first() {
        return runs.get(0).first;
    }

    long[] copyTo(long[] ids) {
        int filled = 0;
        for (Run run : runs) {
            long id = run.first;
            for (int end = filled + run.count; filled < end; filled++) {
                ids[filled] = id;
                id += run.stride;
            }
        }
        return ids;
    }

    long[] ids() {
        return copyTo(new long[count]);
    }

    public List<String> texts() {
        // The service mostly asks for one, and then a stream would cost more than taking the ID.
        return count == 1
                ? List.of(runs.get(0).spelling.apply(first()))
                : runs.stream()
                        .flatMap(run -> LongStream.range(0, run.count)
                                .mapToObj(i -> run.spelling.apply(run.first + i * run.stride)))
                        .toList();
    }
}
