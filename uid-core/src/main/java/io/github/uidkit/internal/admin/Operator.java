package io.github.uidkit.internal.admin;

import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.check.Checks;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.engine.StoreCalls;
import io.github.uidkit.internal.loop.Admitting;
import io.github.uidkit.internal.loop.LoneRounds;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.Platform;
import io.github.uidkit.internal.runtime.Wait;
import io.github.uidkit.internal.serial.SerialSettings;
import io.github.uidkit.internal.serial.SerialTask;
import io.github.uidkit.internal.serial.UsedUpKeys;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.timed.LayoutCheck;
import io.github.uidkit.internal.timed.TickClock;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.internal.timed.WorkerInspector;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;

/** What an operator asks of generators' stores. None of it starts a generator. */
public record Operator(Engine engine) {
    /** Recovers a generator by hand, and says what that did. Every process notices at its next write, and this one at once. */
    public String recover(GeneratorSettings each, long largestId) {
        if (!each.needsStore()) {
            return "Generator " + each.name() + " keeps nothing in a store, so there is nothing to recover.";
        }
        Context context = engine.context(each);
        StringJoiner outcome = new StringJoiner(" ");
        for (Task task : engine.tasksAlone(each, context)) {
            outcome.add(new Wait(context, context.startLimit(), () -> "its recovery has not ended. Run it again.")
                    .forAnswer(LoneRounds.recover(task, largestId)));
            // A job runs after the next round, in which this process's own generator learns of the recovery.
            await(each, task.loop(), store -> true);
        }
        return outcome.toString();
    }

    /** Makes a number the next of a counter, or of one series. */
    public void advance(GeneratorSettings each, String key, long next) {
        each.requireKey(key);
        Context context = engine.context(each);
        for (Task task : engine.tasksAlone(each, context)) {
            BatchStore store = new StoreCalls(engine.context(each), task.loop()).stepwise();
            Admitting.lookNow(task, store, StoredNames.keys(store));
            new Wait(context, context.startLimit(), () -> task.loop() + " has not answered. Run it again.")
                    .forAnswer(LoneRounds.advance(task, key, next));
        }
    }

    /** Asks about a time-based generator's worker numbers. */
    public <T> T inspect(GeneratorSettings each, Function<WorkerInspector, T> question) {
        TimedSettings timed = Objects.requireNonNull(each.timed());
        if (!timed.needsStore()) {
            throw new UidSettingsException(
                    "Generator " + each.name()
                            + " takes its worker number from no store, so none knows who holds it. Decode the ID to see the number.");
        }
        StoreLoop loop = engine.loop(each);
        Platform platform = engine.context(each).platform();
        return await(
                each,
                loop,
                store -> question.apply(new WorkerInspector(each.name(), timed, platform, store, loop.toString())));
    }

    /** Whether a counter or a series stands past a value. */
    public boolean hasReserved(GeneratorSettings each, String value) {
        Settings.refuse(each.startFaults());
        SerialSettings serial = each.serial();
        if (serial != null) {
            SerialParts parts = serial.pattern().parse(value);
            SerialTask reader = SerialTask.alone(engine.context(each), serial, engine.loop(each), each.afterFailover());
            return await(each, reader.loop(), store -> reader.hasReserved(parts));
        }
        CounterSettings counted = Objects.requireNonNull(each.counted());
        long id = UidFormat.DECIMAL.parse(value);
        List<BatchStore.Counter> row = List.of(new BatchStore.Counter(counted.table(), counted.tag()));
        return id > counted.minId()
                && (id > 0 || counted.start() == 0)
                && id <= counted.maxId()
                && each.stores().entrySet().stream()
                        .filter(store -> store.getKey() % counted.increment() == id % counted.increment())
                        .anyMatch(store -> id
                                < await(
                                        each,
                                        engine.loop(store.getValue()),
                                        open -> open.readCounters(row).get(0).orElse(0)));
    }

    /** What a check found, and whether it got as far as every generator's store. */
    public record Checked(List<Finding> findings, boolean reachedAll) {}

    /** Runs the checks on some generators and their stores. A store that cannot be reached is asked only once. */
    public Checked check(List<GeneratorSettings> generators) {
        boolean builtAll = true;
        List<Finding> findings = new ArrayList<>();
        Map<StoreLoop, Boolean> answers = new HashMap<>();
        Map<StoreLoop, List<String>> keys = new HashMap<>();
        for (GeneratorSettings each : generators) {
            Context context = engine.context(each);
            try {
                TimedSettings timed = each.timed();
                if (timed != null) {
                    TickClock clock = new TickClock(context.platform(), timed);
                    findings.add(LayoutCheck.examine(
                            each.name(),
                            timed,
                            Instant.ofEpochMilli(context.platform().millis()),
                            clock));
                }
                if (each.needsStore()) {
                    for (Task task : engine.tasksAlone(each, context)) {
                        if (answers.computeIfAbsent(task.loop(), loop -> checkStore(each, loop, findings))) {
                            BatchStore store = new StoreCalls(engine.context(each), task.loop()).stepwise();
                            Admitting.lookNow(
                                    task, store, keys.computeIfAbsent(task.loop(), loop -> StoredNames.keys(store)));
                            findings.addAll(checkTask(each, task));
                        }
                    }
                }
            } catch (UidException e) {
                findings.add(Finding.fail("start", String.valueOf(e.getMessage()), "")
                        .of(each.name()));
                builtAll = false;
            }
        }
        return new Checked(findings, builtAll && !answers.containsValue(false));
    }

    /** Each page of names or keys is a job of its own. */
    private List<Finding> checkTask(GeneratorSettings each, Task task) {
        List<Finding> findings = new ArrayList<>();
        do {
            findings.addAll(await(each, task.loop(), store -> Checks.ofTask(task)));
        } while (Checks.isUnfinished(task));
        UsedUpKeys keys =
                task instanceof SerialTask serial ? serial.usedUpKeys().orElse(null) : null;
        if (keys != null && findings.stream().noneMatch(finding -> finding.level() == Finding.Level.FAIL)) {
            boolean finished = false;
            while (!finished) {
                finished = await(each, task.loop(), store -> keys.step());
            }
            findings.addAll(keys.findings());
        }
        return findings;
    }

    private boolean checkStore(GeneratorSettings each, StoreLoop loop, List<Finding> findings) {
        Platform platform = engine.context(each).platform();
        try {
            List<Finding> found = await(each, loop, store -> {
                store.readRecord(each.name().scope());
                return Checks.ofStoreNow(loop, platform);
            });
            findings.add(
                    Finding.ok("login", "It answers, and lets this user in.").of(loop));
            findings.addAll(found);
            return true;
        } catch (UidException e) {
            findings.add(
                    Finding.fail("login", String.valueOf(e.getMessage()), "").of(loop));
            return false;
        }
    }

    private <T> T await(GeneratorSettings each, StoreLoop loop, Function<BatchStore, T> job) {
        return new StoreCalls(engine.context(each), loop).await(job);
    }
}
