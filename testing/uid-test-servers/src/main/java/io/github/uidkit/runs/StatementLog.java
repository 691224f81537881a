package io.github.uidkit.runs;

import io.github.uidkit.servers.Address;
import java.util.List;

/** What a PostgreSQL test server's own log shows of one database. It covers the sessions that begin after it was made. */
public final class StatementLog {
    private final Address admin;
    private final String name;
    private int seen;

    /** {@code BEGIN} and {@code COMMIT} count as statements, though they may share a round trip with another. */
    public record Traffic(List<String> statements, long logins) {}

    public StatementLog(Address database) {
        name = database.url().substring(database.url().lastIndexOf('/') + 1);
        admin = new Address(database.url().replace("/" + name, "/postgres"), database.user(), database.password());
        admin.sql(
                "ALTER DATABASE " + name + " SET log_statement = 'all'",
                "ALTER SYSTEM SET log_connections = on",
                "SELECT pg_reload_conf()");
        drain();
    }

    /** The traffic since the last call. */
    public Traffic drain() {
        String log = admin.sql("SELECT pg_read_file(current_setting('data_directory') || '/../server.log')")
                .get(0);
        List<String> lines = log.substring(seen).lines().toList();
        seen = log.length();
        return new Traffic(
                lines.stream()
                        .filter(line -> line.contains("LOG:  execute ") || line.contains("LOG:  statement: "))
                        .toList(),
                lines.stream()
                        .filter(line -> line.matches(".*connection authorized: .* database=" + name + "\\b.*"))
                        .count());
    }
}
