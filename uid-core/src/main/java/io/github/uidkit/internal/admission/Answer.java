package io.github.uidkit.internal.admission;

import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;

/** What a witness says when it is asked for the highest values in use. */
public sealed interface Answer {
    /** The key of a generator that has none, and of a value that holds for every key. */
    String NO_KEY = "";

    Answer NOTHING = new Found(Map.of(), true);

    /** The answer of a witness that knows one value, and that all below it may be in use too. */
    static Answer upTo(long highest) {
        return new Found(Map.of(NO_KEY, new Values(List.of(highest), false)), true);
    }

    /**
     * The highest values of one series.
     *
     * @param ascending the highest few
     * @param isWhole whether there is none below them
     */
    record Values(List<Long> ascending, boolean isWhole) {
        long highest() {
            return ascending.get(ascending.size() - 1);
        }

        Values keeping(LongPredicate test) {
            return new Values(ascending.stream().filter(test::test).toList(), isWhole);
        }
    }

    /** The values in use, by a serial's key. If there were too many keys to keep, {@link #NO_KEY} has the highest of the others. */
    record Found(Map<String, Values> byKey, boolean hasEveryKey) implements Answer {}

    /**
     * It could not tell, which never means that there is nothing.
     *
     * @param reason continues a sentence that begins with the witness's name
     * @param lasts whether waiting would not help
     */
    record Unknown(String reason, boolean lasts) implements Answer {}

    /** There is nothing that can be looked at: the table is missing, or the user may not read it. */
    record Absent(String reason) implements Answer {}
}
