package io.github.uidkit.server;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.layout.UidFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The routes under {@code /v1/ids}. */
record IdRoutes(Uids uids, Admission admission) {
    private static final Set<String> PARAMETERS = Set.of("count", "format", "key");

    /** What one ID takes while its reply is made: its text, and its place in the reply. */
    private static final int BYTES_PER_ID = 128;

    CompletableFuture<Reply> answer(Request request, String rest, Descriptions descriptions) {
        int slash = rest.indexOf('/');
        String name = Request.decode(slash < 0 ? rest : rest.substring(0, slash));
        GeneratorType type;
        try {
            type = uids.type(name);
        } catch (UidSettingsException unknown) {
            return Reply.problem(
                            404, "There is no generator \"" + name + "\". /v1/generators lists those that there are.")
                    .now();
        }
        for (String parameter : request.uri().parameters().keySet()) {
            if (!PARAMETERS.contains(parameter)) {
                throw new IllegalArgumentException(
                        "There is no parameter \"" + parameter + "\". Use count, format or key.");
            }
        }
        UidFormat format =
                request.parameter("format").map(text -> format(text, type)).orElse(UidFormat.DECIMAL);
        if (slash >= 0 && slash < rest.length() - 1) {
            return Reply.json(200, descriptions.parts(name, Request.decode(rest.substring(slash + 1)), format))
                    .now();
        }
        int count = request.parameter("count").map(IdRoutes::count).orElse(1);
        String key = request.parameter("key").orElse("");
        return admission.admit(
                queue(name),
                count * BYTES_PER_ID,
                () -> uids.nextAsync(name, count, key).thenApply(decimal -> {
                    List<String> ids = format == UidFormat.DECIMAL
                            ? decimal
                            : decimal.stream()
                                    .map(id -> format.format(Long.parseLong(id)))
                                    .toList();
                    return request.wantsJson()
                            ? Reply.json(200, Map.of("ids", ids))
                            : new Reply(200, Reply.TEXT, String.join("\n", ids) + "\n");
                }));
    }

    /** All spellings of a name share one queue. */
    private static String queue(String name) {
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

    private static UidFormat format(String text, GeneratorType type) {
        UidFormat format = Stream.of(UidFormat.values())
                .filter(each -> each.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no format \"" + text + "\". Use decimal, base32 or base62."));
        if (format != UidFormat.DECIMAL && (type == GeneratorType.SERIAL || type == GeneratorType.UUID)) {
            throw new IllegalArgumentException(
                    "format is for 64-bit IDs, and this generator's are text already. Leave it out.");
        }
        return format;
    }
}
