package io.github.uidkit.server;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidException;
import io.github.uidkit.micrometer.UidMeters;
import io.github.uidkit.status.GeneratorStatus;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the route of a request, checks its token, and turns a failure into an answer. Nothing here waits for a store. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    private final Uids uids;
    private final @Nullable Tokens tokens;
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final LeafRoutes leaf;
    private final List<Route> routes;
    private final Route unknown = new Route(
            "other",
            true,
            (request, rest) -> Reply.problem(404, "There is no such route. IDs are at /v1/ids/NAME.")
                    .now());
    private final Set<String> leafMeters = new HashSet<>();
    private Map<String, GeneratorStatus> leafStatus = Map.of();
    private volatile boolean stopping;

    /** A path that ends in a star stands for all that begin so; the handler is given the rest. */
    private final class Route {
        final String path;
        final boolean takesPost;
        final BiFunction<Request, String, CompletableFuture<Reply>> handler;
        final Map<Integer, Timer> timers = new ConcurrentHashMap<>();

        Route(String path, boolean takesPost, BiFunction<Request, String, CompletableFuture<Reply>> handler) {
            this.path = path;
            this.takesPost = takesPost;
            this.handler = handler;
        }

        boolean matches(String given) {
            return path.endsWith("*") ? given.regionMatches(0, path, 0, path.length() - 1) : path.equals(given);
        }

        Timer timer(int status) {
            return timers.computeIfAbsent(
                    status,
                    unused -> Timer.builder("uid.http.requests")
                            .description("Requests answered")
                            .tags("route", path, "status", Integer.toString(status))
                            .register(registry));
        }
    }

    Routes(Uids uids, ServerOptions options, Limits limits) {
        this.uids = uids;
        tokens = options.tokenFile() == null ? null : new Tokens(options.tokenFile());
        Admission admission = new Admission(limits);
        IdRoutes ids = new IdRoutes(uids, admission);
        leaf = new LeafRoutes(uids, options.leafTable(), admission);
        Descriptions descriptions = new Descriptions(uids, leaf::status);
        BiFunction<Request, String, CompletableFuture<Reply>> home = (request, rest) ->
                new Reply(302, Reply.TEXT, "").with("Location", "./").now();
        routes = List.of(
                new Route("/v1/ids/*", true, (request, rest) -> ids.answer(request, rest, descriptions)),
                new Route("/api/segment/get/*", true, leaf::segment),
                new Route("/api/snowflake/get/*", true, leaf::snowflake),
                new Route(
                        "/decodeSnowflakeId",
                        true,
                        (request, rest) -> leaf.decode(request).now()),
                new Route(
                        "/v1/generators",
                        false,
                        (request, rest) -> Reply.json(200, Map.of("generators", descriptions.generators()))
                                .now()),
                new Route("/health", false, (request, rest) -> health().now()),
                new Route("/metrics", false, (request, rest) -> metrics().now()),
                new Route(
                        "/",
                        false,
                        (request, rest) -> new StatusPage(uids, descriptions)
                                .answer(request)
                                .now()),
                new Route("/cache", false, home),
                new Route("/db", false, home));
        uids.names().forEach(name -> UidMeters.bind(registry, name, uids.type(name), () -> uids.status(name)));
    }

    /** The future never fails. */
    CompletableFuture<Reply> answer(Request request) {
        long start = System.nanoTime();
        Route route = find(request.uri().rawPath());
        CompletableFuture<Reply> answer;
        try {
            answer = handle(route, request);
        } catch (RuntimeException e) {
            answer = CompletableFuture.failedFuture(e);
        }
        return answer.handle((given, thrown) -> {
            Reply reply = thrown == null
                    ? given
                    : failure(thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown);
            route.timer(reply.status()).record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
            return reply;
        });
    }

    private Route find(String path) {
        for (Route route : routes) {
            if (route.matches(path)) {
                return route;
            }
        }
        return unknown;
    }

    private CompletableFuture<Reply> handle(Route route, Request request) {
        if (tokens != null && !route.path.equals("/health") && !tokens.allow(request.authorization())) {
            return Reply.problem(401, "Send a token of the server's token file, as Authorization: Bearer TOKEN.")
                    .with("WWW-Authenticate", (route.path.equals("/") ? "Basic" : "Bearer") + " realm=\"uid\"")
                    .now();
        }
        if (!request.method().equals(HttpMethod.GET)
                && !request.method().equals(route.takesPost ? HttpMethod.POST : HttpMethod.HEAD)) {
            String allowed = route.takesPost ? "GET, POST" : "GET, HEAD";
            return Reply.problem(405, "Use one of: " + allowed + ".")
                    .with("Allow", allowed)
                    .now();
        }
        return route.handler.apply(
                request, route.path.endsWith("*") ? request.uri().rawPath().substring(route.path.length() - 1) : "");
    }

    private static Reply failure(Throwable thrown) {
        if (thrown instanceof IllegalArgumentException || thrown instanceof UidException) {
            return Reply.problem(thrown instanceof UidException ? 503 : 400, thrown.getMessage());
        }
        LOG.error("A request failed", thrown);
        return Reply.problem(503, "The server failed; its log says how.");
    }

    private Reply health() {
        boolean up = !stopping && uids.status().stream().allMatch(GeneratorStatus::canIssue);
        return up
                ? Reply.json(200, Map.of("status", "UP"))
                : Reply.problem(
                        503,
                        stopping ? "The server is stopping." : "A generator cannot issue IDs. See /v1/generators.");
    }

    private synchronized Reply metrics() {
        leafStatus = leaf.status().stream().collect(Collectors.toMap(GeneratorStatus::name, status -> status));
        leafStatus.keySet().stream()
                .filter(leafMeters::add)
                .forEach(tag -> UidMeters.bind(
                        registry,
                        "leaf:" + tag,
                        GeneratorType.SEGMENT,
                        () -> Optional.ofNullable(leafStatus.get(tag))));
        return new Reply(200, AsciiString.cached("text/plain; version=0.0.4; charset=utf-8"), registry.scrape());
    }

    void beginToStop() {
        stopping = true;
    }

    boolean isStopping() {
        return stopping;
    }
}
