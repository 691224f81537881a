package io.github.uidkit.quarkus;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the packaged application in a JVM of its own. */
@Tag("full")
class QuarkusTest {
    private final Address database = Kind.POSTGRESQL.fresh();

    /** Returns what the application printed. */
    private String run(Map<String, String> variables) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dquarkus.datasource.jdbc.url=" + database.url(),
                        "-Dquarkus.datasource.username=" + database.user(),
                        "-Dquarkus.datasource.password=" + database.password(),
                        "-jar",
                        "target/quarkus-app/quarkus-run.jar")
                .redirectErrorStream(true);
        builder.environment().putAll(variables);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void panacheEntityGetsAKeyASerialAndAGapFreeNumber() throws Exception {
        run(Map.of());

        assertThat(database.sql("SELECT orderNo || ' ' || invoiceNo FROM Invoice WHERE id > 2^53 ORDER BY id"))
                .containsExactly("ORD001 INV001", "ORD003 INV002", "ORD004 INV003");
    }

    @Test
    void nothingIsLeakedFromThePool() throws Exception {
        assertThat(run(Map.of())).doesNotContainIgnoringCase("leak");
    }

    @Test
    void variablesAreSettingsUnlessTheyAreAnotherProgramsOwn() throws Exception {
        run(Map.of(
                "UID_TYPE", "segment",
                "UID_START", "500",
                "UID_MAX_ID", "999",
                "UID_GENERATORS_ORDER_NO_PATTERN", "V{0+}",
                "UID_SERVICE_HOST", "127.0.0.1"));

        assertThat(database.sql("SELECT id || orderNo FROM Invoice ORDER BY id"))
                .startsWith("500V1");
    }

    @Test
    void fullPoolHoldsUpNoNumber() throws Exception {
        run(Map.of("QUARKUS_DATASOURCE_JDBC_MAX_SIZE", "1"));

        assertThat(database.sql("SELECT invoiceNo FROM Invoice")).hasSize(3);
    }
}
