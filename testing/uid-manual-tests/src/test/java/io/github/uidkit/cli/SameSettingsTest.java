package io.github.uidkit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.DefaultResourceLoader;

/** Given one folder, a real application and the command reach the same store and layout, or the command refuses by name. */
class SameSettingsTest {
    /** Every folder's first file also has a login for both databases, and a counter. */
    private static final String COMMON = """
            spring.datasource.username: <user>
            spring.datasource.password: <password>
            uid.generators.n.type: counter
            """;

    private static final String DEV = "application.yml > spring.datasource.url: <dev>\n";
    private static final String LIVE = "spring.datasource.url: <live>\nuid.layout: twitter\n";

    private final Address dev = Kind.H2.fresh();
    private final Address live = Kind.H2.fresh();
    private final Map<String, String> variables = new HashMap<>();

    @TempDir
    Path root;

    /**
     * @param given the file for {@code --config}, and then any profile that both are told
     * @param refusal what the command must name; empty if it must agree with the application
     * @param parts each is {@code FILE > TEXT} or {@code $VARIABLE > VALUE}
     */
    record Folder(String given, String refusal, List<String> parts) {}

    private static Folder same(String given, String... parts) {
        return new Folder(given, "", List.of(parts));
    }

    private static Folder refused(String name, String given, String... parts) {
        return new Folder(given, name, List.of(parts));
    }

    static Stream<Folder> folders() {
        String group = DEV + "spring.profiles.group.prod: proddb";
        String logging = "application-prod.yml > server.port: 80";
        return Stream.of(
                same("application.yml prod", group, logging, "application-proddb.yml > " + LIVE),
                same("application.yml", DEV + "spring.profiles.include: db", "application-db.yml > " + LIVE),
                same("application.yml", DEV, "application.properties > " + LIVE),
                same("application.yml", DEV, "config/application.yml > " + LIVE),
                same(
                        "application-prod.yml",
                        DEV + "uid.layout: twitter",
                        "application-prod.yml > spring.datasource.url: <live>"),
                same("application.yml", DEV + "spring.config.import: more.yml", "more.yml > " + LIVE),
                same("application.yml prod,eu", DEV + "---\nspring.config.activate.on-profile: prod & eu\n" + LIVE),
                same("application.yml", DEV, "application-prod.yml > " + LIVE, "$SPRING_PROFILES_ACTIVE > prod"),
                same("application.yml", DEV, "$SPRING_DATASOURCE_URL > <live>", "$UID_LAYOUT > twitter"),
                same(
                        "application.yml",
                        "application.yml > spring.datasource.url: ${db.url:<dev>}\nuid.layout: ${LAYOUT:twitter}",
                        "$DB_URL > <live>"),
                same(
                        "application.yml",
                        DEV,
                        "$SPRING_APPLICATION_JSON > {\"spring.datasource.url\":\"<live>\",\"uid.layout\":\"twitter\"}",
                        "$UID_LAYOUT > js-safe"),
                refused("--profile prod", "application.yml", group, "application-proddb.yml > " + LIVE),
                refused(
                        "--profile prod",
                        "application-proddb.yml",
                        group,
                        "application-proddb.yml > spring.datasource.url: <live>",
                        "application-prod.yml > uid.layout: twitter"),
                refused(
                        "application-prod.yml",
                        "application-prod.yml dev",
                        DEV + "spring.profiles.active: dev",
                        logging),
                refused("nacos:", "application.yml", DEV + "spring.config.import: optional:nacos:shop.yml"),
                refused(
                        "dynamic.datasource",
                        "application.yml",
                        DEV + "spring.datasource.dynamic.datasource.master.url: <live>"));
    }

    @EnableAutoConfiguration(
            exclude = HibernateJpaAutoConfiguration.class,
            excludeName = "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration")
    static class Application {}

    @ParameterizedTest
    @MethodSource("folders")
    void commandAgreesWithTheApplicationOrRefuses(Folder folder) throws IOException {
        write(folder);
        if (!folder.refusal.isEmpty()) {
            assertThat(uid(2, folder, "next", "--name", "n")).contains(folder.refusal);
            return;
        }
        try (URLClassLoader classPath = new URLClassLoader(
                        new URL[] {root.toUri().toURL()}, getClass().getClassLoader());
                ConfigurableApplicationContext application = start(folder, classPath)) {
            Uids uids = application.getBean(Uids.class);
            uids.next("n", 41, "");
            assertThat(live.sql("SELECT max_id FROM uid_counter"))
                    .as("the application's store")
                    .containsExactly("42");
            assertThat(uid(0, folder, "next", "--name", "n")).startsWith("42\n");
            String tweet = "1541815603606036480";
            assertThat(uid(0, folder, "parse", "--json", tweet))
                    .startsWith(uids.layout("default").parseUID(Long.parseLong(tweet)));
        }
    }

    private void write(Folder folder) throws IOException {
        for (String part : folder.parts) {
            String[] halves = part.split(" > ", 2);
            String text = ((part.equals(folder.parts.get(0)) ? COMMON : "") + halves[1])
                    .replace("<dev>", dev.url())
                    .replace("<live>", live.url())
                    .replace("<user>", live.user())
                    .replace("<password>", live.password());
            if (part.startsWith("$")) {
                variables.put(halves[0].substring(1), text);
            } else {
                Files.createDirectories(root.resolve(halves[0]).getParent());
                Files.writeString(root.resolve(halves[0]), text);
            }
        }
    }

    private ConfigurableApplicationContext start(Folder folder, ClassLoader classPath) {
        StandardEnvironment environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment
                .getPropertySources()
                .replace(name, new SystemEnvironmentPropertySource(name, new HashMap<>(variables)));
        return new SpringApplicationBuilder(new DefaultResourceLoader(classPath), Application.class)
                .environment(environment)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties("logging.level.root=error")
                .run(Stream.of(folder.given
                                .replaceFirst("^application-(\\w+)\\.yml$", "$0 $1")
                                .split(" "))
                        .skip(1)
                        .map(profile -> "--spring.profiles.active=" + profile)
                        .toArray(String[]::new));
    }

    /** The results, and then the notes. */
    private String uid(int exit, Folder folder, String... words) {
        String[] given = folder.given.split(" ");
        List<String> arguments = new ArrayList<>(List.of(words));
        arguments.add("--config=" + root.resolve(given[0]));
        Stream.of(given).skip(1).forEach(profile -> arguments.add("--profile=" + profile));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int code = Main.run(
                new Terminal(InputStream.nullInputStream(), out, errors, variables), arguments.toArray(String[]::new));
        assertThat(code).as(errors.toString(UTF_8)).isEqualTo(exit);
        return out.toString(UTF_8) + errors.toString(UTF_8);
    }
}
