package io.github.uidkit.internal.records;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.pace.UseNote;
import io.github.uidkit.internal.recovery.Recovery;
import io.github.uidkit.internal.recovery.RecoveryRecord;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.internal.stores.StoredText;
import io.github.uidkit.store.Incarnation;
import java.util.Optional;

/**
 * What {@code uid move} writes over a name's records, and what a process that finds it says. These are stored formats.
 *
 * <p>A mark goes in front of the record's own text, so nothing is lost, and taking it off gives that text back.
 */
public final class MoveMarks {
    private static final String LEFT = "moved to ";
    private static final String ARRIVING = "arriving by move ";
    private static final String END = "; ";

    /** In front of a recovery record, this breaks every fence, and no release can make a new one from the result. */
    private static final String UNREADABLE = ";";

    private MoveMarks() {}

    /** A name's terms in a store that it has left. The target has no semicolon. */
    public static String left(String terms, String target) {
        return LEFT + target + END + unmarked(terms);
    }

    /** A name's terms in a store that does not have all its data yet. */
    public static String arriving(String terms, String moveId) {
        return ARRIVING + moveId + END + unmarked(terms);
    }

    /** The move that is bringing a name, if one is. */
    public static Optional<String> arrivingBy(String terms) {
        return between(ARRIVING, terms);
    }

    public static boolean hasLeft(String terms) {
        return between(LEFT, terms).isPresent();
    }

    public static boolean isMarked(String terms) {
        return hasLeft(terms) || arrivingBy(terms).isPresent();
    }

    /** A name's own terms. They are empty for a name that was never used, which 0.4.0's moves marked too. */
    public static String unmarked(String terms) {
        return between(LEFT, terms)
                .or(() -> arrivingBy(terms))
                .map(mark -> terms.substring(terms.indexOf(END) + END.length()))
                .orElse(terms);
    }

    public static boolean isRecoveryKey(String key) {
        return key.contains(Recovery.KEY);
    }

    /** A recovery record under which nothing can be reserved. */
    public static String stopped(String recoveryRecord) {
        return UNREADABLE + unstopped(recoveryRecord);
    }

    /**
     * A record as the new store must have it. The old store's processes cannot say that they have closed, so a use note says it
     * for them. A move loses no write, so a recovery record names the new server, and nothing
     * is skipped. But if the old server had failed over and the name was not yet recovered, it is recovered on the new one.
     * So is a name that the new store may have served, and then lost.
     */
    public static String carriedOver(
            String key, String stored, Incarnation from, Incarnation to, boolean mayHaveServed) {
        if (key.endsWith(UseNote.KEY)) {
            return StoredText.parse(stored, text -> UseNote.parse(text).closed().text())
                    .orElse(stored);
        }
        if (!isRecoveryKey(key)) {
            return stored;
        }
        String text = unstopped(stored);
        return StoredText.parse(text, RecoveryRecord::parse)
                .map(record -> record.covers(from) ? record : record.with(RecoveryRecord.Trouble.LOST, 0))
                .map(record -> (mayHaveServed ? record.asking() : record).on(to).text())
                .orElse(text);
    }

    /** Whether the server is not the one on which a recovery record was last in order. */
    public static boolean mayHaveLostWrites(String recoveryRecord, Incarnation now) {
        return StoredText.parse(unstopped(recoveryRecord), RecoveryRecord::parse)
                .filter(record -> record.covers(now))
                .isEmpty();
    }

    /** Why a name with these recorded terms cannot be used in a store, if a move is the reason. */
    public static Optional<UidException> refusal(String terms, GeneratorName name, Object store) {
        return between(LEFT, terms)
                .<UidException>map(target -> retired(store, target))
                .or(() -> arrivingBy(terms).map(move -> notYetArrived(name, store)));
    }

    public static UidUnavailableException notYetArrived(GeneratorName name, Object store) {
        return new UidUnavailableException(
                "Generator " + name + " cannot use " + store
                        + " while another store is being moved there. If that `uid move` has stopped, run the same command again."
                        + " If it was undone or made to another store, point its processes at the store that serves; to let other names begin here, run it with --abort and --to.");
    }

    public static UidUnavailableException abandoned(GeneratorName name, Object store) {
        return new UidUnavailableException("Generator " + name + " cannot begin in " + store
                + ", which has nothing but what an undone `uid move` left there. Point its processes at the store that serves."
                + " If this one is meant for names that are new, delete its record \"" + Intake.KEY
                + "\", and restart.");
    }

    public static UidSettingsException retired(Object store, String target) {
        return new UidSettingsException(
                store + " has been retired by `uid move`, and its names have gone to " + target
                        + ". Set uid.store.url to that store's whole URL, with any schema or option that is not shown here, and restart. If the move has not finished, run the same command again, or with --abort.");
    }

    public static String unstopped(String text) {
        return text.startsWith(UNREADABLE) ? text.substring(UNREADABLE.length()) : text;
    }

    private static Optional<String> between(String start, String terms) {
        return terms.startsWith(start) && terms.contains(END)
                ? Optional.of(terms.substring(start.length(), terms.indexOf(END)))
                : Optional.empty();
    }
}
