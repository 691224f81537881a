package io.github.uidkit.internal.recovery;

import io.github.uidkit.store.Incarnation;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a name records of its last recovery. Its text is a stored format:
 * {@code ID;INCARNATIONS;0;SINCE;ENTRIES;done|planned;PLAN}. The third field is no longer read.
 *
 * @param recoveryId new with each recovery
 * @param incarnations digests of the latest few, as 0.2.0 names them; the present one is first
 * @param sinceMillis no later than when the last recovery was planned
 * @param entries what recovery must know of the settings that processes have used
 * @param done false from when the plan is made until it has been carried out
 */
public record RecoveryRecord(
        String recoveryId,
        List<String> incarnations,
        Note note,

        long sinceMillis,
        List<String> entries,
        boolean done,
        String plan) {
    /** Stands for the record before a process has read one. */
    static final RecoveryRecord UNREAD = first("", Incarnation.NONE);

    private static final int MOST_INCARNATIONS = 6;

    /** What a process has found that all must know, the worst last. */
    public enum Trouble {
        NONE,
        /** A write has gone, though the incarnation has not changed. */
        LOST,
        /** A counter went back or vanished. */
        DAMAGED,
        /** Two servers take writes at once. */
        RIVALS
    }

    /**
     * The trouble that processes have found, and other facts for which the record's text has no field. They are stored as an
     * extra entry in the list of incarnations, which never matches a server: {@code
     * !ID-HASH/TROUBLE/HIGHEST/PROOF.PROOF/STORAGE/asked}. The hash is that of the recovery's ID, and a note with another
     * recovery's hash is ignored. Records from 0.3.0 have only the first four parts.
     *
     * @param storage a digest of {@link Incarnation#storage()}; empty if that is not known
     * @param asked whether an operator, who lacked the name's settings, has asked for a recovery
     */
    public record Note(Trouble trouble, long highestSeen, List<String> proofs, String storage, boolean asked) {
        static final Note EMPTY = new Note(Trouble.NONE, 0, List.of(), "", false);

        public static Note parse(String[] parts) {
            return new Note(
                    Trouble.valueOf(parts[1]),
                    Long.parseLong(parts[2]),
                    list(parts[3], "\\."),
                    parts.length > 4 ? parts[4] : "",
                    parts.length > 5);
        }

        public String text() {
            return trouble + "/" + highestSeen + "/" + String.join(".", proofs)
                    + (storage.isEmpty() && !asked ? "" : "/" + storage) + (asked ? "/asked" : "");
        }
    }

    static RecoveryRecord first(String recoveryId, Incarnation now) {
        return new RecoveryRecord(recoveryId, List.of(), Note.EMPTY, 0, List.of(), true, "").on(now);
    }

    public static RecoveryRecord parse(String text) {
        String[] fields = text.split(";", 7);
        List<String> servers = list(fields[1], ",");
        if (fields[0].isEmpty()
                || servers.stream().allMatch(entry -> entry.startsWith("!"))
                || !fields[5].matches("done|planned")) {
            throw new IllegalArgumentException("no recovery record");
        }
        Note note = servers.stream()
                .filter(entry -> entry.startsWith(noteStart(fields[0])))
                .map(entry -> entry.split("/", -1))
                .map(Note::parse)
                .findFirst()
                .orElse(Note.EMPTY);
        return new RecoveryRecord(
                fields[0],
                servers.stream().filter(entry -> !entry.startsWith("!")).toList(),
                note,
                Long.parseLong(fields[3]),
                list(fields[4], ","),
                fields[5].equals("done"),
                fields[6]);
    }

    public String text() {
        String noted = note.equals(Note.EMPTY) ? "" : "," + noteStart(recoveryId) + note.text();
        return String.join(
                ";",
                recoveryId,
                String.join(",", incarnations) + noted,
                "0",
                Long.toString(sinceMillis),
                String.join(",", entries),
                done ? "done" : "planned",
                plan);
    }

    private static String noteStart(String recoveryId) {
        return "!" + Integer.toHexString(recoveryId.hashCode()) + "/";
    }

    /** Whether a store with this incarnation has all that was written since the last recovery, as far as it can tell. */
    public boolean covers(Incarnation now) {
        if (now.text().isEmpty()) {
            return true;
        }
        if (!note.storage.isEmpty() && !now.storage().isEmpty() && !note.storage.equals(digest(now.storage()))) {
            return false;
        }
        return note.proofs.isEmpty()
                ? List.of(digest(now.former()), digest("")).contains(incarnations.get(0))
                : now.proofs().stream().map(RecoveryRecord::digest).anyMatch(note.proofs::contains);
    }

    /** Whether the name has been on this server before, and has left it. */
    boolean hasLeft(Incarnation now) {
        return incarnations.indexOf(digest(now.former())) > 0;
    }

    /** The same record, moved to a server that has lost no write, as after a harmless restart. */
    public RecoveryRecord on(Incarnation now) {
        List<String> proofs = now.text().isEmpty()
                ? List.of()
                : now.proofs().stream().map(RecoveryRecord::digest).toList();
        return new RecoveryRecord(
                recoveryId,
                latest(digest(now.former()), incarnations, MOST_INCARNATIONS),
                new Note(
                        note.trouble,
                        note.highestSeen,
                        proofs,
                        now.storage().isEmpty() ? "" : digest(now.storage()),
                        note.asked),
                sinceMillis,
                entries,
                done,
                plan);
    }

    /** The record of a recovery that is about to be carried out. */
    RecoveryRecord planned(String newId, Incarnation now, long nowMillis, Loss.Plan next, Trouble lasting) {

        return new RecoveryRecord(
                        newId,
                        incarnations,
                        new Note(lasting, 0, List.of(), "", false),
                        nowMillis,
                        next.entries(),
                        false,
                        next.text())
                .on(now);
    }

    RecoveryRecord finished() {
        return new RecoveryRecord(recoveryId, incarnations, note, sinceMillis, entries, true, plan);
    }

    RecoveryRecord withEntries(List<String> others) {
        return new RecoveryRecord(recoveryId, incarnations, note, sinceMillis, others, done, plan);
    }

    /** The same record, such that the next process to use the name recovers it. */
    public RecoveryRecord asking() {
        Note lost = with(Trouble.LOST, 0).note;
        return new RecoveryRecord(
                recoveryId,
                incarnations,
                new Note(lost.trouble, lost.highestSeen, lost.proofs, lost.storage, true),
                sinceMillis,
                entries,
                done,
                plan);
    }

    /** Trouble only gets worse, and the highest value only rises. */
    public RecoveryRecord with(Trouble trouble, long highestSeen) {
        Note worse = new Note(
                Collections.max(List.of(note.trouble, trouble)),
                Math.max(note.highestSeen, highestSeen),
                note.proofs,
                note.storage,
                note.asked);
        return new RecoveryRecord(recoveryId, incarnations, worse, sinceMillis, entries, done, plan);
    }

    private static List<String> latest(String newest, List<String> earlier, int most) {
        return Stream.concat(Stream.of(newest), earlier.stream())
                .distinct()
                .limit(most)
                .toList();
    }

    private static List<String> list(String text, String separator) {
        return text.isEmpty() ? List.of() : List.of(text.split(separator));
    }

    static String digest(String incarnation) {
        return Long.toHexString(UUID.nameUUIDFromBytes(incarnation.getBytes(StandardCharsets.UTF_8))
                .getLeastSignificantBits());
    }
}
