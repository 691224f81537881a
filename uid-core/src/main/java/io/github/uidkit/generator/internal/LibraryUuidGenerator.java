package io.github.uidkit.generator.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.lifecycle.Bulk;
import io.github.uidkit.lifecycle.Context;
import io.github.uidkit.lifecycle.Running;
import io.github.uidkit.platform.Futures;
import io.github.uidkit.status.GeneratorStatus;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The {@code uuid} type. It loads without java-uuid-generator, so that it can say the library is missing. */
public final class LibraryUuidGenerator implements UuidGenerator, Running {
    private final Context context;
    private final Supplier<UUID> source;
    private final LongAdder issued = new LongAdder();
    private volatile boolean closed;

    public LibraryUuidGenerator(Context context, int version) {
        this.context = context;
        try {
            source = UuidSources.forVersion(version, context.platform());
        } catch (NoClassDefFoundError e) {
            throw new UidSettingsException(
                    context.name().key("type")
                            + "=uuid needs com.fasterxml.uuid:java-uuid-generator:5.2.0. Add it to your dependencies.",
                    e);
        }
    }

    @Override
    public UUID next() {
        if (closed) {
            throw context.closed();
        }
        issued.increment();
        return source.get();
    }

    @Override
    public CompletableFuture<?> start() {
        return Futures.done();
    }

    @Override
    public CompletableFuture<List<String>> nextTexts(int count, String key) {
        Bulk.check(count);
        return Futures.attempt(() -> CompletableFuture.completedFuture(
                Stream.generate(this::next).limit(count).map(UUID::toString).toList()));
    }

    @Override
    public CompletableFuture<String> recover(long largestId) {
        return CompletableFuture.completedFuture("UUIDs come from no store, so there is nothing to recover.");
    }

    @Override
    public GeneratorStatus status() {
        return context.health()
                .status(
                        closed ? Optional.ofNullable(context.closed().getMessage()) : Optional.empty(),
                        issued.sum(),
                        OptionalLong.empty());
    }

    @Override
    public CompletableFuture<?> stop() {
        closed = true;
        return CompletableFuture.completedFuture(true);
    }
}
