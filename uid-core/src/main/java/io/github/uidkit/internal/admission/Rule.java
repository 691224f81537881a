package io.github.uidkit.internal.admission;

import java.util.List;

/**
 * The rule itself, as a pure function. It is strict where a name or a column is new, since a person is at hand and nothing is serving
 * yet. It is forgiving once they are in use, since a refusal would then be an outage.
 */
final class Rule {
    /** A value is far ahead if the way to it is this long, or a tenth of the room. */
    static final long FAR = 1_000_000;

    /** No real table has used up a room of this size, so values at its very end were put there by hand. */
    private static final long LARGE_ROOM = 1_000_000_000;

    private Rule() {}

    /** How the store knows the name and the witness. */
    enum Standing {
        NEW,
        /** The store ends with its process, so it is new at every start, and no other program can be serving from it. */
        NEW_IN_MEMORY,
        IN_USE
    }

    /** How a generator can keep clear of values. */
    enum Kind {
        /** It can step over values, and stop below them at a {@code max-id}. */
        COUNTER,
        /** It can only step over values. */
        SERIAL,
        /** A serial over whose whole room another program's rows lie scattered, once they are unscrambled. */
        SCRAMBLED,
        /** It cannot step, since its IDs follow the clock. */
        TIMED;

        static Kind of(Numbers numbers) {
            if (numbers instanceof Numbers.Counted counted) {
                return counted.isScrambled() ? SCRAMBLED : counted.isSerial() ? SERIAL : COUNTER;
            }
            return TIMED;
        }

        boolean isSerial() {
            return this == SERIAL || this == SCRAMBLED;
        }
    }

    enum Action {
        PASS,
        /** Go on, with a warning. */
        WARN,
        /** Go on from {@link Decision#goOnFrom}, with a warning. */
        STEP_OVER,
        /** Give nothing until the witness has answered. */
        WAIT,
        REFUSE
    }

    /**
     * What to do about one witness's answer for one series.
     *
     * @param goOnFrom the first number above the run of values that lies just ahead
     * @param lone the values that lie far ahead of that, which the generator must leave out when it gets there
     */
    record Decision(Action action, long goOnFrom, List<Long> lone) {}

    /** For a witness that could not tell. */
    static Action onUnknown(Standing standing, boolean lasts) {
        return standing == Standing.IN_USE ? Action.WARN : lasts ? Action.REFUSE : Action.WAIT;
    }

    /** For a column whose own definition gets in the generator's way. Some make every insert fail, and the others only a later one. */
    static Action onClash(Standing standing, boolean failsEveryInsert) {
        return standing == Standing.NEW || (standing == Standing.NEW_IN_MEMORY && failsEveryInsert)
                ? Action.REFUSE
                : Action.WARN;
    }

    /** For the values in use, beside the generator's next number and its largest. */
    static Decision onValues(Standing standing, Kind kind, Answer.Values values, long next, long largest) {
        Decision split = split(kind, values, next, largest);
        if (split.action == Action.PASS) {
            return split;
        }
        // A serial has no max-id, so no setting could get it past a value near its end, such as a row of nines.
        boolean hasNoRemedy =
                kind.isSerial() && split.action == Action.WARN && split.lone.get(0) > largest - largest / 10;
        Action action = standing == Standing.NEW && !hasNoRemedy
                ? Action.REFUSE
                : kind == Kind.TIMED ? Action.WARN : split.action;
        return new Decision(action, split.goOnFrom, split.lone);
    }

    /** Tells the run of values that lies just ahead from the lone ones beyond it. */
    static Decision split(Kind kind, Answer.Values values, long next, long largest) {
        List<Long> ahead = values.keeping(value -> value >= next).ascending();
        if (ahead.isEmpty()) {
            return new Decision(Action.PASS, next, List.of());
        }
        // Unseen values may lie just below those that were read, so the lowest of those cannot count as lone.
        boolean mayHaveMoreBelow =
                !values.isWhole() && ahead.size() == values.ascending().size();
        long first = mayHaveMoreBelow ? ahead.get(0) : next;
        int run = kind == Kind.SCRAMBLED
                ? scrambledRunLength(ahead, first, largest)
                : runLength(ahead, first, Math.min(FAR, largest / 10));
        long from = run == 0 ? next : Math.min(ahead.get(run - 1), Long.MAX_VALUE - 1) + 1;
        return run == 0 || (from >= largest && largest > LARGE_ROOM)
                ? new Decision(Action.WARN, next, ahead)
                : new Decision(Action.STEP_OVER, from, ahead.subList(run, ahead.size()));
    }

    /** How many values follow a number with no gap wider than this. */
    private static int runLength(List<Long> ascending, long first, long widest) {
        int run = 0;
        for (long from = first; run < ascending.size() && ascending.get(run) - from <= widest; run++) {
            from = Math.min(ascending.get(run), Long.MAX_VALUE - 1) + 1;
        }
        return run;
    }

    /**
     * A scrambled series' own rows lie close together, and a jump past the scattered ones would use up its room. So its run is all the
     * values if that costs a tenth of what is left at most, and otherwise ends where they no longer take half of the numbers.
     */
    private static int scrambledRunLength(List<Long> ascending, long first, long largest) {
        int run = ascending.size();
        if (ascending.get(run - 1) - first > (largest - first) / 10) {
            while (run > 0 && ascending.get(run - 1) - first >= 2L * run) {
                run--;
            }
        }
        return run;
    }
}
