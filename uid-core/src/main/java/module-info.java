/** Unique IDs across many machines. Start at {@link io.github.uidkit.Uids}. */
@SuppressWarnings("module") // The modules that it exports to are built after this one.
module io.github.uidkit {
    requires transitive java.sql;
    requires transitive org.jspecify;
    requires com.lmax.disruptor;
    requires org.crac;
    requires org.slf4j;
    requires static com.fasterxml.uuid;
    requires static org.bouncycastle.provider;

    exports io.github.uidkit;
    exports io.github.uidkit.config;
    exports io.github.uidkit.counter;
    exports io.github.uidkit.error;
    exports io.github.uidkit.generator;
    exports io.github.uidkit.layout;
    exports io.github.uidkit.shared;
    exports io.github.uidkit.status;
    exports io.github.uidkit.store;
    exports io.github.uidkit.unstable;
    exports io.github.uidkit.worker;
    exports io.github.uidkit.internal.settings to
            io.github.uidkit.hibernate,
            io.github.uidkit.spring;
    exports io.github.uidkit.internal.serial to
            io.github.uidkit.hibernate,
            io.github.uidkit.spring;
    exports io.github.uidkit.internal.runtime to
            io.github.uidkit.assigner;
    exports io.github.uidkit.internal.stores to
            io.github.uidkit.assigner;
    exports io.github.uidkit.internal.text to
            io.github.uidkit.assigner,
            io.github.uidkit.server;

    uses io.github.uidkit.store.StoreProvider;
}
