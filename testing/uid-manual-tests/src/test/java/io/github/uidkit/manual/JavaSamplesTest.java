package io.github.uidkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every Java block of the manual compiles against today's classes. */
class JavaSamplesTest {
    @TempDir
    Path classes;

    static List<Sample> samples() throws IOException {
        return Sample.in("java");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void everyJavaSampleCompiles(Sample sample) throws IOException {
        List<String> errors = SampleCompiler.errors(sample, classes);
        assertThat(errors)
                .withFailMessage("""
                The Java sample at %s does not compile:
                %s
                Mend the sample, or the code if the manual is right. A sample is either statements, or types, methods and
                fields; { ... } may stand for a method's body. In testing/uid-manual-tests:
                - a variable or method that the page's text introduces is declared in Given.java;
                - UidKit's public types are imported for you, and others by SampleCompiler.LIBRARIES or the sample's own imports;
                - a library that the sample needs is listed in pom.xml.""", sample, String.join("\n", errors))
                .isEmpty();
    }

    @Test
    void callThatDoesNotExistIsReportedAtItsLineOfThePage() throws IOException {
        Sample wrong = new Sample(Path.of("page.md"), 10, "java", "uids.status();\nuids.generator().nextId();\n");
        assertThat(SampleCompiler.errors(wrong, classes))
                .singleElement()
                .asString()
                .contains("page.md:12", "nextId");
    }
}
