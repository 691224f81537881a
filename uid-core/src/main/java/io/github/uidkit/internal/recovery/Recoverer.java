package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.Fence;
import java.util.List;

/**
 * How one type of generator steps over writes that its store may have forgotten. {@link Recovery} decides when, and keeps
 * the plan in the name's record. For the store's thread alone.
 */
public interface Recoverer {
    /**
     * A record's entries with this process among them. An entry holds no semicolon or comma.
     *
     * @param missedByLastRecovery whether these settings may have been in use, unknown to the last recovery, which
     *     therefore skipped nothing for them
     */
    record Enrolment(List<String> entries, boolean missedByLastRecovery) {}

    /** Whether the IDs are a counter's values, which repeat as soon as the counter does. */
    boolean isCounter();

    /** Works out what a recovery must skip. */
    Loss.Plan plan(Loss loss);

    /** Carries out a plan, and says in words what it closed or skipped. Carrying it out again must change nothing. */
    String repair(String plan, Fence fence);

    /** Parses a record's entries and plan, so that a record that has been damaged throws here and not later. */
    void requireReadable(List<String> entries, String plan);

    /**
     * Adds to a record's entries what another process's recovery must know of this process's settings.
     *
     * @param lossShows whether the store may have lost writes, so that its rows prove nothing
     */
    default Enrolment enrol(List<String> entries, String recoveryId, String lastPlan, boolean lossShows) {
        return new Enrolment(entries, false);
    }

    /** What an operator must do if the store has lost the name altogether, as the end of a sentence. */
    default String remedyForLostRecords(GeneratorName name) {
        // Without --name, a recovery covers only the names that the store still knows.
        String named = name.options().isEmpty() ? "--name default " : "";
        return isCounter()
                ? "run " + name.command("recover", named + "--largest-id N") + " with the largest number ever issued."
                : "run " + name.command("recover", named) + ".";
    }
}
