package io.github.uidkit.internal.serial;

import io.github.uidkit.internal.admission.Answer;
import io.github.uidkit.internal.admission.Form;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.counter.CounterSettings;
import io.github.uidkit.internal.records.StoredTerms;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A serial's numbers in one period, as admission sees them.
 *
 * @param raise raises the next numbers of some keys in that period
 */
record SerialNumbers(SerialRows serial, LocalDateTime period, Raise raise) implements Numbers.Counted {
    /** How one kind of serial raises a series. */
    interface Raise {
        void to(Map<String, Long> nexts, LocalDateTime period);
    }

    /** Those of the present period. */
    SerialNumbers(SerialRows serial, Raise raise) {
        this(serial, serial.settings.periodAt(serial.context.platform().millis()), raise);
    }

    private SerialPattern pattern() {
        return serial.settings.pattern();
    }

    @Override
    public Form form() {
        return PatternForm.of(pattern(), period);
    }

    @Override
    public long largest() {
        return pattern().largest();
    }

    private BatchStore.Counter whole(String kind) {
        return serial.whole(kind, period).where();
    }

    @Override
    public List<BatchStore.Counter> rows(Set<String> keys) {
        serial.readStarts();
        return Stream.concat(
                        keys.stream().map(key -> serial.series(key, period).where()),
                        pattern().keyed() ? Stream.of(whole(SerialRows.SKIP), whole(SerialRows.FLOOR)) : Stream.empty())
                .toList();
    }

    @Override
    public long next(String key, Function<BatchStore.Counter, OptionalLong> rows) {
        long value = Math.max(
                rows.apply(serial.series(key, period).where()).orElse(serial.first(period)),
                rows.apply(whole(SerialRows.FLOOR)).orElse(0));
        return Math.max(value + rows.apply(whole(SerialRows.SKIP)).orElse(0), serial.leastByStart(period));
    }

    @Override
    public List<Witness> otherWitnesses(boolean nameIsNew) {
        return nameIsNew
                ? serial.namesakes.entrySet().stream()
                        .map(other -> namesake(other.getKey(), other.getValue()))
                        .toList()
                : List.of();
    }

    /** Another name with the same pattern is most likely this one before it was renamed. */
    private Witness namesake(String other, StoredTerms.Serial terms) {
        GeneratorName name = serial.context.name();
        StoredTerms.Serial own = serial.settings.parsedTerms();
        String advice = (terms.equals(own)
                        ? "If it was renamed, set " + name.setting("stored-name") + "=" + other
                                + " instead, and it goes on from there. "
                        : "")
                + (pattern().keyed()
                        ? "To take that one's place, run " + name.command("advance", "--key KEY --to N")
                                + " for each key with that key's next number. "
                        : "")
                + "If it is a series of its own, say so with " + name.setting("stored-name") + "=" + name.written()
                + ".";
        Answer answer;
        if (!terms.secret().isEmpty() || !own.secret().isEmpty()) {
            answer = new Answer.Unknown("could give any of the same numbers, since scrambling has no order", true);
        } else if (pattern().keyed()) {
            answer = new Answer.Unknown("has given numbers for keys of its own", true);
        } else {
            String tag = SerialSettings.TAG_PREFIX + other + (pattern().dated() ? ":" + period : "");
            long next = serial.loop
                    .store()
                    .readCounters(List.of(new BatchStore.Counter(CounterSettings.DEFAULT_TABLE, tag)))
                    .get(0)
                    .orElse(1);
            // Even if it has given nothing in this period, a process of the old name may do so at any moment.
            answer = Answer.upTo(Math.max(1, next - 1));
        }
        return new Witness("The serial \"" + other + "\", which has the same pattern,", answer, advice);
    }

    @Override
    public boolean isSerial() {
        return true;
    }

    @Override
    public boolean isScrambled() {
        return pattern().isScrambled();
    }

    @Override
    public Optional<EarlierRows> earlierRows() {
        String tag = serial.series("", period).where().tag();
        return Optional.of(
                pattern().keyed()
                        ? new EarlierRows(
                                CounterSettings.DEFAULT_TABLE,
                                tag + ":",
                                true,
                                whole(SerialRows.SKIP).tag())
                        : new EarlierRows(CounterSettings.DEFAULT_TABLE, tag, false, ""));
    }

    @Override
    public void stepTo(Map<String, Long> nexts) {
        raise.to(nexts, period);
    }

    @Override
    public void leaveOut(String key, List<Long> numbers) {
        serial.leftOut.add(serial.series(key, period).where(), numbers);
    }
}
