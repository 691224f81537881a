package io.github.uidkit.internal.recovery;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.pace.Moment;
import io.github.uidkit.internal.recovery.RecoveryDecision.Rival;
import io.github.uidkit.internal.recovery.RecoveryDecision.Situation;
import io.github.uidkit.internal.recovery.RecoveryRecord.Trouble;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one generator from building on writes that its store has forgotten. For the store's thread alone, so a process
 * runs one recovery of a name at a time.
 *
 * <p>Every write that reserves IDs carries a {@link Fence}: the name's {@link RecoveryRecord} and the store's incarnation,
 * as this process last read them. If either has changed, the store refuses the write, and the process reads both again
 * and asks {@link RecoveryDecision} what to do. A recovery has three steps: store a plan, carry it out, and store that
 * it is done. Only one plan can win its compare-and-set, and carrying a plan out twice changes nothing. So any number of
 * processes may recover at once, and any may die. No process gets a fence until the last step is stored.
 *
 * <p>Trouble that one process finds goes into the record too. That breaks every fence, so all processes learn of it, and
 * no restart clears it.
 */
public final class Recovery {
    /** How far apart the clocks of a store's processes may be. */
    public static final Duration SKEW = Moment.SKEW;

    /** What follows a name in the key of its record. */
    public static final String KEY = "#recovery";

    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    final Recoverable task;
    final Context context;
    final ServerWatch server;
    final AfterFailover policy;
    private final String key;
    private final Rivals rivals;
    final RecoveryMessages messages;

    /** Null while the record must be read again before any write. */
    private @Nullable Fence fence;

    /** The record that the last fence was made from. */
    private RecoveryRecord accepted = RecoveryRecord.UNREAD;

    private Found found = new Found("", Trouble.NONE, 0, "");
    private boolean halted;

    /** An operator's request, until a plan for it has been stored. */
    private @Nullable Request request;

    /** What the last plan that this process carried out closed or skipped, in words. */
    private String repaired = "";

    /** Trouble that this process has seen. It counts only while the record is still that of the same recovery. */
    private record Found(String recoveryId, Trouble trouble, long highestSeen, String words) {}

    /** The largest ID is -1 if the operator gave none. */
    private record Request(long largestId) {}

    /** The part tells apart the records of one name, such as those of its datacenters. */
    public Recovery(Context context, ServerWatch server, Recoverable task, AfterFailover policy, String part) {
        this.task = task;
        this.context = context;
        this.server = server;
        this.policy = policy;
        key = context.name().scope() + KEY + part;
        rivals = new Rivals(context.platform(), server);
        messages = new RecoveryMessages(context.name(), server, task::largestInWords);
    }

    /** Throws unless the fence holds for the record's text and the server as they are now. */
    public void compare(@Nullable String storedText, Incarnation now) {
        fence().check(storedText, now.text());
        rivals.agreed();
    }

    /** Makes one decision on the record's text in the store, and acts on it. Returns the write that is needed, if one is. */
    public Optional<BatchStore.RecordWrite> decide(@Nullable String storedText, Incarnation now) {
        Recoverer recoverer = task.recoverer();
        Situation situation = observe(storedText, now, recoverer);
        RecoveryDecision decision = RecoveryDecision.of(situation);
        RecoveryRecord record = decision.record();
        Fence underStored = new Fence(key, Objects.toString(storedText, ""), fenced(now));
        RecoveryRecord next = switch (decision.outcome()) {
            case PROCEED -> {
                accept(record, underStored);
                task.notes().ifPresent(notes -> notes.fenced(record, now.text()));
                yield null;
            }
            case WAIT -> {
                task.sitOut(rivals.holdUntilNanos());
                yield null;
            }
            case REFUSE -> throw refusal(record);
            case WRITE -> record;
            case PLAN -> plan(record, situation, recoverer);
            case REPAIR -> repair(record, underStored, recoverer);
        };
        return Optional.ofNullable(next)
                .map(some -> new BatchStore.RecordWrite(key, storedText, some.text(), new Fence("", "", fenced(now))));
    }

    /** Gathers what a decision depends on. Rivals and enrolment can cost calls to the store, so they come only if needed. */
    private Situation observe(@Nullable String storedText, Incarnation now, Recoverer recoverer) {
        RecoveryRecord stored = storedText == null
                ? first(now)
                : parse(storedText, recoverer)
                        .or(() -> isByHand() ? Optional.of(first(now)) : Optional.empty())
                        .orElseThrow(() -> StoredText.unreadable(key, server, context.name()));
        RecoveryRecord known =
                stored.recoveryId().equals(found.recoveryId) ? stored.with(found.trouble, found.highestSeen) : stored;
        boolean recordHasGone = storedText == null && !recoveryId().isEmpty();
        NoteKeeper.Evidence evidence =
                task.notes().map(notes -> notes.judge(stored, now)).orElse(NoteKeeper.Evidence.CURRENT);
        boolean isLost = recordHasGone ? !task.rebuilds() : evidence == NoteKeeper.Evidence.WENT_BACK;
        if (isLost && policy != AfterFailover.TRUST) {
            known = known.with(Trouble.LOST, 0);
        }
        Situation situation = new Situation(
                stored,
                storedText != null,
                known,
                now,
                policy,
                recoverer.isCounter(),
                isByHand(),
                evidence == NoteKeeper.Evidence.ABANDONED,
                Rival.NONE,
                new Recoverer.Enrolment(known.entries(), false));
        if (situation.mayHaveRival()) {
            situation = situation.with(rivals.examine(stored, recoveryId(), now));
        }
        if (situation.rival() != Rival.SUSPECTED && stored.done()) {
            halted = situation.haltsCounter();
        }
        return situation.mayEnrol()
                ? situation.with(recoverer.enrol(
                        known.entries(), known.recoveryId(), known.plan(), situation.mayHaveLostWrites()))
                : situation;
    }

    private RecoveryRecord first(Incarnation now) {
        return RecoveryRecord.first(context.platform().randomId(), now);
    }

    static Optional<RecoveryRecord> parse(String text, Recoverer recoverer) {
        return StoredText.parse(text, same -> {
            RecoveryRecord parsed = RecoveryRecord.parse(text);
            recoverer.requireReadable(parsed.entries(), parsed.plan());
            return parsed;
        });
    }

    /** The incarnation that writes depend on: none, for a store that is trusted never to lose one. */
    private String fenced(Incarnation now) {
        return policy == AfterFailover.TRUST ? "" : now.text();
    }

    private RecoveryRecord plan(RecoveryRecord record, Situation situation, Recoverer recoverer) {
        Loss loss = loss(record, situation.lossMayBeOld(), situation.isOnlySuspected());
        return record.planned(
                context.platform().randomId(),
                situation.server(),
                loss.nowMillis(),
                recoverer.plan(loss),
                situation.troubleAfterRecovery());
    }

    /** What a plan would be made from now. */
    Loss loss(RecoveryRecord record, boolean mayBeOlderThanLastRecovery, boolean onlySuspected) {
        return new Loss(
                record.entries(),
                record.plan(),
                mayBeOlderThanLastRecovery ? 0 : record.sinceMillis(),
                context.platform().millis(),
                record.note().highestSeen(),
                request == null ? -1 : request.largestId,
                isByHand(),
                task.notes().flatMap(NoteKeeper::note),
                task.notes().map(notes -> notes.ageMillis(record)).orElse(-1L),
                onlySuspected);
    }

    private RecoveryRecord repair(RecoveryRecord planned, Fence under, Recoverer recoverer) {
        repaired = recoverer.repair(planned.plan(), under) + "."
                + LastSkip.in(planned.entries())
                        .map(skip -> " " + messages.describe(skip) + " " + messages.remedy(skip))
                        .orElse("");
        LOG.warn("Recovered generator {} on {}, which may have lost writes: {}", context.name(), server, repaired);
        return planned.finished();
    }

    /** The process that found the damage can say more of it than the record does. */
    private UidFatalException refusal(RecoveryRecord record) {
        boolean foundHere = record.recoveryId().equals(found.recoveryId)
                && found.trouble == Trouble.DAMAGED
                && record.note().trouble() == Trouble.DAMAGED;
        return new UidFatalException(foundHere ? found.words : messages.explain(record));
    }

    /** Takes in that a write of the record has won. */
    public void stored(String text) {
        if (!RecoveryRecord.parse(text).done()) {
            // The plan answers an operator's request, and whatever the note showed, so neither asks for another.
            request = null;
            task.notes().ifPresent(NoteKeeper::recovering);
        }
    }

    private void accept(RecoveryRecord stored, Fence under) {
        // A recovery that was over before this process first looked is not one that it has seen.
        boolean wasPresent = !recoveryId().isEmpty() || !repaired.isEmpty();
        if (wasPresent && !stored.recoveryId().equals(recoveryId())) {
            context.health().countRecovery();
        }
        if (stored.note().trouble() == Trouble.RIVALS) {
            context.health().raiseAlarm(messages.explain(stored));
        }
        accepted = stored;
        fence = under;
        rivals.agreed();
    }

    /**
     * Reports a counter that went back or vanished, and returns the failure to throw. If this process had seen a value,
     * the damage is recorded, which stops every process of the name until it is recovered by hand. If not, nothing is
     * recorded, since any other process can find the same for itself.
     */
    public UidFatalException damaged(String what, long highestSeen) {
        String words = messages.damage(what);
        if (highestSeen > 0) {
            found = new Found(recoveryId(), Trouble.DAMAGED, highestSeen, words);
            halted = true;
            Fence old = fence();
            dropFence();
            String text = accepted.with(Trouble.DAMAGED, highestSeen).text();
            server.store()
                    .writeRecords(
                            List.of(new BatchStore.RecordWrite(key, /* expected= */ old.text(), text, Fence.NONE)));
        }
        return new UidFatalException(words);
    }

    /**
     * Asked when a counter has gone back or vanished. If the whole store went back with it, that is a loss to recover from and no
     * damage, and this throws so that the round looks at the record again. The signs are that the note has gone back too, or that
     * the server has restarted since the counter was last seen, on the incarnation given.
     */
    public void reportIfStoreWentBack(String lastSeenOn) {
        NoteKeeper notes = task.notes().orElse(null);
        if (notes != null) {
            notes.read();
            if (notes.hasGoneBack() || !lastSeenOn.equals(fence().incarnation())) {
                reportLostWrite(recoveryId());
            }
        }
    }

    /** The failure of a recovery that needs to skip more than is left below a limit, which is given in words. */
    public UidFatalException skipDoesNotFit(Loss loss, long needed, long room, String limit) {
        return new UidFatalException(messages.skipDoesNotFit(loss.ageMillis(), needed, room, limit));
    }

    /** Throws the damage that this process has found, even if the store could not be told of it. */
    public void requireUndamaged() {
        if (halted) {
            throw new UidFatalException(found.words);
        }
    }

    /**
     * Reports proof that the store has lost a write. If that write was made since the last recovery, whose ID is given,
     * another recovery is needed, and this throws so that the round looks at the record again.
     */
    public void reportLostWrite(String recoveryId) {
        if (policy != AfterFailover.TRUST && recoveryId.equals(recoveryId())) {
            found = new Found(recoveryId, Trouble.LOST, 0, "");
            throw LookAgain.afterLostWrite();
        }
    }

    /** Makes the next look plan a recovery, whether or not a loss shows. */
    public void requestByHand(long largestId) {
        request = new Request(largestId);
    }

    /** Whether a row that has gone is put back where this process last saw it. */
    public boolean rebuilds() {
        return task.rebuilds();
    }

    public boolean trustsStore() {
        return policy == AfterFailover.TRUST;
    }

    boolean isByHand() {
        return request != null;
    }

    /** What an operator is told after a recovery by hand. */
    public String outcome() {
        return "Recovered " + context.name() + " on " + server + ": "
                + (repaired.isEmpty() ? "another process carried it out." : repaired);
    }

    public String key() {
        return key;
    }

    public boolean hasFence() {
        return fence != null;
    }

    public void dropFence() {
        fence = null;
    }

    /** The fence for this round's writes. */
    public Fence fence() {
        return Objects.requireNonNull(fence);
    }

    /** Whether other processes may have been given the very IDs that this one has in hand. */
    public boolean isHalted() {
        return halted;
    }

    /** A random text that changes with each recovery; empty before the first fence. */
    public String recoveryId() {
        return accepted.recoveryId();
    }

    /** The last recovery's plan; empty if there was none. */
    public String plan() {
        return accepted.plan();
    }

    /** What the name's processes have recorded of their settings. */
    public List<String> entries() {
        return accepted.entries();
    }

    /** The time since the last recovery, or since 1970 if there was none. A loss now could take no older write. */
    public long elapsedMillis() {
        return Math.max(0, context.platform().millis() - accepted.sinceMillis());
    }
}
