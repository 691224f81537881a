package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.internal.records.Departure.Stage;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * What one attempt at a move does to the store that is left. Every write depends on the {@link Departure} as this attempt last saw it,
 * and on the server being the one that it first met. So a later run, or a failover, ends the attempt.
 */
final class OldStore {
    final Side side;
    final Incarnation server;
    private Optional<Departure> stored;
    private Departure departure;

    /** Prepares the store, and reads how its move stands. */
    OldStore(Side side) {
        this.side = side;
        side.store().prepare();
        server = side.store().incarnation();
        stored = Departure.read(side.store());
        departure = stored.orElseGet(() -> new Departure(Stage.PLANNED, newMoveId(), "-", 0, "-", "-"));
    }

    /** A store can forget its whole move, in a failover or a restore. So the ID comes from its URL, and a later run finds the new store's half. */
    private String newMoveId() {
        return UUID.nameUUIDFromBytes(side.label().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    Departure departure() {
        return departure;
    }

    /** Makes this run the only one that can change the store's stage. */
    void takeCharge(String runId) {
        record(new Departure(
                departure.stage(),
                departure.moveId(),
                runId,
                departure.undone(),
                departure.targetId(),
                departure.target()));
    }

    /** Whether another run has taken charge since this one did. Runs that a failover brings back do not count. */
    boolean wasTakenFrom(OldStore earlier) {
        return server.equals(earlier.server) && !departure.runId().equals(earlier.departure.runId());
    }

    void advance(Stage stage, String targetId, String target) {
        record(new Departure(stage, departure.moveId(), departure.runId(), departure.undone(), targetId, target));
    }

    /**
     * Marks each name's records, which breaks every fence. The terms go first, so that a process whose fence breaks finds the
     * reason. A name that this listing misses gets no fence, because its process reads the departure after it has recorded the name.
     */
    void stopNames() {
        List<String> keys = StoredNames.keys(side.store());
        side.rewrite(
                StoredNames.terms(side.store(), keys),
                terms -> MoveMarks.arrivingBy(terms).isPresent() ? terms : MoveMarks.left(terms, departure.target()),
                inCharge());
        side.rewrite(recoveryRecords(keys), MoveMarks::stopped, inCharge());
    }

    /** Records that the stop is undone. The count is at least the time, so that it rises even if a failover has lost the last one. */
    void undoStop(long nowMillis) {
        long undone = Math.max(departure.undone() + 1, nowMillis);
        record(new Departure(Stage.PLANNED, departure.moveId(), departure.runId(), undone, "-", "-"));
    }

    /** Takes off the marks of {@link #stopNames}, in the opposite order. */
    void resumeNames() {
        List<String> keys = StoredNames.keys(side.store());
        side.rewrite(recoveryRecords(keys), MoveMarks::unstopped, inCharge());
        side.rewrite(
                StoredNames.terms(side.store(), keys),
                terms -> MoveMarks.hasLeft(terms) ? MoveMarks.unmarked(terms) : terms,
                inCharge());
    }

    /**
     * Refuses to go on if the store is stopped, but may have forgotten that the new store was then opened. No name is recovered
     * while the store is stopped, so any failover since the stop shows in their records.
     */
    void requireNoFailoverSinceStop() {
        if (departure.hasStopped()
                && recoveryRecords(StoredNames.keys(side.store())).values().stream()
                        .anyMatch(record -> MoveMarks.mayHaveLostWrites(record, server))) {
            throw new UidFatalException(side + " has failed over or been restored, so it cannot tell whether "
                    + departure.target()
                    + " has served its names. Run this again with --to set to that store's settings,"
                    + " when it answers. If it has gone for good, put an empty store at its URL.");
        }
    }

    /** Throws unless the store still has what this attempt last wrote. */
    void requireUnchanged() {
        if (!Departure.read(side.store()).equals(stored)) {
            throw new Fence.Broken();
        }
    }

    private Map<String, String> recoveryRecords(List<String> keys) {
        return side.read(keys.stream().filter(MoveMarks::isRecoveryKey).toList());
    }

    private Fence inCharge() {
        return new Fence(Departure.KEY, departure.text(), server.text());
    }

    private void record(Departure next) {
        side.replace(Departure.KEY, stored.map(Departure::text), next.text(), new Fence("", "", server.text()));
        departure = next;
        stored = Optional.of(next);
    }
}
