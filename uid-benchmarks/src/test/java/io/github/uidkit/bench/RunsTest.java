package io.github.uidkit.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short versions of the runs. Of the benchmarks, only that they run is checked. */
@Tag("full")
class RunsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "client --seconds 0.2",
                "stress --mode sanity",
                "kills --count 1",
                "gap-free --seconds 0.2",
                "text --seconds 0.01 --ids 100",
                "commits --seconds 0.1",
                "statements --seconds 0.1",
                "sql-speed --thousands 5 --rounds 1",
                "sql-fill --rows 150000",
                "start --rounds 1 --rows 10"
            })
    void runFindsNothingWrong(String command) {
        assertThat(Main.run(command.split(" ")))
                .as("the exit status of bin/bench %s, whose output is in target/surefire-reports", command)
                .isZero();
    }

    @Test
    void benchmarksRunAndDrawTheChart(@TempDir Path directory) {
        Path chart = directory.resolve("speed.svg");
        assertThat(Main.run("speed", "--quick", "--chart", chart.toString())).isZero();
        assertThat(chart).content().contains("<svg", "UidKit", "Baidu");
    }
}
