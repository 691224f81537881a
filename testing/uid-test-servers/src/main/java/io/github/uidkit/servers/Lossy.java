package io.github.uidkit.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Properties;
import java.util.function.Supplier;

/** A real store that can be made to forget its latest acknowledged writes. */
public abstract class Lossy implements AutoCloseable {
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    /** The ways to lose writes. */
    public enum Way {
        POSTGRESQL("PostgreSQL, replica promoted", LossySql.PostgresReplica::new),
        MARIADB("MariaDB, replica promoted", LossySql.MariaReplica::new),
        DUMP("PostgreSQL, dump restored under load", LossySql.Dump::new),
        MARIADB_DUMP("MariaDB, dump restored under load", () -> new LossySql.MariaDump()),
        BACKUP("PostgreSQL, base backup on another server", LossySql.Backup::new),
        REDIS("Redis, replica promoted by hand", LossyRedis.ByHand::new),
        SENTINEL("Redis, replica promoted by Sentinel", LossyRedis.Sentinel::new),
        CLUSTER("Redis Cluster, replica promoted", LossyRedis.Cluster::new),
        SNAPSHOT("Redis, killed back to a snapshot", LossyRedis.Snapshot::new),
        MONGODB_ELECTION("MongoDB, three members, primary killed", () -> new LossyMongo.Election()),
        MONGODB_DUMP("MongoDB, three members, dump restored under load", () -> new LossyMongo.Dump());

        public final String label;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Supplier<Lossy> maker;

        Way(String label, Supplier<Lossy> maker) {
            this.label = label;
            this.maker = maker;
        }

        public Lossy start() {
            return maker.get();
        }
    }

    Lossy() {}

    /** Where clients find the store, before and after. */
    public abstract Address address();

    /** Everything written so far will survive, and nothing written from now on. */
    public abstract void beginToLose();

    /** Puts the older state in service. */
    public abstract void lose();

    /** The store as UidKit's settings, with further pairs. */
    public Properties settings(String... more) {
        return address().settings(more);
    }

    final <T extends Server> T started(T server) {
        parts.push(server);
        server.start();
        return server;
    }

    final Proxy proxy(int port) {
        try {
            Proxy proxy = new Proxy(port);
            parts.push(proxy);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public final void close() {
        for (AutoCloseable part : parts) {
            try {
                part.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
