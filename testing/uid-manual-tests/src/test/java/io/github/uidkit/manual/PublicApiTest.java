package io.github.uidkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Lists what users may call, so that any change to it shows in review. {@code -Dapi.write=true} writes the list anew. */
class PublicApiTest {
    private static final Path LIST = Path.of("src", "test", "resources", "public-api.txt");

    /** Core's exported packages but {@code unstable}, and the top package of each library that an application compiles against. */
    private static final List<String> PACKAGES = List.of(
            "",
            "config/",
            "counter/",
            "error/",
            "generator/",
            "layout/",
            "shared/",
            "status/",
            "store/",
            "worker/",
            "client/",
            "hibernate/",
            "micrometer/",
            "server/",
            "spring/");

    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z0-9]+\\.)+(?=[A-Z])");

    private static final Pattern NO_NEWS = Pattern.compile(".* (equals|hashCode|toString|values|valueOf)\\(.*|}");

    @Test
    void publicApiIsTheOneListed() throws IOException {
        SortedSet<String> types = new TreeSet<>();
        for (String name : PACKAGES) {
            for (Resource file : new PathMatchingResourcePatternResolver()
                    .getResources("classpath*:io/github/uidkit/" + name + "*.class")) {
                ClassReader type = new ClassReader(file.getContentAsByteArray());
                if (Modifier.isPublic(type.getAccess())) {
                    types.add(type.getClassName());
                }
            }
        }
        // A nested type counts only if the one round it does.
        types.removeIf(type -> !types.contains(type.replaceFirst("\\$.*", "")));
        List<String> found = signatures(types);
        if (Boolean.getBoolean("api.write")) {
            Files.write(LIST, found);
        }
        assertThat(found).containsExactlyElementsOf(Files.readAllLines(LIST));
    }

    private static List<String> signatures(Collection<String> types) {
        List<String> arguments = new ArrayList<>(List.of("-protected", "-cp", System.getProperty("java.class.path")));
        arguments.addAll(types);
        StringWriter out = new StringWriter();
        PrintWriter writer = new PrintWriter(out, true);
        assertThat(ToolProvider.findFirst("javap").orElseThrow().run(writer, writer, arguments.toArray(String[]::new)))
                .as("%s", out)
                .isZero();
        // Members are sorted, since the order of a record's own differs between compilers.
        List<String> lines = new ArrayList<>();
        String type = "";
        for (String line : out.toString().lines().toList()) {
            if (line.endsWith("{")) {
                type = line.replaceFirst(".*?(class|interface) io.github.uidkit.([\\w.$]+).*", "$2");
            }
            if (!line.startsWith("Compiled") && !NO_NEWS.matcher(line).matches()) {
                lines.add(type + ": "
                        + PACKAGE.matcher(line).replaceAll("").strip().replaceAll("^public | ?[;{]$", ""));
            }
        }
        return lines.stream().sorted().toList();
    }
}
