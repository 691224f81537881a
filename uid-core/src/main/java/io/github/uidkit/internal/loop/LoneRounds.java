package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.Gate;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Rounds for a single task that is never started, as an operator's command or a backfill has. Each runs as a job on the
 * task's {@link StoreLoop}, and gets its fence just as a start would. Any thread may call, unless a method says otherwise.
 */
public final class LoneRounds {
    private LoneRounds() {}

    /** Recovers the task's name, whether or not a loss shows, and says what that did. */
    public static CompletableFuture<String> recover(Task task, long largestId) {
        return task.loop.submit(store -> {
            if (task.recoverer().isCounter()
                    && largestId < 0
                    && !task.context.name().isLeafRow()
                    && store.readRecord(task.context.name().scope()).isEmpty()) {
                throw new UidSettingsException(task.loop + " has no record of " + task.context.name()
                        + ", so it cannot tell how far that had counted."
                        + " Check that this is the application's store. If it was emptied, "
                        + task.recoverer().remedyForLostRecords(task.context.name()));
            }
            task.recovery.requestByHand(largestId);
            asOperator(task, tasks -> {}, () -> {});
            task.loop.probeAtOnce();
            return task.recovery.outcome();
        });
    }

    /** Moves the task's counter. */
    public static CompletableFuture<Boolean> advance(Task task, String key, long next) {
        return task.loop.submit(store -> {
            asOperator(
                    task,
                    tasks -> Admitting.requireAbove(tasks, key, next),
                    () -> ((Advanceable) task).advance(key, next));
            return true;
        });
    }

    /** Admits, records and recovers the task's name, and then runs a job. Both are tried again through an outage. */
    public static <T> CompletableFuture<T> afterRecording(Task task, Function<BatchStore, T> job) {
        return task.loop.submitUntilAnswered(store -> {
            try {
                underFence(task, task.loop.fencing::fence, () -> {});
            } catch (UidUnavailableException e) {
                task.context.health().storeFailed(e);
                throw e;
            }
            return job.apply(store);
        });
    }

    /** Has a running task put back an emptied store. This is for the store's thread, between rounds. */
    public static void rebuild(Task task) {
        task.schedule.wanted = true;
        underFence(task, task.loop.fencing::fence, () -> {});
    }

    /**
     * Throws what would refuse the task's start, and writes nothing. It returns false if it {@linkplain #isUnfinished cannot tell yet}.
     * For the store's thread alone.
     */
    public static boolean admitOnly(Task task) {
        task.inRound = true;
        task.leftWith = null;
        Optional.ofNullable(task.gate).ifPresent(Gate::lookAgainIfOld);
        task.loop.fencing.examine(Batch.of(task.loop.store(), List.of(task)));
        if (task.leftWith instanceof UidUnavailableException waiting) {
            // The store has answered. It is a column or a move that is being waited for.
            throw new UidSettingsException(String.valueOf(waiting.getMessage()));
        }
        if (task.leftWith != null) {
            throw task.leftWith;
        }
        return !isUnfinished(task);
    }

    /** Whether {@link #admitOnly} must be called again, for further pages of names or for a look at columns. */
    public static boolean isUnfinished(Task task) {
        return task.names != null || task.awaitsLook;
    }

    /** Takes a step for an operator, who may be there to mend what would refuse a start. */
    private static void asOperator(Task task, Consumer<Batch<Task>> witnesses, Runnable step) {
        underFence(task, tasks -> task.loop.fencing.fenceForCommand(tasks, witnesses), step);
    }

    /** Gives the task a fence and takes a step under it, or throws what kept it from that. */
    private static void underFence(Task task, Consumer<Batch<Task>> fencing, Runnable step) {
        for (int attempt = 1; ; ) {
            task.inRound = true;
            task.leftWith = null;
            task.recovery.dropFence();
            task.loop.attempt(List.of(task), batch -> {
                fencing.accept(batch);
                batch.each(fenced -> step.run());
            });
            if (task.inRound) {
                return;
            }
            boolean hasMorePages = task.names != null && task.leftWith == null;
            if (!hasMorePages && (attempt++ == StoreLoop.MOST_ATTEMPTS || !(task.leftWith instanceof Fence.Broken))) {
                throw task.leftWith == null ? LookAgain.afterOthersChange() : task.leftWith;
            }
        }
    }
}
