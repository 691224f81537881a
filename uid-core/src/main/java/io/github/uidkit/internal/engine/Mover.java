package io.github.uidkit.internal.engine;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.loop.Failures;
import io.github.uidkit.internal.loop.StorePolicy;
import io.github.uidkit.internal.move.Side;
import io.github.uidkit.internal.move.StoreMove;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the two stores that two sets of settings mean, and moves the one to the other on the calling thread. */
public final class Mover {
    /** A move may be repeated, so a lost connection or a deadlock with a running process need not end the command. */
    private static final int MOST_ATTEMPTS = 3;

    private Mover() {}

    /** Returns what was done, as lines. The progress is told what is being done, and to how many items so far. */
    public static List<String> move(Settings from, Settings to, ObjLongConsumer<String> progress) {
        StoreSettings source = only(from, to, "--config", "--to");
        StoreSettings target = only(to, from, "--to", "--config");
        List<GeneratorSettings> users = usersOf(source, from).toList();
        StoreMove.Configured configured = new StoreMove.Configured(
                users.stream().map(each -> each.name().scope()).collect(Collectors.toSet()),
                users.stream()
                        .filter(each -> each.timed() != null)
                        .collect(Collectors.toMap(
                                each -> each.name().scope(),
                                each -> Objects.requireNonNull(each.timed()).nodeTable())),
                Stream.concat(users.stream(), usersOf(target, to))
                        .flatMap(each -> Stream.ofNullable(each.counted()))
                        .map(counted -> new BatchStore.Counter(counted.table(), counted.tag()))
                        .toList());
        try (BatchStore old = open(source);
                BatchStore next = open(target)) {
            AtomicReference<StoreSettings> called = new AtomicReference<>(source);
            StoreMove move = new StoreMove(
                    new Side(old, source.toString(), () -> called.set(source)),
                    new Side(next, target.toString(), () -> called.set(target)),
                    configured,
                    progress);
            StorePolicy policy = new StorePolicy(next, target, target.trustDurability());
            boolean trusted = usersOf(target, to).allMatch(each -> each.afterFailover() == AfterFailover.TRUST);
            return untilDone(
                    () -> {
                        // The old store must not be retired for one that no process would accept.
                        called.set(target);
                        policy.require(policy.traits(), trusted);
                        return move.run();
                    },
                    () -> new Failures(Objects.requireNonNull(called.get())));
        }
    }

    /** The one store that only the first settings have. So one of several stores is moved by changing its URL in a copy of the file. */
    private static StoreSettings only(Settings these, Settings others, String option, String otherOption) {
        List<StoreSettings> own = new ArrayList<>();
        stores(these)
                .filter(store -> stores(others).noneMatch(other -> isSame(store, other)))
                .filter(store -> own.stream().noneMatch(known -> isSame(store, known)))
                .forEachOrdered(own::add);
        if (own.isEmpty()) {
            throw new UidSettingsException("The settings of " + option + " name no store that those of " + otherOption
                    + " lack. Set uid.store.url to the store in use in the first, and to the new store in the second.");
        }
        if (own.size() > 1) {
            throw new UidSettingsException("The settings of " + option + " have " + own.size()
                    + " stores that those of " + otherOption + " lack: " + own
                    + ". Move one at a time: give --to a copy of the settings in which only that store is changed.");
        }
        if (Sharing.isInMemory(own.get(0))) {
            throw new UidSettingsException("The store " + own.get(0)
                    + " is in memory and ends with its process, so nothing can be moved from it or to it. Give "
                    + option + " another store.");
        }
        return own.get(0);
    }

    private static Stream<GeneratorSettings> usersOf(StoreSettings store, Settings settings) {
        return settings.generators().values().stream()
                .filter(each ->
                        each.needsStore() && each.stores().values().stream().anyMatch(its -> isSame(its, store)));
    }

    private static Stream<StoreSettings> stores(Settings settings) {
        return settings.generators().values().stream()
                .filter(GeneratorSettings::needsStore)
                .flatMap(each -> each.stores().values().stream());
    }

    private static boolean isSame(StoreSettings one, StoreSettings other) {
        return one.url().equals(other.url()) && one.user().equals(other.user());
    }

    private static BatchStore open(StoreSettings settings) {
        try {
            return OpenStores.fromProvider(settings);
        } catch (RuntimeException | LinkageError e) {
            throw new Failures(settings).classify(e);
        }
    }

    /** A store's own exception names no store and may quote a password, so it is put down to the store that was called last. */
    private static List<String> untilDone(Supplier<List<String>> move, Supplier<Failures> ofLastCall) {
        for (int attempt = 1; ; attempt++) {
            try {
                return move.get();
            } catch (RuntimeException | LinkageError thrown) {
                UidException failure = ofLastCall.get().classify(thrown);
                if (!(failure instanceof UidUnavailableException)) {
                    throw failure;
                }
                if (attempt == MOST_ATTEMPTS) {
                    throw new UidUnavailableException(
                            "The move has not finished. " + failure.getMessage() + " Then run the same command again.");
                }
            }
        }
    }
}
