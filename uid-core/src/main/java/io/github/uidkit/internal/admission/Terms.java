package io.github.uidkit.internal.admission;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.runtime.GeneratorName;
import java.util.Optional;

/** How a name makes its IDs, as recorded on its first use. The text is a stored format: it is compared as it stands. */
public final class Terms {
    private Terms() {}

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
