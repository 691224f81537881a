package io.github.uidkit.internal.uuid;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.internal.issue.AbstractGenerator;
import io.github.uidkit.internal.issue.Call;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.status.GeneratorStatus;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** The {@code uuid} type. It loads without java-uuid-generator, so that it can say the library is missing. */
public final class LibraryUuidGenerator extends AbstractGenerator implements UuidGenerator {
    private final int version;
    private volatile Supplier<UUID> source;
    private final LongAdder issued = new LongAdder();

    public LibraryUuidGenerator(Context context, int version) {
        super(context);
        this.version = version;
        try {
            source = UuidSources.forVersion(version, context.platform());
        } catch (NoClassDefFoundError e) {
            throw new UidSettingsException(
                    context.name().setting("type")
                            + "=uuid needs com.fasterxml.uuid:java-uuid-generator:5.2.0. Add it to your dependencies.",
                    e);
        }
    }

    /** Versions 1 and 6 keep a random node, and version 7 keeps random bits, which every copy would share. */
    @Override
    public void resume() {
        source = UuidSources.forVersion(version, context.platform());
    }

    @Override
    public UUID next() {
        if (isStopped()) {
            throw context.startup().whyStopped();
        }
        issued.increment();
        return source.get();
    }

    @Override
    public CompletableFuture<UUID> nextAsync() {
        return CompletableFuture.supplyAsync(this::next, Runnable::run);
    }

    @Override
    public List<Task> tasks() {
        return List.of();
    }

    @Override
    public void start() {
        context.startup().succeed();
    }

    @Override
    protected void begin(Call call) {
        call.spell(place -> next().toString());
        call.add(0, call.missing(), 1);
    }

    @Override
    public GeneratorStatus status() {
        return context.health().status(stopMessage(), issued.sum(), OptionalLong.empty());
    }
}
