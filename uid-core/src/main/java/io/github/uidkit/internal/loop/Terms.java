package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** How a name makes its IDs, as recorded on its first use. The text is a stored format: it is compared as it stands. */
public final class Terms {
    private Terms() {}

    /** Records the terms of names that were found to have none, once their first use is prepared, and checks those of all. */
    static void record(Batch<Task> tasks, Incarnation now, Consumer<Batch<Task>> firstUse) {
        Batch<Task> fresh = tasks.where(Task::isFirstUse);
        firstUse.accept(fresh);
        // A replica that is promoted meanwhile must not get the record without what was prepared.
        Fence sameServer = new Fence("", "", now.text());
        fresh.ask(
                task -> new BatchStore.RecordWrite(
                        task.context.name().scope(), task.termsRecord, task.terms(), sameServer),
                BatchStore::writeRecords,
                Task::foundTerms);
        tasks.each(task -> task.requireTerms(Objects.toString(task.recordedTerms, "")));
    }

    /** Refuses a process that would make a name's IDs another way. */
    public static boolean requireSame(GeneratorName name, String recorded, String terms, Object where) {
        return requireSame(
                name, recorded, terms, where, "move to a new generator name with min-id set to the largest ID so far");
    }

    public static boolean requireSame(
            GeneratorName name, String recorded, String terms, Object where, String otherWay) {
        if (!recorded.equals(terms)) {
            Optional<UidException> moved = MoveMarks.refusal(recorded, name, where);
            if (moved.isPresent()) {
                throw moved.get();
            }

            throw new UidSettingsException("Generator " + name + " does not match what " + where
                    + " has recorded for it, so it could repeat IDs." + "\n  recorded:     " + recorded
                    + "\n  this process: " + terms + "\nUse the recorded settings, or " + otherWay + ".");
        }
        return true;
    }
}
