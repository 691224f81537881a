package io.github.uidkit.internal.admin;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.backfill.BackfillSpace;
import io.github.uidkit.internal.backfill.Backfiller;
import io.github.uidkit.internal.engine.Engine;
import io.github.uidkit.internal.engine.StoreCalls;
import io.github.uidkit.internal.loop.StoreLoop;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.records.MoveMarks;
import io.github.uidkit.internal.records.StoredNames;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.serial.StoredCounters;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.status.Finding;
import io.github.uidkit.status.StoredName;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What an operator asks of every name in the settings' stores, also of names that the settings lack. */
public record WholeStores(Engine engine) {
    /** One store's names: their terms, and the keys of their recovery records. */
    private record Contents(
            List<Object> place,
            StoreLoop loop,
            GeneratorSettings asker,
            SortedMap<String, String> terms,
            Map<String, List<String>> recoveryKeys) {}

    public List<StoredName> storedNames() {
        List<StoredName> names = new ArrayList<>();
        for (Contents store : contents()) {
            store.terms.forEach((name, terms) -> {
                StoredCounters.Summary counters =
                        StoredCounters.summarise(stepwise(store), name, StoredTerms.parse(terms), now());
                names.add(new StoredName(
                        shown(name, terms),
                        store.loop.toString(),
                        StoredTerms.parse(terms).type(),
                        terms,
                        settingsOf(store, name).map(each -> each.name().written()),
                        counters.first(),
                        counters.count()));
            });
        }
        return names;
    }

    public void forEachPosition(StoredName stored, Consumer<StoredName.Position> action) {
        if (stored.positions().size() == stored.positionCount()) {
            stored.positions().forEach(action);
            return;
        }
        Contents store = contents().stream()
                .filter(each -> each.loop.toString().equals(stored.store()) && each.terms.containsKey(stored.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No store of these settings has \"" + stored.name() + "\". Give one of storedNames()."));
        StoredCounters.forEachPosition(stepwise(store), stored.name(), now(), action);
    }

    private BatchStore stepwise(Contents store) {
        return new StoreCalls(engine.context(store.asker), store.loop).stepwise();
    }

    private Instant now() {
        return Instant.ofEpochMilli(engine.platform().millis());
    }

    /**
     * Recovers the names whose settings are here. For each other name it marks the recovery record, so that the name's own
     * processes recover it. Returns what it did, as lines.
     */
    public List<String> recoverAll() {
        List<Contents> stores = contents();
        if (stores.stream().allMatch(store -> store.terms.isEmpty())) {
            throw new UidSettingsException(
                    "No generator has ever used "
                            + stores.stream()
                                    .map(store -> store.loop.toString())
                                    .collect(Collectors.joining(" or "))
                            + ", so there is nothing to recover. Check that these are the application's settings. If the store was emptied, recover each generator by name.");
        }
        List<String> outcomes = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        Set<String> recovered = new HashSet<>();
        for (Contents store : stores) {
            store.terms.forEach((name, terms) -> {
                try {
                    recover(store, name, recovered, outcomes);
                } catch (UidException e) {
                    failures.add("Not recovered: \"" + shown(name, terms) + "\". " + e.getMessage());
                }
            });
        }
        if (!failures.isEmpty()) {
            outcomes.addAll(failures);
            throw new UidFatalException(String.join("\n", outcomes));
        }
        return outcomes;
    }

    private void recover(Contents store, String name, Set<String> recovered, List<String> outcomes) {
        String terms = Objects.requireNonNull(store.terms.get(name));
        requireNotMoving(store, name, terms);
        List<String> left = new ArrayList<>(store.recoveryKeys.getOrDefault(name, List.of()));

        Optional<GeneratorSettings> own =
                BackfillSpace.isCounterName(name) ? backfillCounter(store, name, terms) : settingsOf(store, name);
        if (own.isPresent()) {
            if (recovered.add(name)) {
                outcomes.add(new Operator(engine).recover(own.get(), -1));
            }
            tasksOf(own.get()).forEach(task -> left.remove(task.recoveryKey()));
        } else if (left.isEmpty()) {
            throw new UidSettingsException("No process has used it since 0.1.0. Run this with its settings.");
        }
        for (String key : left) {
            if (!(StoredTerms.parse(terms) instanceof StoredTerms.Timed)
                    && ask(store, open -> StoredNames.isDamaged(open, key))) {
                throw new UidSettingsException(
                        "Its counter is damaged. Run `uid recover --name NAME --largest-id N --config ITS_SETTINGS_FILE`.");
            }
            ask(store, open -> {
                StoredNames.askForRecovery(open, key);
                return true;
            });
        }
        if (!left.isEmpty()) {
            outcomes.add("Marked \"" + shown(name, terms) + "\" on " + store.loop
                    + (own.isPresent() ? " in its other datacenters" : ", which these settings lack")
                    + ": its own processes recover it before they reserve anything more.");
        }
    }

    /** Checks the generators that start at once, and every other name that their stores know. */
    public List<Finding> check() {
        Set<GeneratorSettings> generators =
                new LinkedHashSet<>(engine.settings().configured());
        List<Finding> strangers = new ArrayList<>();
        Operator operator = new Operator(engine);
        Operator.Checked first = operator.check(List.copyOf(generators));
        List<Finding> findings = new ArrayList<>(first.findings());
        if (!first.reachedAll()) {
            return findings;
        }
        List<GeneratorSettings> more = new ArrayList<>();
        try {
            for (Contents store : contents()) {
                store.terms.forEach((name, terms) -> settingsOf(store, name)
                        .ifPresentOrElse(
                                each -> Optional.of(each)
                                        .filter(generators::add)
                                        .ifPresent(more::add),
                                () -> strangers.add(examineStranger(store, name, terms))));
            }
        } catch (UidException e) {
            strangers.add(Finding.fail("names", String.valueOf(e.getMessage()), ""));
        }
        operator.check(more).findings().stream()
                .filter(finding -> !findings.contains(finding))
                .forEach(findings::add);
        findings.addAll(strangers);
        return findings;
    }

    private Finding examineStranger(Contents store, String name, String terms) {
        requireNotMoving(store, name, terms);
        String subject = "damage of \"" + shown(name, terms) + "\"";
        boolean damaged = store.recoveryKeys.getOrDefault(name, List.of()).stream()
                .anyMatch(key -> ask(store, open -> StoredNames.isDamaged(open, key)));
        return damaged
                ? Finding.fail(
                        subject,
                        "These settings lack this name, and " + store.loop + " records that it may repeat IDs.",
                        "Run `uid check --config ITS_SETTINGS_FILE`.")
                : Finding.ok(
                        subject, "None is recorded. These settings lack this name, so nothing else of it was checked.");
    }

    /** A move makes a name's recovery record unreadable on purpose, which must not be taken for damage. */
    private static void requireNotMoving(Contents store, String name, String terms) {
        MoveMarks.refusal(terms, new GeneratorName(name, name, ""), store.loop).ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** A store that two generators reach with different timeouts is listed once. */
    private List<Contents> contents() {
        Map<List<Object>, Contents> stores = new LinkedHashMap<>();
        for (GeneratorSettings each : engine.settings().generators().values()) {
            for (StoreSettings store : each.needsStore() ? each.stores().values() : List.<StoreSettings>of()) {
                stores.computeIfAbsent(place(store), unused -> {
                    StoreLoop loop = engine.loop(store);
                    BatchStore open = new StoreCalls(engine.context(each), loop).stepwise();
                    List<String> keys = StoredNames.keys(open);
                    return new Contents(
                            place(store), loop, each, StoredNames.terms(open, keys), StoredNames.recoveryKeys(keys));
                });
            }
        }
        if (stores.isEmpty()) {
            Settings.refuse(engine.settings().configured().stream()
                    .flatMap(each -> each.startFaults().stream())
                    .toList());
        }
        return List.copyOf(stores.values());
    }

    private static List<Object> place(StoreSettings store) {
        return List.of(store.url(), store.user());
    }

    /** The settings that use a name on a store. A {@code default} with no keys of its own is taken only if its terms agree. */
    private Optional<GeneratorSettings> settingsOf(Contents store, String name) {
        return engine.settings().generators().values().stream()
                .filter(each -> each.name().scope().equals(name) && each.needsStore())
                .filter(each -> each.stores().values().stream()
                        .anyMatch(its -> place(its).equals(store.place)))
                .filter(each -> engine.settings().configured().contains(each)
                        || (each.startFaults().isEmpty()
                                && Objects.requireNonNull(each.timed()).terms().equals(store.terms.get(name))))
                .findFirst();
    }

    /** A backfill's counter has no settings but its tag. It needs only a generator that has this store alone. */
    private Optional<GeneratorSettings> backfillCounter(Contents store, String name, String terms) {
        return engine.settings().generators().values().stream()
                .filter(each -> each.needsStore()
                        && each.stores().size() == 1
                        && place(each.store()).equals(store.place))
                .findFirst()
                .flatMap(each -> StoredTerms.parse(terms).row().map(row -> Backfiller.counter(each, name, row.tag())));
    }

    private List<? extends Task> tasksOf(GeneratorSettings each) {
        return engine.tasksAlone(each, engine.context(each));
    }

    private static String shown(String name, String terms) {
        return name.startsWith("leaf:")
                ? StoredTerms.parse(terms).row().map(BatchStore.Counter::tag).orElse(name)
                : name;
    }

    private <T> T ask(Contents store, Function<BatchStore, T> job) {
        return new StoreCalls(engine.context(store.asker), store.loop).await(job);
    }
}
