package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a store has recorded of all its names, whether or not this process has their settings. One thread may call at a time. */
public final class StoredNames {
    /**
     * The key of the store's identity. After a name, it is the key of an identity that the name brought from another store.
     * This is a stored format; no generator's name begins with this sign.
     */
    public static final String IDENTITY = "#store";

    private static final int MOST_ATTEMPTS = 8;

    private StoredNames() {}

    /** The parts of a recovery record that a protocol keeps there. */
    public record Recorded(List<String> entries, String plan, long plannedMillis) {}

    /** A listing of names that is under way, and the keys that it has given. */
    record Partial(Listing listing, Set<String> keys) {}

    /** The keys of all records but those of a serial's keys, ascending. It makes a call for each page of the store. */
    public static List<String> keys(BatchStore store) {
        return Listing.ofNameKeys().all(store);
    }

    /** Each name's terms, by ascending name. It makes a call for each page of the store. */
    public static SortedMap<String, String> terms(BatchStore store) {
        return terms(store, keys(store));
    }

    /** The terms of the names among some keys. */
    public static SortedMap<String, String> terms(BatchStore store, Collection<String> keys) {
        // Every other record of a name has one of these signs after the name.
        SortedMap<String, String> terms = read(
                store,
                keys.stream()
                        .filter(key -> !key.contains("#") && !key.contains("@"))
                        .toList());
        terms.values().removeIf(text -> MoveMarks.unmarked(text).isEmpty());
        return terms;
    }

    /**
     * Each name's terms, for some tasks in a round. It reads one page. If there are more, it returns nothing, and the tasks sit out
     * the rest of this round and go on listing in the next.
     */
    public static Optional<SortedMap<String, String>> termsInSteps(Batch<? extends Task> tasks) {
        Task first = tasks.values().get(0);
        Partial partial = first.names == null ? new Partial(Listing.ofNameKeys(), new TreeSet<>()) : first.names;
        first.names = null;
        partial.keys.addAll(partial.listing.next(tasks.store(), Integer.MAX_VALUE));
        if (partial.listing.isOver()) {
            return Optional.of(terms(tasks.store(), partial.keys));
        }
        first.names = partial;
        for (Task task : tasks.values()) {
            task.sitOut(task.context.platform().nanos());
        }
        return Optional.empty();
    }

    /** The recovery records among some keys, by name. A leased name has one for each datacenter. */
    public static Map<String, List<String>> recoveryKeys(Collection<String> keys) {
        return keys.stream()
                .filter(key -> key.contains(Recovery.KEY))
                .sorted()
                .collect(Collectors.groupingBy(key -> key.substring(0, key.indexOf(Recovery.KEY))));
    }

    public static Optional<Recorded> recoveryRecord(BatchStore store, String name, String part) {
        return store.readRecord(name + Recovery.KEY + part)
                .flatMap(text -> StoredText.parse(text, RecoveryRecord::parse))
                .map(record -> new Recorded(record.entries(), record.plan(), record.sinceMillis()));
    }

    /** Whether a record cannot be read, or stops its counter until somebody gives the largest ID. */
    public static boolean isDamaged(BatchStore store, String recoveryKey) {
        return store.readRecord(recoveryKey)
                .filter(text -> StoredText.parse(text, RecoveryRecord::parse)
                        .map(record -> record.note().trouble().compareTo(RecoveryRecord.Trouble.DAMAGED) >= 0)
                        .orElse(true))
                .isPresent();
    }

    /** Breaks the fences of a name's processes, and has the first that comes carry out a recovery with its own settings. */
    public static void askForRecovery(BatchStore store, String recoveryKey) {
        Optional<String> stands = store.readRecord(recoveryKey);
        for (int attempt = 0; attempt < MOST_ATTEMPTS && stands.isPresent(); attempt++) {
            RecoveryRecord record = StoredText.parse(stands.get(), RecoveryRecord::parse)
                    .orElseThrow(() -> new UidSettingsException(
                            "Its record cannot be read. Run `uid recover --name NAME --config ITS_SETTINGS_FILE`."));
            if (record.note().asked()) {
                return;
            }
            stands = store.writeRecords(List.of(new BatchStore.RecordWrite(
                            recoveryKey, stands.get(), record.asking().text(), Fence.NONE)))
                    .get(0);
        }
        throw new Fence.Broken();
    }

    /** Makes a call with some requests, as many at a time as the store takes, and returns all the answers. */
    public static <Q, A> List<A> inBatches(BatchStore store, List<Q> requests, Function<List<Q>, List<A>> call) {
        List<A> answers = new ArrayList<>();
        int most = requests.size() > 1 ? store.largestBatch() : 1;
        for (int from = 0; from < requests.size(); from += most) {
            answers.addAll(call.apply(requests.subList(from, Math.min(requests.size(), from + most))));
        }
        return answers;
    }

    /** The records that exist, of those asked for. */
    public static SortedMap<String, String> read(BatchStore store, List<String> keys) {
        SortedMap<String, String> texts = new TreeMap<>();
        Iterator<Optional<String>> found =
                inBatches(store, keys, store::readRecords).iterator();
        keys.forEach(key -> found.next().ifPresent(text -> texts.put(key, text)));
        return texts;
    }
}
