package io.github.uidkit.bench.stress;

import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs jcstress, in a directory of its own because it writes its reports where it stands. */
@Command(name = "stress", description = "Runs jcstress on the ring, per-thread ranges and snowflake (about 3 minutes).")
public final class StressRun implements Callable<Integer> {
    @Option(names = "--mode", description = "jcstress's mode: sanity, quick (the default), default, tough or stress.")
    String mode = "quick";

    @Override
    public Integer call() throws IOException {
        Path directory = Files.createTempDirectory("uid-stress-");
        List<String> command = Programs.java("org.openjdk.jcstress.Main", "-m", mode, "-sc", "false", "-c", "2");
        command.removeIf(option -> option.startsWith("-XX:"));
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        process.getInputStream().transferTo(System.out);
        int exit = process.onExit().join().exitValue();
        if (exit == 0) {
            Programs.delete(directory);
        }
        return exit;
    }
}
