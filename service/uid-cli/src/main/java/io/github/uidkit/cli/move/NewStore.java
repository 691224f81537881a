package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.internal.records.Intake;
import io.github.uidkit.internal.records.Intake.Stage;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a move does to the store that takes the names. Every write depends on the {@link Intake} as this attempt last
 * saw it, and on the server being the one that it first met. So a later run, or a failover, ends the attempt.
 */
final class NewStore {
    final Side side;
    private final String moveId;
    private Optional<Intake> intake;
    private Optional<Arrival> arrival;
    private Incarnation server = Incarnation.NONE;

    /** Reads how the move stands there. It writes nothing. */
    NewStore(Side side, String moveId) {
        this.side = side;
        this.moveId = moveId;
        intake = Intake.read(side.store());
        arrival = Arrival.read(side, moveId);
    }

    /** Whether this is the store to which a stopped one was being moved. One that has lost all of the move is known by its URL. */
    boolean isTargetOf(Departure departure) {
        return arrival.filter(its -> its.targetId().equals(departure.targetId()))
                        .isPresent()
                || side.recordedLabel().equals(departure.target());
    }

    /** Whether a move to this store was begun and never opened, and the old store has since been stopped for another. */
    boolean isPassedOverBy(Departure departure) {
        return departure.hasStopped() && !isTargetOf(departure) && knowsMove() && !hasOpened();
    }

    /** Whether the run that retired the old store made a whole copy, and this store still has it. */
    boolean provesWholeCopy(Departure departure) {
        return intake.filter(its -> its.stage() == Stage.WHOLE || its.stage() == Stage.OPEN)
                .filter(its -> its.runId().equals(departure.runId()))
                .isPresent();
    }

    boolean hasOpened() {
        return arrival.filter(Arrival::isOpen).isPresent();
    }

    boolean knowsMove() {
        return arrival.isPresent() || intake.filter(this::isOurs).isPresent();
    }

    String id() {
        return arrival.orElseThrow().targetId();
    }

    Incarnation server() {
        return server;
    }

    /** Keeps the store from beginning any name, and any other run from writing to it or opening it. */
    void takeCharge(String runId) {
        if (intake.filter(its -> its.isUnderWay() && !isOurs(its)).isPresent()) {
            throw new UidSettingsException("The move of another store into " + side
                    + " has not finished. Run that command again, or with --abort. If its old store has gone, delete the record \""
                    + Intake.KEY + "\" here.");
        }
        side.store().prepare();
        server = side.store().incarnation();
        record(Stage.COPYING, runId);
        side.store().awaitWrites(List.of());
        // An earlier run may have opened the store since it was read.
        arrival = Arrival.read(side, moveId);
        if (!hasOpened()) {
            record(Arrival.COPYING);
        }
    }

    /** Returns the names that this move has already opened here. A name that came in any other way is refused. */
    Set<String> requireFree(Map<String, String> terms) {
        return serving(terms, side.read(terms.keySet()));
    }

    /** The same, and marks all other names as arriving, so that none of them serves. */
    Set<String> hold(Map<String, String> terms) {
        Map<String, String> found = new HashMap<>(side.read(terms.keySet()));
        Map<String, String> marks = new HashMap<>(terms);
        marks.keySet().removeAll(serving(terms, found));
        marks.replaceAll((name, its) -> MoveMarks.arriving(its, moveId));
        // A process that passed its own check before this run took charge may still begin a name.
        found.putAll(side.write(found, marks, inCharge()));
        return serving(terms, found);
    }

    private Set<String> serving(Map<String, String> terms, Map<String, String> found) {
        Set<String> serving = new HashSet<>();
        found.forEach((name, theirs) -> {
            if (hasOpened() && theirs.equals(terms.get(name))) {
                serving.add(name);
            } else if (!isArriving(theirs) && !wasGivenUp(theirs, terms.get(name))) {
                throw new UidSettingsException(
                        side + " has the name \"" + name
                                + "\" already, and two histories of one name cannot be joined. Check that it is not the old store under another URL."
                                + " If the old store was moved once and has been restored, its numbers are out of date: run that first move again, which retires it."
                                + " Otherwise give a store that has none of the names with --to, and start no process on it before the move has begun.");
            }
        });
        return serving;
    }

    /** Records the proof that the copy is whole. If the store has failed over since this attempt took charge, it throws. */
    void recordWholeCopy() {
        record(Stage.WHOLE, intake.orElseThrow().runId());
    }

    /** Lets the names serve. Each write depends on the proof. */
    void open() {
        if (intake.orElseThrow().stage() == Stage.WHOLE) {
            side.store().prepare();
            record(Arrival.OPEN);
            side.rewrite(
                    StoredNames.terms(side.store()),
                    terms -> isArriving(terms) ? MoveMarks.unmarked(terms) : terms,
                    inCharge());
            record(Stage.OPEN, intake.orElseThrow().runId());
        }
    }

    /** Ends a move that was undone. Its names stay marked, since a process that began one of them here would repeat its IDs. */
    void giveUp() {
        record(Arrival.UNDONE);
        boolean servesOthers = StoredNames.terms(side.store()).values().stream()
                .anyMatch(terms -> MoveMarks.arrivingBy(terms).isEmpty());
        record(
                servesOthers ? Stage.UNDONE : Stage.ABANDONED,
                intake.orElseThrow().runId());
    }

    /** The condition on each write of the copy. */
    Fence inCharge() {
        return new Fence(Intake.KEY, intake.orElseThrow().text(), server.text());
    }

    private boolean isOurs(Intake found) {
        return found.moveId().equals(moveId);
    }

    private boolean isArriving(String terms) {
        return MoveMarks.arrivingBy(terms).equals(Optional.of(moveId));
    }

    /** Whether these terms are all that an undone move has left of a name. It never served here, so it may come from elsewhere. */
    private boolean wasGivenUp(String theirs, @Nullable String wanted) {
        return MoveMarks.unmarked(theirs).equals(wanted) && Arrival.wasUndone(side, theirs);
    }

    private void record(Stage stage, String runId) {
        Intake next = new Intake(stage, moveId, runId);
        side.replace(Intake.KEY, intake.map(Intake::text), next.text(), new Fence("", "", server.text()));
        intake = Optional.of(next);
    }

    private void record(String state) {
        Arrival next = new Arrival(
                arrival.map(Arrival::targetId).orElseGet(() -> UUID.randomUUID().toString()), state);
        side.replace(Arrival.key(moveId), arrival.map(Arrival::text), next.text(), inCharge());
        arrival = Optional.of(next);
    }
}
