package io.github.uidkit.cli;

import com.google.gson.JsonElement;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;

/** The three streams, and the environment. Results alone go to standard output, in UTF-8. */
final class Terminal {
    private final InputStream in;
    private final Writer out;
    private final PrintWriter errors;
    private final Map<String, String> environment;
    private volatile String settingsOptions = "";

    Terminal(InputStream in, OutputStream out, OutputStream errors) {
        this(in, out, errors, System.getenv());
    }

    Terminal(InputStream in, OutputStream out, OutputStream errors, Map<String, String> environment) {
        this.environment = environment;
        this.in = in;
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
        this.errors = new PrintWriter(new OutputStreamWriter(errors, StandardCharsets.UTF_8), true);
    }

    Map<String, String> environment() {
        return environment;
    }

    Reader input() {
        return new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    }

    PrintWriter helpWriter() {
        return new PrintWriter(out, true);
    }

    PrintWriter errors() {
        return errors;
    }

    void note(String message) {
        errors.println("uid: " + completed(message));
    }

    /** From now on, the commands that messages recommend get these options in place of core's placeholder. */
    void completeRemediesWith(String options) {
        settingsOptions = options;
    }

    String completed(String message) {
        return settingsOptions.isEmpty() ? message : message.replace("--config YOUR_SETTINGS_FILE", settingsOptions);
    }

    void print(String line) {
        try {
            out.write(line);
            out.write('\n');
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    void print(JsonElement json) {
        print(json.toString());
    }

    /** Writes a part of a JSON value. */
    interface JsonPart {
        void writeTo(JsonWriter json) throws IOException;
    }

    /** Prints one line of JSON without holding it in memory. A member whose value is null is left out. */
    void printInParts(JsonPart whole) {
        JsonWriter json = new JsonWriter(out);
        json.setSerializeNulls(false);
        write(json, whole);
        print("");
    }

    static void write(JsonWriter json, JsonPart part) {
        try {
            part.writeTo(json);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private static RuntimeException cannotWrite(IOException e) {
        return String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")
                ? new ReaderLeft()
                : new UncheckedIOException("Cannot write the results: " + e.getMessage() + ".", e);
    }

    /** Whatever read the results has closed the pipe, as {@code head} does. That is no failure. */
    static final class ReaderLeft extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
