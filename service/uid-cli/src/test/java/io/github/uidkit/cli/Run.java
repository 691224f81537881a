package io.github.uidkit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** What a command did, when it was run in this process. */
public record Run(int exit, String out, String errors) {
    public static Run uid(Object... arguments) {
        return withVariables(Map.of(), arguments);
    }

    public static Run withVariables(Map<String, String> variables, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = Main.run(
                new Terminal(InputStream.nullInputStream(), out, errors, variables),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Run(exit, out.toString(StandardCharsets.UTF_8), errors.toString(StandardCharsets.UTF_8));
    }

    /** Saves settings as a new file in a directory. */
    public static Path file(Path directory, Properties settings) {
        try {
            Path file = Files.createTempFile(directory, "uid", ".properties");
            try (Writer writer = Files.newBufferedWriter(file)) {
                settings.store(writer, null);
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The output of a command that must have succeeded. */
    public String result() {
        assertThat(exit).as(errors).isZero();
        return out.strip();
    }

    /** The message of a command that must have been refused. */
    public String refusal() {
        assertThat(exit).as(out + errors).isEqualTo(2);
        return errors;
    }
}
