package io.github.uidkit.spring.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.spring.unmapped.Row;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** An application in a JVM of its own, without any of the libraries that the starter can work with. */
@Timeout(120)
class BareApplicationTest {
    private static final Pattern ABSENT = Pattern.compile(
            "(?i)(h2|hsqldb|hikari|druid|tomcat|hibernate|spring-(data|orm|web|aspects)|jakarta\\.persistence|flyway|liquibase|mybatis|springdoc|swagger|shardingsphere|r2dbc|micrometer-(core|jakarta)"
                    + "|jackson-(databind|core)|spring-boot-(?!autoconfigure|\\d)).*");

    @EnableAutoConfiguration
    static class App {
        App(UidGenerator injected) {}

        public static void main(String[] arguments) {
            try (ConfigurableApplicationContext context = SpringApplication.run(App.class, arguments)) {
                System.out.println("data sources: " + context.getBeanNamesForType(DataSource.class).length);
                System.out.println("id: " + context.getBean(UidGenerator.class).getUID());
                System.out.println("annotations: " + Row.class.getDeclaredFields()[0].getAnnotations().length);
            }
        }
    }

    private static String run(String... arguments) {
        return Programs.run(command(arguments));
    }

    private static List<String> command(String... arguments) {
        List<String> command = Programs.java(App.class.getName(), arguments);
        command.set(
                command.indexOf("-cp") + 1,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(entry ->
                                !ABSENT.matcher(new File(entry).getName()).matches())
                        .collect(Collectors.joining(File.pathSeparator)));
        return command;
    }

    @Test
    @Tag("full")
    void redisOnlyApplicationStartsAndGrowsNoDataSource() {
        Address redis = Kind.REDIS.fresh();
        assertThat(run(
                        "--uid.store.url=" + redis.url(),
                        "--uid.store.user=" + redis.user(),
                        "--uid.store.password=" + redis.password()))
                .contains("data sources: 0", "annotations: 1")
                .containsPattern("id: \\d{15}");
    }

    @Test
    void trainingRunNeedsNoDatabase(@TempDir Path directory) {
        List<String> command = command("--uid.store.url=memory");
        command.add(1, "-Dspring.context.exit=onRefresh");
        command.add(1, "-XX:DumpLoadedClassList=" + directory.resolve("classes"));
        assertThat(Programs.run(command)).doesNotContain("id: ");
        assertThat(directory.resolve("classes")).content().contains("io/github/uidkit/internal/issue/Dispenser");
    }

    @Test
    void noStoreGivesAFailureAnalysis() {
        assertThatThrownBy(BareApplicationTest::run)
                .hasMessageContainingAll(
                        "APPLICATION FAILED TO START", "has no store", "spring.datasource.url", "uid.enabled=false")
                .hasMessageNotContaining("\tat ");
    }

    @Test
    @Tag("full")
    void fieldThatNoLibraryWouldFillStopsTheStart() {
        List<String> command = command("--uid.store.url=memory");
        command.set(command.indexOf(App.class.getName()), Row.class.getName());
        assertThatThrownBy(() -> Programs.run(command)).hasMessageContaining("Row.id is never filled");
    }
}
