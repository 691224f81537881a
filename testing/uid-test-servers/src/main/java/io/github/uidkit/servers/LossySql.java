package io.github.uidkit.servers;

import java.util.ArrayList;
import java.util.List;

/** SQL databases that lose writes, behind one address that moves. */
public abstract class LossySql extends Lossy {
    final Server primary;
    final Address store;
    final Proxy front;

    LossySql(Server server) {
        primary = started(server);
        store = primary.fresh();
        front = proxy(primary.port);
    }

    @Override
    public Address address() {
        return store.through(front.port());
    }

    /** A primary with a replica. */
    public abstract static class Replicated extends LossySql {
        Replicated(Server server) {
            super(server);
        }

        /** The store on the primary, then on the replica. */
        public abstract List<Address> both();

        abstract void promote();

        abstract void demote();

        @Override
        public void lose() {
            primary.kill();
            promote();
            front.moveTo(both().get(1).port());
        }

        /** Swaps the roles with nothing lost. The old primary stays up, read-only. */
        public void switchOver() {
            demote();
            beginToLose();
            promote();
        }
    }

    static final class PostgresReplica extends Replicated {
        private final Proxy link = proxy(primary.port);
        private final Address replica = store.through(started(new Postgres(link.port())).port);

        PostgresReplica() {
            super(new Postgres(0));
        }

        @Override
        public List<Address> both() {
            return List.of(store, replica);
        }

        @Override
        public void beginToLose() {
            String replayed = "SELECT pg_last_wal_replay_lsn() >= '"
                    + store.sql("SELECT pg_current_wal_flush_lsn()").get(0) + "'";
            Programs.until("the replica", () -> replica.sql(replayed).contains("t"));
            link.set(Proxy.Mode.REFUSE);
        }

        @Override
        void promote() {
            replica.sql("SELECT pg_promote()");
        }

        @Override
        void demote() {
            store.sql(
                    "ALTER SYSTEM SET default_transaction_read_only = on",
                    "SELECT pg_reload_conf()",
                    "SELECT pg_sleep(0.3)");
        }
    }

    static final class MariaReplica extends Replicated {
        private final MySql replica = started(new MySql(true, "--server-id=2", "--read-only"));

        MariaReplica() {
            super(new MySql(true, "--server-id=1", "--log-bin=log"));
            replica.root()
                    .sql(
                            "CHANGE MASTER TO MASTER_HOST = '127.0.0.1', MASTER_PORT = " + primary.port
                                    + ", MASTER_USER = 'admin', MASTER_PASSWORD = '" + Server.PASSWORD
                                    + "', MASTER_USE_GTID = slave_pos",
                            "START SLAVE");
            catchUp();
        }

        private void catchUp() {
            replica.root()
                    .sql("SELECT MASTER_GTID_WAIT('"
                            + store.sql("SELECT @@gtid_binlog_pos").get(0) + "', 60)");
        }

        @Override
        public List<Address> both() {
            return List.of(store, store.through(replica.port));
        }

        @Override
        public void beginToLose() {
            catchUp();
            replica.root().sql("STOP SLAVE");
        }

        @Override
        void promote() {
            replica.root().sql("RESET SLAVE ALL", "SET GLOBAL read_only = 0");
        }

        @Override
        void demote() {
            store.sql("SET GLOBAL read_only = 1");
        }
    }

    /** A base backup keeps its timeline. */
    static final class Backup extends LossySql {
        private int copyPort;

        Backup() {
            super(new Postgres(0));
        }

        @Override
        public void beginToLose() {
            copyPort = started(new Postgres(primary.port, false)).port;
        }

        @Override
        public void lose() {
            primary.kill();
            front.moveTo(copyPort);
        }
    }

    /** The dump is restored while clients go on. */
    static final class Dump extends LossySql {
        private final String login = Postgres.login(primary.port, "store1");
        private final String file = primary.directory.resolve("dump").toString();

        Dump() {
            super(new Postgres(0));
        }

        @Override
        public void beginToLose() {
            Programs.run(Postgres.program("pg_dump", "-d", login, "-Fc", "-f", file));
        }

        @Override
        public void lose() {
            Programs.run(Postgres.program("pg_restore", "-d", login, "--clean", file));
        }
    }

    /** The dump drops, creates and fills one table after another, while clients go on. */
    static class MariaDump extends LossySql {
        private final String file = primary.directory.resolve("dump").toString();

        MariaDump(String... options) {
            super(new MySql(true, options));
        }

        @Override
        public void beginToLose() {
            run("mariadb-dump", "--single-transaction", "--result-file=" + file);
        }

        @Override
        public void lose() {
            run("mariadb", "--abort-source-on-error", "--execute=source " + file);
        }

        final void run(String program, String... options) {
            List<String> command = new ArrayList<>(List.of(
                    Programs.find(program).toString(),
                    "--no-defaults",
                    "--host=127.0.0.1",
                    "--port=" + primary.port,
                    "--user=admin",
                    "--password=" + Server.PASSWORD));
            command.addAll(List.of(options));
            command.add("store1");
            Programs.run(command);
        }
    }
}
