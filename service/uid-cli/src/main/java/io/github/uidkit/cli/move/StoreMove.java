package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.internal.records.Departure.Stage;
import io.github.uidkit.internal.runtime.Rethrow;
import io.github.uidkit.store.Fence;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code uid move}. It may die anywhere, and either store may fail over.
 *
 * <ol>
 *   <li><b>Check.</b> What would make the move fail is refused. The run takes charge of both stores, which is also a trial of writing
 *       to them. From then on no name begins in the new store.
 *   <li><b>Stop.</b> The old store records that it has stopped, and every fence there is broken. Writes in flight are waited for.
 *   <li><b>Copy.</b> Everything is copied once, and the new store records the proof that its copy is whole. A failure up to here
 *       undoes the stop.
 *   <li><b>Open.</b> The old store records that it has moved. That one write decides which store has the names. Then the marks are
 *       taken off in the new store.
 * </ol>
 *
 * <p>If either store says that step 4 has begun, the new one may have served, and the move can only be finished. A run that then
 * finds no proof stops and copies again. It only raises what serves already, and has each other name recovered.
 */
final class StoreMove {
    /** A step may be repeated, so a lost connection or a deadlock with a running process need not end the command. */
    private static final int MOST_ATTEMPTS = 3;

    private final Side source;
    private final Plan plan;
    private final ObjLongConsumer<String> progress;
    private final String runId = UUID.randomUUID().toString();

    /** The old store as this run last left it, once the run has taken charge. */
    private @Nullable OldStore charge;

    /** The progress is told what is being done, and to how many records, counters and worker rows so far. */
    StoreMove(Side source, Plan plan, ObjLongConsumer<String> progress) {
        this.source = source;
        this.plan = plan;
        this.progress = progress;
    }

    /** Makes the move, or what is left of it, and says what that did. */
    List<String> run(Side target) {
        try {
            return retrying(() -> move(target));
        } catch (UidException failure) {
            throw Rethrow.reword(failure, failure.getMessage() + afterFailure(target), failure.getCause());
        }
    }

    /** Lets the old store serve again. If the new one may have served, it finishes the move instead, and throws. */
    List<String> abort(Optional<Side> target) {
        Inventory.requireUsed(source);
        if (undo(target)) {
            return List.of(
                    source + " serves. Its processes go on by themselves. Stop any that has the new store's settings."
                            + (target.isPresent()
                                    ? ""
                                    : " The new store was not asked. Run this again with --to if that has other names, or if the old store has been restored from before the move."));
        }
        Departure departure = read().departure();
        if (target.map(side -> new NewStore(side, departure.moveId()))
                .filter(store -> store.isPassedOverBy(departure))
                .isPresent()) {
            return List.of(
                    target.get() + " is no longer waiting for the move. The names are in " + departure.target() + ".");
        }
        String tooLate = "It is too late to abort, since the new store may have served. ";
        throw new UidFatalException(tooLate
                + target.map(side -> String.join(" ", run(side)))
                        .orElse("To finish the move, run this with --to and without --abort."));
    }

    private List<String> move(Side target) {
        Inventory.requireUsed(source);
        OldStore old = read();
        NewStore next = new NewStore(target, old.departure().moveId());
        if (old.departure().hasStopped() && !next.isTargetOf(old.departure())) {
            requireNotMoved(old, target);
            old.requireNoFailoverSinceStop();
        }
        if (hasMoved(old) && next.provesWholeCopy(old.departure())) {
            next.open();
            old.requireUnchanged();
            return List.of("The move from " + source + " to " + target + " is complete. Nothing was left to copy.");
        }

        if (next.hasOpened()) {
            Departure.read(target.store())
                    .filter(onward -> onward.stage() == Stage.MOVED)
                    .ifPresent(onward -> retireOnly(old, next, onward));
        }

        Inventory checked = plan.check(source, next);
        takeCharge(old);
        next.takeCharge(runId);
        next.hold(checked.terms());
        boolean mayHaveServed = hasMoved(old) || next.hasOpened();

        old.advance(mayHaveServed ? Stage.MOVED : Stage.STOPPED, next.id(), target.recordedLabel());
        source.store().awaitWrites(List.of());
        old.stopNames();
        // Names may have begun since the check.
        Inventory names = plan.check(source, next);
        source.store().awaitWrites(names.counterTables());

        Set<String> serving = next.hold(names.terms());
        Copy copy = new Copy(old, next, names, serving, mayHaveServed, progress);
        source.store().inBulk(() -> target.store().inBulk(copy::run));
        next.recordWholeCopy();

        old.advance(Stage.MOVED, next.id(), target.recordedLabel());
        next.open();
        old.requireUnchanged();
        return copy.outcome();
    }

    /** The new store has served and has itself been moved on, so nothing may be copied to it. The old one must still not serve. */
    private void retireOnly(OldStore old, NewStore next, Departure onward) {
        takeCharge(old);
        old.advance(Stage.MOVED, next.id(), next.side.recordedLabel());
        old.stopNames();
        old.requireUnchanged();
        charge = null;
        throw new UidFatalException(
                source + " was moved to " + next.side + ", which has since been moved to " + onward.target()
                        + ". It is now retired. If a process has used it since the first move, recover each name on the last store above the largest ID in use.");
    }

    private void requireNotMoved(OldStore old, Side target) {
        if (hasMoved(old)) {
            throw new UidSettingsException(source + " has been moved to "
                    + old.departure().target() + ", and what it still holds is out of date. " + target
                    + " does not have that copy. To move on, give the store that has it with --config."
                    + " If that store has gone for good, put an empty one at its URL, and give that with --to.");
        }
    }

    /** Undoes this run's stop, if it can, and says how the old store stands. */
    private String afterFailure(Side target) {
        try {
            if (charge != null && undo(Optional.of(target))) {
                return " The move has been undone, and " + source + " serves.";
            }
        } catch (UidException notUndone) {
            // The first failure is the one to report.
        }
        String again = " " + source + " may be stopped. Run the same command again, or with --abort.";
        try {
            return Departure.read(source.store())
                    .map(found -> found.stage() == Stage.STOPPED
                            ? again
                            : hasMoved() ? " The move has not finished. Run the same command again." : "")
                    .orElse("");
        } catch (UidException silent) {
            return charge == null ? "" : again;
        }
    }

    /** Returns whether the old store serves. The new store may be what has failed, so the second try does without it. */
    private boolean undo(Optional<Side> target) {
        try {
            return retrying(() -> undoOnce(target));
        } catch (UidException failure) {
            if (target.isEmpty()) {
                throw failure;
            }
            return retrying(() -> undoOnce(Optional.empty()));
        }
    }

    private boolean undoOnce(Optional<Side> target) {
        OldStore old = read();
        Optional<NewStore> given =
                target.map(side -> new NewStore(side, old.departure().moveId()));
        given.filter(store -> store.isPassedOverBy(old.departure())).ifPresent(store -> free(store, old));
        Optional<NewStore> next =
                given.filter(store -> !old.departure().hasStopped() || store.isTargetOf(old.departure()));
        if (hasMoved(old) || next.filter(NewStore::hasOpened).isPresent()) {
            return false;
        }
        if (next.isEmpty()) {
            old.requireNoFailoverSinceStop();
        }
        takeCharge(old);
        // The old store may have forgotten a run that is about to open the new one, so that run is stopped there too.
        Optional<NewStore> begun = next.filter(NewStore::knowsMove);
        begun.ifPresent(store -> store.takeCharge(runId));
        if (begun.filter(NewStore::hasOpened).isPresent()) {
            return false;
        }
        // This frees the processes that saw a stop. If the store has forgotten that stop, only the new store can allow
        // it.
        if (old.departure().hasStopped() || begun.isPresent()) {
            old.undoStop(System.currentTimeMillis());
        }
        old.resumeNames();
        begun.ifPresent(NewStore::giveUp);
        old.requireUnchanged();
        return true;
    }

    /** A run that had come to choose this store again would have changed the old one before it could open this one. */
    private void free(NewStore passedOver, OldStore old) {
        passedOver.takeCharge(runId);
        old.requireUnchanged();
        if (!passedOver.hasOpened()) {
            passedOver.giveUp();
        }
    }

    private OldStore read() {
        OldStore old = new OldStore(source);
        if (charge != null && old.wasTakenFrom(charge)) {
            throw new UidFatalException("Another `uid move` of " + source + " has begun, so this one has stopped.");
        }
        return old;
    }

    private void takeCharge(OldStore old) {
        old.takeCharge(runId);
        charge = old;
    }

    /** Whether this run is the one that retired the old store. */
    private boolean hasMoved() {
        return charge != null && hasMoved(charge);
    }

    private static boolean hasMoved(OldStore old) {
        return old.departure().stage() == Stage.MOVED;
    }

    private <T> T retrying(Supplier<T> step) {
        for (int attempt = 1; ; attempt++) {
            try {
                return step.get();
            } catch (UidUnavailableException | Fence.Broken failure) {
                if (attempt == MOST_ATTEMPTS) {
                    throw failure instanceof UidUnavailableException outage
                            ? outage
                            : new UidUnavailableException(
                                    "One of the stores keeps changing between one write and the next. If another `uid move` is running, let it end first.");
                }
            }
        }
    }
}
