package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.status.Finding;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Applies the {@link Rule} to all that one generator's witnesses have said, and collects what follows. It does no I/O of its own. */
final class Hearing {
    private static final String SUBJECT = "column";

    /** A serial may have thousands of keys, and a message names only a few for each witness. */
    private static final int MOST_KEYS_NAMED = 3;

    /** A column's own counter may go on for years beside the generator, so it must be at least this far below. */
    private static final long LASTING_ROOM = 1_000_000;

    final GeneratorName generator;
    final Numbers numbers;
    final Rule.Kind kind;
    final List<Testimony> testimonies;

    final List<Finding> findings = new ArrayList<>();

    /** Why the start is refused, a sentence for each cause; and why it must wait. */
    final List<String> refusals = new ArrayList<>();

    final List<String> awaited = new ArrayList<>();

    /** What the user must do by hand about those causes. */
    final List<String> advice = new ArrayList<>();

    /** The witnesses that refuse it. */
    final Set<Testimony> objectors = new LinkedHashSet<>();

    /** By key: where to go on from, and what to leave out later. */
    final Map<String, Long> steps = new TreeMap<>();

    private final Map<String, List<Long>> lone = new TreeMap<>();

    /** Whether some of the steps have been taken. */
    boolean isStepping;

    private final ToLongFunction<String> nexts;

    Hearing(GeneratorName generator, Numbers numbers, List<Testimony> testimonies, ToLongFunction<String> nexts) {
        this.generator = generator;
        this.numbers = numbers;
        this.testimonies = testimonies;
        this.nexts = nexts;
        kind = Rule.Kind.of(numbers);
        testimonies.forEach(this::hear);
    }

    long next(String key) {
        return nexts.applyAsLong(key);
    }

    /** Has the generator leave out what it must, and take some of the steps. Returns whether none is left. */
    boolean stepOver(Numbers.Counted counted, int most) {
        lone.forEach(counted::leaveOut);
        lone.clear();
        isStepping = true;
        Map<String, Long> some = new TreeMap<>();
        steps.entrySet().stream().limit(most).forEach(step -> some.put(step.getKey(), step.getValue()));
        if (!some.isEmpty()) {
            counted.stepTo(some);
            some.keySet().forEach(steps::remove);
        }
        return steps.isEmpty();
    }

    private void hear(Testimony testimony) {
        int before = findings.size() + refusals.size() + awaited.size();
        Columns.Located column = testimony.column();
        if (testimony.answer() instanceof Answer.Unknown unknown) {
            act(
                    Rule.onUnknown(testimony.standing(), unknown.lasts()),
                    testimony,
                    testimony.witness() + " " + unknown.reason() + ".",
                    "Values in use there could be given again. " + testimony.advice());
        } else if (testimony.answer() instanceof Answer.Absent absent && column != null) {
            String text = testimony.witness() + " was not looked at: " + absent.reason() + ".";
            findings.add(
                    column.origin() == Columns.Origin.RECORD
                            ? Finding.ok(SUBJECT, text + " An earlier start recorded it.")
                            : Finding.warn(
                                    SUBJECT,
                                    text,
                                    "If the table exists, check its name in " + generator.setting("column")
                                            + ", and grant SELECT on it."));
        } else {
            hearValues(testimony);
        }
        Definition definition = testimony.definition();
        if (definition != null && !(testimony.answer() instanceof Answer.Absent)) {
            if (definition.view() != null) {
                hearView(testimony, definition.view());
            }
            if (kind.isSerial()) {
                hearWidth(testimony, definition);
            } else {
                hearDefinition(testimony, definition);
            }
        }
        if (column != null && before == findings.size() + refusals.size() + awaited.size()) {
            findings.add(Finding.ok(
                    SUBJECT,
                    testimony.witness()
                            + (testimony.highest() < 0
                                    ? " has no IDs yet."
                                    : " has IDs up to " + testimony.highest() + ".")));
        }
    }

    private void hearValues(Testimony testimony) {
        boolean hasEveryKey = !(testimony.answer() instanceof Answer.Found found) || found.hasEveryKey();
        int named = 0;
        for (Map.Entry<String, Answer.Values> series : testimony.values().entrySet()) {
            String key = series.getKey();
            if (key.isEmpty() && !hasEveryKey && testimony.standing() != Rule.Standing.NEW) {
                findings.add(Finding.warn(
                        SUBJECT, testimony.witness() + " has too many keys, so only some were looked at.", ""));
                continue;
            }
            long next = next(key);
            Answer.Values values = series.getValue();
            // A value below the next is kept, since it shows that nothing unseen lies between.
            Rule.Decision decision = Rule.onValues(
                    testimony.standing(),
                    kind,
                    values.keeping(value -> value < next || testimony.column() == null || numbers.mayMeet(value)),
                    next,
                    numbers.largest());
            if (decision.action() == Rule.Action.PASS) {
                continue;
            }
            if (decision.action() == Rule.Action.STEP_OVER) {
                steps.merge(key, decision.goOnFrom(), Math::max);
            }
            lone.computeIfAbsent(key, unused -> new ArrayList<>()).addAll(decision.lone());
            if (decision.action() == Rule.Action.STEP_OVER && testimony.standing() == Rule.Standing.NEW_IN_MEMORY) {
                // Seed rows are to be expected there.
                continue;
            }
            if (named++ < MOST_KEYS_NAMED
                    || (decision.action() == Rule.Action.REFUSE && !objectors.contains(testimony))) {
                act(
                        decision.action(),
                        testimony,
                        describe(testimony, key, values.highest(), next),
                        consequence(decision));
            }
        }
    }

    private String describe(Testimony testimony, String key, long highest, long next) {
        return testimony.witness() + " has " + (kind.isSerial() ? "numbers" : "IDs") + " up to " + highest
                + (kind == Rule.Kind.SCRAMBLED ? " when unscrambled" : "")
                + (key.isEmpty() ? "" : " for the key " + key) + ", and " + generator
                + (kind == Rule.Kind.TIMED
                        ? ", which did not make that one, is now at " + next
                        : " would give " + next + " next")
                + ".";
    }

    private String consequence(Rule.Decision decision) {
        if (kind == Rule.Kind.TIMED) {
            return "If a program is still writing such IDs, see that its clock is right and that it keeps to other worker numbers.";
        }
        return decision.action() == Rule.Action.STEP_OVER
                ? "It steps over them. If another program wrote them, stop that program."
                : "What lies that far ahead is left out when its turn comes.";
    }

    /** A view is no witness for its table, so the user must name that. Rows that it hides matter little to IDs that follow the clock. */
    private void hearView(Testimony testimony, Definition.View view) {
        boolean namesTable = testimonies.stream()
                .anyMatch(other -> other.column() != null
                        && other.column().origin() != Columns.Origin.FRAMEWORK
                        && (other.definition() == null || other.definition().view() == null)
                        && view.mayRead(other.column().name()));
        if (!namesTable && (view.counts() || kind != Rule.Kind.TIMED)) {
            clash(
                    testimony,
                    false,
                    testimony.witness() + " is a view's column, and the view may hide its table's rows or own counter."
                            + (view.tables().isEmpty()
                                    ? ""
                                    : view.tables().stream()
                                            .map(String::valueOf)
                                            .collect(Collectors.joining(", ", " It reads ", "."))),
                    "Keep what is in " + generator.setting("column")
                            + ", and add the column that the view reads, as TABLE.COLUMN."
                            + " If that is a view's too, also add the one in which its inserts end up.");
        }
    }

    private void hearWidth(Testimony testimony, Definition definition) {
        int shortest = numbers.form().shortest();
        if (shortest > definition.width()) {
            clash(
                    testimony,
                    true,
                    testimony.witness() + " has the type " + definition.type() + ", but the numbers of " + generator
                            + " have at least " + shortest + " characters. Every insert would fail.",
                    "Widen the column, or shorten the pattern.");
        }
    }

    /** For a fault that no setting or statement of a {@link Remedy} mends. */
    private void clash(Testimony testimony, boolean failsEveryInsert, String fact, String mending) {
        Rule.Action action = Rule.onClash(testimony.standing(), failsEveryInsert);
        if (action == Rule.Action.REFUSE) {
            advice.add(mending);
        }
        act(action, testimony, fact, mending);
    }

    /** Judges what the column itself does to the generator's values. */
    private void hearDefinition(Testimony testimony, Definition definition) {
        String name = testimony.witness();
        long next = Math.max(next(Answer.NO_KEY), steps.getOrDefault(Answer.NO_KEY, 0L));
        if (isTooNarrow(testimony, next)) {
            act(
                    Rule.onClash(testimony.standing(), true),
                    testimony,
                    name + " has the type " + definition.type() + ", which holds at most " + definition.capacity()
                            + ", but the next ID of " + generator + " is about " + next + ". Every insert would fail.",
                    "Widen the column.");
        }
        Definition.OwnCounter own = definition.own().orElse(null);
        if (own != null && !own.allowInserts().isEmpty()) {
            act(
                    Rule.onClash(testimony.standing(), true),
                    testimony,
                    name + " is GENERATED ALWAYS, so it takes no ID of " + generator + ". Every insert would fail.",
                    "Run `" + own.allowInserts() + "`.");
        }
        // A counter that this user may not see is taken to be just above the rows, which says nothing once those are
        // the generator's.
        boolean isKnown = own != null
                && (own.followsInserts() || own.next().isPresent() || testimony.standing() != Rule.Standing.IN_USE);
        if (own != null && isKnown && meets(testimony, own, next)) {
            long clear = Remedy.roundedUp(Remedy.pastDeploy(testimony.ownNext(own), 100));
            if (testimony.standing() == Rule.Standing.NEW_IN_MEMORY
                    && kind == Rule.Kind.COUNTER
                    && !own.followsInserts()
                    && clear < numbers.largest() / 2) {
                steps.merge(Answer.NO_KEY, clear, Math::max);
                return;
            }
            act(
                    Rule.onClash(testimony.standing(), false),
                    testimony,
                    name + " still numbers its own rows, and "
                            + (own.followsInserts() || own.next().isPresent()
                                    ? "gives "
                                    : "by those rows, since this user may not see its counter, gives ")
                            + testimony.ownNext(own) + " next. A program that inserts without an ID would take IDs of "
                            + generator + ".",
                    "Keep the two apart, as docs/migrating.md shows.");
        }
    }

    boolean isTooNarrow(Testimony testimony, long next) {
        return next > testimony.capacity() && next <= numbers.largest();
    }

    /** Whether a column's own counter can come to a number of the generator's. */
    boolean meets(Testimony testimony, Definition.OwnCounter own, long next) {
        long ownNext = testimony.ownNext(own);
        return ownNext <= numbers.largest()
                && (own.followsInserts()
                        || next
                                < Remedy.pastDeploy(
                                        ownNext,
                                        Math.min(
                                                LASTING_ROOM,
                                                Math.max(0, Math.min(numbers.largest(), capacity()) - ownNext) / 4)));
    }

    /** The largest number that fits every column. */
    long capacity() {
        return testimonies.stream().mapToLong(Testimony::capacity).min().orElse(Long.MAX_VALUE);
    }

    private void act(Rule.Action action, Testimony testimony, String fact, String ifForgiven) {
        switch (action) {
            case REFUSE -> {
                refusals.add(fact);
                objectors.add(testimony);
            }
            case WAIT -> awaited.add((fact + " " + testimony.advice()).strip());
            default -> findings.add(Finding.warn(SUBJECT, fact, ifForgiven.strip()));
        }
    }
}
