package io.github.uidkit.server;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Optional;

/** What the routes need of a request, which is all that is kept while it waits its turn. */
record Request(HttpMethod method, QueryStringDecoder uri, String authorization, boolean wantsJson, boolean keepAlive) {
    static Request of(io.netty.handler.codec.http.HttpRequest head) {
        return new Request(
                head.method(),
                new QueryStringDecoder(head.uri()),
                head.headers().get(HttpHeaderNames.AUTHORIZATION, ""),
                head.headers().get(HttpHeaderNames.ACCEPT, "").contains("application/json"),
                HttpUtil.isKeepAlive(head));
    }

    Optional<String> parameter(String name) {
        List<String> values = uri.parameters().getOrDefault(name, List.of());
        if (values.size() > 1) {
            throw new IllegalArgumentException(name + " is given twice. Give it once.");
        }
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    /** A part of a path as text. There, unlike in a query, a plus is a plus. */
    static String decode(String part) {
        return QueryStringDecoder.decodeComponent(part.replace("+", "%2B"));
    }
}
