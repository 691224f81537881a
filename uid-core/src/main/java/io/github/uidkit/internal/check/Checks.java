package io.github.uidkit.internal.check;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.loop.LoneRounds;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.status.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one list of checks behind {@code uid check} and the warnings at start. They write nothing. For the store's thread alone. */
public final class Checks {
    private static final Logger LOG = LoggerFactory.getLogger(Checks.class);

    private Checks() {}

    /** The same as {@link #ofStore}, from the store's present answers and none that are remembered. */
    public static List<Finding> ofStoreNow(StoreLoop loop, Platform platform) {
        loop.policy().forget();
        return ofStore(loop, platform, loop.store().clockMillis());
    }

    /** Logs what a store's set-up would not survive. */
    public static void warnOf(StoreLoop loop, Platform platform, OptionalLong storeMillis) {
        ofStore(loop, platform, storeMillis).stream()
                .filter(finding -> finding.level() != Finding.Level.OK)
                .forEach(finding -> LOG.warn("{}", finding));
    }

    /** What a store would survive. */
    private static List<Finding> ofStore(StoreLoop loop, Platform platform, OptionalLong storeMillis) {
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
            if (LoneRounds.admitOnly(task)) {
                findings.addAll(task.findings());
            }
        } catch (UidSettingsException | UidFatalException e) {
            findings.add(Finding.fail("settings", String.valueOf(e.getMessage()).replaceAll("\\s*\n\\s*", " "), ""));
        }
        return findings.stream().map(finding -> finding.of(task.name())).toList();
    }

    /** Whether {@link #ofTask} has found nothing yet, and must be called again, for further pages of names or for a look at columns. */
    public static boolean isUnfinished(Task task) {
        return LoneRounds.isUnfinished(task);
    }
}
