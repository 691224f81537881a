package io.github.uidkit.internal.recovery;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.pace.UseNote;
import io.github.uidkit.internal.recovery.RecoveryRecord.Trouble;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.status.Finding;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What {@code uid check} finds of a name's recoveries: recorded damage, the last skip, and the one that the next start would make.
 * Making one writes nothing.
 *
 * @param plan that of the last recovery; empty if there was none
 * @param isSettled false if a recovery is under way or due, so that a counter may rightly be lower than it has been
 */
public record RecoveryCheck(List<Finding> findings, String recoveryId, String plan, boolean isSettled) {
    public static final RecoveryCheck NONE = new RecoveryCheck(List.of(), "", "", false);

    private static final String SUBJECT = "recovery";

    /** A recovery from old data is a warning for this long, since only a person can know whether it skipped enough. */
    private static final Duration WARNING_LASTS = Duration.ofDays(7);

    public static RecoveryCheck of(Recovery recovery) {
        Recoverer recoverer = recovery.task.recoverer();
        Optional<String> text = recovery.server.store().readRecord(recovery.key());
        RecoveryRecord record = text.map(some -> Recovery.parse(some, recoverer))
                .orElse(Optional.of(RecoveryRecord.UNREAD))
                .orElse(null);
        if (record == null) {
            String why = StoredText.unreadable(recovery.key(), recovery.server, recovery.context.name())
                    .getMessage();
            return new RecoveryCheck(List.of(Finding.fail("damage", String.valueOf(why), "")), "", "", false);
        }
        List<Finding> findings = new ArrayList<>();
        findings.add(recovery.messages.examine(record, recovery.policy, recoverer.isCounter()));
        NoteKeeper notes = recovery.task.notes().orElse(null);
        boolean due = false;
        if (notes != null && text.isPresent()) {
            recovery.server.readClockIfUnknown();
            notes.read();
            LastSkip.in(record.entries()).ifPresent(skip -> findings.add(last(recovery, skip)));
            boolean shown = showsLoss(recovery, record);
            due = shown
                    || (!recovery.trustsStore()
                            && notes.judge(record, recovery.server.recentIncarnation())
                                    == NoteKeeper.Evidence.ABANDONED);
            if (due && record.done() && findings.get(0).level() != Finding.Level.FAIL) {
                findings.add(next(recovery, recovery.loss(record, false, !shown)));
            }
        }
        return new RecoveryCheck(findings, record.recoveryId(), record.plan(), record.done() && !due);
    }

    private static boolean showsLoss(Recovery recovery, RecoveryRecord record) {
        return record.note().asked()
                || (!recovery.trustsStore()
                        && (record.note().trouble() == Trouble.LOST
                                || !record.covers(recovery.server.recentIncarnation())));
    }

    private static Finding last(Recovery recovery, LastSkip skip) {
        RecoveryMessages messages = recovery.messages;
        String text = "It was last recovered at "
                + Instant.ofEpochMilli(skip.plannedMillis()).truncatedTo(ChronoUnit.SECONDS) + ". "
                + messages.describe(skip);
        boolean fromOldData = skip.ageMillis() < 0 || skip.ageMillis() > UseNote.SILENCE.toMillis();
        boolean recent = recovery.context.platform().millis() - skip.plannedMillis() < WARNING_LASTS.toMillis();
        return new Finding(
                fromOldData && recent ? Finding.Level.WARN : Finding.Level.OK, SUBJECT, text, messages.remedy(skip));
    }

    private static Finding next(Recovery recovery, Loss loss) {
        try {

            LastSkip skip =
                    LastSkip.in(recovery.task.recoverer().plan(loss).entries()).orElseThrow();
            return Finding.warn(
                    SUBJECT,
                    "The store may have lost writes, or its processes were killed"
                            + (loss.ageMillis() < 0
                                    ? ""
                                    : ": its data was last known to be current "
                                            + Durations.roughly(Duration.ofMillis(loss.ageMillis())) + " ago")
                            + ". A recovery now would skip " + skip.skipped() + " values.",
                    recovery.messages.remedy(skip));
        } catch (UidFatalException needsPerson) {
            return Finding.fail(SUBJECT, String.valueOf(needsPerson.getMessage()), "");
        }
    }
}
