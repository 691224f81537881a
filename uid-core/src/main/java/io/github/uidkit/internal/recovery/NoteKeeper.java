package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.pace.Moment;
import io.github.uidkit.internal.pace.Pace;
import io.github.uidkit.internal.pace.UseNote;
import io.github.uidkit.internal.pace.UseTally;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Incarnation;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one counting name's {@link UseNote} current, and tells from it when the store has been put back to an older copy with no
 * other sign, as a disk snapshot is. For the store's thread alone.
 *
 * <p>The note is written before a process reserves anything, then once a minute, and at close. So a copy that was made while a
 * process ran has an open note, and that note is old by the time the copy is put back. A note that is written early, when the
 * name is young or busier than ever, keeps the recorded pace close to the true one.
 */
public final class NoteKeeper {
    private static final long PERIOD_MILLIS = 60_000;
    private static final int SHORTEST_PERIOD_NANOS = 1_000_000_000;
    private static final long LONGEST_RETRY_MILLIS = 60_000;

    /** The note is written early for use that passes the busiest minute by a quarter, and by this many values. */
    private static final int LEAST_SURGE = 16;

    private final Recovery recovery;
    private final Platform platform;
    private final UseTally tally;
    private final LongSupplier reached;
    private final String key;

    /** The note's text in the store, as last seen; null if there was none. */
    private @Nullable String storedText;

    /** That text as a note; null also if it cannot be read. */
    private @Nullable UseNote stored;

    /** What this process knew when it last had a fence. */
    private @Nullable Memory memory;

    private Pace rememberedPace = Pace.NONE;

    /** This process's name among the note's writers; empty while it is not one of them. */
    private String writerId = "";

    private String draft = "";
    private boolean unsettled;
    private long joinedNanos;
    private long reportedNanos;
    private long dueNanos = Long.MIN_VALUE;

    /** When it last wrote, or gave up for the moment, by the wall clock. */
    private long triedHostMillis;

    /** When the latest run of failed rounds began, and when its last one was, by the wall clock. */
    private long downSinceMillis;

    private long downAtMillis;

    private record Memory(long version, String recoveryId, long recoveredMillis, String incarnation) {}

    /** What a note says of the data round it. */
    enum Evidence {
        CURRENT,
        /** Its processes fell silent without closing. Either they crashed, or this is an old copy. */
        ABANDONED,
        /** This process has seen a later note, so this is an old copy. */
        WENT_BACK
    }

    /** The supplier gives a value that the name's only row is known to have had since the last recovery, or 0. */
    public NoteKeeper(Recovery recovery, UseTally tally, LongSupplier reached) {
        this.recovery = recovery;
        this.tally = tally;
        this.reached = reached;
        platform = recovery.context.platform();
        key = recovery.context.name().scope() + UseNote.KEY;
    }

    /** Reads this note alone. */
    void read() {
        found(recovery.server.store().readRecord(key));
    }

    public void found(Optional<String> text) {
        storedText = text.orElse(null);
        stored = text.flatMap(some -> StoredText.parse(some, UseNote::parse)).orElse(null);
    }

    /** The note as last read or written. */
    public Optional<UseNote> note() {
        return Optional.ofNullable(stored);
    }

    /** A value that the name's only row has had since a recovery, as far as the note tells; otherwise 0. */
    public long reachedSince(String recoveryId) {
        return stored == null ? 0 : stored.reachedSince(recoveryId);
    }

    /** A clock that the user gave is the time, whatever the store's says. */
    private Moment now() {
        return new Moment(
                platform.millis(),
                platform.hasGivenClock()
                        ? Moment.UNKNOWN
                        : recovery.server.clockMillis().orElse(Moment.UNKNOWN));
    }

    /**
     * The time since the data was last known to be current; -1 if there is no note. A recovery that is later than the note has
     * stepped over all that came before it, so the age then counts from that recovery.
     */
    long ageMillis(RecoveryRecord record) {
        if (stored == null) {
            return -1;
        }
        Moment now = now();
        long age = now.millisSince(stored.written());
        return stored.recoveryId().equals(record.recoveryId())
                ? age
                : Math.min(age, Math.max(0, now.hostMillis() - record.sinceMillis()));
    }

    /** Judges the note that was just read, beside the name's recovery record and the server's incarnation. */
    Evidence judge(RecoveryRecord record, Incarnation server) {
        boolean sameRecovery = memory != null && memory.recoveryId.equals(record.recoveryId());
        if (sameRecovery ? hasGoneBack() : memory != null && record.sinceMillis() < memory.recoveredMillis) {
            return Evidence.WENT_BACK;
        }
        // A snapshot cannot be put back without a restart. Where restarts do not show, a process that has merely slept
        // has still
        // seen nothing to make it doubt its server.
        boolean ranOn = server.showsRestarts()
                ? stored != null && stored.server().equals(RecoveryRecord.digest(server.text()))
                : sameRecovery && memory != null && memory.incarnation.equals(server.text());
        boolean abandoned =
                stored != null && !stored.isClosed() && ageMillis(record) - outageMillis() > UseNote.SILENCE.toMillis();
        return abandoned && !ranOn ? Evidence.ABANDONED : Evidence.CURRENT;
    }

    /** Takes in that a round could not reach the store. */
    public void storeWasDown() {
        downSinceMillis = platform.millis() - outageMillis();
        downAtMillis = platform.millis();
    }

    /** How long this process has been trying the store in vain. Nobody could have written the note meanwhile. */
    private long outageMillis() {
        long now = platform.millis();
        return now - downAtMillis > LONGEST_RETRY_MILLIS ? 0 : Math.max(0, now - downSinceMillis);
    }

    /** Whether the note that was last seen is older than one that this process saw under the same recovery. */
    boolean hasGoneBack() {
        return memory != null && version() < memory.version;
    }

    private long version() {
        return stored == null ? 0 : stored.version();
    }

    /** Notes that the task has a fence, under a record and on a server that have been judged sound. */
    void fenced(RecoveryRecord record, String incarnation) {
        memory = new Memory(version(), record.recoveryId(), record.sinceMillis(), incarnation);
        if (stored == null || !stored.recoveryId().equals(record.recoveryId())) {
            dueNanos = Long.MIN_VALUE;
        }
    }

    /** Notes that a recovery has been planned, which deals with whatever this process had seen. */
    void recovering() {
        memory = null;
    }

    /** Whether the note names this process as running, so that its last round must say that it has closed. */
    public boolean isOpen() {
        return !writerId.isEmpty();
    }

    /** The wall clock counts too, since the monotonic one stands still while a machine sleeps. */
    public boolean isDue() {
        return recovery.task.isLastRound()
                ? isOpen()
                : platform.nanos() >= dueNanos || platform.millis() - triedHostMillis >= PERIOD_MILLIS;
    }

    public boolean hasSlept() {
        long byWallClock = platform.millis() - triedHostMillis;
        return triedHostMillis > 0
                && !platform.hasGivenClock()
                && byWallClock > millisSince(reportedNanos) + Moment.SKEW.toMillis();
    }

    /** A process that comes back from a checkpoint takes a new name, since there may be many copies of it. */
    public void join() {
        if (writerId.isEmpty()) {
            writerId = Integer.toString(platform.random(Integer.MAX_VALUE), Character.MAX_RADIX);
            joinedNanos = platform.nanos();
            reportedNanos = joinedNanos;
        }
    }

    public BatchStore.RecordWrite draftWrite() {
        Moment now = now();
        draft = (stored == null ? UseNote.first(now) : stored)
                .with(new UseNote.Report(
                        writerId,
                        recovery.task.isLastRound(),
                        recovery.recoveryId(),
                        now,
                        reached.getAsLong(),
                        tally,
                        millisSince(reportedNanos),
                        rememberedPace,
                        RecoveryRecord.digest(recovery.fence().incarnation())))
                .text();
        return new BatchStore.RecordWrite(key, storedText, draft, recovery.fence());
    }

    /** Takes in the answer to a write. The function gives the time at which to repeat work that has a period. */
    public void wrote(Optional<String> stands, LongUnaryOperator beatNanos) {
        found(stands);
        if (hasGoneBack()) {
            recovery.reportLostWrite(recovery.recoveryId());
        }
        unsettled = !draft.equals(storedText);
        if (stored != null && memory != null) {
            memory = new Memory(stored.version(), memory.recoveryId, memory.recoveredMillis, memory.incarnation);
            rememberedPace = stored.pace();
        }
        if (unsettled) {
            return;
        }
        downAtMillis = 0;
        tally.reported(millisSince(reportedNanos));
        reportedNanos = platform.nanos();
        if (recovery.task.isLastRound()) {
            writerId = "";
            memory = null;
            dueNanos = Long.MIN_VALUE;
        } else {
            // Names that began at different times come to share one write.
            dueAt(beatNanos.applyAsLong(TimeUnit.MILLISECONDS.toNanos(PERIOD_MILLIS)));
        }
    }

    /** Whether its last write lost to another process's. */
    public boolean isUnsettled() {
        return unsettled;
    }

    /** Other processes won every time. They have kept the note current, so this one's report can wait. */
    public void putOff() {
        dueAt(platform.nanos() + SHORTEST_PERIOD_NANOS + platform.random(SHORTEST_PERIOD_NANOS));
    }

    public String key() {
        return key;
    }

    private void dueAt(long nanos) {
        dueNanos = nanos;
        triedHostMillis = platform.millis();
    }

    /** When the note is next to be written, given what this round has reserved. */
    public long nextWriteNanos() {
        long unreported = tally.unreported();
        if (unreported > 0 && !unsettled) {
            // A young process reports after about as long as it has lived, since one that is killed takes its tally
            // with it.
            long young = reportedNanos + Math.max(reportedNanos - joinedNanos, SHORTEST_PERIOD_NANOS);
            boolean surge = rememberedPace.wouldPassBusiestMinute(millisSince(reportedNanos), unreported - LEAST_SURGE);
            dueNanos = surge ? Long.MIN_VALUE : Math.min(dueNanos, young);
        }
        return dueNanos;
    }

    private long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(platform.nanos() - nanos);
    }
}
