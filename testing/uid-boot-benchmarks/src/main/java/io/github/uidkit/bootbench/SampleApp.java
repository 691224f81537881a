package io.github.uidkit.bootbench;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A web application on JPA, with any number of entities and a database of its own. It is compiled for the run. With the starter
 * its keys have {@code @Uid}. Without, they have {@code @GeneratedValue}, and none of UidKit's jars is on its class path.
 */
record SampleApp(Address database, String classPath) {
    private static final String MAIN = """
            package sample;
            @org.springframework.boot.autoconfigure.SpringBootApplication
            public class App {
                public static void main(String[] arguments) {
                    long began = System.nanoTime();
                    var context = org.springframework.boot.SpringApplication.run(App.class, arguments);
                    long took = System.nanoTime() - began;
                    context.close();
                    System.out.println(took / 1e6);
                }
            }
            """;
    private static final String ENTITY = """
            @jakarta.persistence.Entity
            class Thing%d {
                @jakarta.persistence.Id @%s Long id;
                String name;
            }
            """;

    /** Compiles it into a directory, and starts it once to make its tables. */
    static SampleApp build(Path directory, Address database, int entities, boolean starter) throws IOException {
        StringBuilder source = new StringBuilder(MAIN);
        for (int i = 0; i < entities; i++) {
            source.append(ENTITY.formatted(
                    i, starter ? "io.github.uidkit.spring.Uid" : "jakarta.persistence.GeneratedValue"));
        }
        Path file = Files.writeString(Files.createDirectories(directory).resolve("App.java"), source);
        String unused =
                ".*(bench|uid-test-servers|picocli|mybatis" + (starter ? "" : "|uid-|disruptor|crac|java-uuid") + ").*";
        String libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry ->
                        entry.endsWith(".jar") && !new File(entry).getName().matches(unused))
                .collect(Collectors.joining(File.pathSeparator));
        String[] javac = {"-proc:none", "-nowarn", "-cp", libraries, "-d", directory.toString(), file.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac) != 0) {
            throw new IllegalStateException(file + " does not compile.");
        }
        SampleApp app = new SampleApp(database, directory + File.pathSeparator + libraries);
        app.start("--spring.jpa.hibernate.ddl-auto=update");
        return app;
    }

    /** Starts it in a new JVM with default flags, and returns the milliseconds that {@code SpringApplication.run} took. */
    double start(String... more) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                "sample.App",
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.datasource.url=" + database.url(),
                "--spring.datasource.username=" + database.user(),
                "--spring.datasource.password=" + database.password()));
        command.addAll(List.of(more));
        List<String> lines = Programs.run(command).lines().toList();
        return Double.parseDouble(lines.get(lines.size() - 1));
    }
}
