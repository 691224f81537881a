package io.github.uidkit.assigner.redis;

import io.github.uidkit.status.Finding;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Examines a Redis before it is written to: can it keep anything, and which incarnation is it?
 *
 * <p>The replication ID changes with every promotion and restart. Some of those lose nothing, so the incarnation is a
 * name kept in {@code uid:incarnation} beside the ID, and it is carried over a change that is provably harmless: the same
 * process taking its first replica, or a restart of a server that syncs each write. Neither leaves a second ID, as a
 * promotion does.
 */
final class RedisExam {

    /** Key: the record. Arguments: replication ID, process ID, address if it syncs each write, 1 if it was promoted, 1 to write. */
    private static final String NAME = """
            local old = redis.call('HMGET', KEYS[1], 'name', 'replid', 'run', 'durable')
            local same = old[2] == ARGV[1] or (ARGV[4] == '0' and (old[3] == ARGV[2] or (ARGV[3] ~= '' and old[4] == ARGV[3])))
            local name = same and old[1] or ARGV[1]
            if ARGV[5] == '1' and (old[2] ~= ARGV[1] or old[3] ~= ARGV[2] or old[4] ~= ARGV[3]) then
              redis.call('HMSET', KEYS[1], 'name', name, 'replid', ARGV[1], 'run', ARGV[2], 'durable', ARGV[3])
            end
            return name""";

    private static final String UNKNOWN_EVICTION =
            "does not say whether it evicts keys, and an evicted key can repeat IDs";

    private boolean accepted;

    /** A server's incarnation, which holds for as long as it has this replication ID. Both are empty if it will not say. */
    record Identity(String incarnation, String replicationId) {}

    /** Unless it is asked before a write, it records nothing. */
    Identity examine(RedisCommands<String, String> redis, String prefix, boolean fences, boolean beforeWrite) {
        Map<String, String> info = info(redis);
        if ("slave".equals(info.get("role"))) {
            throw new RedisCommandExecutionException("READONLY replica");
        }
        boolean promoted = isPromoted(info);

        String replicationId = fences ? info.getOrDefault("master_replid", "") : "";

        accepted |= beforeWrite;
        return replicationId.isEmpty()
                ? new Identity("", "")
                : new Identity(
                        redis.eval(
                                NAME,
                                ScriptOutputType.VALUE,
                                new String[] {prefix + "incarnation"},
                                replicationId,
                                info.getOrDefault("run_id", replicationId),
                                durableAddress(redis, info),
                                promoted ? "1" : "0",
                                beforeWrite ? "1" : "0"),
                        replicationId);
    }

    static Map<String, String> info(RedisCommands<String, String> redis) {
        Map<String, String> info = new HashMap<>();
        unlessRefused(redis::info, "")
                .lines()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> info.put(pair[0], pair[1]));
        return info;
    }

    private static boolean isPromoted(Map<String, String> info) {
        return !info.getOrDefault("master_replid2", "0").matches("0+");
    }

    /** What this server would survive. It only reads. */
    StoreTraits traits(RedisCommands<String, String> redis, boolean fences) {
        Map<String, String> info = info(redis);
        if ("slave".equals(info.get("role"))) {
            throw new RedisCommandExecutionException("READONLY replica");
        }
        return new StoreTraits(
                StoreTraits.Reach.NETWORK,
                keeping(info),
                fences && info.containsKey("master_replid")
                        ? Assurance.sound(
                                "A promotion and a restart are noticed, unless every key has gone. Without appendfsync always, each restart leaves a gap.")
                        : Assurance.hiddenFailovers(fences ? "Allow INFO, and let it show master_replid." : ""));
    }

    List<Finding> check(RedisCommands<String, String> redis) {
        Map<String, String> info = info(redis);
        if ("slave".equals(info.get("role"))) {
            return List.of(Finding.fail(
                    "rights", "It is a replica, so nothing is written to it.", "Point uid.store.url at the primary."));
        }
        return List.of(
                unlessRefused(() -> redis.<Boolean>eval("return true", ScriptOutputType.BOOLEAN), false)
                        ? Finding.ok("rights", "This user may run scripts.")
                        : Finding.fail(
                                "rights",
                                "This user may not run scripts.",
                                "Allow it EVAL, and the hash and list commands on UidKit's keys."));
    }

    /** A risk that refuses a new name, and is only a warning for a name in use. The text completes a sentence and gives the remedy. */
    static Optional<String> riskToNewName(Map<String, String> info, boolean counts) {
        if (info.isEmpty()) {
            // Every name is refused on such a server anyway, with a more exact message.
            return Optional.empty();
        }
        if (counts && !"1".equals(info.get("aof_enabled"))) {
            return Optional.of(
                    "has appendonly off, so a restart can empty it, and its counters would begin again. Run it with appendonly yes");
        }
        return tellsEviction(info)
                ? Optional.empty()
                : Optional.of(UNKNOWN_EVICTION + ". Use a Redis whose INFO shows maxmemory_policy");
    }

    /** With no limit on memory the policy does not matter, and with a policy that spares lasting keys the limit does not. */
    private static boolean tellsEviction(Map<String, String> info) {
        return "0".equals(info.get("maxmemory")) || info.containsKey("maxmemory_policy");
    }

    /** A replica may be disconnected for a while, so a replication backlog counts as one too. Only the first connection checks this. */
    private Assurance keeping(Map<String, String> info) {
        boolean promoted = isPromoted(info);
        List<String> risks = new ArrayList<>();
        if (info.isEmpty()) {
            risks.add("it will not say how it persists");
        } else if (!accepted
                && !promoted
                && !"1".equals(info.get("aof_enabled"))
                && !"1".equals(info.get("repl_backlog_active"))) {
            risks.add("appendonly is off, and it has no replica");
        }
        if (!"0".equals(info.get("maxmemory"))
                && info.getOrDefault("maxmemory_policy", "").startsWith("allkeys")) {
            risks.add("maxmemory-policy is " + info.get("maxmemory_policy") + ", which evicts any key");
        }
        if (!risks.isEmpty()) {
            return Assurance.unsafe(
                    "It may lose more than UidKit can recover from, which would repeat IDs: " + String.join("; ", risks)
                            + ".",
                    "Run it with appendonly yes, allow INFO, and use no allkeys eviction.");
        }
        if (!tellsEviction(info)) {
            return Assurance.weak("It " + UNKNOWN_EVICTION + ".", "Make sure that its policy is not one of allkeys.");
        }
        return "1".equals(info.get("aof_enabled"))
                ? Assurance.sound("It keeps an append-only file, and evicts none of UidKit's keys.")
                : Assurance.weak(
                        "appendonly is off. If it restarts before a replica is promoted, it comes back empty or from an old snapshot, its replicas copy that, and counters can begin again.",
                        "Run it with appendonly yes.");
    }

    /** Where the server is, if it syncs each write before it answers; otherwise empty. */
    private static String durableAddress(RedisCommands<String, String> redis, Map<String, String> info) {
        boolean durable = "1".equals(info.get("aof_enabled"))
                && unlessRefused(() -> redis.configGet("*appendfsync*"), Map.<String, String>of())
                        .entrySet()
                        .containsAll(Map.of("appendfsync", "always", "no-appendfsync-on-rewrite", "no")
                                .entrySet());
        return !durable
                ? ""
                : Stream.of(unlessRefused(redis::clientInfo, "").split(" "))
                        .filter(field -> field.startsWith("laddr="))
                        .findFirst()
                        .orElse("");
    }

    static <T> T unlessRefused(Supplier<T> command, T otherwise) {
        try {
            return command.get();
        } catch (RedisCommandExecutionException e) {
            if (RedisLink.isRefusal(e)) {
                return otherwise;
            }
            throw e;
        }
    }
}
