package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.StoredNames;
import io.github.uidkit.internal.loop.StoredTerms;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Refuses the first use of a serial whose settings are likely a slip. Once it has given a number, none can be undone. */
final class NewSerials {
    /** A properties file has no quotes and no comments after a value, so it takes both for text. */
    private static final Pattern STRAY_TEXT =
            Pattern.compile("(?s)[\"'\u201C\u2018].*[\"'\u201D\u2019];?|.*}.*\\s(?:#|//|!|;)[^{}]*");

    private NewSerials() {}

    /** Judges the tasks that are at their name's first use. */
    static <T extends Task> void admit(Batch<T> arriving, Function<T, SerialRows> rowsOf) {
        Batch<T> tasks = arriving.where(Task::isFirstUse);
        Batch<SerialRows> fresh = tasks.flatMap(task -> List.of(rowsOf.apply(task)));
        if (fresh.isEmpty()) {
            return;
        }
        Optional<SortedMap<String, String>> termsByName = StoredNames.termsInSteps(tasks);
        if (termsByName.isEmpty()) {
            return;
        }
        fresh.each(rows -> {
            requirePlainPattern(rows);
            requireZone(rows);
            requireNotRenamed(rows, termsByName.get());
            if (!rows.settings.given().start() && !rows.loop.isInMemory()) {
                rows.settings.given().database().requireNotLeftBehind(rows.context, fresh.store());
            }
        });
        tasks.where(Task::willIssue).each(task -> requireUnusedNumbers(rowsOf.apply(task)));
        Protocol.requireFitStore(fresh, rows -> Optional.of(CounterSettings.DEFAULT_TABLE));
    }

    /** Refuses a start if the serial's columns have numbers that it would give. A command is not refused, as it may be the remedy. */
    private static void requireUnusedNumbers(SerialRows rows) {
        SerialSettings settings = rows.settings;
        if (settings.pattern().keyed() && settings.given().start()) {
            // No one start suits every key, so the user has undertaken to advance each.
            return;
        }
        GeneratorName name = rows.context.name();
        BatchStore store = rows.loop.store();
        LocalDateTime period = settings.periodAt(rows.context.platform().millis());
        Optional<String> inUse =
                settings
                        .given()
                        .database()
                        .lastTexts(rows.context, store.sql(), settings.pattern().like(period))
                        .stream()
                        .filter(text -> numberIn(text, settings) >= settings.start())
                        .max(Comparator.comparingLong(text -> numberIn(text, settings)));
        // Of a pattern with keys or scrambling, the search sees only a sample.
        if (inUse.isPresent()
                && rows.loop.policy().endsWithProcess()
                && settings.pattern().sortsByNumber()) {
            rows.clearOfNumbers = numberIn(inUse.get(), settings) + 1;
            return;
        }
        // Another process may just have made the first use, and stored that number.
        if (inUse.isPresent() && store.readRecord(name.scope()).isEmpty()) {
            throw new UidSettingsException("Generator " + name + " is new to " + rows.loop
                    + ", but its column already has " + inUse.get()
                    + ", so it would give numbers that exist. Check that this is the application's store."
                    + " If it was renamed, set " + name.key("stored-name") + " to its old name. Otherwise "
                    + settings.howToGoOn() + ", as in " + name.key("start") + "="
                    + (settings.pattern().keyed() ? 1 : numberIn(inUse.get(), settings) + 1) + " or more.");
        }
    }

    /** The count in a text, or 0 if the pattern cannot have written it. */
    private static long numberIn(String text, SerialSettings settings) {
        try {
            return settings.pattern().parse(text).number();
        } catch (IllegalArgumentException otherText) {
            return 0;
        }
    }

    private static void requirePlainPattern(SerialRows rows) {
        GeneratorName name = rows.context.name();
        if (!rows.settings.given().start()
                && STRAY_TEXT.matcher(rows.settings.pattern().toString()).matches()) {
            throw new UidSettingsException(name.key("pattern") + "=" + rows.settings.pattern()
                    + " would put its quotes or its comment into every number, since a properties file reads them as text. Remove them."
                    + " If they are meant, say so by setting " + name.key("start") + "=1.");
        }
    }

    /**
     * Refuses a new dated serial with no {@code zone} on a host outside UTC. Its dates would be UTC's, and the user most
     * likely expects the host's.
     */
    private static void requireZone(SerialRows rows) {
        ZoneId hosts = rows.context.platform().zone();
        if (rows.settings.pattern().dated()
                && !rows.settings.given().zone()
                && !hosts.normalized().equals(ZoneOffset.UTC)) {
            throw new UidSettingsException("The pattern " + rows.settings.pattern() + " of " + rows.context.name()
                    + " has a date, and it is unclear whose: this host is in " + hosts
                    + ", and the default is UTC. Set uid.zone=" + hosts + " or uid.zone=UTC.");
        }
    }

    private static void requireNotRenamed(SerialRows rows, Map<String, String> termsByName) {
        SerialSettings settings = rows.settings;
        GeneratorName name = rows.context.name();
        termsByName.forEach((other, terms) -> {
            if (!settings.given().start()
                    && !settings.given().storedNames().contains(other)
                    && StoredTerms.parse(terms) instanceof StoredTerms.Serial theirs
                    && theirs.pattern().equals(settings.parsedTerms().pattern())) {
                throw new UidSettingsException("Generator " + name + " is new to " + rows.loop + ", but \"" + other
                        + "\" there has the same pattern, "
                        + settings.pattern() + ", so the two would give the same numbers. "
                        + (terms.equals(settings.terms())
                                ? "If it was renamed, set " + name.key("stored-name") + "=" + other
                                : "If it takes that one's place, " + settings.howToGoOn())
                        + ". If it is a series of its own, set " + name.key("start") + " to its first number.");
            }
        });
    }
}
