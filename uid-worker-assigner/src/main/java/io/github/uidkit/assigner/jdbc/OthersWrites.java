package io.github.uidkit.assigner.jdbc;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches MySQL for replication. It shows an ordinary user nothing of that, except that other servers' transactions keep arriving.
 * Only the first look waits for a second sample, and that is before the store serves any call. Later ones compare with the last.
 */
final class OthersWrites {
    private static final long WATCH_NANOS = 300_000_000;

    private final ServerState server;
    private @Nullable List<String> last;
    private long lastNanos;
    private boolean arriving;

    OthersWrites(ServerState server) {
        this.server = server;
    }

    boolean keepArriving() {
        List<String> now = sample();
        List<String> before = last;
        if (before == null) {
            before = now;
            if (!now.isEmpty()) {
                LockSupport.parkNanos(WATCH_NANOS);
                now = sample();
            }
        } else if (now.equals(before) && System.nanoTime() - lastNanos < WATCH_NANOS) {
            return arriving;
        }
        arriving = !now.equals(before);
        last = now;
        lastNanos = System.nanoTime();
        return arriving;
    }

    private List<String> sample() {
        String[] both = server.ask("CONCAT(@@server_uuid, '|', @@global.gtid_executed)")
                .orElse("|")
                .split("\\|", 2);
        return Stream.of(both[1].split(",\\s*"))
                .filter(set -> !set.isEmpty() && !set.startsWith(both[0]))
                .toList();
    }
}
