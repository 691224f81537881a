package io.github.uidkit.internal.admission;

import io.github.uidkit.error.UidSettingsException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Why a start is refused, and what mends it. In the message, each statement and each setting has an indented line of its own.
 *
 * @param sql in the order in which to run it, without semicolons
 */
public record Refusal(List<String> causes, List<String> sql, List<String> settings, List<String> advice) {
    private static final String INDENT = "\n    ";

    /** The refusals of several generators as one. */
    public static Refusal of(List<Refusal> all) {
        return new Refusal(
                join(all, Refusal::causes).distinct().toList(),
                join(all, Refusal::sql).toList(),
                join(all, Refusal::settings).distinct().toList(),
                join(all, Refusal::advice).distinct().toList());
    }

    private static Stream<String> join(List<Refusal> all, Function<Refusal, List<String>> part) {
        return all.stream().map(part).flatMap(List::stream);
    }

    public UidSettingsException exception() {
        StringBuilder text = new StringBuilder("UidKit would not be safe beside what is already in use:");
        causes.forEach(cause -> text.append("\n- ").append(cause));
        if (!sql.isEmpty()) {
            text.append(
                    "\nRun this SQL, in one session. If a script makes these tables at each start, add it to that.");
            sql.forEach(statement -> text.append(INDENT).append(statement).append(';'));
        }
        if (!settings.isEmpty()) {
            text.append(sql.isEmpty() ? "\nStart" : "\nThen start").append(" again with these settings.");
            settings.forEach(setting -> text.append(INDENT).append(setting));
        }
        advice.forEach(sentence -> text.append('\n').append(sentence));
        return new UidSettingsException(text.toString());
    }
}
