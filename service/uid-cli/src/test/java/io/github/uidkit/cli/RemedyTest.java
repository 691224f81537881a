package io.github.uidkit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A command that a message tells someone to run acts on the store that the message is about, or does not run. */
class RemedyTest {
    @TempDir
    Path directory;

    private Address storeWithADamagedRecord() {
        Address store = Kind.H2.fresh();
        Uids.from(store.settings()).close();
        store.sql("MERGE INTO uid_record VALUES ('default#recovery:0', 'edited')");
        return store;
    }

    private static String remedyIn(String message) {
        assertThat(message).contains("damaged. Run `uid recover");
        return message.replaceFirst("(?s).*?damaged. Run `uid (recover[^`]*)`.*", "$1");
    }

    /** Runs in a process with a home folder of its own, where an embedded store has been used. */
    private Run inAShell(String words) throws Exception {
        Uids.builder().storeUrl("embedded:" + directory.resolve(".uid")).build().close();
        List<String> command = Programs.java(Main.class.getName(), words.split(" "));
        command.add(1, "-Duser.home=" + directory);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), "", output);
    }

    @Test
    void applicationsRemedyAsksForItsSettings() throws Exception {
        Address store = storeWithADamagedRecord();
        String message =
                catchThrowable(() -> Uids.from(store.settings()).close()).getMessage();
        assertThat(inAShell(remedyIn(message)).refusal()).contains("in place of YOUR_SETTINGS_FILE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "next"})
    void commandsRemedyRunsAsPrinted(String command) {
        Path config = Run.file(directory, storeWithADamagedRecord().settings());
        Run failed = Run.uid(command, "--config", config);
        String remedy = remedyIn(failed.out() + failed.errors());
        assertThat(remedy).endsWith("--config " + config);
        Run.uid((Object[]) remedy.split(" ")).result();
        assertThat(Run.uid("next", "--config", config).result()).matches("\\d+");
    }

    @ParameterizedTest
    @CsvSource({
        "application.properties, spring.datasource.url=memory, SPRING_DATASOURCE_URL",
        "uid.properties, uid.store.url=${IDS:memory}, IDS"
    })
    void remedyNamesTheStoreThatAVariableChose(String file, String line, String variable) throws IOException {
        Address store = storeWithADamagedRecord();
        String login = file.startsWith("uid")
                ? "uid.store.user=%s%nuid.store.password=%s"
                : "spring.datasource.username=%s%nspring.datasource.password=%s";
        Path config = Files.writeString(
                directory.resolve(file), line + "\n" + login.formatted(store.user(), store.password()));
        Run failed = Run.withVariables(Map.of(variable, store.url()), "next", "--config", config);
        String remedy = remedyIn(failed.errors());
        assertThat(remedy).contains("--set uid.store.url=" + store.url());
        assertThat(Run.uid((Object[]) remedy.split(" ")).result()).contains("Recovered");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prod", "prod,eu", "dev,eu"})
    void remedyRunsThoughTheVariableHadAProfileThatNoFileHas(String active) throws IOException {
        Address store = storeWithADamagedRecord();
        String login = "spring.datasource.username=%s%nspring.datasource.password=%s%n"
                .formatted(store.user(), store.password());
        boolean dev = active.contains("dev");
        Path config = Files.writeString(
                directory.resolve("application.properties"),
                login + "spring.datasource.url=" + (dev ? "memory" : store.url()));
        Files.writeString(
                directory.resolve("application-dev.properties"),
                "spring.datasource.url=" + (dev ? store.url() : "memory"));
        Run failed = Run.withVariables(Map.of("SPRING_PROFILES_ACTIVE", active), "next", "--config", config);
        assertThat(Run.uid((Object[]) remedyIn(failed.errors()).split(" ")).result())
                .contains("Recovered", store.url());
    }

    @Test
    void remedyNamesAllThatVariablesChoseThoughOneHasNoDefault() {
        Properties settings = storeWithADamagedRecord().settings("zone=${ZONE}", "timeout=${PATIENCE:5s}");
        Run failed = Run.withVariables(
                Map.of("ZONE", "UTC", "PATIENCE", "7s"), "next", "--config", Run.file(directory, settings));
        assertThat(remedyIn(failed.errors())).contains("--set uid.timeout=7s");
    }

    @ParameterizedTest
    @CsvSource({
        "uid.properties, uid.store.url=URL|uid.store.user=USER|uid.store.password=${DB_PASSWORD}",
        "uid.properties, uid.store.url=${DB}|uid.store.user=USER|uid.store.password=PASSWORD",
        "uid.properties, uid.store.url=${DB};LOCK_TIMEOUT=5000|uid.store.user=USER|uid.store.password=PASSWORD",
        "application.properties, spring.datasource.url=${DB}|spring.datasource.username=USER|spring.datasource.password=${DB_PASSWORD}"
    })
    void remedyRunsAsPrintedInTheShellThatHasTheVariables(String file, String lines) throws IOException {
        Address store = storeWithADamagedRecord();
        Path config = Files.writeString(
                directory.resolve(file),
                lines.replace("|", "\n")
                        .replace("=URL", "=" + store.url())
                        .replace("=USER", "=" + store.user())
                        .replace("=PASSWORD", "=" + store.password()));
        Map<String, String> variables = Map.of("DB", store.url(), "DB_PASSWORD", store.password());
        String remedy = remedyIn(
                Run.withVariables(variables, "next", "--config", config).errors());
        assertThat(remedy).doesNotContain("password");
        Run.withVariables(variables, (Object[]) remedy.replace("'", "").split(" "))
                .result();
        assertThat(Run.withVariables(variables, "next", "--config", config).result())
                .matches("\\d+");
    }

    @Test
    void valueThatWasLeftToTheReaderIsAskedFor() {
        assertThat(Run.uid("recover", "--set", "uid.store.url=YOUR_VALUE").refusal())
                .contains("uid.store.url", "in place of YOUR_VALUE");
    }

    @Test
    void remedyRepeatsEachSettingButASecret() {
        Address store = storeWithADamagedRecord();
        List<Object> words = new ArrayList<>(List.of("next"));
        store.settings("secret=" + "5".repeat(32))
                .forEach((key, value) -> words.addAll(List.of("--set", key + "=" + value)));
        assertThat(remedyIn(Run.uid(words.toArray()).errors()))
                .contains("--set uid.store.user=" + store.user(), "uid.store.url=", "--set uid.secret=YOUR_VALUE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"recover --name default", "advance --to 5 --set uid.type=counter", "workers --free-ahead"})
    void commandThatRepairsHasNoDefaultStore(String words) throws Exception {
        assertThat(inAShell(words).refusal()).contains("has no store", "--config");
    }

    @Test
    void everyCommandInAMessageCarriesTheSettings() throws IOException {
        Pattern bare = Pattern.compile(
                "\"[^\"\\n]*`uid (recover|advance|workers|check|names|plan|sql|next)\\b(?:(?!_SETTINGS_FILE)[^`\\n])*`");
        for (String module : List.of("uid-core", "uid-worker-assigner")) {
            try (Stream<Path> files = Files.walk(Path.of("../..", module, "src/main/java"))) {
                assertThat(files.filter(file -> file.toString().endsWith(".java")
                                        && !file.getParent().endsWith("move"))
                                .flatMap(file ->
                                        bare.matcher(Programs.read(file)).results())
                                .map(MatchResult::group))
                        .isEmpty();
            }
        }
    }

    @Test
    void variableOverridesTheFile() {
        Path config = Run.file(directory, new Address("memory", "", "").settings("type=counter", "start=5"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), out, new ByteArrayOutputStream(), Map.of("UID_START", "70", "UID", "0"));
        Main.run(terminal, "next", "--config", config.toString());
        assertThat(out).hasToString("70\n");
    }

    @Test
    void serverTakesItsStoreFromAVariable() throws Exception {
        List<String> command = Programs.java(Main.class.getName(), "serve", "--port", "0");
        command.add(1, "-Duser.home=" + directory);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("UID_STORE_URL", "embedded:" + directory.resolve("given"));
        Process server = builder.start();
        try {
            assertThat(server.inputReader().readLine()).startsWith("Serving on");
            assertThat(directory.resolve("given")).isNotEmptyDirectory();
        } finally {
            server.destroyForcibly().waitFor();
        }
    }
}
