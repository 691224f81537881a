package io.github.uidkit.sim;

import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/** One simulated process. All have the same host name and process ID, as pods do, unless a test gives another. */
public final class Node implements Platform {
    /** Runs before each clock read and store call: the places where a test can pause this process. */
    public Runnable beforeStep = () -> {};

    /** Runs when a timer has been set, with its delay in nanoseconds. */
    public LongConsumer afterScheduling = nanos -> {};

    /** Replaces the wall clock's readings. */
    public LongUnaryOperator clock = millis -> millis;

    public String hostName = "pod";
    public ZoneId zone = ZoneOffset.UTC;
    public int timersFired;

    /** Whether its clock counts as one that the program set. If not, the store's clock tells the age of its data. */
    boolean givenClock = true;

    final World world;
    boolean dead;
    long pausedNanos;
    long resumedAtNanos = Long.MIN_VALUE / 2;
    int pausedThreads;
    int busyLanes;

    private final Executor timer = newThread("timer");
    private long skewMillis;
    private long frozenUntilNanos;

    /** Unwinds the threads of a killed process. */
    static final class Killed extends Error {
        Killed() {
            super(null, null, false, false);
        }
    }

    public Node(World world) {
        this.world = world;
    }

    /** Starts the shipped engine on this process. Settings are {@code KEY=VALUE}, without {@code uid.}. */
    public Engine start(MemoryStore store, String... settings) {
        return start(url -> store, settings);
    }

    public Engine start(Function<String, MemoryStore> stores, String... settings) {
        Engine engine = new Engine(
                settings(settings), this, each -> stores.apply(each.url()).connect(this));
        engine.startConfigured();
        return engine;
    }

    public static Settings settings(String... pairs) {
        List<Setting> written = new ArrayList<>(List.of(new Setting("uid.store.url", "memory", 0)));
        for (String pair : pairs) {
            written.add(new Setting(
                    "uid." + pair.substring(0, pair.indexOf('=')),
                    pair.substring(pair.indexOf('=') + 1),
                    written.size()));
        }
        return Settings.read(written, null, Map.of(), true);
    }

    @SuppressWarnings("unchecked")
    public static <T> T get(Engine engine, String name) {
        return (T) engine.get(engine.settings().of(name));
    }

    public UidGenerator generator(MemoryStore store, String... settings) {
        return get(start(store, settings), "default");
    }

    public Node at(String instant) {
        skewMillis += Instant.parse(instant).toEpochMilli() - wallMillis();
        return this;
    }

    public void jump(Duration by) {
        skewMillis += by.toMillis();
    }

    public Instant now() {
        return Instant.ofEpochMilli(wallMillis());
    }

    public void kill() {
        dead = true;
    }

    /** Stops the calling thread, or with it the whole process, while the rest of the world runs. */
    public void pause(Duration duration, boolean wholeProcess) {
        long start = world.nowNanos;
        if (wholeProcess) {
            frozenUntilNanos = Math.max(frozenUntilNanos, start + duration.toNanos());
        }
        pausedThreads++;
        world.run(duration);
        pausedThreads--;
        resumed(world.nowNanos - start);
    }

    /** Stops the whole process from now on, as when its machine sleeps. No call may be under way. */
    public void sleep(Duration duration) {
        frozenUntilNanos = Math.max(frozenUntilNanos, world.nowNanos + duration.toNanos());
        resumedAtNanos = frozenUntilNanos;
    }

    boolean frozen() {
        return world.nowNanos < frozenUntilNanos;
    }

    void step() {
        beforeStep.run();
        if (dead) {
            throw new Killed();
        }
    }

    private void resumed(long afterNanos) {
        if (afterNanos > 0) {
            pausedNanos += afterNanos;
            resumedAtNanos = world.nowNanos;
        }
    }

    private long wallMillis() {
        return World.START.toEpochMilli() + world.nowNanos / 1_000_000 + skewMillis;
    }

    private void later(long nanos, Runnable task) {
        world.after(nanos, () -> {
            if (frozen() && !dead) {
                later(frozenUntilNanos - world.nowNanos, task);
            } else if (!dead) {
                task.run();
            }
        });
    }

    @Override
    public long millis() {
        step();
        long reading = clock.applyAsLong(wallMillis());
        // A pause here leaves the caller holding an old reading.
        step();
        return reading;
    }

    @Override
    public long nanos() {
        step();
        return world.nowNanos;
    }

    @Override
    public boolean hasGivenClock() {
        return givenClock;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public int random(int bound) {
        return world.random.nextInt(bound);
    }

    @Override
    public String randomId() {
        return Long.toHexString(world.random.nextLong());
    }

    @Override
    public String name() {
        return hostName;
    }

    @Override
    public long pid() {
        return 1;
    }

    @Override
    public Runnable schedule(Runnable task, long delayNanos) {
        AtomicBoolean cancelled = new AtomicBoolean();
        later(delayNanos, () -> {
            if (!cancelled.get()) {
                timersFired++;
                timer.execute(task);
            }
        });
        afterScheduling.accept(delayNanos);
        return () -> cancelled.set(true);
    }

    @Override
    public Executor newThread(String name) {
        Deque<Runnable> queue = new ArrayDeque<>();
        AtomicBoolean busy = new AtomicBoolean();
        return task -> {
            queue.add(task);
            later(0, () -> {
                if (busy.compareAndSet(false, true)) {
                    busyLanes++;
                    while (!queue.isEmpty() && !dead) {
                        Runnable next = queue.poll();
                        try {
                            next.run();
                        } catch (OutOfMemoryError e) {
                            queue.addFirst(next);
                        }
                    }
                    busyLanes--;
                    busy.set(false);
                }
            });
        };
    }

    @Override
    public void deliver(Runnable completion) {
        completion.run();
    }

    @Override
    public void await(CompletableFuture<?> event, long nanos) {
        long end = world.nowNanos + nanos;
        world.runUntil(() -> dead || event.isDone(), end);
        world.runUntil(() -> dead || !frozen(), frozenUntilNanos);
        resumed(world.nowNanos - end);
        step();
    }

    @Override
    public void close(long nanos) {}
}
