package io.github.uidkit.server;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.decoder.Decoder;
import io.github.uidkit.decoder.Form;
import io.github.uidkit.decoder.Reading;
import io.github.uidkit.internal.text.Instants;
import io.github.uidkit.unstable.GeneratorInfo;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /v1/ids}. */
final class IdRoutes {
    static final String GAP_FREE =
            "This serial is gap-free, so its number must be taken in the transaction that saves the document, which HTTP cannot share. Use the library.";

    private static final AsciiString TYPE = AsciiString.cached("Uid-Type");
    private static final AsciiString STORE = AsciiString.cached("Uid-Store");
    private static final Set<String> PARAMETERS = Set.of("count", "format", "key", "at");

    /** What one ID takes while its reply is made: its text, and its place in the reply. */
    private static final int BYTES_PER_ID = 128;

    private final Uids uids;
    private final Admission admission;

    /** By each generator's name as the settings write it, and by its folded form, which every other spelling has too. */
    private final Map<String, Target> targets = new HashMap<>();

    /** What is the same for every request to one generator, worked out once. */
    private static final class Target {
        final String name;
        final boolean gapFree;
        private final AsciiString type;
        private volatile Map.@Nullable Entry<String, Map<CharSequence, CharSequence>> lastHeaders;

        Target(String name, GeneratorInfo generator) {
            this.name = name;
            gapFree = generator.gapFree();
            type = new AsciiString(generator.type().name().toLowerCase(Locale.ROOT));
        }

        /** A client needs the type to know whether it may fetch ahead, and the store so as never to mix two. */
        Map<CharSequence, CharSequence> headers(String store) {
            Map.Entry<String, Map<CharSequence, CharSequence>> last = lastHeaders;
            if (last == null || !last.getKey().equals(store)) {
                last = Map.entry(
                        store,
                        store.isEmpty() ? Map.of(TYPE, type) : Map.of(TYPE, type, STORE, new AsciiString(store)));
                lastHeaders = last;
            }
            return last.getValue();
        }
    }

    IdRoutes(Uids uids, Admission admission) {
        this.uids = uids;
        this.admission = admission;
        for (String name : uids.unstable().names()) {
            Target target = new Target(name, uids.unstable().describe(name));
            targets.put(name, target);
            targets.put(fold(name), target);
        }
    }

    /** Whether an ID follows the generator's name. */
    static boolean asksForParts(String rest) {
        int slash = rest.indexOf('/');
        return slash >= 0 && slash < rest.length() - 1;
    }

    /** Reads the identities of the running generators' stores now, so that their reserves can be served in an outage. */
    void learnStores() {
        CompletableFuture.allOf(uids.status().stream()
                        .map(status -> uids.unstable().storeIdentity(status.name()))
                        .toArray(CompletableFuture<?>[]::new))
                .handle((all, thrown) -> true) // After a failure, the first request for the name asks again.
                .join();
    }

    CompletableFuture<Reply> answer(Request request, String rest) {
        int slash = rest.indexOf('/');
        String name = Request.decode(slash < 0 ? rest : rest.substring(0, slash));
        Target target = targets.containsKey(name) ? targets.get(name) : targets.get(fold(name));
        if (target == null) {
            return Reply.problem(
                            404, "There is no generator \"" + name + "\". /v1/generators lists those that there are.")
                    .now();
        }
        for (String parameter : request.uri().parameters().keySet()) {
            if (!PARAMETERS.contains(parameter)) {
                throw new IllegalArgumentException(
                        "There is no parameter \"" + parameter + "\". Use count, format, key or at.");
            }
        }
        Form form = request.parameter("format").map(Form::named).orElse(Form.DECIMAL);
        UnaryOperator<String> writer = form.writer(uids, name);
        if (asksForParts(rest)) {
            return (request.method().equals(HttpMethod.GET)
                            ? parts(name, Request.decode(rest.substring(slash + 1)), form)
                            : Reply.wrongMethod("GET"))
                    .now();
        }
        if (target.gapFree) {
            throw new IllegalArgumentException(GAP_FREE);
        }
        int count = request.parameter("count").map(IdRoutes::count).orElse(1);
        String key = request.parameter("key").orElse("");
        Optional<Instant> at = request.parameter("at").map(IdRoutes::time);
        if (at.isPresent()
                && !Set.of(GeneratorType.CACHED, GeneratorType.SNOWFLAKE)
                        .contains(uids.unstable().type(name))) {
            throw new IllegalArgumentException(
                    "Only the IDs of cached and snowflake generators have a time. Leave out at.");
        }
        return admission.admit(
                target.name,
                count * BYTES_PER_ID,
                () -> (at.isPresent()
                                ? uids.unstable().nextAtAsync(name, at.get(), count, key)
                                : uids.nextAsync(name, count, key))
                        .thenCompose(decimal -> {
                            List<String> ids = form == Form.DECIMAL
                                    ? decimal
                                    : decimal.stream().map(writer).toList();
                            Reply reply = request.wantsJson(true)
                                    ? Reply.json(200, Map.of("ids", ids))
                                    : new Reply(200, Reply.TEXT, String.join("\n", ids) + "\n");
                            return uids.unstable()
                                    .storeIdentity(name)
                                    .thenApply(store -> reply.withOnly(target.headers(store)));
                        }));
    }

    private Reply parts(String name, String text, Form form) {
        Reading reading = new Decoder(uids).read(name, Decoder.trim(text), form);
        Map<String, Object> parts = new LinkedHashMap<>(reading.fields());
        parts.computeIfPresent("time", (field, time) -> time.toString());
        if (!reading.doubt().isEmpty()) {
            parts.put("warning", "It " + reading.doubt() + ".");
        }
        return Reply.json(200, parts);
    }

    /** Names match whatever their case, dashes or underscores. */
    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    private static int count(String text) {
        int count = text.length() <= 6 && !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9')
                ? Integer.parseInt(text)
                : 0;
        if (count < 1 || count > Limits.COUNT) {
            throw new IllegalArgumentException("count=" + text + " is out of bounds. Give 1 to " + Limits.COUNT + ".");
        }
        return count;
    }

    /** In a query, an offset's plus sign that was not escaped arrives as a space. */
    private static Instant time(String text) {
        try {
            return Instants.parse(text.replaceFirst("(?<=:\\d\\d|\\.\\d{1,9}) ", "+"));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "at=" + text
                            + " is not a time with an offset. Write 2019-05-01T09:30:00Z or 2019-05-01T09:30:00+08:00.",
                    e);
        }
    }
}
