package io.github.uidkit.generator.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.runtime.Context;
import io.github.uidkit.runtime.Running;
import io.github.uidkit.status.GeneratorStatus;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** The {@code uuid} type. It loads without java-uuid-generator, so that it can say the library is missing. */
public final class Uuids implements UuidGenerator, Running {
    private final Context context;
    private final Supplier<UUID> source;
    private final LongAdder issued = new LongAdder();
    private volatile boolean closed;

    public Uuids(Context context, int version) {
        this.context = context;
        try {
            source = UuidSources.forVersion(version, context.host());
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
    public GeneratorStatus status() {
        return context.status(
                closed ? Optional.ofNullable(context.closed().getMessage()) : Optional.empty(), issued.sum());
    }

    @Override
    public CompletableFuture<?> stop() {
        closed = true;
        return CompletableFuture.completedFuture(true);
    }
}
