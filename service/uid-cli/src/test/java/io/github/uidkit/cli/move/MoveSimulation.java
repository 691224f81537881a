package io.github.uidkit.cli.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.error.UidException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.records.Departure;
import io.github.uidkit.internal.records.Intake;
import io.github.uidkit.sim.MemoryStore;
import io.github.uidkit.sim.Node;
import io.github.uidkit.sim.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/**
 * One seed's move, in virtual time, with the shipped command and the shipped generators. Between any two calls that a command makes, the
 * seed may kill it, begin another command, start or use a process on either store, or fail either store over.
 */
final class MoveSimulation {
    private static final List<String> USED = List.of("default", "orders", "tickets", "invoices");

    /** Names that no process has used when the move begins. */
    private static final List<String> LATE = List.of("late1", "late2");

    private static final String[] SETTINGS = {
        "timeout=200ms",
        "zone=UTC",
        "generators.orders.type=segment",
        "generators.orders.step=10",
        "generators.orders.max-step=10",
        "generators.tickets.type=counter",
        "generators.invoices.type=serial",
        "generators.invoices.pattern={key}-{000000}",
        "generators.late1.type=counter",
        "generators.late2.type=counter"
    };

    /** What happened in this run, for the test's count of what the seeds reach. */
    final Set<String> reached = new TreeSet<>();

    private final SplittableRandom random;
    private final World world;
    private final MemoryStore old = new MemoryStore();
    private final MemoryStore next = new MemoryStore();
    private final Map<MemoryStore, MemoryStore.Copy> replicas = new HashMap<>();
    private final List<Process> processes = new ArrayList<>();
    private final List<SteppedCommand> commands = new ArrayList<>();
    private final Set<String> given = new HashSet<>();
    private final List<String> story = new ArrayList<>();

    /** The names whose IDs the manual no longer promises to keep apart. */
    private final Set<String> pastLimits = new HashSet<>();

    private boolean moveHasBegun;
    private boolean newStoreHasOpened;
    private boolean oldStoreForgotTheMove;

    private static final class Process {
        final MemoryStore store;
        final Engine engine;
        boolean toldRetired;
        boolean toldToWait;

        Process(MemoryStore store, Engine engine) {
            this.store = store;
            this.engine = engine;
        }
    }

    MoveSimulation(long seed) {
        random = new SplittableRandom(seed);
        world = new World(seed);
        next.becomeServer(1000);
    }

    void run() {
        try {
            play();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(e.getMessage() + "\n" + String.join("\n", story), e);
        } finally {
            commands.forEach(SteppedCommand::kill);
        }
    }

    private void play() {
        for (int i = 0; i < 2; i++) {
            Process process = start(old);
            USED.forEach(name -> take(process, name));
        }
        replicas.put(old, old.copy());
        replicas.put(next, next.copy());
        begin(false, true);
        // Some seeds have many faults early in the move, and others a few anywhere in it.
        int calm = 1 + random.nextInt(40);
        for (int event = random.nextInt(1, 25); event > 0; event--) {
            for (int steps = random.nextInt(calm); steps > 0 && !commands.isEmpty(); steps--) {
                step(commands.get(random.nextInt(commands.size())));
            }
            happen();
        }
        commands.forEach(SteppedCommand::kill);
        commands.clear();
        finish();
    }

    private void happen() {
        MemoryStore either = random.nextBoolean() ? old : next;
        switch (random.nextInt(12)) {
            case 0 -> {
                if (!commands.isEmpty()) {
                    note("a kill");
                    commands.remove(random.nextInt(commands.size())).kill();
                }
            }
            case 1, 2 -> begin(random.nextInt(3) == 0, random.nextBoolean());
            case 3 -> replicas.put(either, either.copy());
            case 4 -> failOver(either);
            case 5, 6 -> {
                // The manual has new processes started once the move has begun.
                if (either == old || moveHasBegun) {
                    take(start(either), anyName());
                }
            }
            case 7 -> world.run(Duration.ofMillis(random.nextInt(25_000)));
            default -> take(processes.get(random.nextInt(processes.size())), anyName());
        }
    }

    private String anyName() {
        List<String> names = random.nextInt(3) == 0 ? LATE : USED;
        return names.get(random.nextInt(names.size()));
    }

    private void note(String what) {
        reached.add(what);
        story.add(what + "; old: " + old.records.get(Departure.KEY) + "; new: " + next.records.get(Intake.KEY));
    }

    private SteppedCommand begin(boolean abort, boolean knowsTarget) {
        if (!commands.isEmpty()) {
            note("two commands at once");
        }
        note(abort ? knowsTarget ? "an abort" : "an abort with no --to" : "a move");
        Node node = new Node(world);
        SteppedCommand command = new SteppedCommand(old.connect(node), next.connect(node), (move, target) -> {
            return abort ? move.abort(Optional.of(target).filter(any -> knowsTarget)) : move.run(target);
        });
        commands.add(command);
        return command;
    }

    private void step(SteppedCommand command) {
        command.step().ifPresent(outcome -> {
            story.add("  " + outcome);
            commands.remove(command);
        });
        moveHasBegun |= next.records.containsKey(Intake.KEY);
        newStoreHasOpened |= next.records.entrySet().stream()
                .anyMatch(record -> record.getKey().startsWith("#arrival")
                        && record.getValue().endsWith(" open"));
        oldStoreForgotTheMove |= newStoreHasOpened && !hasStopped();
    }

    private boolean hasStopped() {
        return !old.records.getOrDefault(Departure.KEY, "PLANNED").startsWith("PLANNED");
    }

    /** The replica has every write up to some earlier point, which may be the present one. */
    private void failOver(MemoryStore store) {
        Set<String> before = new HashSet<>(store.records.keySet());
        // A recovery that is lost is made up for by the time until the next, and in virtual time there may be none.
        String plannedNow = ";" + new Node(world).now().toEpochMilli() + ";skip/";
        USED.stream()
                .filter(name ->
                        store.records.getOrDefault(name + "#recovery", "").contains(plannedNow))
                .filter(name -> !store.records
                        .get(name + "#recovery")
                        .equals(replicas.get(store).data().records().get(name + "#recovery")))
                .forEach(name -> {
                    pastLimits.add(name);
                    reached.add("limit: a recovery that was lost in the millisecond in which it was made");
                });
        store.load(replicas.get(store));
        store.becomeServer(random.nextInt());
        replicas.put(store, store.copy());
        before.removeAll(store.records.keySet());
        // No store can recover a name whose first use it has forgotten.
        LATE.stream()
                .filter(name -> before.contains(name + "#recovery"))
                .filter(name -> store == old || !old.records.containsKey(name))
                .forEach(pastLimits::add);
        oldStoreForgotTheMove |= newStoreHasOpened && !hasStopped();
        note(store == old ? "a failover of the old store" : "a failover of the new store");

        world.run(Duration.ofSeconds(2));
    }

    private Process start(MemoryStore store) {
        Node node = new Node(world);
        processes.add(new Process(store, new Engine(Node.settings(SETTINGS), node, each -> store.connect(node))));
        return processes.get(processes.size() - 1);
    }

    /** Returns whether it got an ID. */
    private boolean take(Process process, String name) {
        String key = name.equals("invoices") ? "k" + random.nextInt(2) : "";
        String who =
                name + " by process " + processes.indexOf(process) + (process.store == old ? " on old" : " on new");
        boolean emptyStore = process.store == next && !next.records.containsKey(Intake.KEY);
        boolean late = LATE.contains(name) && !process.store.records.containsKey(name);
        String id;
        try {
            id = process.engine
                    .launched(process.engine.settings().of(name))
                    .call(1, key)
                    .texts()
                    .get(0);
        } catch (UidException e) {
            story.add(who + ": " + e.getMessage());
            process.toldRetired |= String.valueOf(e.getMessage()).contains("retired");
            process.toldToWait |= String.valueOf(e.getMessage()).contains("being moved");
            return false;
        } finally {
            // A process that has heard nothing of the move cannot tell a store that has lost all of it from a new one.
            if (emptyStore && !process.toldToWait && next.records.containsKey(name)) {
                pastLimits.addAll(USED);
                pastLimits.addAll(LATE);
                reached.add("limit: a start on a new store that had lost the whole move");
            }
        }
        story.add(who + ": " + id);
        if (late && moveHasBegun) {
            reached.add("a name that began meanwhile");
        }
        if (process.store == old && oldStoreForgotTheMove) {
            boolean reserves = !name.equals("default") && !name.equals("orders");
            assertThat(process.toldRetired && reserves && isStillRetiredFor(process))
                    .as("a process that was told of the move reserved on the old store")
                    .isFalse();
            reached.add("limit: the old store served after it forgot the move");
        }
        if (!given.add(name + " " + id)) {
            // While both stores serve, only the skip of the old store's recovery keeps them apart, and a new name has
            // none.
            boolean bothServed = oldStoreForgotTheMove && (LATE.contains(name) || name.equals("default"));
            assertThat(pastLimits.contains(name) || bothServed)
                    .as("%s %s was given twice", name, id)
                    .isTrue();
            reached.add("a repeat past a limit");
        }
        return true;
    }

    /** Whether no stop has ever been undone, which is the one thing that frees such a process. */
    private boolean isStillRetiredFor(Process process) {
        return story.stream().noneMatch(line -> line.contains("@"))
                && !process.store.records.getOrDefault(Departure.KEY, "").contains("@");
    }

    /** With no more faults, one command must leave exactly one store serving. */
    private void finish() {
        boolean abort = random.nextBoolean();
        SteppedCommand last = begin(abort, true);
        while (commands.contains(last)) {
            step(last);
        }
        world.run(Duration.ofSeconds(30));
        if (reached.contains("limit: a start on a new store that had lost the whole move")) {
            return;
        }
        boolean moved = hasStopped();
        assertThat(moved || abort).as("the move was made").isTrue();
        reached.add(moved ? abort ? "an abort that came too late" : "a finished move" : "an undone move");
        for (MemoryStore store : List.of(old, next)) {
            // A store that no move has touched is as any other empty store.
            if (store == old || next.records.containsKey(Intake.KEY)) {
                Process process = start(store);
                for (String name : USED) {
                    assertThat(take(process, name)).as("%s is served", name).isEqualTo(moved == (store == next));
                }
            }
        }
        for (int round = 0; round < 3; round++) {
            List.copyOf(processes).forEach(process -> take(process, anyName()));
        }
    }
}
