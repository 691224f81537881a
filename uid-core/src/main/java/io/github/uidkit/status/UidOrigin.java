package io.github.uidkit.status;

import io.github.uidkit.layout.UidParts;
import java.time.Instant;
import java.util.Optional;

/**
 * The process that had reserved an ID.
 *
 * @param process its process ID, or what Baidu UidGenerator wrote to {@code WORKER_NODE.PORT}
 * @param since the start of the first tick it could use; empty when the answer comes from {@code WORKER_NODE}
 * @param backfilled whether it was made for a past time. The store does not record which process did that
 */
public record UidOrigin(UidParts parts, String host, String process, Optional<Instant> since, boolean backfilled) {
    private static final String SQL = "made in SQL";

    /** The origin of an ID whose worker number is set aside for SQL. */
    public static UidOrigin inSql(UidParts parts) {
        return new UidOrigin(parts, SQL, "", Optional.empty(), false);
    }

    /** Whether no process had the ID's worker number, because that is set aside for SQL. No store records such IDs. */
    public boolean madeInSql() {
        return host.equals(SQL);
    }
}
