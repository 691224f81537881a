package io.github.uidkit.internal.admission;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One generator's way past its witnesses. It is passed at the start, and again after each recovery. For the store's thread alone,
 * unless a method says otherwise.
 *
 * <p>The steps come in a fixed order: the look, then {@link #listen} to fix what has been answered, then the reading of the generator's
 * rows, and then {@link #judge}. The columns are read before the counters: in the other order, an ID that another process reserved and
 * inserted in between would seem to be ahead of its counter. Nothing is written until the task has a fence.
 */
public final class Gate {
    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
    private static final int STEPS_PER_ROUND = 32;
    private static final long FIRST_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();
    private static final long LONGEST_PAUSE_NANOS = Duration.ofHours(6).toNanos();

    /** A name that is not running is examined at each health probe, and its columns are looked at this often. */
    private static final long EXAMINATION_LASTS_NANOS = Duration.ofMinutes(1).toNanos();

    private final Context context;
    private final Columns settings;
    private final Function<Boolean, Numbers> numbers;
    private final Runnable onAnswer;
    private final List<Columns.Located> columns;

    /** The keys of the column records that the store is known to have. */
    private final Set<String> recorded = new HashSet<>();

    private final Map<BatchStore.Counter, OptionalLong> rows = new HashMap<>();
    private final Set<String> warned = new HashSet<>();

    private volatile @Nullable Inquiry inquiry;
    private volatile long beganNanos;
    private long patientUntilNanos;
    private long askAgainNanos = Long.MAX_VALUE;
    private long pauseNanos = FIRST_PAUSE_NANOS;

    /** Whether the look had ended when its answers were last fixed, and whether they have been judged since. */
    private boolean heardAll;

    private boolean judged;
    private long unheard;
    private boolean nameIsNew;
    private boolean adopts;
    private List<Testimony> testimonies = List.of();
    private @Nullable Hearing unapplied;
    private List<Finding> findings = List.of();
    private volatile @Nullable Refusal refusal;

    /**
     * @param numbers gives the generator's numbers as they are now, and is told whether its name is new
     * @param onAnswer runs on any thread, when a look that went on in the background has ended
     */
    public Gate(Context context, Columns settings, Function<Boolean, Numbers> numbers, Runnable onAnswer) {
        this.context = context;
        this.settings = settings;
        this.numbers = numbers;
        this.onAnswer = onAnswer;
        columns = new ArrayList<>(settings.all());
    }

    /** Whether a look is to begin now. */
    public boolean wantsLook() {
        return inquiry == null || (judged && heardAll && context.platform().nanos() >= askAgainNanos);
    }

    /** Has the witnesses asked anew, as after a recovery. */
    public void lookAgain() {
        inquiry = null;
    }

    /** The same if the last look is too old for an examination. */
    public void lookAgainIfOld() {
        if (heardAll && context.platform().nanos() - beganNanos > EXAMINATION_LASTS_NANOS) {
            lookAgain();
        }
    }

    Inquiry newInquiry(boolean isNew) {
        return new Inquiry(context, numbers.apply(isNew), columns, settings.source(), isNew);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The action only wakes the task.
    void began(Inquiry begun, long untilNanos) {
        beganNanos = context.platform().nanos();
        // A start that is about to time out must still be able to say what it was waiting for.
        patientUntilNanos = Math.min(untilNanos, beganNanos + context.timeout().toNanos() / 3);
        heardAll = false;
        judged = false;
        askAgainNanos = Long.MAX_VALUE;
        inquiry = begun;
        if (!begun.done.isDone()) {
            begun.onNews = onAnswer;
            begun.done.thenRun(onAnswer);
        }
    }

    /**
     * Looks on the calling thread, which is not the store's, and waits for the answers for up to the timeout. A command does this
     * before it sends its job, and names the columns that the store has on record too.
     */
    public void lookNow(Looks looks, boolean storeIsSql, boolean isNew, List<String> recordedTexts) {
        Set<String> named = columns.stream().map(this::key).collect(Collectors.toSet());
        recordedTexts.stream()
                .flatMap(text -> KnownColumns.read(text).stream())
                .filter(column -> settings.isLookedAt() && named.add(key(column)))
                .forEach(columns::add);
        Inquiry now = newInquiry(isNew);
        looks.inBackground(List.of(now), storeIsSql, false);
        context.platform().await(now.done, context.timeout().toNanos());
        began(now, Long.MIN_VALUE);
    }

    /** The whole way for a generator that has no store, on any one thread. */
    public void lookAndWarn(Looks looks) {
        Inquiry now = newInquiry(false);
        looks.inBackground(List.of(now), false, false);
        context.platform()
                .await(
                        now.done,
                        Math.min(Looks.PATIENCE_NANOS, context.timeout().toNanos() / 3));
        began(now, Long.MIN_VALUE);
        listen();
        judge();
        warn();
    }

    private String key(Columns.Located column) {
        return KnownColumns.key(context.name(), column);
    }

    /** The records that tell whether its columns are new. */
    public List<String> columnKeys() {
        return columns.stream().map(this::key).distinct().toList();
    }

    /** Takes in that the store has one of those. */
    public void isRecorded(String key) {
        recorded.add(key);
    }

    /** Whether a look has given answers that are yet to be judged. */
    public boolean hasNews() {
        Inquiry last = inquiry;
        return last != null && (!judged || (!heardAll && (last.done.isDone() || last.openProbes() < unheard)));
    }

    /** Until when, on the monotonic clock, it is worth waiting for the look before judging what there is. */
    public long patientUntilNanos() {
        return patientUntilNanos;
    }

    /** Whether a look is still under way. Any thread may call. */
    public boolean isLooking() {
        Inquiry last = inquiry;
        return last != null && !last.done.isDone();
    }

    /**
     * Fixes the answers for a generator that is starting.
     *
     * @param recordsColumns false for a name from before columns were recorded. Its columns have all been in use, unless some are on
     *     record by now, which shows that this application has started since, without the others
     */
    public void listenAtStart(boolean isNew, boolean recordsColumns, boolean inMemory, boolean rebuilds) {
        nameIsNew = isNew;
        // In tests, a cleaner may have taken the records of the columns away.
        adopts = !isNew && (rebuilds || (!recordsColumns && recorded.isEmpty()));
        listen(inMemory ? Rule.Standing.NEW_IN_MEMORY : Rule.Standing.NEW);
    }

    /** Fixes the answers for a generator that is serving, for which nothing is new. */
    public void listen() {
        nameIsNew = false;
        listen(Rule.Standing.IN_USE);
    }

    private void listen(Rule.Standing ifNew) {
        Inquiry now = Objects.requireNonNull(inquiry);
        heardAll = now.done.isDone();
        unheard = now.openProbes();
        Rule.Standing ofName = nameIsNew ? ifNew : Rule.Standing.IN_USE;
        List<Testimony> all = new ArrayList<>();
        for (Probe probe : now.probes) {
            boolean inUse = !nameIsNew && (adopts || recorded.contains(key(probe.column)));
            // The definition is written before the answer, so it is read after it.
            Answer answer = probe.answer;
            all.add(new Testimony(
                    probe.name().toString(),
                    inUse ? Rule.Standing.IN_USE : ifNew,
                    answer,
                    probe.column,
                    probe.definition,
                    inUse && answer.equals(Probe.PENDING)
                            ? "Its answer is used as soon as it comes."
                            : adviceOn(answer)));
        }
        if (nameIsNew && ifNew == Rule.Standing.NEW) {
            all.add(
                    new Testimony(
                            EarlierStore.NAME,
                            ofName,
                            now.earlierStore,
                            null,
                            null,
                            "To go on with the numbers of the earlier store instead, remove uid.store.url, or bring them along with `uid move`."));
        }
        now.numbers
                .otherWitnesses(nameIsNew)
                .forEach(other ->
                        all.add(new Testimony(other.name(), ofName, other.answer(), null, null, other.advice())));
        testimonies = all;
    }

    private String adviceOn(Answer answer) {
        GeneratorName name = context.name();
        if (answer instanceof Answer.Unknown unknown) {
            return (unknown.lasts() ? "Mend that" : "Mend that, or raise " + name.setting("timeout")) + "; or set "
                    + name.setting("check-columns")
                    + "=false, once you have made sure that no value in use lies ahead.";
        }
        return nameIsNew
                        && answer instanceof Answer.Found found
                        && !found.byKey().isEmpty()
                ? "If a generator was only renamed, set its stored-name to the old name instead. If its store was changed, change that back and use `uid move`."
                : "";
    }

    /** The counters that must be read before the answers can be judged. */
    public List<BatchStore.Counter> rowsToRead() {
        rows.clear();
        Set<String> keys = new TreeSet<>();
        for (Testimony testimony : testimonies) {
            keys.addAll(testimony.values().keySet());
            if (testimony.definition() != null) {
                keys.add(Answer.NO_KEY);
            }
        }
        return keys.isEmpty()
                ? List.of()
                : Objects.requireNonNull(inquiry).numbers.rows(keys);
    }

    public void found(BatchStore.Counter row, OptionalLong value) {
        rows.put(row, value);
    }

    /** Judges the answers. It throws a refusal, or a failure that says what a new name or column is waiting for. */
    public void judge() {
        Numbers asked = Objects.requireNonNull(inquiry).numbers;
        Hearing hearing = new Hearing(
                context.name(),
                asked,
                testimonies,
                key -> asked.next(key, row -> rows.getOrDefault(row, OptionalLong.empty())));
        findings = hearing.findings;
        // A refusal waits for every answer too, or its remedy could miss a table.
        if (!hearing.awaited.isEmpty()) {
            if (heardAll) {
                lookAgain();
            }
            throw new UidUnavailableException(
                    "Generator " + context.name() + " must first know what is in use, but " + hearing.awaited.get(0));
        }
        if (!hearing.refusals.isEmpty()) {
            Refusal refused = Remedy.of(hearing, nameIsNew, settings.timeSettings());
            refusal = refused;
            throw refused.exception();
        }
        judged = true;
        unapplied = hearing;
        refusal = null;
    }

    /** For {@code uid advance}: refuses a number that is not above all that the witnesses know of its key. */
    public void requireAbove(String key, long next) {
        Numbers asked = Objects.requireNonNull(inquiry).numbers;
        for (Testimony testimony : testimonies) {
            Answer.Values values = testimony.values().get(key);
            Rule.Decision decision = values == null
                    ? null
                    : Rule.split(
                            Rule.Kind.of(asked),
                            values.keeping(value -> value < next || testimony.column() == null || asked.mayMeet(value)),
                            next,
                            asked.largest());
            if (decision != null && decision.action() == Rule.Action.STEP_OVER) {
                throw new UidSettingsException(testimony.witness() + " has values up to " + (decision.goOnFrom() - 1)
                        + ", so " + context.name() + " would repeat them from " + next + ". Give " + decision.goOnFrom()
                        + " or more.");
            }
        }
    }

    /** Whether what was judged has yet to be stored. */
    public boolean isUnapplied() {
        return unapplied != null;
    }

    /** Whether there are values to step over, and that has not begun. */
    public boolean isAboutToStep() {
        return unapplied != null && !unapplied.steps.isEmpty() && !unapplied.isStepping;
    }

    /** Steps over what was found in a few series, so that other work is not held up. Returns whether all are done. */
    public boolean stepOverSome() {
        Hearing hearing = unapplied;
        if (hearing == null || !(hearing.numbers instanceof Numbers.Counted counted)) {
            return true;
        }
        warn();
        return hearing.stepOver(counted, STEPS_PER_ROUND);
    }

    private void warn() {
        findings.stream()
                .filter(finding -> finding.level() != Finding.Level.OK && warned.add(finding.text()))
                .forEach(finding -> LOG.warn("{}", finding.of(context.name())));
    }

    /** Logs each warning once, and returns the records of columns that the store does not have yet. */
    public Map<String, String> apply() {
        if (unapplied == null) {
            return Map.of();
        }
        warn();
        if (heardAll && testimonies.stream().anyMatch(Gate::mayAnswerLater)) {
            askAgainNanos = context.platform().nanos() + pauseNanos;
            pauseNanos = Math.min(LONGEST_PAUSE_NANOS, 4 * pauseNanos);
        }
        Map<String, String> unrecorded = new TreeMap<>();
        for (Testimony testimony : testimonies) {
            Columns.Located column = testimony.column();
            // A table that is not there yet stays new, so that it is judged strictly if it comes with rows.
            if (column != null
                    && (adopts || !(testimony.answer() instanceof Answer.Absent))
                    && !recorded.contains(key(column))) {
                unrecorded.put(key(column), KnownColumns.text(column));
            }
        }
        return unrecorded;
    }

    private static boolean mayAnswerLater(Testimony testimony) {
        return testimony.answer() instanceof Answer.Unknown || testimony.answer() instanceof Answer.Absent;
    }

    /** Takes in that all of {@link #apply} has been stored. */
    public void applied() {
        unapplied = null;
    }

    /** When the witnesses that did not answer are asked again, on the monotonic clock. */
    public long askAgainNanos() {
        return askAgainNanos;
    }

    /** For {@code uid check}: a line for each column. */
    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** Why its start was refused, if it was. Any thread may call. */
    public Optional<Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }
}
