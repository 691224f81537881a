package io.github.uidkit.server;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.unstable.LeafTable;
import io.micrometer.core.instrument.Timer;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the route of a request, checks its token, and turns a failure into an answer. Nothing here blocks on a store. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    private final @Nullable Tokens tokens;
    private final boolean open;
    private final Meters meters = new Meters();
    private final Roster roster;
    private final StatusPage page;
    private final List<Route> routes;
    private final Route unknown = new Route(
            "other",
            Methods.ISSUE,
            Audience.ID_TAKERS,
            (request, rest, trusted) -> Reply.problem(404, "There is no such route. IDs are at /v1/ids/NAME.")
                    .now());
    private volatile boolean stopping;

    /** The methods that a route takes. Leaf's take nearly all, and its paths are read as its Spring reads them. */
    private enum Methods {
        READ("GET, HEAD"),
        ISSUE("GET, POST"),
        LEAF("GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS");

        private final String allowed;

        Methods(String allowed) {
            this.allowed = allowed;
        }

        boolean allow(HttpMethod method) {
            return method.equals(HttpMethod.GET) || List.of(allowed.split(", ")).contains(method.name());
        }
    }

    /** Who may call a route. A caller is trusted if it has a token, or if the server has no tokens and is not open. */
    private enum Audience {
        ANYBODY,
        /** Trusted callers, and anybody on an open server. */
        ID_TAKERS,
        TRUSTED
    }

    private interface Handler {
        /** The rest is what follows the route's own part of the path. */
        CompletableFuture<Reply> answer(Request request, String rest, boolean trusted);
    }

    /** A path that ends in a star stands for all that begin so. */
    private final class Route {
        final String path;
        final String stem;
        final Methods methods;
        final Audience audience;
        final Handler handler;
        final Map<Integer, Timer> timers = new ConcurrentHashMap<>();

        Route(String path, Methods methods, Audience audience, Handler handler) {
            this.path = path;
            this.methods = methods;
            this.audience = audience;
            this.handler = handler;
            stem = path.replace("*", "");
        }

        String pathOf(Request request) {
            return methods == Methods.LEAF ? request.leafPath() : request.uri().rawPath();
        }

        boolean matches(Request request) {
            String given = pathOf(request);
            return stem.length() < path.length() ? given.startsWith(stem) : given.equals(stem);
        }

        Timer timer(int status) {
            return timers.computeIfAbsent(status, unused -> meters.requests(path.replace("Id*", "Id"), status));
        }
    }

    Routes(Uids uids, ServerOptions options, Limits limits) {
        tokens = options.tokenFile() == null ? null : new Tokens(options.tokenFile());
        open = options.open();
        LeafTable table = options.leafTable() == null ? null : uids.unstable().leafTable(options.leafTable());
        Admission admission = new Admission(limits);
        IdRoutes ids = new IdRoutes(uids, admission);
        LeafRoutes leaf = new LeafRoutes(uids, table, admission);
        roster = new Roster(uids, table);
        page = new StatusPage(roster, options.settingsOptions());
        Handler home = (request, rest, trusted) ->
                new Reply(302, Reply.TEXT, "").with("Location", "./").now();
        routes = List.of(
                new Route(
                        "/v1/ids/*",
                        Methods.ISSUE,
                        Audience.ID_TAKERS,
                        (request, rest, trusted) -> trusted || !IdRoutes.asksForParts(rest)
                                ? ids.answer(request, rest)
                                : refusal().now()),
                new Route(
                        "/api/segment/get/*",
                        Methods.LEAF,
                        Audience.ID_TAKERS,
                        (request, rest, trusted) -> leaf.segment(request, rest)),
                new Route(
                        "/api/snowflake/get/*",
                        Methods.LEAF,
                        Audience.ID_TAKERS,
                        (request, rest, trusted) -> leaf.snowflake(request, rest)),
                new Route(
                        "/decodeSnowflakeId*",
                        Methods.LEAF,
                        Audience.TRUSTED,
                        (request, rest, trusted) -> leaf.decode(request, rest).now()),
                new Route(
                        "/v1/generators",
                        Methods.READ,
                        Audience.TRUSTED,
                        (request, rest, trusted) -> roster.ask(Roster.PATIENCE)
                                .thenApply(all -> Reply.json(
                                        200,
                                        Map.of(
                                                "generators",
                                                all.stream()
                                                        .map(GeneratorJson::of)
                                                        .toList())))),
                new Route("/health", Methods.READ, Audience.ANYBODY, (request, rest, trusted) -> health()),
                new Route(
                        "/metrics",
                        Methods.READ,
                        Audience.TRUSTED,
                        (request, rest, trusted) -> roster.ask(Roster.PATIENCE).thenApply(meters::scrape)),
                new Route(
                        "/",
                        Methods.READ,
                        Audience.ANYBODY,
                        (request, rest, trusted) -> admission.admit("/", 0, () -> page(request, trusted))),
                new Route("/cache", Methods.READ, Audience.ID_TAKERS, home),
                new Route("/db", Methods.READ, Audience.ID_TAKERS, home));
        ids.learnStores();
    }

    /** The future never fails. */
    CompletableFuture<Reply> answer(Request request) {
        long start = System.nanoTime();
        Route route = find(request);
        boolean trusted = tokens == null ? !open : tokens.allow(request.authorization());
        CompletableFuture<Reply> answer;
        try {
            answer = handle(route, request, trusted);
        } catch (RuntimeException e) {
            answer = CompletableFuture.failedFuture(e);
        }
        return answer.handle((given, thrown) -> {
            Reply reply = thrown == null
                    ? given
                    : failure(
                            thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown,
                            route,
                            request,
                            trusted);
            route.timer(reply.status()).record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
            return reply;
        });
    }

    private Route find(Request request) {
        for (Route route : routes) {
            if (route.matches(request)) {
                return route;
            }
        }
        return unknown;
    }

    private CompletableFuture<Reply> handle(Route route, Request request, boolean trusted) {
        if (!trusted && route.audience != Audience.ANYBODY && !(open && route.audience == Audience.ID_TAKERS)) {
            return refusal().now();
        }
        if (!route.methods.allow(request.method())) {
            return Reply.wrongMethod(route.methods.allowed).now();
        }
        if (request.method().equals(HttpMethod.OPTIONS)) {
            return new Reply(200, Reply.TEXT, "")
                    .with("Allow", route.methods.allowed)
                    .now();
        }
        return route.handler.answer(
                request, route.equals(unknown) ? "" : route.pathOf(request).substring(route.stem.length()), trusted);
    }

    private Reply refusal() {
        return tokens == null
                ? Reply.problem(
                        403,
                        "An open server gives only IDs and its health. For more, start it with --token-file too, and send a token.")
                : Reply.problem(401, "Send a token of the server's token file, as Authorization: Bearer TOKEN.")
                        .with("WWW-Authenticate", "Bearer realm=\"uid\"");
    }

    /** A browser asks its user for a password only after a 401, which an open server sends when the link to log in is followed. */
    private CompletableFuture<Reply> page(Request request, boolean trusted) {
        if (trusted) {
            return page.answer(request, stopping);
        }
        return open && (tokens == null || request.parameter("login").isEmpty())
                ? page.healthOnly(tokens != null, stopping)
                : StatusPage.refusal().now();
    }

    /** Only a 503 invites a retry. A generator's own words name its store, so they are for trusted callers alone. */
    private static Reply failure(Throwable thrown, Route route, Request request, boolean trusted) {
        if (thrown instanceof IllegalArgumentException) {
            return Reply.problem(400, thrown.getMessage());
        }
        if (thrown instanceof UidUnavailableException) {
            return Reply.problem(503, trusted ? thrown.getMessage() : "No ID can be issued just now. Try again.");
        }
        if (thrown instanceof UidException) {
            String words = trusted
                    ? String.valueOf(thrown.getMessage())
                    : "The generator cannot serve this call, and a retry will not help. If you asked for many IDs, ask for fewer. The same call with a token says why.";
            return route.methods == Methods.LEAF ? LeafRoutes.error(500, words, request) : Reply.problem(409, words);
        }
        LOG.error("A request failed", thrown);
        return Reply.problem(500, "The server failed; its log says how.");
    }

    private CompletableFuture<Reply> health() {
        return stopping
                ? Reply.problem(503, "The server is stopping.").now()
                : roster.ask(Roster.PROBE_PATIENCE)
                        .thenApply(all -> Roster.isHealthy(all)
                                ? Reply.json(200, Map.of("status", "UP"))
                                : Reply.problem(503, "A generator cannot issue IDs. The status page says which."));
    }

    void beginToStop() {
        stopping = true;
    }

    void close() {
        page.close();
    }

    boolean isStopping() {
        return stopping;
    }
}
