package io.github.uidkit.cli.move;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** Stores with one generator of each type, for the tests of a move. */
final class UsedStores {
    static final String[] NAMES = {
        "timeout=5s",
        "zone=UTC",
        "generators.orders.type=segment",
        "generators.orders.step=10",
        "generators.orders.max-step=10",
        "generators.tickets.type=counter",
        "generators.tickets.stored-name=old-tickets",
        "generators.invoices.type=serial",
        "generators.invoices.pattern={key}-{yyyy}-{000000}"
    };

    private UsedStores() {}

    static Uids open(Address store, String... more) {
        return Uids.builder()
                .properties(store.settings(NAMES))
                .properties(store.settings(more))
                .startOnFirstUse()
                .build();
    }

    /** A store on which each type of generator has been used. */
    static Address used(Kind kind) {
        Address store = kind.fresh();
        try (Uids uids = open(store)) {
            takeOneOfEach(uids, id -> {});
        }
        return store;
    }

    static void takeOneOfEach(Uids uids, Consumer<String> taker) {
        taker.accept("default " + uids.next("default"));
        taker.accept("orders " + uids.next("orders"));
        taker.accept("tickets " + uids.next("tickets"));
        taker.accept(uids.next("invoices", 1, "Acme").get(0));
    }

    static BatchStore connect(Address store) {
        StoreSettings settings = new StoreSettings(
                store.url(), store.user(), store.password(), null, null, true, false, Duration.ofSeconds(10));
        return ServiceLoader.load(StoreProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(each -> each.accepts(settings))
                .findFirst()
                .orElseThrow()
                .open(settings);
    }
}
