package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.loop.Batch;
import io.github.uidkit.internal.loop.NameListing;
import io.github.uidkit.internal.loop.Protocol;
import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.runtime.GeneratorName;
import java.time.ZoneId;
import java.time.ZoneOffset;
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
        Optional<SortedMap<String, String>> termsByName = NameListing.termsInSteps(tasks);
        if (termsByName.isEmpty()) {
            return;
        }
        fresh.each(rows -> {
            requirePlainPattern(rows);
            requireZone(rows);
            findNamesakes(rows, termsByName.get());
        });
        Protocol.requireFitStore(fresh, rows -> Optional.of(CounterSettings.DEFAULT_TABLE));
    }

    private static void requirePlainPattern(SerialRows rows) {
        GeneratorName name = rows.context.name();
        if (!rows.settings.given().ownSeries()
                && STRAY_TEXT.matcher(rows.settings.pattern().toString()).matches()) {
            throw new UidSettingsException(name.setting("pattern") + "=" + rows.settings.pattern()
                    + " would put its quotes or its comment into every number, since a properties file reads them as text. Remove them."
                    + " If they are meant, say so by setting " + name.setting("stored-name") + "=" + name.written()
                    + ".");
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

    private static void findNamesakes(SerialRows rows, Map<String, String> termsByName) {
        SerialSettings settings = rows.settings;
        String pattern = settings.parsedTerms().pattern();
        rows.namesakes.clear();
        termsByName.forEach((other, terms) -> {
            if (!settings.given().ownSeries()
                    && !settings.given().storedNames().contains(other)
                    && StoredTerms.parse(terms) instanceof StoredTerms.Serial theirs
                    && theirs.pattern().equals(pattern)) {
                rows.namesakes.put(other, theirs);
            }
        });
    }
}
