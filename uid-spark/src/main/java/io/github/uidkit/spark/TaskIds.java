package io.github.uidkit.spark;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.shared.SharedUids;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** One task's way to a generator. Each task has its own copy, and holds a share of the generators until it ends. */
final class TaskIds implements Serializable {
    private static final long serialVersionUID = 1L;

    private final HashMap<String, String> settings;
    private final String name;
    private transient @Nullable Uids uids;
    private transient @Nullable UidCounter numbers;

    TaskIds(Map<String, String> settings, String name) {
        this.settings = new HashMap<>(settings);
        this.name = name;
    }

    long number() {
        UidCounter known = numbers;
        return known != null
                ? known.getUID()
                : with(all -> {
                    UidCounter found = all.numbers(name);
                    numbers = uids == null ? null : found;
                    return found.getUID();
                });
    }

    String text() {
        return with(all -> all.next(name));
    }

    private <T> T with(Function<Uids, T> call) {
        TaskContext task = TaskContext.get();
        if (task == null) {
            // The driver works out small tables itself, and tells nobody when it is done. The delay spans the rows.
            SharedUids share = SharedUids.acquire(settings);
            try {
                return call.apply(share.uids());
            } finally {
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(share::close);
            }
        }
        if (uids == null) {
            SharedUids share = SharedUids.acquire(settings);
            uids = share.uids();
            task.addTaskCompletionListener((TaskCompletionListener) ended -> {
                uids = null;
                numbers = null;
                share.close();
            });
        }
        return call.apply(requireNonNull(uids));
    }
}
