package io.github.uidkit.internal.counter;

import io.github.uidkit.internal.admission.Answer;
import io.github.uidkit.internal.admission.Form;
import io.github.uidkit.internal.admission.LeftOut;
import io.github.uidkit.internal.admission.Numbers;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.BatchStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** A {@code counter}'s or a {@code segment}'s numbers in one store, as admission sees them. */
record CounterNumbers(
        CounterKeeper keeper, GeneratorName name, CounterSettings settings, int offset, CounterRow row, LeftOut leftOut)
        implements Numbers.Counted {
    /** With stepped stores, the highest value of this store's offset is among the highest few rounds of all. */
    @Override
    public Form form() {
        return Form.Numbered.plain(settings.maxId(), 2 * settings.increment());
    }

    @Override
    public long largest() {
        return settings.maxId();
    }

    @Override
    public List<BatchStore.Counter> rows(Set<String> keys) {
        return List.of(row.where());
    }

    @Override
    public long next(String key, Function<BatchStore.Counter, OptionalLong> rows) {
        return settings.next(
                Math.max(rows.apply(row.where()).orElse(settings.first(offset)), keeper.knownValue()), offset);
    }

    @Override
    public boolean mayMeet(long value) {
        return settings.atOffset(value, offset) == value;
    }

    @Override
    public List<Witness> otherWitnesses(boolean nameIsNew) {
        return settings.minId() < 0
                ? List.of()
                : List.of(new Witness(
                        "The earlier generator of " + name.setting("min-id"), Answer.upTo(settings.minId()), ""));
    }

    @Override
    public boolean isSerial() {
        return false;
    }

    @Override
    public Optional<EarlierRows> earlierRows() {
        return settings.increment() == 1
                ? Optional.of(new EarlierRows(settings.table(), settings.tag(), false, ""))
                : Optional.empty();
    }

    @Override
    public void stepTo(Map<String, Long> nexts) {
        nexts.values().forEach(next -> keeper.stepTo(settings.atOffset(next, offset)));
    }

    @Override
    public void leaveOut(String key, List<Long> numbers) {
        leftOut.add(row.where(), numbers);
    }
}
