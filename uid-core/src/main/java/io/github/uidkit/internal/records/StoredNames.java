package io.github.uidkit.internal.records;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.recovery.RecoveryRecord;
import io.github.uidkit.internal.runtime.LookAgain;
import io.github.uidkit.internal.stores.Batches;
import io.github.uidkit.internal.stores.Listing;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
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
        SortedMap<String, String> terms = Batches.readRecords(
                store,
                keys.stream()
                        .filter(key -> !key.contains("#") && !key.contains("@"))
                        .toList());
        terms.values().removeIf(text -> MoveMarks.unmarked(text).isEmpty());
        return terms;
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
        throw LookAgain.afterLostRaces();
    }
}
