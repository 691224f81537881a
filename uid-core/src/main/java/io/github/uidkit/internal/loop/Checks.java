package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.Gate;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.status.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The one list of checks behind {@code uid check} and the warnings at start. They write nothing. For the store's thread alone. */
public final class Checks {
    private Checks() {}

    /** The same as {@link #ofStore}, from the store's present answers and none that are remembered. */
    public static List<Finding> ofStoreNow(StoreLoop loop, Platform platform) {
        loop.policy().forget();
        return ofStore(loop, platform, loop.store().clockMillis());
    }

    /** What a store would survive. */
    static List<Finding> ofStore(StoreLoop loop, Platform platform, OptionalLong storeMillis) {
        List<Finding> findings = new ArrayList<>();
        storeMillis.ifPresent(theirs -> findings.add(clock(platform.millis(), theirs)));
        findings.addAll(loop.store().check());
        // A store that is read-only, or keeps this user out, may be unable to describe itself.
        if (findings.stream().noneMatch(finding -> finding.level() == Finding.Level.FAIL)) {
            findings.addAll(loop.policy().findings());
        }
        return findings.stream().map(finding -> finding.of(loop)).toList();
    }

    private static Finding clock(long ours, long theirs) {
        String skew = Durations.format(Recovery.SKEW);
        return Math.abs(ours - theirs) <= Recovery.SKEW.toMillis()
                ? Finding.ok("clock", "It is within " + skew + " of this host's.")
                : Finding.warn(
                        "clock",
                        "This host's clock says " + Instant.ofEpochMilli(ours) + ", but the store's says "
                                + Instant.ofEpochMilli(theirs) + ".",
                        "Correct the wrong one: a clock that is ahead keeps worker numbers and serial dates from others, and recovery relies on clocks within "
                                + skew + ".");
    }

    /** Whether a generator could start on its store, and how long it could go on. */
    public static List<Finding> ofTask(Task task) {
        List<Finding> findings = new ArrayList<>();
        try {
            task.inRound = true;
            task.leftWith = null;
            Optional.ofNullable(task.gate).ifPresent(Gate::lookAgainIfOld);
            task.loop.fencing.examine(Batch.of(task.loop.store(), List.of(task)));
            if (task.leftWith instanceof UidUnavailableException waiting) {
                // The store has answered. It is a column that has not.
                throw new UidSettingsException(String.valueOf(waiting.getMessage()));
            }
            if (task.leftWith != null) {
                throw task.leftWith;
            }
            if (isUnfinished(task)) {
                return List.of();
            }
            findings.addAll(task.examineRecord());
            findings.addAll(task.examine(!task.isFirstUse()));
            Optional.ofNullable(task.gate).ifPresent(gate -> findings.addAll(gate.findings()));
        } catch (UidSettingsException | UidFatalException e) {
            findings.add(Finding.fail("settings", String.valueOf(e.getMessage()).replaceAll("\\s*\n\\s*", " "), ""));
        }
        return findings.stream().map(finding -> finding.of(task.context.name())).toList();
    }

    /** Whether {@link #ofTask} has found nothing yet, and must be called again, for further pages of names or for a look at columns. */
    public static boolean isUnfinished(Task task) {
        return task.names != null || task.awaitsLook;
    }
}
