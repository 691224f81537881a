package io.github.uidkit.server;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.unstable.GeneratorInfo;
import io.github.uidkit.unstable.LeafTable;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Meituan Leaf's routes, with the habits that its callers may rely on. */
final class LeafRoutes {
    private static final String DEFAULT = "default";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    private final Uids uids;
    private final @Nullable LeafTable table;
    private final Admission admission;

    /** The queue of each tag that has a row. All other tags share one, so that callers cannot fill the memory with queues. */
    private final Map<String, String> queues = new ConcurrentHashMap<>();

    /** Why {@code default} cannot stand in for Leaf's Snowflake, if that is so. */
    private final Optional<String> noSnowflake;

    private record Decoded(String workerId, String sequenceId, String timestamp) {}

    private record NotDecoded(@Nullable String errorMsg) {}

    /** An error as Leaf's Spring Boot writes it. */
    private record Failure(long timestamp, int status, String error, String message, String path) {}

    LeafRoutes(Uids uids, @Nullable LeafTable table, Admission admission) {
        this.uids = uids;
        this.table = table;
        this.admission = admission;
        GeneratorInfo standard = uids.unstable().describe(DEFAULT);
        noSnowflake = !standard.isTimed()
                ? Optional.of("The generator default is not time-based. Set uid.type=cached.")
                : standard.layoutGiven()
                        ? Optional.empty()
                        : Optional.of(
                                "No layout is set, so this route would give IDs far below Leaf's. Set uid.layout=twitter, as docs/migrating.md describes.");
    }

    CompletableFuture<Reply> segment(Request request, String rest) {
        if (!isOnePart(rest)) {
            return error(404, "The path needs one tag.", request).now();
        }
        if (table == null) {
            return error(500, "No Leaf table is served. Start the server with --leaf-table leaf_alloc.", request)
                    .now();
        }
        // Leaf drops what looks like a file's extension, unless a slash follows it.
        String whole = Request.decode(rest.replace("/", ""));
        String tag = rest.endsWith("/") || whole.indexOf('.') < 0 ? whole : whole.substring(0, whole.lastIndexOf('.'));
        LeafTable rows = table;
        return admission.admit(
                queues.getOrDefault(tag, Roster.LEAF_PREFIX),
                0,
                () -> rows.counter(tag)
                        .thenCompose(found -> found.map(counter -> {
                                    if (!queues.containsKey(tag)) {
                                        queues.put(tag, Roster.LEAF_PREFIX + tag);
                                    }
                                    return counter.getUIDAsync().thenApply(id -> id(request, rest, id.toString()));
                                })
                                .orElseGet(() -> error(
                                                500,
                                                "The table has no row for the tag \"" + tag + "\". Insert one.",
                                                request)
                                        .now())));
    }

    CompletableFuture<Reply> snowflake(Request request, String rest) {
        if (!isOnePart(rest)) {
            return error(404, "The path needs one key.", request).now();
        }
        return noSnowflake.isEmpty()
                ? admission.admit(
                        DEFAULT,
                        0,
                        () -> uids.nextAsync(DEFAULT, 1, "").thenApply(ids -> id(request, rest, ids.get(0))))
                : error(500, noSnowflake.get(), request).now();
    }

    /** The digits are the same either way, but a client that reads a number takes them only as JSON. */
    private static Reply id(Request request, String rest, String digits) {
        return new Reply(200, rest.endsWith(".json") || request.wantsJson(false) ? Reply.JSON : Reply.TEXT, digits);
    }

    Reply decode(Request request, String rest) {
        if (!rest.matches("/?|\\.\\w+")) {
            return error(404, "There is no such route.", request);
        }
        Optional<String> given = request.parameter("snowflakeId");
        if (given.isEmpty()) {
            return error(400, "Give the parameter snowflakeId.", request);
        }
        if (noSnowflake.isPresent()) {
            return Reply.json(200, new NotDecoded(noSnowflake.get()));
        }
        try {
            Layout layout = uids.layout(DEFAULT);
            UidParts parts = layout.decode(UidFormat.DECIMAL.parse(given.get()));
            return Reply.json(
                    200,
                    new Decoded(
                            Long.toString(parts.datacenter() << layout.bits().workerBits() | parts.worker()),
                            Long.toString(parts.sequence()),
                            parts.time().toEpochMilli() + "("
                                    + TIME.format(parts.time().atZone(layout.zone())) + ")"));
        } catch (IllegalArgumentException | UidSettingsException e) {
            return Reply.json(200, new NotDecoded(e.getMessage()));
        }
    }

    private static boolean isOnePart(String rest) {
        int slash = rest.indexOf('/');
        return slash < 0 ? !rest.isEmpty() : slash > 0 && slash == rest.length() - 1;
    }

    static Reply error(int status, String message, Request request) {
        return Reply.json(
                status,
                new Failure(
                        System.currentTimeMillis(),
                        status,
                        HttpResponseStatus.valueOf(status).reasonPhrase(),
                        message,
                        request.uri().rawPath()));
    }
}
