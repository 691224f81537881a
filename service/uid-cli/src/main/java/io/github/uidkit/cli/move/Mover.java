package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.settings.Settings;
import io.github.uidkit.internal.stores.Failures;
import io.github.uidkit.internal.stores.Providers;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the two stores that two sets of settings mean, and moves the one to the other on the calling thread. */
public final class Mover {
    private Mover() {}

    /** Returns what was done, as lines. The progress is told what is being done, and to how many items so far. */
    public static List<String> move(Settings from, Settings to, ObjLongConsumer<String> progress) {
        return between(from, to, progress, StoreMove::run);
    }

    /** Undoes a move, or finishes it and throws if that is too late. */
    public static List<String> abort(Settings from, Settings to, ObjLongConsumer<String> progress) {
        return between(from, to, progress, (move, target) -> move.abort(Optional.of(target)));
    }

    /** Undoes a move without asking its new store. */
    public static List<String> abort(Settings from) {
        List<StoreSettings> all = distinct(stores(from));
        if (all.size() != 1) {
            throw new UidSettingsException("The settings of --config have " + all.size()
                    + " stores. Give the move's --to as well, which shows the one that was being moved.");
        }
        Side source = open(all.get(0));
        try {
            return new StoreMove(source, new Plan(Map.of(), List.of(), false, false), (doing, items) -> {})
                    .abort(Optional.empty());
        } finally {
            source.store().close();
        }
    }

    private static List<String> between(
            Settings from,
            Settings to,
            ObjLongConsumer<String> progress,
            BiFunction<StoreMove, Side, List<String>> action) {
        StoreSettings source = only(from, to, "--config", "--to");
        StoreSettings target = only(to, from, "--to", "--config");
        Plan plan = new Plan(
                usersOf(source, from)
                        .filter(each -> each.timed() != null)
                        .collect(Collectors.toMap(
                                each -> each.name().scope(),
                                each -> Objects.requireNonNull(each.timed()).nodeTable())),
                Stream.concat(usersOf(source, from), usersOf(target, to))
                        .flatMap(each -> Stream.ofNullable(each.counted()))
                        .map(counted -> new BatchStore.Counter(counted.table(), counted.tag()))
                        .toList(),
                target.trustDurability(),
                usersOf(target, to).allMatch(each -> each.afterFailover() == AfterFailover.TRUST));
        // Opening a store makes no connection, so there is nothing to close if the second fails to open.
        Side old = open(source);
        Side next = open(target);
        try {
            return action.apply(new StoreMove(old, plan, progress), next);
        } finally {
            old.store().close();
            next.store().close();
        }
    }

    /** The one store that only the first settings have. So one of several stores is moved by changing its URL in a copy of the file. */
    private static StoreSettings only(Settings these, Settings others, String option, String otherOption) {
        List<StoreSettings> own =
                distinct(stores(these).filter(store -> stores(others).noneMatch(other -> isSame(store, other))));
        if (own.isEmpty()) {
            throw new UidSettingsException("The settings of " + option + " name no store that those of " + otherOption
                    + " lack. Set uid.store.url to the store in use in the first, and to the new store in the second.");
        }
        if (own.size() > 1) {
            throw new UidSettingsException("The settings of " + option + " have " + own.size()
                    + " stores that those of " + otherOption + " lack: " + own
                    + ". Move one at a time: give --to a copy of the settings in which only that store is changed.");
        }
        if (Providers.reach(own.get(0)) == StoreTraits.Reach.PROCESS) {
            throw new UidSettingsException("The store " + own.get(0)
                    + " is in memory and ends with its process, so nothing can be moved from it or to it. Give "
                    + option + " another store.");
        }
        return own.get(0);
    }

    private static List<StoreSettings> distinct(Stream<StoreSettings> stores) {
        List<StoreSettings> own = new ArrayList<>();
        stores.filter(store -> own.stream().noneMatch(known -> isSame(store, known)))
                .forEachOrdered(own::add);
        return own;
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

    private static Side open(StoreSettings settings) {
        Failures failures = new Failures(settings);
        try {
            // One path on two hosts is two stores.
            String host = Providers.reach(settings) == StoreTraits.Reach.HOST ? " on " + hostName() : "";
            return Side.of(Providers.open(settings), settings + host, failures);
        } catch (RuntimeException | LinkageError e) {
            throw failures.classify(e);
        }
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "a host with no name";
        }
    }
}
