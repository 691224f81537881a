package io.github.uidkit.internal.recovery;

import io.github.uidkit.internal.stores.StoredText;
import java.util.List;
import java.util.Optional;

/**
 * What a counting name's recovery record says of its last recovery, for the log and for {@code uid check}. It is the record's one
 * entry, and a stored format: {@code skip/COUNT/PLANNED-MILLIS/AGE-MILLIS/SKIPPED}.
 *
 * @param count how many recoveries the name has had
 * @param ageMillis how old the surviving data was; -1 if it had no note to tell
 */
public record LastSkip(long count, long plannedMillis, long ageMillis, long skipped) {
    private static final String START = "skip/";

    static Optional<LastSkip> in(List<String> entries) {
        return entries.stream()
                .filter(entry -> entry.startsWith(START))
                .findFirst()
                .flatMap(entry -> StoredText.parse(entry, LastSkip::parse));
    }

    /** How many recoveries a record with these entries has had. */
    public static long countIn(List<String> entries) {
        return in(entries).map(LastSkip::count).orElse(0L);
    }

    private static LastSkip parse(String entry) {
        String[] parts = entry.split("/", -1);
        return new LastSkip(
                Long.parseLong(parts[1]), Long.parseLong(parts[2]), Long.parseLong(parts[3]), Long.parseLong(parts[4]));
    }

    String entry() {
        return START + count + "/" + plannedMillis + "/" + ageMillis + "/" + skipped;
    }
}
