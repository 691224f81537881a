package io.github.uidkit.server;

import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection, on its event loop. Requests are answered one at a time, which keeps them in order, and none is begun or
 * read while the client leaves an answer unread, which bounds what it can cost.
 */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A write or a close that fails ends the connection, which is all there is to do.
final class Conversation extends SimpleChannelInboundHandler<HttpObject> {
    /** The event that asks a connection to close once it owes nothing. */
    static final Object FINISH = new Object();

    /** Stands for the interim answer to {@code Expect: 100-continue}, which must wait its turn like any other. */
    private static final Turn GO_ON = new Turn(CompletableFuture::new, true);

    private final Routes routes;
    private final long idleNanos;
    private final Queue<Turn> turns = new ArrayDeque<>();
    private @Nullable Request reading;
    private long bodyBytes;

    /** A route is working on the answer that is next to be sent. */
    private boolean waiting;

    /** No further request will be answered, so whatever else the client sends is dropped. */
    private boolean deaf;

    /** The answer after which the connection closes has been written. */
    private boolean lastSent;

    /** The connection is to close as soon as it owes no answer. */
    private boolean finishing;

    /** Answers that are written, and that the socket has not yet taken. */
    private int unsent;

    /** An answer was sent since the last look for idleness, which spares each request a reading of the clock. */
    private boolean hasAnswered;

    private long activeNanos = System.nanoTime();
    private @Nullable Future<?> watch;

    private record Turn(Supplier<CompletableFuture<Reply>> answer, boolean keepAlive) {}

    /** If a refusal is given, the connection is sent that and serves no request. */
    Conversation(Routes routes, Duration idle, @Nullable Reply refusal) {
        this.routes = routes;
        idleNanos = idle.toNanos();
        if (refusal != null) {
            refuse(refusal);
        }
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        // Only a whole request or a sent answer counts as activity, so a trickle of bytes keeps nothing open.
        watch = context.executor()
                .scheduleWithFixedDelay(
                        () -> {
                            activeNanos = hasAnswered ? System.nanoTime() : activeNanos;
                            hasAnswered = false;
                            if (!waiting
                                    && System.nanoTime() - activeNanos
                                            > (lastSent && unsent == 0
                                                    ? Math.min(idleNanos, 1_000_000_000)
                                                    : idleNanos)) {
                                context.close();
                            }
                        },
                        1,
                        1,
                        TimeUnit.SECONDS);
        serve(context);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        turns.clear();
        if (watch != null) {
            watch.cancel(false);
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (deaf) {
            return;
        }
        if (part.decoderResult().isFailure()) {
            Throwable cause = part.decoderResult().cause();
            refuse(
                    cause instanceof TooLongHttpLineException
                            ? Reply.problem(
                                    414,
                                    "The request line is longer than " + Limits.LINE_BYTES
                                            + " bytes. Shorten it. To look up an ID, send just the one; `uid parse` picks IDs out of longer texts.")
                            : cause instanceof TooLongHttpHeaderException
                                    ? Reply.problem(
                                            431,
                                            "The headers are longer than " + Limits.HEADER_BYTES
                                                    + " bytes. Send fewer.")
                                    : Reply.problem(
                                            400,
                                            "This is not an HTTP/1.1 request. Check the client, and whether it should use TLS."));
            return;
        }
        long declared = 0;
        if (part instanceof HttpRequest head) {
            if (!Request.namesOneHost(head)) {
                refuse(
                        Reply.problem(
                                400,
                                "The request needs exactly one Host header. Check the client, or the proxy before this server."));
                return;
            }
            reading = Request.of(head);
            bodyBytes = 0;
            declared = HttpUtil.getContentLength(head, 0L);
            if (HttpUtil.is100ContinueExpected(head) && declared <= Limits.BODY_BYTES) {
                turns.add(GO_ON);
            }
        }
        bodyBytes += part instanceof HttpContent content ? content.content().readableBytes() : 0;
        Request request = reading;
        if (Math.max(declared, bodyBytes) > Limits.BODY_BYTES) {
            refuse(Reply.problem(
                    413,
                    "The body is longer than " + Limits.BODY_BYTES + " bytes. Send none: parameters go in the query."));
        } else if (part instanceof LastHttpContent && request != null) {
            turns.add(new Turn(() -> routes.answer(request), request.keepAlive()));
            deaf = !request.keepAlive();
            serve(context);
        }
    }

    private void refuse(Reply reply) {
        deaf = true;
        turns.add(new Turn(reply::now, false));
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        serve(context);
        context.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (context.channel().isWritable()) {
            context.executor().execute(() -> channelReadComplete(context));
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event.equals(FINISH) || event instanceof ChannelInputShutdownEvent) {
            finishing = true;
            channelReadComplete(context);
        }
    }

    private void serve(ChannelHandlerContext context) {
        while (!waiting && !lastSent && !turns.isEmpty() && context.channel().isWritable()) {
            Turn turn = turns.remove();
            if (turn.equals(GO_ON)) {
                context.write(new io.netty.handler.codec.http.DefaultFullHttpResponse(
                        io.netty.handler.codec.http.HttpVersion.HTTP_1_1,
                        io.netty.handler.codec.http.HttpResponseStatus.CONTINUE));
                continue;
            }
            CompletableFuture<Reply> answer = turn.answer.get();
            if (answer.isDone()) {
                send(context, turn, answer.join());
            } else {
                waiting = true;
                answer.thenAcceptAsync(
                        reply -> {
                            waiting = false;
                            send(context, turn, reply);
                            channelReadComplete(context);
                        },
                        context.executor());
            }
        }
        context.channel().config().setAutoRead(turns.isEmpty() || lastSent);
        closeIfDone(context);
    }

    private void send(ChannelHandlerContext context, Turn turn, Reply reply) {
        lastSent = !turn.keepAlive || (routes.isStopping() && turns.isEmpty());
        deaf |= lastSent;
        hasAnswered = true;
        unsent++;
        ChannelFuture written = context.write(reply.encode(!lastSent));
        written.addListener(done -> {
            unsent--;
            reply.afterSending().run();
            // After a refusal the client may still be sending, and a close now would cut off the answer.
            finishing |= lastSent && reply.status() < 400;
            if (lastSent
                    && unsent == 0
                    && context.channel() instanceof io.netty.channel.socket.DuplexChannel duplex
                    && !finishing) {
                duplex.shutdownOutput();
            }
            closeIfDone(context);
        });
        if (lastSent) {
            context.flush();
        }
    }

    private void closeIfDone(ChannelHandlerContext context) {
        if (finishing && !waiting && unsent == 0 && (turns.isEmpty() || lastSent)) {
            context.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException || cause instanceof io.netty.handler.codec.DecoderException)) {
            LoggerFactory.getLogger(Conversation.class).error("A connection failed", cause);
        }
        context.close();
    }
}
