package io.github.uidkit.assigner.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** The version of what a store holds, and the text of worker rows and claims in stores that have no columns. */
public final class StoreFormat {
    public static final int VERSION = 1;

    private StoreFormat() {}

    /** Refuses a store that a later release has written, and returns the version otherwise. */
    public static int check(int version, String store) {
        if (version > VERSION) {
            throw new UidSettingsException(store + " is in format " + version + ", and this UidKit reads only up to "
                    + VERSION + ". Upgrade UidKit.");
        }
        return version;
    }

    /** {@code VERSION MARK OWNER PID HOST}. The host is last, so it may hold spaces. */
    public static String text(WorkerRow row) {
        return row.version() + " " + row.mark() + " " + row.owner() + " " + row.pid() + " " + row.host();
    }

    public static WorkerRow row(long worker, String text) {
        return read("A row of worker " + worker, text, same -> parseRow(worker, text));
    }

    private static WorkerRow parseRow(long worker, String text) {
        String[] fields = text.split(" ", 5);
        return new WorkerRow(
                worker,
                Long.parseLong(fields[0]),
                fields[2],
                Long.parseLong(fields[1]),
                fields[4],
                Long.parseLong(fields[3]));
    }

    /** {@code VERSION INHERITED-MARK FIRST-TICK PID HOST}. */
    public static String text(WorkerClaim claim) {
        return claim.version() + " " + claim.inheritedMark() + " " + claim.firstTick() + " " + claim.pid() + " "
                + claim.host();
    }

    public static WorkerClaim claim(long worker, String text) {
        return read("A claim of worker " + worker, text, same -> parseClaim(worker, text));
    }

    private static WorkerClaim parseClaim(long worker, String text) {
        String[] fields = text.split(" ", 5);
        return new WorkerClaim(
                worker,
                Long.parseLong(fields[0]),
                Long.parseLong(fields[1]),
                Long.parseLong(fields[2]),
                fields[4],
                Long.parseLong(fields[3]));
    }

    public static List<OptionalLong> numbers(List<Optional<String>> texts) {
        return texts.stream()
                .map(text -> text.stream().mapToLong(StoreFormat::number).findFirst())
                .toList();
    }

    public static long number(String text) {
        return read("A counter", text, Long::valueOf);
    }

    /** A settings failure is tried for each request alone, so it stops only the generator that the text belongs to. */
    private static <T> T read(String what, String text, Function<String, T> parser) {
        return StoredText.parse(text, parser)
                .orElseThrow(
                        () -> new UidSettingsException(
                                what + " in the store reads \"" + text.substring(0, Math.min(80, text.length()))
                                        + "\", so it has been edited or damaged. Put back its last value, or delete it and run `uid recover --config YOUR_SETTINGS_FILE`."));
    }
}
