package io.github.uidkit.bench.speed;

import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One call after another, on a generator that all threads share. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class CallBenchmark {
    @Param
    public Subject subject;

    private Source source;
    /** What one thread calls. */
    @State(Scope.Thread)
    public static class Caller {
        private LongSupplier ids;

        @Setup
        public void open(CallBenchmark shared) {
            ids = shared.source.ids();
        }
    }

    @Setup
    public void open() {
        source = subject.open(Jvm.store());
    }

    @TearDown
    public void close() {
        source.close();
    }

    @Benchmark
    public long call(Caller caller) {
        return caller.ids.getAsLong();
    }
}
