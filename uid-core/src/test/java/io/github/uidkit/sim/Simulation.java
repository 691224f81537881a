package io.github.uidkit.sim;

import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One seed's run: three processes call, crash, close, take checkpoints and restart amid faults, and then the faults stop. In half
 * of the runs the store also loses writes, and minutes or days can pass between one storm of faults and the next. {@link Losses} draws those.
 */
final class Simulation {
    private static final int PROCESSES = 3;
    private static final int MOST_DEPTH = 7;
    private static final Duration STORM = Duration.ofSeconds(40);

    /** With the longest lease, this is enough for every lease to end, even one taken by a clock that had jumped as far as it can. */
    private static final Duration CALM = Duration.ofSeconds(63);

    private static final int MOST_SKEW_MILLIS = 25_000;

    /** The losses that were within the manual's limits, by kind. */
    final List<String> lossesWithinLimits = new ArrayList<>();

    final Promises promises;

    private final World world;
    private final SplittableRandom random;
    private final Map<String, MemoryStore> stores =
            Map.of("memory:1", new MemoryStore(), "memory:2", new MemoryStore());
    private final Map<MemoryStore, Long> outageEnds = new IdentityHashMap<>();
    private final String[] drawn;
    private final Settings settings;

    private final Process[] processes = new Process[PROCESSES];
    private final int pauseOdds;
    private final int faultOdds;
    private boolean storm = true;

    /** Whether the store loses writes. Clocks then keep their distance, and do not jump. */
    private final boolean forgets;

    /** How far apart the clocks are in such a run. */
    private final int skewMillis;

    private final boolean givenClocks;
    private final List<Integer> leaseSeconds;
    private final List<String> ranges;
    private final Map<MemoryStore, Losses> losses = new IdentityHashMap<>();
    private int places = PROCESSES;

    /** One life of a process. */
    static final class Process {
        Node node;
        Engine engine;
        AbstractGenerator generator;
        boolean closing;
        boolean clockJumped;
        boolean checkpointing;

        final Map<String, Long> highest = new HashMap<>();
        final List<CompletableFuture<?>> promised = new ArrayList<>();
        int calls;
        int callsUnderWay;
    }

    Simulation(long seed) {
        world = new World(seed);
        random = world.random;
        world.run(Duration.ofMillis(
                random.nextLong(MOST_SKEW_MILLIS, Duration.ofDays(2).toMillis())));
        forgets = seed % 2 == 1;
        skewMillis = pick(0, 0, 600, 600, 1300, 1300, 4000, 10_000, 10_000, 20_000);
        givenClocks = random.nextBoolean();
        leaseSeconds = pick(List.of(4, 12), List.of(4, 12), List.of(30), List.of(30, 150), List.of(600));
        ranges = forgets
                ? pick(
                        List.of("0-255"),
                        List.of("0-255"),
                        List.of("0-127", "128-255"),
                        List.of("0-127", "128-255"),
                        List.of("0-127", "0-255"))
                : List.of();

        drawn = drawSettings();
        settings = Node.settings(drawn);

        pauseOdds = pick(100, 400, 2000, Integer.MAX_VALUE);
        faultOdds = pick(4, 15, 100);
        promises = new Promises(world, settings.of("default"));
        for (MemoryStore store : List.of(stores.get("memory:1"), stores.get("memory:2"))) {
            store.faults = (node, writes) -> drawFault(store);
            store.showsRestarts = random.nextBoolean();
            store.insertsWithRecord = seed % 2 == 0;
            Limits limits = new Limits(
                    store, world, settings.of("default"), skewMillis, Collections.min(leaseSeconds), this::judged);
            losses.put(store, new Losses(store, limits, random));
        }
    }

    private void allowLosses(int count) {
        losses.values().forEach(each -> each.left = count);
    }

    private void judged(Limits.Verdict verdict) {
        if (promises.passedLimit.isEmpty()) {
            promises.passedLimit = verdict.passedLimit();
            if (verdict.passedLimit().isEmpty()) {
                lossesWithinLimits.add(verdict.kind());
            }
        }
    }

    private String[] drawSettings() {
        List<String> drawn = new ArrayList<>(List.of("store.url=memory:1", "timeout=3s", "zone=UTC"));
        String type =
                pick("cached", "cached", "cached", "snowflake", "snowflake", "segment", "counter", "serial", "serial");
        drawn.add("type=" + type);
        if (type.equals("serial")) {
            drawn.addAll(List.of(
                    "recovery-gap=" + pick(20, 200),
                    "pattern=" + pick("", "{key}") + pick("", "{yyMMdd}", "{yyMMddHHmm}", "{yyMMddHHmmss}")
                            + "{000000000}"));
            return drawn.toArray(String[]::new);
        }
        drawn.addAll(List.of("ring.size=" + pick(1, 2, 8), "ordering=" + pick("process", "process", "thread")));
        if (type.equals("segment") || type.equals("counter")) {
            drawn.addAll(List.of("step=" + pick(1, 3, 10), "recovery-gap=" + pick(20, 200)));
            drawn.addAll(
                    random.nextBoolean()
                            ? List.of("increment=3", "stores.1.url=memory:1", "stores.3.url=memory:2")
                            : List.of());
        } else {
            int workerBits = forgets ? 8 : pick(0, 1, 2, 3);
            places = Math.min(PROCESSES, 1 << workerBits);
            drawn.addAll(List.of(
                    "time-bits=40",
                    "worker-bits=" + workerBits,
                    "seq-bits=2",
                    "total-bits=" + (42 + workerBits),
                    "tick=" + pick("10ms", "250ms", "1s"),
                    "max-ahead=" + pick("0s", "500ms", "2s"),
                    "worker.lease=" + leaseSeconds.get(0) + "s",
                    "worker.max-per-process=" + pick(1, 3)));
        }
        return drawn.toArray(String[]::new);
    }

    /** Processes of one name need not agree on their lease or their range. */
    private Settings drawOwnSettings() {
        List<String> own = new ArrayList<>(List.of(drawn));
        if (settings.of("default").timed() != null) {
            own.add("worker.lease=" + leaseSeconds.get(random.nextInt(leaseSeconds.size())) + "s");
            if (!ranges.isEmpty()) {
                own.add("worker.range=" + ranges.get(random.nextInt(ranges.size())));
            }
        }
        return Node.settings(own.toArray(String[]::new));
    }

    void recordWrites(Consumer<String> log) {
        stores.forEach((url, store) -> store.onWrite = write -> log.accept(url + " " + write));
    }

    void run() {
        // Most runs have their first loss only once the name is in use, since losing its first use passes a limit at
        // once.
        world.after(pick(0, 8, 8, 8, 30) * 1_000_000_000L, () -> allowLosses(pick(0, 1, 3, 3)));
        storm(250, STORM);
        for (int more = forgets ? pick(0, 1, 2, 2) : pick(0, 0, 0, 1); more > 0; more--) {
            letTimePass();
            storm(80, STORM.dividedBy(3));
        }
        storm = false;
        for (int place = 0; place < PROCESSES; place++) {
            if (processes[place] != null && place >= places) {
                processes[place].node.kill();
            } else if (processes[place] != null) {
                processes[place].node.at(World.START.plusNanos(world.nowNanos).toString());
                processes[place].clockJumped = true;
            }
        }
        world.run(CALM.plusSeconds(settings.of("default").timed() == null ? 0 : Collections.max(leaseSeconds)));
        for (int place = 0; place < places; place++) {
            if (processes[place] == null) {
                start(place);
            }
            Process process = processes[place];
            promises.requireWithinLimits(process != null && promises.call(process, 1), "a process has not recovered");
            promises.require(
                    process == null || process.promised.stream().allMatch(CompletableFuture::isDone),
                    "Bounded: a call never ended");
        }
        stores.values().forEach(store -> promises.require(store.violations.isEmpty(), store.violations.toString()));
        promises.finish();
    }

    private void storm(int acts, Duration length) {
        for (int i = 0; i < acts; i++) {
            int place = random.nextInt(PROCESSES);
            world.after(random.nextLong(length.toNanos()), () -> act(place));
        }
        world.after(
                length.toNanos() - random.nextLong(length.toNanos() / 4),
                () -> losses.values().forEach(Losses::takeBackup));
        world.run(length);
    }

    /** Processes run on through a minute or two, so that their leases grow. Through longer times they sleep, or have ended. */
    private void letTimePass() {
        Duration time = Duration.ofSeconds(pick(70, 130, 200, 600, 7200, 86_400, 200_000) + random.nextInt(64));
        storm = false;
        for (int place = 0; place < PROCESSES && time.toSeconds() >= 200; place++) {
            Process process = processes[place];
            int fate = random.nextInt(3);
            if (process != null && (fate == 0 || process.checkpointing || process.node.frozen())) {
                process.node.kill();
                processes[place] = null;
            } else if (process != null && fate == 1) {
                processes[place] = null;
                promises.close(process);
            } else if (process != null) {
                process.node.sleep(time);
            }
        }
        world.run(time);
        storm = true;
        allowLosses(pick(1, 2));
        MemoryStore store = stores.get(pick("memory:1", "memory:1", "memory:2"));
        if (forgets && random.nextInt(4) > 0) {
            losses.get(store).restoreBackup();
        }
    }

    private void act(int place) {
        Process process = processes[place];
        int draw = random.nextInt(100);
        if (!storm
                || world.depth > MOST_DEPTH
                || (process != null && (process.node.frozen() || process.generator == null))) {
            return;
        }
        if (process == null) {
            start(place);
        } else if (draw < 3) {
            process.node.kill();
            processes[place] = null;
        } else if (draw < 11) {
            processes[place] = null;
            promises.close(process);
        } else if (forgets && draw < 15) {
            losses.get(stores.get(pick("memory:1", "memory:1", "memory:2"))).strike();
        } else if (draw < 15) {
            process.clockJumped = true;
            process.node.at(World.START
                    .plusNanos(world.nowNanos)
                    .plusMillis(random.nextInt(-MOST_SKEW_MILLIS, MOST_SKEW_MILLIS))
                    .toString());
        } else if (draw < 17) {
            outageEnds.put(stores.get(pick("memory:1", "memory:2")), world.nowNanos + random.nextLong(15_000_000_000L));
        } else if (draw < 19) {
            checkpoint(process);
        } else {
            int calls = pick(1, 1, 3, 20);
            boolean served = true;
            for (int i = 0; i < calls && served; i++) {
                served = promises.call(process, pick(1, 1, 1, 5));
            }
        }
    }

    /** Calls go on meanwhile, and none that begins while the process is suspended may be served before it resumes. */
    private void checkpoint(Process process) {
        if (process.checkpointing) {
            return;
        }
        process.checkpointing = true;
        process.clockJumped = true;
        Engine engine = process.engine;
        try {
            engine.suspend();
        } catch (UidUnavailableException storeIsSilent) {
            process.checkpointing = false;
            return;
        }
        promises.checkpoints++;
        CompletableFuture<List<String>> held = process.generator.callAsync(1, promises.drawKey(), Call::texts);
        world.after(random.nextLong(2_000_000_000L), () -> {
            promises.require(!held.isDone() || held.isCompletedExceptionally(), "a snapshot held an ID");
            held.cancel(false);
            process.checkpointing = false;
            if (!process.node.dead) {
                engine.resume();
            }
        });
    }

    private void start(int place) {
        Process process = new Process();
        Node node = new Node(world);
        process.node = node;
        node.givenClock = givenClocks;
        node.jump(Duration.ofMillis(
                storm ? (forgets ? pick(0, 1, -1) * skewMillis / 2 : pick(0, 0, 300, -300, 6000, -6000)) : 0));
        node.beforeStep = () -> {
            if (storm && world.depth <= MOST_DEPTH && !node.dead && random.nextInt(pauseOdds) == 0) {
                node.pause(Duration.ofMillis(pick(1, 50, 400, 1500, 14_000)), random.nextBoolean());
            }
        };
        process.engine = new Engine(
                drawOwnSettings(), node, each -> stores.get(each.url()).connect(node));
        processes[place] = process;
        if (promises.startIsBounded(process)) {
            process.generator = Node.get(process.engine, "default");
        } else {
            processes[place] = null;
        }
    }

    private MemoryStore.Fault drawFault(MemoryStore store) {
        if (!storm || world.depth > MOST_DEPTH) {
            return MemoryStore.Fault.NONE;
        }
        if (world.nowNanos < outageEnds.getOrDefault(store, 0L)) {
            return pick(MemoryStore.Fault.REFUSED, MemoryStore.Fault.REFUSED, MemoryStore.Fault.HUNG);
        }
        if (forgets && random.nextInt(40) == 0) {
            // Between any two calls, those of a recovery too.
            losses.get(store).strike();
        }
        store.lateBy = Duration.ofMillis(pick(1, 30, 3000, 15_000));
        return random.nextInt(faultOdds) == 0 ? pick(MemoryStore.Fault.values()) : MemoryStore.Fault.NONE;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
