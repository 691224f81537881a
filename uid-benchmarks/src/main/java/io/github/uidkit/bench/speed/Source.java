package io.github.uidkit.bench.speed;

import java.util.function.LongSupplier;

/** A running generator, behind the one interface through which all are measured. */
record Source(LongSupplier ids, Runnable stop) implements AutoCloseable {
    Source(LongSupplier ids) {
        this(ids, () -> {});
    }

    @Override
    public void close() {
        stop.run();
    }
}
