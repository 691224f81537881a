package io.github.uidkit.internal.admission;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One witness's answer, as it stood at one moment.
 *
 * @param witness how a message names it
 * @param column null if it is no column
 * @param definition null if that is not known
 * @param advice what a refusal says besides its settings and SQL; it may be empty
 */
record Testimony(
        String witness,
        Rule.Standing standing,
        Answer answer,
        Columns.@Nullable Located column,
        @Nullable Definition definition,
        String advice) {
    /** The values that it knows, by key. */
    Map<String, Answer.Values> values() {
        return answer instanceof Answer.Found found ? found.byKey() : Map.of();
    }

    /** The highest of all; -1 if there is none. */
    long highest() {
        return values().values().stream()
                .mapToLong(Answer.Values::highest)
                .max()
                .orElse(-1);
    }

    Optional<Definition.OwnCounter> ownCounter() {
        return Optional.ofNullable(definition).flatMap(Definition::own);
    }

    /** What a column's own counter gives next. If this user may not see that, it is taken to be just above the rows. */
    long ownNext(Definition.OwnCounter own) {
        long aboveRows = Math.max(1, Math.min(highest(), Long.MAX_VALUE - 1) + 1);
        return own.followsInserts()
                ? Math.max(aboveRows, own.next().orElse(0))
                : own.next().orElse(aboveRows);
    }

    long capacity() {
        return definition == null ? Long.MAX_VALUE : definition.capacity();
    }
}
