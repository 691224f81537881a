package io.github.uidkit.bench.speed;

import io.github.uidkit.servers.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** JMH's figures. Subjects take turns, round by round, so that a noisy minute does not fall on one of them alone. */
final class Throughput {
    /** These make only some thousand calls a second, so the compiler takes longer to come to their code. */
    static final Set<Subject> COMMITTING = EnumSet.of(Subject.COUNTER, Subject.UPDATE, Subject.SERIAL);

    private record Case(Subject subject, int threads) {}

    private final Map<Case, List<Double>> millions = new HashMap<>();
    private final Map<Case, List<Double>> bytes = new HashMap<>();

    void round(Subject subject, int threads, boolean quick) throws RunnerException {
        TimeValue time = TimeValue.milliseconds(quick ? 50 : 1000);
        RunResult result = new Runner(new OptionsBuilder()
                        .include(CallBenchmark.class.getName())
                        .param("subject", subject.name())
                        .threads(threads)
                        .forks(1)
                        .jvmArgs(Jvm.options(Kind.POSTGRESQL.fresh()))
                        .warmupIterations(quick ? 0 : COMMITTING.contains(subject) ? 20 : 2)
                        .warmupTime(time)
                        .measurementIterations(quick ? 1 : COMMITTING.contains(subject) ? 5 : 2)
                        .measurementTime(time)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
        int perCall = subject == Subject.BULK ? Subject.BULK_SIZE : 1;
        Case key = new Case(subject, threads);
        millions.computeIfAbsent(key, unused -> new ArrayList<>())
                .add(result.getPrimaryResult().getScore() * perCall / 1e6);
        bytes.computeIfAbsent(key, unused -> new ArrayList<>())
                .add(Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                                .getScore()
                        / perCall);
    }

    /** Million IDs a second: the median round. NaN if it was not measured. */
    double rate(Subject subject, int threads) {
        return Jvm.median(millions.getOrDefault(new Case(subject, threads), List.of(Double.NaN)));
    }

    double bytesPerId(Subject subject) {
        return Jvm.median(bytes.getOrDefault(new Case(subject, 1), List.of(Double.NaN)));
    }
}
