package io.github.uidkit.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An answer. No cache may keep one, since a cached ID is a duplicate.
 *
 * @param afterSending runs once the answer has left, or never will
 */
record Reply(
        int status,
        AsciiString type,
        CharSequence body,
        Map<CharSequence, CharSequence> headers,
        Runnable afterSending) {
    static final AsciiString TEXT = AsciiString.cached("text/plain;charset=UTF-8");
    static final AsciiString JSON = AsciiString.cached("application/json");
    private static final AsciiString PROBLEM = AsciiString.cached("application/problem+json");
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    /** No header holds a caller's text, so none needs checking for line breaks. */
    private static final HttpHeadersFactory UNCHECKED =
            DefaultHttpHeadersFactory.headersFactory().withValidation(false);

    private record Problem(
            String type, String title, int status, @Nullable String detail) {}

    Reply(int status, AsciiString type, CharSequence body) {
        this(status, type, body, Map.of(), () -> {});
    }

    static Reply json(int status, Object value) {
        return new Reply(status, JSON, GSON.toJson(value));
    }

    /** An error, as RFC 9457 has it. */
    static Reply problem(int status, @Nullable String detail) {
        Reply reply = new Reply(
                status,
                PROBLEM,
                GSON.toJson(new Problem(
                        "about:blank", HttpResponseStatus.valueOf(status).reasonPhrase(), status, detail)));
        return status == 503 ? reply.with("Retry-After", "1") : reply;
    }

    static Reply wrongMethod(String allowed) {
        return problem(405, "Use one of: " + allowed + ".").with("Allow", allowed);
    }

    /** The same reply with these headers in place of its own. */
    Reply withOnly(Map<CharSequence, CharSequence> others) {
        return new Reply(status, type, body, others, afterSending);
    }

    Reply with(String header, String value) {
        Map<CharSequence, CharSequence> more = new HashMap<>(headers);
        more.put(header, value);
        return new Reply(status, type, body, more, afterSending);
    }

    Reply then(Runnable action) {
        return new Reply(status, type, body, headers, action);
    }

    CompletableFuture<Reply> now() {
        return CompletableFuture.completedFuture(this);
    }

    FullHttpResponse encode(boolean keepAlive) {
        byte[] bytes = body.toString().getBytes(UTF_8);
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(status),
                // Netty copies a short body into the buffer of the headers, so a pooled one of its own would be wasted.
                Unpooled.wrappedBuffer(bytes),
                UNCHECKED,
                UNCHECKED);
        HttpHeaders all = response.headers()
                .add(HttpHeaderNames.CONTENT_TYPE, type)
                .addInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
                .add(HttpHeaderNames.DATE, Stamp.now())
                .add(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .add(HttpHeaderNames.CONNECTION, keepAlive ? HttpHeaderValues.KEEP_ALIVE : HttpHeaderValues.CLOSE);
        headers.forEach(all::add);
        return response;
    }

    /** The value of {@code Date}, which is written anew once a second. */
    private record Stamp(long second, AsciiString text) {
        private static volatile Stamp latest = new Stamp(0, AsciiString.EMPTY_STRING);

        @SuppressWarnings("JavaUtilDate") // Netty's formatter takes nothing else.
        static AsciiString now() {
            long second = System.currentTimeMillis() / 1000;
            Stamp known = latest;
            if (known.second != second) {
                known = new Stamp(
                        second,
                        new AsciiString(
                                io.netty.handler.codec.DateFormatter.format(new java.util.Date(second * 1000))));
                latest = known;
            }
            return known.text;
        }
    }
}
