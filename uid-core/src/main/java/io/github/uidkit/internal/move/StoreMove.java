package io.github.uidkit.internal.move;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.loop.Departure;
import io.github.uidkit.internal.loop.Departure.Stage;
import io.github.uidkit.internal.loop.Listing;
import io.github.uidkit.internal.loop.MoveMarks;
import io.github.uidkit.internal.loop.StoredNames;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * One run of {@code uid move}. At no moment can both stores reserve for one name, and a run may die anywhere.
 *
 * <ol>
 *   <li>Each name is marked as arriving in the new store, so that no process begins it there.
 *   <li>A first copy is made while the old store serves. So a new store that cannot take the data stops nothing.
 *   <li>The old store records that it is stopping, and each name's records there are marked, which breaks every fence.
 *       Writes in flight are waited for.
 *   <li>The copy is made again, until a pass finds nothing to stop and nothing to copy.
 *   <li>The old store records that it has moved, and where to. That one write decides which store has the names.
 *   <li>The marks are taken off in the new store.
 * </ol>
 *
 * <p>A run puts its own ID into the {@link Departure} and then into the {@link Arrival}. The ID in the departure keeps
 * any earlier run from step 5, and the one in the arrival keeps it from writing a stale copy.
 */
public final class StoreMove {
    private static final int MOST_PASSES = 5;
    private static final int LONGEST_LABEL = 200;

    private final Side source;
    private final Side target;
    private final Configured configured;
    private final ObjLongConsumer<String> progress;
    private final String runId = randomId();
    private boolean tookCharge;

    /**
     * What the settings add to the old store's records.
     *
     * @param names they are stopped in the old store even if it has never had them
     * @param nodeTables the name of Baidu's table, for each generator that sets one
     * @param counters the rows that either side's generators count in. They move even if only Leaf has used them so far
     */
    public record Configured(Set<String> names, Map<String, String> nodeTables, List<BatchStore.Counter> counters) {}

    /** The progress is told what is being done, and to how many records, counters and worker rows so far. */
    public StoreMove(Side source, Side target, Configured configured, ObjLongConsumer<String> progress) {
        this.source = source;
        this.target = target;
        this.configured = configured;
        this.progress = progress;
    }

    /** Makes the move, or what is left of it, and says what that did. It may be called again after a failure. */
    public List<String> run() {
        Optional<Departure> found = Departure.read(source.store());
        if (found.isPresent() && found.get().stage() == Stage.MOVED) {
            open(found.get());
            return tookCharge
                    ? outcome()
                    : List.of("The move from " + source + " to " + target + " is complete. Nothing was left to copy.");
        }
        if (tookCharge && found.filter(its -> its.runId().equals(runId)).isEmpty()) {
            throw new UidFatalException("Another `uid move` of " + source
                    + " has begun, so this one has stopped. If that one does not finish, run it again.");
        }
        String moveId = found.map(Departure::moveId).orElseGet(StoreMove::randomId);
        Optional<Arrival> arrived = Arrival.read(target, moveId);
        if (arrived.filter(Arrival::isOpen).isPresent()) {
            throw retireAgain(found.orElseThrow(), arrived.get());
        }
        Inventory names = Inventory.of(source, configured.counters);
        requirePossible(names, moveId);

        Departure departure = takeCharge(found, moveId);
        Arrival arrival = new Arrival(arrived.map(Arrival::targetId).orElseGet(StoreMove::randomId), runId);
        target.replace(Arrival.key(moveId), arrived.map(Arrival::text), arrival.text(), Fence.NONE);
        target.store().awaitWrites(List.of());
        if (!Departure.read(source.store()).equals(Optional.of(departure))) {
            throw new Fence.Broken();
        }
        if (!departure.hasStopped()) {
            copy(names, moveId, arrival, "Copying while the old store serves");
        }
        departure = advance(departure, Stage.STOPPED, arrival, Fence.NONE);
        // A failover of the old store from here on could lose what stopped it, or what was copied from it.
        Fence sameServer = new Fence("", "", source.store().incarnation().text());
        stopAndCopy(departure, arrival);
        open(advance(departure, Stage.MOVED, arrival, sameServer));
        return outcome();
    }

    /** Refuses, before anything is written, a move that could not be finished. */
    private void requirePossible(Inventory names, String moveId) {
        if (names.terms().isEmpty()) {
            throw new UidSettingsException("No generator has used " + source
                    + ", so there is nothing to move. Give the store in use with --config, and the new one with --to.");
        }
        Departure.read(target.store()).filter(Departure::hasStopped).ifPresent(gone -> {
            throw new UidSettingsException(target + " has been retired by a move to " + gone.target()
                    + ", and never serves again. Give a new, empty store with --to.");
        });
        findArriving(names, moveId);
        requireNodeTables(names);
        target.store().requireFitForNewName(Optional.empty());
        names.counterTables().forEach(table -> target.store().requireFitForNewName(Optional.of(table)));
        target.store().prepare();
        source.store().prepare();
        source.store().awaitWrites(List.of());
    }

    /** What the new store has under the names. Anything but this move's own marks is refused. */
    private Map<String, String> findArriving(Inventory names, String moveId) {
        Map<String, String> found = target.read(List.copyOf(names.terms().keySet()));
        found.forEach((name, terms) -> {
            if (!MoveMarks.arrivingBy(terms).equals(Optional.of(moveId))) {
                throw new UidSettingsException(
                        target + " has the name \"" + name
                                + "\" already, and two histories of one name cannot be joined. Check that it is not the old store under another URL."
                                + " Give a store that has none of the names with --to, and start no process on it until the move is over.");
            }
        });
        return found;
    }

    /** The keys of Baidu's table come from the database itself, so only a copy of the table keeps them from being given again. */
    private void requireNodeTables(Inventory names) {
        for (String name : names.disposable()) {
            String table = configured.nodeTables.getOrDefault(name, "");
            ToLongFunction<Side> highest = side -> side.store()
                    .nodeTable(table)
                    .map(nodes -> nodes.highest().orElse(0))
                    .orElse(-1L);
            if (highest.applyAsLong(target) < highest.applyAsLong(source)) {
                throw new UidSettingsException("The name \"" + name + "\" has disposable workers, whose table "
                        + (table.isEmpty() ? "WORKER_NODE" : table)
                        + " is not moved. Give a SQL store with --to, copy the table there with its keys up to "
                        + highest.applyAsLong(source)
                        + " and its next key above them, and run this again.");
            }
        }
    }

    private Departure takeCharge(Optional<Departure> found, String moveId) {
        Departure ours = found.map(its -> new Departure(its.stage(), moveId, runId, its.targetId(), its.target()))
                .orElse(new Departure(Stage.PLANNED, moveId, runId, "-", "-"));
        source.replace(Departure.KEY, found.map(Departure::text), ours.text(), Fence.NONE);
        tookCharge = true;
        return ours;
    }

    private Departure advance(Departure from, Stage stage, Arrival arrival, Fence fence) {
        String label = target.label()
                .substring(0, Math.min(LONGEST_LABEL, target.label().length()))
                .replace(';', ',');
        Departure next = new Departure(stage, from.moveId(), runId, arrival.targetId(), label);
        source.replace(Departure.KEY, Optional.of(from.text()), next.text(), fence);
        return next;
    }

    private void stopAndCopy(Departure departure, Arrival arrival) {
        stop(departure);
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            Inventory names = Inventory.of(source, configured.counters);
            source.store().awaitWrites(names.counterTables());
            requireNodeTables(names);
            boolean copied = copy(
                    names,
                    departure.moveId(),
                    arrival,
                    pass == 0 ? "The old store has stopped. Copying the rest" : "Checking the copy");
            boolean stopped = stop(departure);
            if (!copied && !stopped) {
                return;
            }
        }
        throw new UidFatalException(
                "Something still writes to " + source
                        + " although it has been stopped, such as a Leaf server that shares a table. Stop that, and run this again.");
    }

    /**
     * Marks every name in the old store, and returns whether any was not marked yet. The terms go first, so that a process whose
     * fence breaks finds the reason. Names that are likely to be begun there are marked too, for the sake of releases that
     * read no {@link Departure}.
     */
    private boolean stop(Departure departure) {
        Fence inCharge = new Fence(Departure.KEY, departure.text(), "");
        Set<String> names = new TreeSet<>(configured.names);
        names.addAll(StoredNames.terms(source.store()).keySet());
        Inventory inventory = Inventory.of(source, configured.counters);
        for (String table : inventory.leafTables()) {
            Listing.ofTags(table, "")
                    .all(source.store())
                    .forEach(
                            tag -> names.add(GeneratorName.ofLeafRow(table, tag).scope()));
        }
        Map<String, String> terms = source.read(List.copyOf(names));
        int marked = source.write(
                terms,
                names.stream()
                        .collect(Collectors.toMap(
                                name -> name,
                                name -> MoveMarks.left(terms.getOrDefault(name, ""), departure.target()))),
                inCharge);

        Map<String, String> records = source.read(
                inventory.recoveryKeys().values().stream().flatMap(List::stream).toList());
        Map<String, String> stopped = new HashMap<>(records);
        stopped.replaceAll((key, text) -> MoveMarks.stopped(text));
        return marked + source.write(records, stopped, inCharge) > 0;
    }

    /** Returns whether anything had to be written. */
    private boolean copy(Inventory names, String moveId, Arrival arrival, String doing) {
        Incarnation to = target.store().incarnation();
        Fence fence = new Fence(Arrival.key(moveId), arrival.text(), to.text());
        Map<String, String> marks = new HashMap<>(names.terms());
        marks.replaceAll((name, terms) -> MoveMarks.arriving(terms, moveId));
        int marked = target.write(findArriving(names, moveId), marks, fence);
        // A process may have begun one of the names there just before it was marked.
        findArriving(names, moveId);
        marked += copyIdentity(names, fence);
        return new CopyPass(source, target, names, fence, count -> progress.accept(doing, count))
                        .run(source.store().incarnation(), to)
                || marked > 0;
    }

    /** A store that serves other names keeps its own identity, and the names that arrive get the old store's as theirs. */
    private int copyIdentity(Inventory names, Fence fence) {
        Optional<String> identity = source.store().readRecord(StoredNames.IDENTITY);
        Optional<String> theirs = target.store().readRecord(StoredNames.IDENTITY);
        if (identity.isEmpty() || identity.equals(theirs)) {
            return 0;
        }
        List<String> keys = new ArrayList<>(
                theirs.isEmpty()
                        ? List.of(StoredNames.IDENTITY)
                        : names.terms().keySet().stream()
                                .map(name -> name + StoredNames.IDENTITY)
                                .toList());
        keys.removeAll(target.read(keys).keySet());
        return target.write(
                Map.of(), keys.stream().collect(Collectors.toMap(key -> key, key -> identity.get())), fence);
    }

    /** Lets the new store serve, if it is the one that has the copy. */
    private void open(Departure moved) {
        Arrival arrival = Arrival.read(target, moved.moveId())
                .filter(its -> its.targetId().equals(moved.targetId()))
                .orElseThrow(() -> new UidSettingsException(source + " has been moved to " + moved.target()
                        + ", and what it still holds is out of date. " + target
                        + " does not have that copy. To move on, give the store that has it with --config."));
        target.store().prepare();
        target.replace(
                Arrival.key(moved.moveId()),
                Optional.of(arrival.text()),
                arrival.opened().text(),
                Fence.NONE);
        Map<String, String> marked = StoredNames.terms(target.store());
        marked.values().removeIf(terms -> !MoveMarks.arrivingBy(terms).equals(Optional.of(moved.moveId())));
        Map<String, String> plain = new HashMap<>(marked);
        plain.replaceAll((name, terms) -> MoveMarks.unmarked(terms));
        target.write(marked, plain, Fence.NONE);
    }

    /** The new store serves, and the old one has forgotten that. Nothing is copied, since the new one has gone on counting. */
    private UidFatalException retireAgain(Departure found, Arrival arrival) {
        source.store().prepare();
        Departure stopped = advance(found, Stage.STOPPED, arrival, Fence.NONE);
        for (int pass = 0; stop(stopped); pass++) {
            if (pass == MOST_PASSES) {
                throw new Fence.Broken();
            }
        }
        open(advance(stopped, Stage.MOVED, arrival, Fence.NONE));
        return new UidFatalException(
                source + " had been moved to " + target
                        + ", but has failed over or been restored since, and had forgotten that."
                        + " It is now retired again. If a process used it meanwhile, IDs may have repeated: run `uid recover` on the new store.");
    }

    private List<String> outcome() {
        Inventory names = Inventory.of(source, configured.counters);
        List<String> lines = new ArrayList<>();
        lines.add("Moved " + names.terms().size() + (names.terms().size() == 1 ? " name" : " names") + " from " + source
                + " to " + target + ". Give every process the new store's settings, and restart it.");
        names.counterTables().stream()
                .filter(table -> !table.equals(CounterSettings.DEFAULT_TABLE))
                .forEach(
                        table -> lines.add(
                                "Of " + table + ", the rows that these names and settings use have moved."
                                        + " Any other program that counts in them on the old store, such as a Leaf server, must be stopped now, or it repeats IDs."));
        return lines;
    }

    private static String randomId() {
        return UUID.randomUUID().toString();
    }
}
