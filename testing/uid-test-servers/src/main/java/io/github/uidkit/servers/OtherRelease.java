package io.github.uidkit.servers;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The ends of the range of releases that are tested. Each is found through an environment variable that names its program. */
public enum OtherRelease {
    OLDEST_MYSQL,
    NEWEST_POSTGRESQL;

    private static final Map<OtherRelease, Server> SHARED = new ConcurrentHashMap<>();

    /** The server that a JVM's tests share. */
    public Server shared() {
        return SHARED.computeIfAbsent(this, OtherRelease::start);
    }

    private Server start() {
        Server server;
        if (this == OLDEST_MYSQL) {
            MySql mysql = new MySql(false);
            mysql.variable = "UID_OLDEST_MYSQLD";
            server = mysql;
        } else {
            Path program = Path.of(Programs.named("UID_NEWEST_POSTGRES", "the newest PostgreSQL's postgres"));
            server = new Postgres(0, true, program.resolveSibling("").toString());
        }
        server.start();
        return server;
    }
}
