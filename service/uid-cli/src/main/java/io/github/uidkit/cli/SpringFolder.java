package io.github.uidkit.cli;

import io.github.uidkit.error.UidSettingsException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.SpringApplicationJsonEnvironmentPostProcessor;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * One run of Spring Boot's own loading, as if the application were started with the given file's folder as its class path.
 * Every location is taken for a file, so nothing is fetched from a network.
 */
final class SpringFolder extends DefaultResourceLoader {
    static final String VARIABLES = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    private static final String EXTENSION = "\\.(properties|ya?ml)";

    final StandardEnvironment environment = new StandardEnvironment();
    private final List<Path> read = new ArrayList<>();
    private final Path file;
    private final Path classPath;

    /** The profiles are separated by commas. With none, those that the files and variables name are active. */
    SpringFolder(Path given, String profiles, Map<String, String> variables) {
        file = given.toAbsolutePath().normalize();
        String name = String.valueOf(file.getFileName());
        boolean standard = name.matches("(application|bootstrap)(-.+)?" + EXTENSION);
        Path folder = file.resolve("..").normalize();
        classPath = standard && folder.endsWith("config") ? folder.resolve("..").normalize() : folder;

        MutablePropertySources sources = environment.getPropertySources();
        sources.replace(VARIABLES, new SystemEnvironmentPropertySource(VARIABLES, new HashMap<>(variables)));
        String hint = name.matches("(?i).*" + EXTENSION) ? "" : "[.properties]";
        sources.addLast(new MapPropertySource(
                "where",
                standard
                        ? Map.of("spring.config.name", "bootstrap,application")
                        : Map.of("spring.config.location", "classpath:/" + name + hint)));
        try {
            new SpringApplicationJsonEnvironmentPostProcessor().postProcessEnvironment(environment, null);
            if (!profiles.isEmpty()) {
                sources.addFirst(new MapPropertySource("chosen", Map.of("spring.profiles.active", profiles)));
            }
            ConfigDataEnvironmentPostProcessor.applyTo(environment, this, null);
        } catch (RuntimeException e) {
            throw refusal(e);
        }
    }

    /** A parser's own message quotes the line, and a location may have a login, so neither is passed on as it is. */
    private UidSettingsException refusal(RuntimeException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (failure instanceof YAMLException || cause instanceof YAMLException) {
            String where = cause instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            return new UidSettingsException(read.get(read.size() - 1) + " is not valid YAML" + where
                    + ". Indent with spaces, quote values that start with a sign such as {, and give each key once."
                    + " If your build fills in @names@, give the file that it has written.");
        }
        String why = failure.getMessage() + (cause.equals(failure) ? "" : ": " + cause.getMessage());
        return new UidSettingsException(
                "Spring Boot cannot load " + file + " here: " + why.replaceAll("//[^/\\s]*@", "//")
                        + ". If the active profile is the cause, give it with --profile. Otherwise: "
                        + SpringSettings.OWN_FILE);
    }

    /** A relative path begins at the project's folder if the file lies in a project's resources, and otherwise beside it. */
    @Override
    public Resource getResource(String location) {
        Path start = location.startsWith(CLASSPATH_URL_PREFIX)
                ? classPath
                : Path.of(classPath.toString().replaceFirst("[/\\\\](src.main.resources|target.classes)$", ""));
        return new FileSystemResource(start.resolve(location.replaceFirst("^(classpath:/*|file:)", ""))
                .normalize()) {
            @Override
            public InputStream getInputStream() throws IOException {
                read.add(getFile().toPath());
                return super.getInputStream();
            }
        };
    }

    boolean hasReadTheFile() {
        return read.contains(file);
    }

    /** What the files offer for {@code --profile}. A condition such as {@code a & b} gives each name, and both together. */
    Set<String> profileChoices() {
        Set<String> choices = new TreeSet<>();
        for (Path each : read) {
            String stem = String.valueOf(each.getFileName()).replaceFirst(EXTENSION + "$", "") + "-";
            Stream.ofNullable(each.resolve("..").normalize().toFile().listFiles())
                    .flatMap(Stream::of)
                    .map(File::getName)
                    .filter(name -> name.startsWith(stem) && name.matches(".*" + EXTENSION))
                    .forEach(name -> choices.add(name.substring(stem.length(), name.lastIndexOf('.'))));
            for (PropertySource<?> document : documents(each)) {
                for (String key : ((EnumerablePropertySource<?>) document).getPropertyNames()) {
                    if (key.matches("spring\\.(profiles\\.|config\\.activate\\.on.?[pP]rofile).*")) {
                        String value = environment.resolvePlaceholders(String.valueOf(document.getProperty(key)));
                        String group = key.replaceFirst("spring\\.profiles\\.group\\.?\\[?([^\\[\\]]*).*|.*", "$1");
                        choices.addAll(List.of((group + " " + value).split("[\\s,!&|()]+")));
                        choices.add(value.contains("&") ? String.join(",", value.split("\\W*[&|]\\W*")) : "");
                    }
                }
            }
        }
        choices.removeIf(choice -> !choice.matches("[\\p{L}\\d]([\\p{L}\\w.,+@-]*[\\p{L}\\d])?"));
        return choices;
    }

    private static List<PropertySource<?>> documents(Path file) {
        try {
            return (file.toString().matches("(?i).*\\.ya?ml")
                            ? new YamlPropertySourceLoader()
                            : new PropertiesPropertySourceLoader())
                    .load("all", new FileSystemResource(file));
        } catch (IOException e) {
            throw new UidSettingsException("Cannot read " + file + ": " + e + ". Check its permissions.", e);
        }
    }
}
