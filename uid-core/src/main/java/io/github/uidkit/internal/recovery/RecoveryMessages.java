package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.recovery.RecoveryRecord.Trouble;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import java.time.Duration;
import java.util.function.Supplier;

/** What a person is told when a name needs {@code uid recover}. */
record RecoveryMessages(GeneratorName name, Object store, Supplier<String> largestInWords) {
    /** Why a record stops its generator. */
    String explain(RecoveryRecord stopped) {
        return switch (stopped.note().trouble()) {
            case RIVALS ->
                "Two servers behind " + store + " take the writes of " + name + " at once, so IDs may have repeated. "
                        + Rivals.REMEDY;
            case DAMAGED ->
                damage("A counter of " + name + " in " + store + " went back or vanished after it had reached "
                        + stopped.note().highestSeen());
            default ->
                store + " has failed over or been restored, and may have forgotten what " + name + " reserved. With "
                        + name.setting("store.after-failover")
                        + "=stop, nothing more is reserved until you run `uid recover --config YOUR_SETTINGS_FILE`.";
        };
    }

    /** Completes a sentence that says what happened to a counter. */
    String damage(String what) {
        return what + ", so it could repeat IDs. Run " + recoverAbove()
                + ". If two servers take its writes at once, use one, or stepped stores.";
    }

    /** How old the data was that a counting name was recovered from, and what that skipped. */
    String describe(LastSkip skip) {
        return age(skip.ageMillis()) + ", and " + skip.skipped() + " values were skipped.";
    }

    /** What to do if a skip was too small. */
    String remedy(LastSkip skip) {
        return "If the time that was lost gave more than " + skip.skipped()
                + ", counting what any recovery in it skipped, run " + recoverAbove() + ".";
    }

    String skipDoesNotFit(long ageMillis, long needed, long room, String limit) {
        return store + " may have lost writes of " + name + ". " + age(ageMillis) + ", so it would have to skip "
                + needed + " values, but " + limit + " leaves only " + room + ". Run " + recoverAbove() + ".";
    }

    private static String age(long millis) {
        return millis < 0
                ? "Its data did not say how old it was"
                : "Its data was last known to be current " + Durations.roughly(Duration.ofMillis(millis)) + " earlier";
    }

    /** Nobody can tell the largest number of a backfill's counter, whose name no settings have. */
    private String recoverAbove() {
        return name.isBackfill()
                ? "`uid recover --config YOUR_SETTINGS_FILE`"
                : name.command("recover", "--largest-id N") + " with " + largestInWords.get();
    }

    /** What {@code uid check} says of a record. */
    Finding examine(RecoveryRecord stored, AfterFailover policy, boolean isCounter) {
        Trouble trouble = stored.note().trouble();
        boolean recoversByItself = trouble == Trouble.LOST
                && (policy != AfterFailover.STOP || stored.note().asked());
        if (trouble != Trouble.NONE && !recoversByItself) {
            return new Finding(
                    isCounter || trouble == Trouble.LOST ? Finding.Level.FAIL : Finding.Level.WARN,
                    "damage",
                    explain(stored),
                    "");
        }
        return policy == AfterFailover.TRUST
                ? Finding.warn(
                        "damage",
                        "None is recorded, but with store.after-failover=trust no failover is recovered from.",
                        "Keep that only if replication is synchronous.")
                : Finding.ok("damage", "None is recorded.");
    }
}
