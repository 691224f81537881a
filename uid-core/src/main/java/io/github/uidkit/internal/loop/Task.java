package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.admission.Gate;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.admission.Refusal;
import io.github.uidkit.internal.admission.Terms;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.recovery.NoteKeeper;
import io.github.uidkit.internal.recovery.Recoverable;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.recovery.RecoveryCheck;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.StoreTraits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One generator's work on one store: keeping its leases, or reserving from its counter. The {@link StoreLoop} takes it
 * into a round when its {@link Schedule} says so, gives it a fence through its {@link Recovery}, and then runs its
 * {@link Protocol}. Unless a method says otherwise, it is for the store's thread alone.
 */
public abstract class Task {
    protected final Context context;
    protected final StoreLoop loop;
    protected final Recovery recovery;
    final Schedule schedule = new Schedule();

    /** The terms that the store has for the name, as last read. */
    @Nullable
    String recordedTerms;

    /** The record's text, as last read. It may be there and hold no terms, as for a name that a move marked before its first use. */
    @Nullable
    String termsRecord;

    /** Whether its protocol has found nothing against its start. */
    boolean admitted;

    /** Null until its witnesses are first asked, and for a task that has none. */
    volatile @Nullable Gate gate;

    /** Whether it is waiting for a look at its columns, and the recovery under which it last began one. */
    boolean awaitsLook;

    String lookedUnder = "";

    /** How far its admission has got with listing the store's names, if that has taken more than one round. */
    @Nullable
    NameListing names;

    /** Whether it is still taking part in the present round; and if not, the failure that took it out. */
    boolean inRound;

    @Nullable
    RuntimeException leftWith;

    /** What the last examination read of the name's recoveries. */
    protected RecoveryCheck examined = RecoveryCheck.NONE;

    private volatile boolean started;
    private boolean probing;
    private boolean lastRound;
    private volatile @Nullable UidException failure;

    /**
     * A name may have several recovery records, such as one for each datacenter. {@code part} is the end of this task's
     * record key.
     */
    protected Task(Context context, StoreLoop loop, AfterFailover policy, String part) {
        this.context = context;
        this.loop = loop;
        recovery = new Recovery(context, loop.server, new AsRecoverable(), policy, part);
    }

    /** What a round does for tasks of this kind. */
    protected abstract Protocol<?> protocol();

    /** How this type of generator is recovered. */
    protected abstract Recoverer recoverer();

    /** How the name makes its IDs, as its first use records it. */
    protected abstract String terms();

    /** Refuses to go on unless the recorded terms are this process's. */
    protected void requireTerms(String recorded) {
        Terms.requireSame(context.name(), recorded, terms(), loop);
    }

    /** The columns that it fills. */
    protected abstract Columns columns();

    /** Its numbers as they are now, for a look at what is in use. Any thread may call. */
    protected abstract Numbers numbers(boolean nameIsNew);

    /** Whether anything can tell it of values that are in use. */
    protected boolean hasWitnesses() {
        return !columns().all().isEmpty();
    }

    /** Whether its name has never been used. */
    protected boolean isNewName() {
        return isFirstUse();
    }

    /** Why its witnesses have refused its start, if they have. Any thread may call. */
    public final Optional<Refusal> refusal() {
        return Optional.ofNullable(gate).flatMap(Gate::refusal);
    }

    /** Which number an operator must give to {@code uid recover --largest-id}. */
    protected String largestInWords() {
        return "the largest number ever issued from it";
    }

    /** The keeper of its use note, if it counts. */
    protected Optional<NoteKeeper> notes() {
        return Optional.empty();
    }

    /** What {@code uid check} says of the name's recoveries. */
    protected List<Finding> examineRecord() {
        examined = RecoveryCheck.of(recovery);
        return examined.findings();
    }

    /** What {@code uid check} says of the name beyond its terms and its recoveries. It writes nothing. */
    protected List<Finding> examine(boolean used) {
        return List.of();
    }

    /** All that {@code uid check} says of a name that has been admitted. It writes nothing. */
    public final List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(examineRecord());
        findings.addAll(examine(!isFirstUse()));
        Optional.ofNullable(gate).ifPresent(known -> findings.addAll(known.findings()));
        return findings;
    }

    public final GeneratorName name() {
        return context.name();
    }

    /** Whether it holds something that its last round should give back. */
    protected boolean holdsAnything() {
        return notes().filter(NoteKeeper::isOpen).isPresent();
    }

    /** Takes in the outcome of a round. By default a fault that needs a person ends a start. */
    protected void roundEnded() {
        UidException cause = failure;
        if (cause == null) {
            context.health().clear();
        } else if (!(cause instanceof UidUnavailableException)) {
            context.startup().fail(cause);
        }
    }

    /** Any thread may call. */
    public final void start() {
        started = true;
        loop.add(this);
        wake();
    }

    /** Starts it again, whether or not it has stopped. */
    protected final void restart() {
        schedule.stopped = false;
        recovery.dropFence();
        loop.remove(this);
        start();
    }

    /** Asks for a round. Any thread may call. A task that is pausing after a failure is not hurried. */
    public final void wake() {
        schedule.wake();
        loop.wake();
    }

    /** Asks for a last round. Any thread may call. */
    public final void stop() {
        schedule.stopped = true;
        loop.wake();
    }

    /** Asks for a round at a time on the monotonic clock. */
    protected final void dueAt(long nanos) {
        schedule.dueAt(nanos);
    }

    /** The key of its recovery record. Any thread may call. */
    public final String recoveryKey() {
        return recovery.key();
    }

    /** Any thread may call. */
    public final StoreLoop loop() {
        return loop;
    }

    /** Why its latest round failed, if it did. Any thread may call. */
    public final Optional<UidException> failure() {
        return Optional.ofNullable(failure);
    }

    final void foundTerms(Optional<String> text) {
        termsRecord = text.orElse(null);
        recordedTerms =
                text.filter(terms -> !MoveMarks.unmarked(terms).isEmpty()).orElse(null);
    }

    /** Whether a move could be the reason for the terms that were last read, or for their absence. */
    final boolean mayBeMoving() {
        return recordedTerms == null || MoveMarks.isMarked(recordedTerms);
    }

    /** Whether the store had no record of the name when last asked. */
    public final boolean isFirstUse() {
        return recordedTerms == null;
    }

    /** Whether it belongs to a generator that has been started. */
    protected final boolean isStarted() {
        return started;
    }

    /** Whether it puts an emptied store back together, and does not wait for a restore. Any thread may call. */
    public final boolean rebuilds() {
        return switch (context.whenEmptied()) {
            case WAIT -> false;
            case REBUILD -> true;
            case BY_STORE ->
                loop.policy()
                        .lastKnown()
                        .filter(traits -> traits.reach() == StoreTraits.Reach.PROCESS)
                        .isPresent();
        };
    }

    /** Any thread may call. */
    public final boolean isStopped() {
        return schedule.stopped;
    }

    /** Whether a caller is waiting for it. A segment that only fetches ahead is woken too, but nobody waits for that. */
    final boolean isAwaited() {
        return schedule.wanted || context.health().isAwaited();
    }

    /** Whether this round should make sure that all is well, even if no IDs are wanted. */
    protected final boolean isProbing() {
        return probing;
    }

    /** Whether this round should give back what the task holds, and reserve nothing. */
    protected final boolean isLastRound() {
        return lastRound;
    }

    /** Takes it out of this round with a failure, after which it is tried again. */
    protected final void leave(RuntimeException cause) {
        inRound = false;
        leftWith = cause;
    }

    /** Takes it out of this round, which then counts as neither a success nor a failure, and keeps it out until a time. */
    final void sitOut(long untilNanos) {
        inRound = false;
        schedule.pauseUntil(untilNanos);
    }

    /** Takes it out of this round, which counts as neither a success nor a failure. It joins the next one that it is woken for. */
    final void standAside() {
        inRound = false;
    }

    /** Joins a round if it is due, and says whether it did. In a probing round, every task that is not pausing joins. */
    final boolean join(long nowNanos, boolean probe) {
        inRound = schedule.takeTurn(nowNanos, probe);
        if (inRound) {
            lastRound = schedule.stopped;
            probing = probe || failure != null;
            leftWith = null;
        }
        return inRound;
    }

    /** Joins a round in which it gives back what it holds, as before a checkpoint, and does nothing else. */
    final void joinToRelease() {
        lastRound = true;
        probing = false;
    }

    final void succeeded() {
        failure = null;
        schedule.resetPause();
        schedule.wanted = false;
        roundEnded();
    }

    final void failed(UidException cause, long tookNanos) {
        failure = cause;
        if (cause instanceof UidUnavailableException) {
            notes().ifPresent(NoteKeeper::storeWasDown);
        } else {
            // Such a failure may mean that the store's tables have gone, so the next round looks at the store afresh.
            recovery.dropFence();
        }
        sitOut(loop.beatNanos(schedule.nextPauseNanos(tookNanos)));
        context.health().storeFailed(cause);
        roundEnded();
    }

    /** Shows the task to its recovery, without making those methods public in every kind of task. */
    private final class AsRecoverable implements Recoverable {
        @Override
        public Recoverer recoverer() {
            return Task.this.recoverer();
        }

        @Override
        public Optional<NoteKeeper> notes() {
            return Task.this.notes();
        }

        @Override
        public String largestInWords() {
            return Task.this.largestInWords();
        }

        @Override
        public boolean rebuilds() {
            return Task.this.rebuilds();
        }

        @Override
        public boolean isLastRound() {
            return lastRound;
        }

        @Override
        public void sitOut(long untilNanos) {
            Task.this.sitOut(untilNanos);
        }
    }
}
