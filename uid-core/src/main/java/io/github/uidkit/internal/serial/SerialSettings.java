package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.admission.Terms;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.runtime.GeneratorName;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Set;

/**
 * The checked settings of a {@code serial}.
 *
 * @param recoveryGap 0 for the pattern's default
 */
public record SerialSettings(
        SerialPattern pattern, ZoneId zone, long start, long recoveryGap, boolean gapFree, Given given) {
    /**
     * What the user has said, as opposed to the defaults, for a name's first use to be judged by.
     *
     * @param ownSeries whether {@code stored-name} is set to the generator's own name, which says that it is meant as a new series
     * @param storedNames the names in the store of all generators in these settings
     * @param columns the columns that it fills, and the application's database if the store is another
     */
    public record Given(boolean ownSeries, boolean zone, Set<String> storedNames, Columns columns) {}

    /** Tags that start so belong to serials. */
    public static final String TAG_PREFIX = "serial:";

    /** With a key beside it, a longer name would not fit a tag. */
    public static final int LONGEST_KEYED_NAME = 40;

    /** What the first use of a name records. This is a stored format. */
    String terms() {
        return pattern.terms() + (gapFree ? "; gap-free" : "");
    }

    StoredTerms.Serial parsedTerms() {
        return (StoredTerms.Serial) StoredTerms.parse(terms());
    }

    /** Refuses recorded terms that are not these. */
    void requireTerms(GeneratorName name, String recorded, Object where) {
        StoredTerms.Serial own = parsedTerms();
        if (StoredTerms.parse(recorded) instanceof StoredTerms.Serial theirs
                && !theirs.equals(own)
                && !theirs.secret().isEmpty()
                && !own.secret().isEmpty()
                && theirs.pattern().equals(own.pattern())) {
            throw new UidSettingsException("The series " + name + " in " + where
                    + " is scrambled with another secret, so this one would repeat its numbers. Set "
                    + name.setting("secret")
                    + " to the secret that it began with; other generators can still move to a new one.");
        }
        Terms.requireSame(
                name,
                recorded,
                terms(),
                where,
                "move to a new generator name, and "
                        + (pattern.keyed()
                                ? "run `uid advance --name NEW_NAME --key KEY --to N --config YOUR_SETTINGS_FILE` for each key with that key's next number"
                                : "set its start to the next number"));
    }

    /** Refuses a period that the pattern cannot show, and returns any other. */
    LocalDateTime showable(GeneratorName name, LocalDateTime period) {
        if (!pattern.canShow(period)) {
            throw new UidFatalException("The pattern " + pattern + " of " + name + " cannot show the year "
                    + period.getYear() + ". Correct the clock, or use yyyy under a new name.");
        }
        return period;
    }

    long gap() {
        return recoveryGap > 0 ? recoveryGap : pattern.defaultGap();
    }

    /** What a call is told when a period's numbers are used up. */
    String overflow(GeneratorName name) {
        return "Generator " + name + " has used all " + pattern.largest() + " numbers that " + pattern + " has"
                + (pattern.dated() ? " for this period, and goes on in the next. " : ". ")
                + pattern.howToGetMore();
    }

    /** What a call is told that wants more numbers than a period has left. */
    UidFatalException tooFew(GeneratorName name, long wanted, long left) {
        return new UidFatalException(
                left == 0
                        ? overflow(name)
                        : "Generator " + name + " has only " + left + " numbers left in " + pattern
                                + ", so the call for " + wanted
                                + " took none. Ask for fewer. " + pattern.howToGetMore());
    }

    LocalDateTime periodAt(long millis) {
        return pattern.periodOf(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone));
    }

    /** When a period begins. Where the clocks are put back, this is the earlier of the two times. */
    long millisAt(LocalDateTime period) {
        return period.atZone(zone).toInstant().toEpochMilli();
    }
}
