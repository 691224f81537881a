package io.github.uidkit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.uidkit.layout.Layout;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Programs;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times {@code bin/uid parse} beside a program that only decodes and prints. Each is a whole process, and they take turns. */
@Command(name = "parse", description = "Times uid parse on a long list of IDs (under a minute).")
public final class ParseRun implements Callable<Integer> {
    @Option(names = "--lines", description = "A million by default.")
    int lines = 1_000_000;

    @Option(names = "--rounds", description = "Rounds of which the median counts; 5 by default.")
    int rounds = 5;

    @Override
    public Integer call() throws IOException {
        Path list = Files.createTempFile("ids", ".txt");
        try {
            long now = Layout.TWITTER.firstIdAt(Instant.now());
            Files.write(
                    list,
                    new SplittableRandom(1)
                            .longs(lines, now / 2, now)
                            .mapToObj(Long::toString)
                            .toList());
            List<String> byHand = Programs.java(ByHand.class.getName());
            byHand.remove("-XX:TieredStopAtLevel=1");
            byHand.addAll(1, List.of("-Xmn16m", "-XX:FreqInlineSize=120"));
            List<String> parse = List.of("bin/uid", "parse", "--set", "uid.layout=twitter", "--set", "uid.zone=UTC");
            // This builds the command, if it is outdated.
            millis(parse, list);
            List<Double> baseline = new ArrayList<>();
            List<Double> ours = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                baseline.add(millis(byHand, list));
                ours.add(millis(parse, list));
            }
            Table table = new Table(Table.text(lines) + " lines", "Milliseconds", "Times as long");
            table.row("Decoding and printing by hand", Jvm.median(baseline), 1.0);
            table.row("`uid parse`", Jvm.median(ours), Jvm.median(ours) / Jvm.median(baseline));
            return 0;
        } finally {
            Files.delete(list);
        }
    }

    private static double millis(List<String> command, Path input) throws IOException {
        long began = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectInput(input.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(command + " failed.");
        }
        return (System.nanoTime() - began) / 1e6;
    }

    /** The baseline: the same columns, from an input that is known to hold one ID a line. */
    static final class ByHand {
        private ByHand() {}

        public static void main(String[] none) throws IOException {
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8), 1 << 16);
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                UidParts parts = Layout.TWITTER.decode(Long.parseLong(line));
                String time = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        parts.time().atZone(ZoneOffset.UTC));
                out.write(line + "  " + time + "  " + parts.worker() + "  " + parts.sequence() + "\n");
            }
            out.flush();
        }
    }
}
