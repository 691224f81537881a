package io.github.uidkit.servers;

import java.util.List;

/** The ways in which an operator takes a SQL database back to an earlier time, each with the server's own tools. */
public enum Backup {
    POSTGRESQL_DUMP("PostgreSQL, dump"),
    POSTGRESQL_POINT_IN_TIME("PostgreSQL, point-in-time restore"),
    POSTGRESQL_SNAPSHOT("PostgreSQL, disk snapshot"),
    MARIADB_DUMP("MariaDB, dump"),
    MARIADB_POINT_IN_TIME("MariaDB, point-in-time restore"),
    MARIADB_SNAPSHOT("MariaDB, disk snapshot");

    public final String label;

    Backup(String label) {
        this.label = label;
    }

    /** Starts a server. Its backup is of the moment of {@link Lossy#beginToLose}. */
    public Lossy start() {
        return switch (this) {
            case POSTGRESQL_DUMP -> new LossySql.Dump();
            case POSTGRESQL_POINT_IN_TIME -> new PostgresPointInTime();
            case POSTGRESQL_SNAPSHOT -> new Snapshot(new Postgres(0));
            case MARIADB_DUMP -> new LossySql.MariaDump();
            case MARIADB_POINT_IN_TIME -> new MariaPointInTime();
            case MARIADB_SNAPSHOT -> new Snapshot(new MySql(true));
        };
    }

    /** The files of a server that was not shut down, put back in the same place. The server says only that it has restarted. */
    private static final class Snapshot extends LossySql {
        private Runnable putBack = () -> {};

        Snapshot(Server server) {
            super(server);
        }

        @Override
        public void beginToLose() {
            putBack = primary.copyFiles();
        }

        @Override
        public void lose() {
            putBack.run();
        }
    }

    /** A base backup, on which the write-ahead log is replayed up to a named point. */
    private static final class PostgresPointInTime extends LossySql {
        private static final String RESTORE = """
                cd "$1" && mv data lost && mv base data && touch data/recovery.signal && cat >> data/postgresql.auto.conf <<END
                restore_command = 'cp $1/lost/pg_wal/%f %p'
                recovery_target_name = 'last night'
                recovery_target_action = 'promote'
                END
                """;

        PostgresPointInTime() {
            super(new Postgres(0));
            store.sql("ALTER SYSTEM SET wal_keep_size = '1GB'", "SELECT pg_reload_conf()");
            Programs.run(Postgres.program(
                    "pg_basebackup",
                    "-D",
                    primary.directory.resolve("base").toString(),
                    "--no-sync",
                    "-c",
                    "fast",
                    "-d",
                    Postgres.login(primary.port, "postgres")));
        }

        @Override
        public void beginToLose() {
            store.sql("SELECT pg_create_restore_point('last night')");
        }

        @Override
        public void lose() {
            primary.whileDown(List.of("sh", "-c", RESTORE, "sh", primary.directory.toString()));
            Programs.until(
                    "the promotion",
                    () -> store.sql("SELECT pg_is_in_recovery()").contains("f"));
        }
    }

    /** The tables are made anew from the binary log, up to the point at which the log was switched. */
    private static final class MariaPointInTime extends LossySql.MariaDump {
        private final String log;

        MariaPointInTime() {
            super("--server-id=1", "--log-bin=log", "--sync-binlog=1");
            store.sql("FLUSH BINARY LOGS");
            log = store.sql("SHOW MASTER STATUS").get(0);
        }

        @Override
        public void beginToLose() {
            store.sql("FLUSH BINARY LOGS");
        }

        @Override
        public void lose() {
            String script = primary.directory.resolve("replay").toString();
            Programs.run(List.of(
                    Programs.find("mariadb-binlog").toString(),
                    "--no-defaults",
                    "--database=store1",
                    "--result-file=" + script,
                    primary.directory.resolve("data").resolve(log).toString()));
            run(
                    "mariadb",
                    "--execute=DROP TABLE uid_schema, uid_record, uid_counter, uid_worker_node, uid_worker_claim");
            run("mariadb", "--abort-source-on-error", "--execute=source " + script);
        }
    }
}
