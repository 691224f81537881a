package io.github.uidkit.internal.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.internal.admission.Rule.Action;
import io.github.uidkit.internal.admission.Rule.Kind;
import io.github.uidkit.internal.admission.Rule.Standing;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rule for values in use, as a table of cases with no store. The next number is always 100. */
class RuleTest {
    private static List<Long> numbers(String text) {
        return Stream.of(text.split(" "))
                .filter(word -> word.matches("\\d+|MAX"))
                .map(word -> word.equals("MAX") ? Long.MAX_VALUE : Long.parseLong(word))
                .toList();
    }

    /** Dots in front of the values say that there may be more below them. */
    @ParameterizedTest(name = "{0} {1} up to {2}, with {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            # standing    | kind    | largest | values            | action    | from | left out
            NEW           | COUNTER | MAX     | -                 | PASS      | 100  | -
            NEW           | COUNTER | MAX     | ... 98 99         | PASS      | 100  | -
            NEW           | COUNTER | MAX     | 100               | REFUSE    | 101  | -
            NEW           | COUNTER | MAX     | 5 999999999       | REFUSE    | 100  | 999999999
            NEW           | SERIAL  | 9999    | 5000              | REFUSE    | 100  | 5000
            NEW           | SERIAL  | 9999    | 7 9999            | WARN      | 100  | 9999
            NEW           | SERIAL  | 9999    | 150 9999          | REFUSE    | 151  | 9999
            NEW           | TIMED   | MAX     | MAX               | REFUSE    | 100  | MAX
            NEW_IN_MEMORY | COUNTER | MAX     | 150               | STEP_OVER | 151  | -
            NEW_IN_MEMORY | SERIAL  | 9999    | 150               | STEP_OVER | 151  | -
            NEW_IN_MEMORY | TIMED   | MAX     | 150               | WARN      | 151  | -
            IN_USE        | COUNTER | MAX     | 99                | PASS      | 100  | -
            IN_USE        | COUNTER | MAX     | 100 5000          | STEP_OVER | 5001 | -
            IN_USE        | COUNTER | MAX     | 99 999999999      | WARN      | 100  | 999999999
            IN_USE        | COUNTER | MAX     | 150 999999999 MAX | STEP_OVER | 151  | 999999999 MAX
            IN_USE        | COUNTER | MAX     | ... 7000000       | STEP_OVER | 7000001 | -
            IN_USE        | COUNTER | MAX     | ... 50 7000000    | WARN      | 100  | 7000000
            IN_USE        | COUNTER | MAX     | ... MAX           | WARN      | 100  | MAX
            IN_USE        | SERIAL  | 9999    | 300 9999          | STEP_OVER | 301  | 9999
            IN_USE        | SERIAL  | 9999    | ... 9998 9999     | STEP_OVER | 10000 | -
            IN_USE        | SERIAL  | 9999    | 600 1100 1600     | STEP_OVER | 1601 | -
            IN_USE        | SCRAMBLED | 9999  | 150 900           | STEP_OVER | 901  | -
            IN_USE        | SCRAMBLED | 9999  | 600 1100 1600     | WARN      | 100  | 600 1100 1600
            IN_USE        | SCRAMBLED | 9999  | 100 103 104 1600  | STEP_OVER | 105  | 1600
            IN_USE        | SCRAMBLED | 9999  | ... 600 605 9999  | STEP_OVER | 601  | 605 9999
            IN_USE        | TIMED   | MAX     | 150               | WARN      | 151  | -
            """)
    void values(Standing standing, Kind kind, String largest, String values, Action action, long from, String leftOut) {
        Answer.Values found = new Answer.Values(numbers(values), !values.startsWith("..."));
        assertThat(Rule.onValues(standing, kind, found, 100, numbers(largest).get(0)))
                .isEqualTo(new Rule.Decision(action, from, numbers(leftOut)));
    }

    @ParameterizedTest
    @CsvSource({
        "NEW, false, WAIT",
        "NEW, true, REFUSE",
        "NEW_IN_MEMORY, false, WAIT",
        "IN_USE, false, WARN",
        "IN_USE, true, WARN"
    })
    void witnessThatCannotTellNeverPasses(Standing standing, boolean lasts, Action action) {
        assertThat(Rule.onUnknown(standing, lasts)).isEqualTo(action);
    }

    @ParameterizedTest
    @CsvSource({
        "NEW, false, REFUSE",
        "NEW, true, REFUSE",
        "NEW_IN_MEMORY, false, WARN",
        "NEW_IN_MEMORY, true, REFUSE",
        "IN_USE, true, WARN"
    })
    void columnThatGetsInTheWay(Standing standing, boolean failsEveryInsert, Action action) {
        assertThat(Rule.onClash(standing, failsEveryInsert)).isEqualTo(action);
    }
}
