package io.github.uidkit.bench.speed;

import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A running generator, behind the one interface through which all are measured. Each thread asks for {@link #ids()} once. */
record Source(Supplier<LongSupplier> perThread, Runnable stop) implements AutoCloseable {
    Source(LongSupplier ids, Runnable stop) {
        this(() -> ids, stop);
    }

    Source(LongSupplier ids) {
        this(ids, () -> {});
    }

    LongSupplier ids() {
        return perThread.get();
    }

    @Override
    public void close() {
        stop.run();
    }
}
